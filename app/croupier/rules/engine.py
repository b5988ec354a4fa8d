"""Runs a table of any game: seats, seeds, clocks and bots, around the game's own rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from msgspec.structs import replace

from croupier.rules import (
    default_events,
    events,
    house_bots,
    idleness,
    invariants,
    members,
    pauses,
    scripting,
    seeded,
    standings,
    tournament_tables,
)
from croupier.rules.cards import Code
from croupier.rules.events import Event
from croupier.rules.fairness import Chance, Stream
from croupier.rules.frozen import Millis, PlayerId, RoundId
from croupier.rules.game import AnyGame, AnyTable, Context, Outcome, Result, Round
from croupier.rules.money import Transfer
from croupier.rules.moves import Move
from croupier.rules.options import TableOptions
from croupier.rules.refusal import Refusal
from croupier.rules.table import PATIENCE, Hosting, Seat, Table
from croupier.wire.events import LeftBecause

# Ticks in a row before other tables get a turn; the rest follow at the next wake.
_MAX_TICKS = 500
_MAX_SEEDS = 64


class Environment(Protocol):
    """What the rules cannot make for themselves."""

    bot_delay: Millis
    seed: int | str | None
    """If there is one, cards, dice and bots' choices follow from it, and not from `secret`."""

    def secret(self) -> str: ...

    def round_id(self) -> RoundId: ...


def open_table(
    game: AnyGame, table_id: int, name: str, creator: PlayerId, options: TableOptions, environment: Environment
) -> AnyTable:
    chance = _commit(game, options, environment, table_id, None)
    hosting = Hosting(code=members.code_from(environment.secret()) if options.access == "private" else None)
    state, coming_round = game.open(options), environment.round_id()
    return Table(table_id, game.name, name, creator, options, state, chance, coming_round, hosting=hosting)


def due_at(game: AnyGame, table: AnyTable) -> Millis | None:
    """When the table next needs `run_clocks`."""
    alarm = _alarm(game, table)
    if alarm is None or table.bots_at is None:
        return table.bots_at if alarm is None else alarm
    return min(alarm, table.bots_at)


def _alarm(game: AnyGame, table: AnyTable) -> Millis | None:
    if table.may_deal:
        return game.alarm(table)
    times = (None if pauses.stops_clocks(game, table) else game.alarm(table), pauses.ends_at(table))
    return min((at for at in times if at is not None), default=None)


def _commit(
    game: AnyGame, options: TableOptions, environment: Environment, table_id: int, last: Chance | None
) -> Chance:
    if environment.seed is not None:
        return seeded.chance_after(environment.seed, table_id, last)
    secret = environment.secret()
    return Chance(secret, game.commit(options, secret))


class TableEngine:
    """Gathers the steps of one command. After a refusal, drop it and its `balances`: nothing else has changed."""

    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        now: Millis,
        balances: dict[PlayerId, int],
        environment: Environment,
        *,
        offline: bool = False,
    ) -> None:
        """An `offline` table has no house bots, and keeps no events, standings or idle times."""
        self.game = game
        self.table = table
        self.balances = balances
        self.transfers: list[Transfer] = []
        self.events: list[Event] = []
        """The last of them is number `table.seq`."""
        self.rounds: list[Round[Any]] = []
        self.amended: list[Round[Any]] = []
        self.ranked: list[Result] = []
        self.retired: list[Chance] = []
        self.card: Code | None = None
        self.refusal: Refusal | None = None
        self.bot_faults: list[Exception] = []
        self.now = now
        self._context = Context(now, balances, not offline)
        self._offline = offline
        self.environment = environment

    def sit(self, player: PlayerId, username: str, bot_style: str | None = None, /, **arguments: Any) -> None:
        """`arguments` go to the game's own `sit`."""
        table = self.table
        tournament_tables.require_none(table, "only the tournament gives out its seats")
        if table.hosting.status == "Closed":
            raise pauses.refusal(table)
        if not (free := table.free_seats):
            raise Refusal("table_full", f"There are already {len(table.seats)} players at this table")
        seat = Seat(free[0], player, username, bot_style)
        self.seat(seat, lambda seated, context: self.game.sit(seated, seat, context, **arguments))

    def seat(self, seat: Seat, step: Callable[[AnyTable, Context], Outcome[Any]]) -> None:
        """Gives out a free seat. `step` is the game's part in that."""
        table, player, bot_style = self.table, seat.player, seat.bot_style
        self.table = replace(
            table,
            seats=tuple(sorted((*table.seats, seat), key=lambda each: each.number)),
            departed=tuple(other for other in table.departed if other != player),
            company_since=self.now if len(table.involved) < 2 else table.company_since,
            active_at=self.now,
            idleness=table.idleness if bot_style else idleness.arrived(self.game, table, player, self.now),
            hosting=table.hosting if bot_style else members.admitted(table, player),
            seq=table.seq + 1,
        )
        self.events.append(events.joined(seat))
        self._attend()
        self._take(step(self.table, self._context))

    def leave(self, player: PlayerId, reason: LeftBecause = "Left") -> None:
        if self.table.tournament:
            self.set_away(player, True)
        else:
            self.unseat(player, reason)

    def set_away(self, player: PlayerId, away: bool) -> None:
        """In a tournament a player keeps their seat until they are out, and is blinded away while they are gone."""
        outcome = self.game.set_away(self.table, self._seat(player), away, self._context)
        if outcome.state is not self.table.state:
            self._take(outcome)

    def unseat(self, player: PlayerId, reason: LeftBecause) -> None:
        table, seat = self.table, self._seat(player)
        left_in_play = tuple(sorted({*table.left_in_play, player})) if self._holds_cards(player) else table.left_in_play
        self.table = replace(
            table,
            seats=tuple(other for other in table.seats if other is not seat),
            departed=(*table.departed, player),
            last_results=tuple(last for last in table.last_results if last[0] != player),
            dismissed=tuple(other for other in table.dismissed if other != player),
            left_in_play=left_in_play,
            idleness=idleness.left(table.idleness, player),
            seq=table.seq + 1,
        )
        self.events.append(events.left(seat, reason))
        self._attend()
        go = self.game.send_away if reason in ("Kicked", "Closed") else self.game.leave
        self._take(go(self.table, seat, self._context))

    def move(self, player: PlayerId, move: Move) -> None:
        seat, table = self._seat(player), self.table
        if not table.may_deal and pauses.holds_back(self.game, table, move.action):
            raise pauses.refusal(table)
        outcome = self.game.apply(table, seat, move, self._context)
        if outcome.state is not table.state or outcome.transfers or outcome.finished or outcome.events:
            if seat.bot_style is None and not (table.attended and table.active_at == self.now):
                self.table = replace(table, active_at=self.now, attended=True)
            self._take(outcome, player, move)
            # Bots may move later in the same command, and the answer is for the person.
            if seat.bot_style is None:
                self.card, self.refusal = outcome.card, outcome.refusal

    def seed(self, player: PlayerId, text: str) -> None:
        """Sets the player's seed for the shuffle or roll that is already committed to."""
        if self.environment.seed is not None:
            # Clients make up their seeds at random, and no test could then be repeated.
            return
        table = self.table
        seeds = dict(table.chance.seeds)
        if len(seeds) >= _MAX_SEEDS:
            seeds = {sender: seed for sender, seed in seeds.items() if table.seat_of(sender)}
        seeds[player] = text
        self.table = replace(table, chance=replace(table.chance, seeds=tuple(sorted(seeds.items()))))

    def script(self, key: str, entries: Sequence[Any]) -> None:
        self.table = scripting.scripted(self.game, self.table, key, entries)

    def dismiss(self, player: PlayerId) -> None:
        """A player plays their cards out first, or the host could make them fold."""
        table = self.table
        tournament_tables.require_none(table, "its players stay until they are out")
        if not self._holds_cards(player):
            self.leave(player, self._why_dismissed(player))
        elif player not in table.dismissed:
            # A clock that this starts must not count the time before.
            since = self.now if self.game.alarm(table) is None else table.company_since
            self.table = replace(table, dismissed=(*table.dismissed, player), company_since=since)

    def announce(self, table: AnyTable, event: Event) -> None:
        """A step that changes the table, but not the game's state."""
        self.table = table
        self._attend()
        self._take(Outcome(table.state, events=(event,)))

    def tell(self, event: Event) -> None:
        """An event that changes nothing in any view, and so raises no version."""
        self.table = replace(self.table, seq=self.table.seq + 1)
        self.events.append(event)

    def resume(self) -> None:
        self.announce(pauses.resumed(self.game, self.table, self.now), events.hosted("Resumed"))

    def hurry_bots(self) -> None:
        """Bots make the moves that they are waiting to make, as far as the end of a round."""
        for _ in range(_MAX_TICKS):
            if self.table.bots_at is None or self.rounds:
                return
            self._attend()
            self._run_bots()

    def skip_to(self, time: Millis) -> None:
        """For offline play, where nobody waits for a clock."""
        self.now = max(self.now, time)
        self._context = replace(self._context, now=self.now)

    def run_clocks(self) -> None:
        for _ in range(_MAX_TICKS):
            due = due_at(self.game, self.table)
            if due is None or due > self.now:
                return
            self._attend()
            alarm = _alarm(self.game, self.table)
            # Bots go first, ahead of their delay if need be, so that no clock deals without one or times one out.
            if self.table.bots_at is not None:
                self._run_bots()
            elif alarm is not None and alarm == pauses.ends_at(self.table):
                self.resume()
            elif alarm is not None and alarm <= self.now:
                self._tick(alarm)

    def _tick(self, alarm: Millis) -> None:
        state, outcome = self.table.state, self.game.tick(self.table, self._context)
        self._take(outcome)
        if not outcome.finished and outcome.state == state and self.game.alarm(self.table) == alarm:
            raise invariants.BrokenGame(self.game, "changed nothing in `tick`, so its alarm would never stop")

    def _seat(self, player: PlayerId) -> Seat:
        seat = self.table.seat_of(player)
        if seat is None:
            raise no_seat(self.game)
        return seat

    def _attend(self) -> None:
        table = self.table
        attended = self.now - table.active_at < PATIENCE and bool(table.people)
        if attended != table.attended:
            self.table = replace(table, attended=attended)

    def _holds_cards(self, player: PlayerId) -> bool:
        return self.game.mid_round(self.table.state) and self.game.in_play(self.table.state, player)

    def _run_bots(self) -> None:
        table = self.table = replace(self.table, bots_at=None)
        if not (table.attended and table.is_open) and not self.game.mid_round(table.state):
            return
        key = self.environment.secret() if self.environment.seed is None else f"{table.chance.secret}/{table.version}"
        moves, faults = house_bots.decide(self.game, table, self.balances, Stream(key, "bots"))
        self.bot_faults += faults
        for bot, move in moves:
            # An earlier bot's move may have made this one stale; it decides again after the next delay.
            with suppress(Refusal):
                self.move(bot, move)

    def _take(self, outcome: Outcome[Any], mover: PlayerId | None = None, move: Move | None = None) -> None:
        game, before = self.game, self.table
        if not game.is_built_in:
            invariants.check_types(game, outcome)
            invariants.check_events(game, outcome)
        invariants.check_coins(game, before, outcome, self.balances)
        for transfer in outcome.transfers:
            self.balances[transfer.player] += transfer.to_player
            self.transfers.append(transfer)
        table = replace(before, state=outcome.state, version=before.version + 1)
        if outcome.started:
            coming = self.environment.round_id()
            table = replace(table, round_id=before.coming_round, coming_round=coming, scripts=before.scripts[1:])
        if outcome.drew:
            table = replace(table, chance=_commit(game, table.options, self.environment, table.id, table.chance))
        if outcome.retired:
            self.retired.append(outcome.retired)
        if outcome.amended:
            invariants.check_amended(game, before, outcome.amended)
            self.amended.append(outcome.amended)
        if table.departed:
            stakes = game.stakes(outcome.state)
            table = replace(table, departed=tuple(player for player in table.departed if player in stakes))
        if outcome.finished:
            self.rounds.append(outcome.finished)
            table = replace(table, last_results=_last_results(before, outcome.finished), left_in_play=())
            table = tournament_tables.after_round(game, table, self.now)
            invariants.check_round(game, table, outcome)
        self.table = table
        if not self._offline:
            self._follow_up(before, outcome, mover, move)

    def _follow_up(self, before: AnyTable, outcome: Outcome[Any], mover: PlayerId | None, move: Move | None) -> None:
        """What a step means at a live table, for its events, standings, bots and seats."""
        game = self.game
        told = default_events.completed(game, before, outcome, mover, move)
        self.events += told
        changes: dict[str, Any] = {"seq": before.seq + len(told)}
        bots = [seat.player for seat in before.seats if seat.bot_style is not None]
        unranked = before.unranked + standings.newly_unranked(game, before, outcome) if bots else before.unranked
        if unranked:
            changes["unranked"] = standings.still_unranked(game, outcome.state, unranked)
        if outcome.finished:
            self.ranked += standings.ranked(game, before, outcome.finished, unranked)
        if bots and before.bots_at is None:
            changes["bots_at"] = self.now + self.environment.bot_delay
        idle = idleness.after(game, self.table, outcome, mover, self.now)
        table = self.table = replace(self.table, idleness=idle, **changes)
        if table.dismissed and not game.mid_round(table.state):
            # Leaving is a step too, and so sends the next of them away.
            self.leave(table.dismissed[0], self._why_dismissed(table.dismissed[0]))
        for bot in bots:
            if self.table.seat_of(bot) and self._is_broke(bot, outcome):
                self.leave(bot, "Broke")

    def _why_dismissed(self, player: PlayerId) -> LeftBecause:
        if self.table.hosting.status == "Closed":
            return "Closed"
        return "Dismissed" if self._seat(player).bot_style else "Kicked"

    def _is_broke(self, bot: PlayerId, outcome: Outcome[Any]) -> bool:
        # A round may start and end in one step. A bot that it broke stays, so that its result can be read.
        results = outcome.finished.results if outcome.finished else ()
        return (
            outcome.started
            and all(result.seat.player != bot for result in results)
            and not self.game.in_play(self.table.state, bot)
            and not self.game.can_afford(self.table, bot, self.balances[bot])
        )


def no_seat(game: AnyGame, table: int | None = None) -> Refusal:
    if table is not None:
        return Refusal("no_seat", f"Player has no {game.name} seat at table {table}; join it first")
    return Refusal("no_seat", f"Player has no seat at a {game.name} table; join one first")


def _last_results(table: AnyTable, finished: Round[Any]) -> tuple[tuple[PlayerId, RoundId, int], ...]:
    last = {}
    for entry in table.last_results:
        last[entry[0]] = entry
    for result in finished.results:
        last[result.seat.player] = (result.seat.player, finished.id, result.win)
    return tuple([last[seat.player] for seat in table.seats if seat.player in last])
