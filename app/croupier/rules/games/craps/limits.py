"""Which bets may be made or taken down, and for how much. Moves and `You.Actions` both come from here."""

import math
from functools import cache

from croupier.rules.frozen import MAX_COINS, Frozen
from croupier.rules.games.craps.kinds import KINDS, THREE_FOUR_FIVE, TRUE_ODDS, Kind
from croupier.rules.games.craps.options import CrapsOptions
from croupier.rules.games.craps.state import Bet, Bets
from croupier.rules.refusal import Refusal
from croupier.wire.craps import BetKind


class Layout(Frozen, frozen=True, cache_hash=True):
    """All that a bet's limits depend on besides the player's own bets; a key for caches."""

    min_bet: int
    max_bet: int
    odds: int | None
    """None for 3-4-5."""
    point: int | None
    first_roll: bool


def layout_of(options: CrapsOptions, point: int | None, first_roll: bool) -> Layout:
    odds = None if options.odds == "3-4-5" else options.odds
    return Layout(options.min_bet, options.max_bet, odds, point, first_roll)


class Room(Frozen, frozen=True):
    """Where a bet goes, and the least and greatest total that it may have there."""

    number: int | None
    held: Bet | None
    floor: int
    ceiling: int

    def span(self) -> tuple[int, int]:
        """The coins that one move may add; none, if the first is the greater."""
        held = self.held.coins if self.held else 0
        return max(1, self.floor - held), min(MAX_COINS, self.ceiling - held)


def room_for(layout: Layout, bets: Bets, on: BetKind, number: int | None) -> Room:
    """Refuses a bet that is closed for any amount."""
    kind = KINDS[on]
    _check_open(layout, on, kind)
    number = _spot(on, kind, number, layout.point)
    held = find(bets, kind.becomes or on, number)
    if held and held.hits is not None:
        raise Refusal("bet_locked", f"The {on} bet cannot grow after a roll; bet it again once it is decided")
    floor = least_that_wins(on, number)
    if kind.backs is None:
        return Room(number, held, max(floor, layout.min_bet), layout.max_bet)
    line = find(bets, kind.backs, number)
    if line is None or number is None:
        raise Refusal("no_line_bet", f"{on} goes behind a {title(kind.backs, number)} bet, and the player has none")
    multiple = layout.odds or THREE_FOUR_FIVE[number]
    return Room(number, held, floor, math.floor(line.coins * multiple * (TRUE_ODDS[number] if kind.laid else 1)))


def is_locked(bet: Bet) -> bool:
    """Whether the bet has to stay until the dice decide it."""
    return bet.hits is not None or (bet.number is not None and KINDS[bet.on].contract)


def find(bets: Bets, on: BetKind, number: int | None) -> Bet | None:
    for bet in bets:
        if bet.on == on and bet.number == number:
            return bet
    return None


def title(on: BetKind, number: int | None) -> str:
    return on if number is None else f"{on} {number}"


@cache
def least_that_wins(on: BetKind, number: int | None) -> int:
    """The least stake whose every win comes to a whole coin."""
    ratios = KINDS[on].terms.get(number, {}).values()
    return max((math.ceil(1 / ratio) for ratio in ratios if ratio > 0), default=1)


def _check_open(layout: Layout, on: BetKind, kind: Kind) -> None:
    if kind.opens == "comeOut" and layout.point is not None:
        cause = f"is open only on a come-out, and the point is {layout.point}"
    elif kind.opens == "point" and layout.point is None:
        cause = "is open only while a point is on, and this is a come-out"
    elif kind.opens == "firstRoll" and not layout.first_roll:
        cause = "is open only before a shooter's first roll"
    else:
        return
    raise Refusal("bet_closed", f"The {on} bet {cause}; {kind.instead or 'wait until then'}")


def _spot(on: BetKind, kind: Kind, number: int | None, point: int | None) -> int | None:
    """The number that the bet goes on."""
    if kind.takes_point and point is not None and number in (None, point):
        return point
    if number in kind.numbers or (number is None and not kind.numbers):
        return number
    if kind.either_way_round and number is not None and 11 <= number <= 66:
        swapped = number % 10 * 10 + number // 10
        if swapped in kind.numbers:
            return swapped
    if not kind.numbers:
        raise Refusal("bad_number", f"The {on} bet takes no number; put, place, buy and lay go on a number")
    choices = "two dice, such as 25" if kind.either_way_round else f"one of {', '.join(map(str, kind.numbers))}"
    raise Refusal("bad_number", f"The {on} bet needs a number: {choices}")
