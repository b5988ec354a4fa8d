"""Who holds the dice, and whether they may throw them."""

from msgspec.structs import replace

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.games.craps.state import CrapsState, CrapsTable, Handover
from croupier.rules.refusal import Refusal
from croupier.rules.table import Seat

Hindrance = tuple[str, str]
"""The code and sentence of a refusal, cheap enough for every view to ask for."""

_NOT_SHOOTER = ("not_your_turn", "Only the shooter may roll or pass the dice; anyone may bet")
_NO_LINE_BET = ("no_line_bet", "The shooter needs a pass or dontPass bet for a come-out; bet one, or pass the dice")
_BETS_OPEN = ("betting_open", "The other players still have time to bet; roll at RollOpensAt")
_ALONE = ("nobody_to_pass_to", "Nobody else is seated to take the dice")


def can_shoot(state: CrapsState, player: PlayerId | None) -> bool:
    return state.point is not None or any(bet.on in ("pass", "dontPass") for bet in state.bets_of(player))


def hinders_roll(state: CrapsState, player: PlayerId) -> Hindrance | None:
    if player != state.shooter:
        return _NOT_SHOOTER
    if not can_shoot(state, player):
        return _NO_LINE_BET
    return _BETS_OPEN if state.window_open else None


def hinders_passing(table: CrapsTable, player: PlayerId) -> Hindrance | None:
    if player != table.state.shooter:
        return _NOT_SHOOTER
    return _ALONE if len(table.seats) < 2 else None


def pass_dice(table: CrapsTable, seat: Seat, to: PlayerId | None, now: Millis) -> CrapsState:
    if hindrance := hinders_passing(table, seat.player):
        raise Refusal(*hindrance)
    taker = next_seat(table, seat) if to is None else table.seat_of(to)
    if taker is None or taker.player == seat.player:
        others = ", ".join(str(other.player) for other in table.seats if other.player != seat.player)
        raise Refusal("bad_target", f"The dice can go only to another player at this table: {others}")
    return hand_over(table, table.state, taker, now)


def next_seat(table: CrapsTable, after: Seat | None) -> Seat | None:
    """The next taken seat round the table; for a lone player, their own."""
    later = (seat for seat in table.seats if after is not None and seat.number > after.number)
    return next(later, table.seats[0] if table.seats else None)


def hand_over(table: CrapsTable, state: CrapsState, taker: Seat | None, now: Millis) -> CrapsState:
    """Moves the dice between two rolls."""
    to = taker.player if taker else None
    if state.shooter is not None or state.moves:
        state = state.noting(Handover(state.shooter, to))
    return wait_for_people(table, replace(state, shooter=to, first_roll=True), now)


def wait_for_people(table: CrapsTable, state: CrapsState, now: Millis) -> CrapsState:
    """A bot would throw before anyone could bet, so it first gives them the time that follows a roll."""
    seat = shooter_seat(table, state)
    if seat is None or seat.bot_style is None:
        return state
    return replace(state, window_ends=now + table.options.bet_seconds * 1000)


def shooter_seat(table: CrapsTable, state: CrapsState) -> Seat | None:
    return None if state.shooter is None else table.seat_of(state.shooter)
