"""Plays one session. Each seating has a table and processes of its own, and they take each deal in turn."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from croupier.arena.choices import HouseStyle
from croupier.arena.decisions import Decide
from croupier.arena.loop import Fault, FaultKind, play_deals
from croupier.arena.match import hands
from croupier.arena.match.figures import Faults
from croupier.arena.match.patience import SKIPPED, Dropped, Patience
from croupier.arena.match.plan import Plan, Session
from croupier.arena.programs.kinds import program
from croupier.arena.programs.program import Program, Supervision
from croupier.rules.refusal import Refusal


class Stopped(BaseException):
    """The match is being stopped. It is no `Exception`, which would be taken for a bot's crash."""


@dataclass
class Score:
    """One bot's part in a session. The lists have an entry for each deal, summed over its seatings."""

    wins: list[int] = field(default_factory=list)
    bets: list[int] = field(default_factory=list)
    carries_over: list[bool] = field(default_factory=list)
    faults: Faults = field(default_factory=Faults)


@dataclass
class Outcome:
    """It holds only the deals that were played in every seating."""

    session: Session
    scores: dict[int, Score]
    hands: list[str] = field(default_factory=list)
    dropped: dict[int, FaultKind] = field(default_factory=dict)
    """The bots that this session dropped."""


@dataclass(frozen=True)
class Referee:
    plan: Plan
    supervision: Supervision
    dropped: Dropped
    hands_format: str | None
    count_rounds: Callable[[int], None]

    def play(self, session: Session) -> Outcome:
        outcome = Outcome(session, {bot: Score() for bot in session.bots})
        programs: list[Program] = []
        try:
            with suppress(Stopped):
                self.supervision.interrupt()
                self._play(outcome, programs)
            for each in programs:
                each.finish()
        finally:
            for each in programs:
                each.end()
        return outcome

    def _play(self, outcome: Outcome, programs: list[Program]) -> None:
        plan, session = self.plan, outcome.session
        patience = {bot: Patience(bot, self.dropped) for bot in session.bots}
        seatings = [session.bots[turn:] + session.bots[:turn] for turn in range(plan.seats)]
        tables = [plan.new_table() for _ in seatings]
        plays = []
        for turn, (table, seating) in enumerate(zip(tables, seatings, strict=True)):
            label = f"{plan.seed}/{session.table}/{session.deals.start}/{turn}"
            players = [self._player(bot, label, patience[bot], programs) for bot in seating]
            plays.append(play_deals(table, players, session.deals))
        for deal, results in zip(session.deals, zip(*plays, strict=True), strict=True):
            for score in outcome.scores.values():
                score.wins.append(0)
                score.bets.append(0)
                score.carries_over.append(results[0][0].carries_over)
            for turn, (seating, (played, faults)) in enumerate(zip(seatings, results, strict=True)):
                for seat, bot in enumerate(seating):
                    outcome.scores[bot].wins[-1] += played.wins[seat]
                    outcome.scores[bot].bets[-1] += played.bets[seat]
                number = hands.number(plan, session.table, deal, turn)
                for fault in faults:
                    self._count(outcome, seating[fault.seat], fault, number)
                if self.hands_format:
                    outcome.hands.append(
                        hands.entry(plan, tables[turn], session.table, seating, number, self.hands_format)
                    )
            self.count_rounds(plan.seats)
            self.supervision.interrupt()
        outcome.dropped = {bot: each.dropped_for for bot, each in patience.items() if each.dropped_for}

    def _player(self, bot: int, label: str, patience: Patience, programs: list[Program]) -> Decide | HouseStyle:
        entrant = self.plan.entrants[bot]
        if entrant.style:
            return entrant.style
        programs.append(program(entrant, bot, self.supervision, f"{label}/{bot}"))
        return partial(patience.ask, programs[-1])

    def _count(self, outcome: Outcome, bot: int, fault: Fault, number: int) -> None:
        counts, error = outcome.scores[bot].faults, fault.error
        counts.timeouts += fault.kind == "Timeouts"
        counts.illegal += fault.kind == "Illegal"
        counts.crashes += fault.kind == "Crashes"
        text = error.sentence if isinstance(error, Refusal) else str(error)
        if text == SKIPPED:
            counts.skipped += 1
        else:
            what = "made an illegal move: " * (fault.kind == "Illegal")
            self.supervision.log.fault(bot, f"in round {number} it {what}{text}")
