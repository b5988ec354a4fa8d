"""Encoded views, kept until they change."""

import hashlib

import msgspec

from croupier.registry import installed_games
from croupier.rules.frozen import Millis
from croupier.rules.game import AnyTable, Viewer
from croupier.rules.views import table_view
from croupier.service import encoding
from croupier.service.live.recent import Recent
from croupier.service.transactions.clock import Clock

_GENERATION_VIEWS = 65_536


class EncodedView(msgspec.Struct, gc=False):
    """One viewer's view of one version of a table."""

    table: int
    version: int
    seq: int
    renames: int
    balance: int
    paused: Millis
    away: list[int]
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
        self._recent: Recent[tuple[int, int, bool], EncodedView] = Recent(_GENERATION_VIEWS)

    def of(self, table: AnyTable, away: list[int], player: int, balance: int, *, with_code: bool) -> EncodedView:
        """With no player, the spectators' view."""
        key, paused = (table.id, player, with_code), self._clock.paused
        view, now = self._recent.get(key), (table.version, table.seq, table.renames, balance, paused, away)
        if view is None or (view.version, view.seq, view.renames, view.balance, view.paused, view.away) != now:
            viewer = Viewer(player, balance) if player else None
            shown = table_view(installed_games()[table.game], table, viewer, paused, away, with_code=with_code)
            view = EncodedView(table.id, *now, encoding.answer(shown))
            self._recent.put(key, view)
        return view
