"""A host's powers. None touches a round in play, and one that is used twice changes nothing more."""

from typing import Any

from msgspec.structs import replace

from croupier.rules import events, members, pauses, tournament_tables
from croupier.rules.engine import TableEngine
from croupier.rules.events import Event
from croupier.rules.frozen import PlayerId
from croupier.rules.refusal import Refusal

MAX_LISTED = 200
"""Of banned players, and of muted ones. The lists are written with every move."""


def pause(engine: TableEngine) -> None:
    _require_not_closed(engine)
    if engine.table.is_open:
        _decide(engine, events.hosted("Paused"), status="Paused", paused_at=engine.now)


def resume(engine: TableEngine) -> None:
    _require_not_closed(engine)
    if not engine.table.is_open:
        # However long the pause was, bots play on.
        engine.table = replace(engine.table, active_at=engine.now)
        engine.resume()


def close(engine: TableEngine) -> None:
    tournament_tables.require_none(engine.table, "cancel the tournament to close it")
    if engine.table.hosting.status != "Closed":
        _decide(engine, events.hosted("Closed"), status="Closed")
        while staying := [seat.player for seat in engine.table.seats if seat.player not in engine.table.dismissed]:
            engine.dismiss(staying[0])


def kick(engine: TableEngine, player: PlayerId, *, ban: bool = False) -> None:
    table = engine.table
    tournament_tables.require_none(table, "nobody can be kicked from it")
    hosting, seat = table.hosting, table.seat_of(player)
    if player == table.host:
        raise Refusal("bad_target", "The host cannot be kicked; leave, or hand the table over first")
    if not (seat or ban or table.has_member(player)):
        raise Refusal("bad_target", f"Player {player} is not at this table; add ?ban=true to keep them away")
    if seat is None or seat.bot_style is None:
        banned = _with(hosting.banned, player, "banned") if ban else hosting.banned
        is_staying = table.has_member(player) or (seat and player not in table.dismissed)
        if is_staying or banned != hosting.banned:
            event = events.hosted("Kicked", player, Banned=player in banned)
            _decide(engine, event, members=_without(hosting.members, player), banned=banned)
    if seat:
        engine.dismiss(player)


def unban(engine: TableEngine, player: PlayerId) -> None:
    if player in (banned := engine.table.hosting.banned):
        _decide(engine, events.hosted("Unbanned", player), banned=_without(banned, player))


def hand_over(engine: TableEngine, player: PlayerId) -> None:
    table = engine.table
    tournament_tables.require_none(table, "its host is the tournament's")
    if player == table.host:
        return
    if not (table.has_member(player) or (player in table.people and player not in table.dismissed)):
        raise Refusal("bad_target", f"Player {player} is not a person at this table, and so cannot be its host")
    changes = {"members": members.admitted(table, table.host).members, "muted": _without(table.hosting.muted, player)}
    _decide(engine, events.hosted("NewHost", player), host=player, **changes)


def new_code(engine: TableEngine) -> None:
    tournament_tables.require_none(engine.table, "its code is the tournament's")
    if engine.table.hosting.code is None:
        raise Refusal("not_private", f"Table {engine.table.id} is not private, and has no code")
    _decide(engine, events.hosted("NewCode"), code=members.code_from(engine.environment.secret()))


def mute(engine: TableEngine, player: PlayerId) -> None:
    if player == engine.table.host:
        raise Refusal("bad_target", "The host cannot be muted")
    if player not in (muted := engine.table.hosting.muted):
        _decide(engine, events.hosted("Muted", player), muted=_with(muted, player, "muted"))


def unmute(engine: TableEngine, player: PlayerId) -> None:
    if player in (muted := engine.table.hosting.muted):
        _decide(engine, events.hosted("Unmuted", player), muted=_without(muted, player))


def chat(engine: TableEngine, player: PlayerId | None, username: str, text: str) -> None:
    if not engine.table.seats:
        _require_not_closed(engine)
    engine.tell(events.hosted("Chat", player, Username=username, Text=text))


def _decide(engine: TableEngine, event: Event, **changes: Any) -> None:
    engine.announce(replace(engine.table, hosting=replace(engine.table.hosting, **changes)), event)


def _require_not_closed(engine: TableEngine) -> None:
    if engine.table.hosting.status == "Closed":
        raise pauses.refusal(engine.table)


def _with(players: tuple[PlayerId, ...], player: PlayerId, what: str) -> tuple[PlayerId, ...]:
    if player in players:
        return players
    if len(players) >= MAX_LISTED:
        raise Refusal("too_many_bans", f"A table keeps at most {MAX_LISTED} {what} players; let one back first")
    return (*players, player)


def _without(players: tuple[PlayerId, ...], player: PlayerId) -> tuple[PlayerId, ...]:
    return tuple(other for other in players if other != player)
