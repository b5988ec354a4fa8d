"""One of a tournament's tables, as its director handles it."""

from typing import Any

from msgspec.structs import replace

from croupier.rules import events, hosts
from croupier.rules.engine import TableEngine
from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker import button, seating
from croupier.rules.games.poker.state import PokerTable, Stack
from croupier.rules.options import with_changes
from croupier.rules.table import Seat, TournamentLink
from croupier.rules.tournaments.levels import Blinds
from croupier.wire.events import LeftBecause


class TournamentTable:
    def __init__(self, engine: TableEngine) -> None:
        self.engine = engine

    def __len__(self) -> int:
        return len(self.table.seats)

    @property
    def table(self) -> PokerTable:
        return self.engine.table

    @property
    def link(self) -> TournamentLink:
        assert self.table.tournament
        return self.table.tournament

    @property
    def is_between_hands(self) -> bool:
        return self.table.state.live_hand is None

    @property
    def has_stopped(self) -> bool:
        return self.link.held or len(self) < 2

    @property
    def seats_for_arrivals(self) -> list[int]:
        """The Poker TDA deals nobody in between the button and the small blind, so such a seat is the last resort."""
        hand, free = self.table.state.hand, self.table.free_seats
        if hand is None or self.table.options.blind_by == "button":
            return free
        next_button, next_small_blind = hand.positions.small_blind, hand.positions.big_blind
        gap = button.steps(next_button, next_small_blind)
        return [seat for seat in free if button.steps(next_button, seat) >= gap] or free

    def busted(self) -> dict[PlayerId, int]:
        """Those who have just lost their last chip, with what they had at the start of the hand."""
        state = self.table.state
        if state.hand is None or not self.is_between_hands:
            return {}
        broke = {stack.player for stack in state.stacks if not stack.coins}
        return {each.seat.player: each.brought for each in state.hand.entrants if each.seat.player in broke}

    def steps_to_big_blind(self, seat: int) -> int:
        hand = self.table.state.hand
        return seat if hand is None else button.steps(hand.positions.big_blind, seat)

    def sit(self, seat: Seat, stack: Stack) -> None:
        self.engine.balances[seat.player] = stack.coins
        self.engine.seat(seat, lambda table, context: seating.sit(table, seat, stack, context))

    def send_off(self, player: PlayerId, reason: LeftBecause, news: str, **keys: Any) -> None:
        """An event of the type `news` first tells the player why."""
        self.engine.tell(events.hosted(news, player, **keys))
        self.engine.unseat(player, reason)

    def set_level(self, level: int, blinds: Blinds) -> None:
        """A hand is played out at the blinds with which it began."""
        if self.link.level == level or not self.is_between_hands:
            return
        changes = (("smallBlind", blinds.small), ("bigBlind", blinds.big), ("ante", blinds.ante))
        link = replace(self.link, level=level, option_changes=changes)
        table = replace(self.table, options=with_changes(self.table.options, changes), tournament=link)
        keys = {"Level": level, "SmallBlind": blinds.small, "BigBlind": blinds.big, "Ante": blinds.ante}
        self.engine.announce(table, events.hosted("Level", None, **keys))

    def set_paused(self, paused: bool) -> None:
        (hosts.pause if paused else hosts.resume)(self.engine)
        self._relink(paused=paused)

    def instruct(self, *, may_deal: bool, stops: bool) -> None:
        """Answers its report. A table that `stops` reports again when its next hand ends."""
        was_held, has_reported = self.link.held, self.link.report_at is not None
        self._relink(held=not may_deal and self.is_between_hands, stops=stops, report_at=None)
        # A table that reports holds itself with no event, since it is mostly released at once.
        if self.link.held != was_held or (was_held and has_reported):
            self.engine.announce(self.table, events.hosted("Held" if self.link.held else "Released"))

    def close(self) -> None:
        """Anyone who is still in a hand folds it."""
        closed = replace(self.table, hosting=replace(self.table.hosting, status="Closed"))
        self.engine.announce(closed, events.hosted("Closed"))
        while self.table.seats:
            self.engine.unseat(self.table.seats[0].player, "Closed")
        self._relink(paused=False, report_at=None)

    def _relink(self, **changes: Any) -> None:
        if (link := replace(self.link, **changes)) != self.link:
            self.engine.table = replace(self.table, tournament=link)
