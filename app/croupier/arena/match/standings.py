"""Adds up sessions, in their order and in flat memory."""

from collections import Counter, defaultdict
from itertools import combinations

from croupier.arena.match.figures import Faults, Figures, Interval, Meeting, Point, Standing
from croupier.arena.match.leads import Lead
from croupier.arena.match.plan import Plan
from croupier.arena.match.session import Outcome, Score
from croupier.arena.results import Estimate

_MOST_POINTS = 200

Pair = tuple[int, int]


class _Total:
    """One bot's figures. All tables have the same deals, so a deal is one sample however many opponents it had."""

    def __init__(self) -> None:
        self.rounds = 0
        self.estimate = Estimate()
        self.faults = Faults()
        self.block = Score()
        self._rounds_by_deal: Counter[int] = Counter()
        self._points: list[Point] = []
        self._stride = 1

    def add(self, score: Score, seatings: int) -> None:
        self.faults.add(score.faults)
        block, known = self.block, len(self.block.wins)
        for deal in range(min(known, len(score.wins))):
            block.wins[deal] += score.wins[deal]
            block.bets[deal] += score.bets[deal]
        block.wins += score.wins[known:]
        block.bets += score.bets[known:]
        block.carries_over += score.carries_over[known:]
        self._rounds_by_deal.update(dict.fromkeys(range(len(score.wins)), seatings))

    def close_block(self) -> None:
        block, win, bet = self.block, 0, 0
        for deal, carries_over in enumerate(block.carries_over):
            self.rounds += self._rounds_by_deal[deal]
            win, bet = win + block.wins[deal], bet + block.bets[deal]
            if not carries_over or deal + 1 == len(block.wins):
                self.estimate.add(win, bet)
                win = bet = 0
                self._mark()
        self.block, self._rounds_by_deal = Score(), Counter()

    def _mark(self) -> None:
        if self.estimate.samples >= (len(self._points) + 1) * self._stride:
            self._points.append(self._point())
        if len(self._points) == _MOST_POINTS:
            self._points, self._stride = self._points[1::2], 2 * self._stride

    def _point(self) -> Point:
        estimate = self.estimate
        return Point(self.rounds, estimate.win, (estimate.error or 0) * estimate.bet / 100)

    def standing(self, name: str, coins_in_unit: float) -> Standing:
        points = [*self._points, self._point()]
        # An interval over a handful of samples is so wide that it would set the scale of the plot.
        points = points[min(10 // self._stride, len(points) - 1) :]
        curve = [Point(rounds, won / coins_in_unit, error / coins_in_unit) for rounds, won, error in points]
        return Standing(name, self.rounds, Interval(self.estimate.mean, self.estimate.error), self.faults, curve)


class Standings:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._totals = [_Total() for _ in plan.entrants]
        self._leads: defaultdict[Pair, Lead] = defaultdict(Lead)
        self._heads_up: defaultdict[Pair, Estimate] = defaultdict(Estimate)
        self._met: Counter[Pair] = Counter()
        self._block = 0
        self.rounds = 0

    def add(self, outcome: Outcome) -> None:
        session, seats = outcome.session, self._plan.seats
        if session.deals.start != self._block:
            self._close_block()
            self._block = session.deals.start
        for bot, score in outcome.scores.items():
            self._totals[bot].add(score, seats)
        first = outcome.scores[min(session.bots)]
        self.rounds += len(first.wins) * seats
        if seats == 2:
            pair = min(session.bots), max(session.bots)
            for win, bet in zip(first.wins, first.bets, strict=True):
                self._heads_up[pair].add(win, bet)
                self._met[pair] += seats

    def _close_block(self) -> None:
        for (first, one), (second, other) in combinations(enumerate(self._totals), 2):
            self._leads[first, second].add(one.block, other.block)
        for total in self._totals:
            total.close_block()

    def figures(self) -> Figures:
        """Call it once, at the end."""
        self._close_block()
        plan, game = self._plan, self._plan.game
        # Where every round has the same measure, as a big blind is, the plot counts in that.
        in_blinds = game.unit.startswith("bb")
        bots = [
            total.standing(entrant.name, total.estimate.bet / total.rounds if in_blinds and total.rounds else 1)
            for total, entrant in zip(self._totals, plan.entrants, strict=True)
        ]
        leads = {pair: interval for pair, lead in self._leads.items() if (interval := lead.interval)}
        if plan.seats == 2:
            pairs = {key: Meeting(self._met[key], Interval(won.mean, won.error)) for key, won in self._heads_up.items()}
        else:
            pairs = {key: Meeting(min(bots[bot].rounds for bot in key), lead) for key, lead in leads.items()}
        leads |= {(second, first): lead.reversed for (first, second), lead in leads.items()}
        pairs |= {(second, first): Meeting(met.rounds, met.result.reversed) for (first, second), met in pairs.items()}
        usual = game.options_type.model_validate(game.offline_options).shown
        return Figures(
            game=game.name,
            title=game.title,
            seed=plan.seed,
            unit=game.unit,
            money="big blinds" if in_blinds else "coins",
            seats=plan.seats,
            options={name: value for name, value in plan.options.shown.items() if value != usual[name]},
            is_complete=self.rounds == plan.rounds,
            bots=bots,
            pairs=pairs,
            leads=leads,
        )
