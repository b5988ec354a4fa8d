"""What happened in a step, and how each reader sees it."""

from typing import Any, cast

from croupier.rules.frozen import Frozen, PlayerId, RoundId
from croupier.rules.table import Seat
from croupier.wire import events as wire


class Event(Frozen, frozen=True, omit_defaults=True):
    """`keys` are as the wire has them, and everyone sees them. The table numbers and dates the event."""

    type: str
    player: PlayerId | None
    round_id: RoundId | None
    keys: dict[str, Any]
    own_keys: dict[str, Any] | None = None
    """Those that only `player` sees, in place of any in `keys` of the same name."""


def shown(event: Event, seq: int, at: str, reader: PlayerId | None) -> wire.Event:
    keys = {"Seq": seq, "Type": event.type, "At": at, "RoundId": event.round_id, "PlayerId": event.player, **event.keys}
    if event.own_keys and reader is not None and reader == event.player:
        keys.update(event.own_keys)
    return cast(wire.Event, keys)


def joined(seat: Seat) -> Event:
    return Event("Joined", seat.player, None, _seat_keys(seat))


def left(seat: Seat, reason: wire.LeftBecause) -> Event:
    return Event("Left", seat.player, None, {**_seat_keys(seat), "Reason": reason})


def hosted(kind: str, player: PlayerId | None = None, **keys: Any) -> Event:
    """Something that the host has decided, or a line of chat."""
    return Event(kind, player, None, keys)


def round_started(round_id: RoundId, **keys: Any) -> Event:
    return Event("RoundStarted", None, round_id, keys)


def round_ended(round_id: RoundId) -> Event:
    return Event("RoundEnded", None, round_id, {})


def moved(
    player: PlayerId,
    round_id: RoundId | None,
    action: str,
    coins: int | None = None,
    by: wire.MovedBy = "Player",
    **keys: Any,
) -> Event:
    """A bot's move is by a player. The house posts blinds, and moves for those who have left."""
    return Event("Move", player, round_id, {"Action": action, "Coins": coins, "By": by, **keys})


def payout(player: PlayerId, round_id: RoundId, win: int, **keys: Any) -> Event:
    """A player's payouts in a round must sum to their result."""
    return Event("Payout", player, round_id, {"WinMoney": win, **keys})


def _seat_keys(seat: Seat) -> dict[str, Any]:
    return {"Seat": seat.number, "Username": seat.username, "Bot": seat.bot_style is not None}
