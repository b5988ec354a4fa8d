"""Encoded views, kept until they change."""

import hashlib

import msgspec

from croupier.registry import installed_games
from croupier.rules.frozen import Millis
from croupier.rules.game import AnyTable, Viewer
from croupier.service import encoding
from croupier.service.live.recent import Recent
from croupier.service.transactions.clock import Clock

_GENERATION_VIEWS = 65_536


class EncodedView(msgspec.Struct, gc=False):
    """One viewer's view of one version of a table."""

    table: int
    version: int
    seq: int
    balance: int
    paused: Millis
    answer: bytes
    _etag: bytes = b""

    @property
    def etag(self) -> bytes:
        if not self._etag:
            self._etag = b'"%b"' % hashlib.sha256(self.answer).hexdigest()[:24].encode()
        return self._etag


class Views:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent: Recent[tuple[int, int], EncodedView] = Recent(_GENERATION_VIEWS)

    def of(self, table: AnyTable, player: int = 0, balance: int = 0) -> EncodedView:
        """With no player, the spectators' view."""
        key, paused = (table.id, player), self._clock.paused
        view = self._recent.get(key)
        if view is None or view.version != table.version or view.balance != balance or view.paused != paused:
            answer = encoding.answer(
                installed_games()[table.game].view(table, Viewer(player, balance) if player else None, paused)
            )
            view = EncodedView(table.id, table.version, table.seq, balance, paused, answer)
            self._recent.put(key, view)
        return view
