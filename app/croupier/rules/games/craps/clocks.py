"""What happens by itself: the time for betting ends, the shooter's turn ends, or the house rolls."""

from msgspec.structs import replace

from croupier.rules.frozen import Millis
from croupier.rules.game import Context, Outcome
from croupier.rules.games.craps import events
from croupier.rules.games.craps.rolling import roll
from croupier.rules.games.craps.shooter import can_shoot, hand_over, next_seat, shooter_seat
from croupier.rules.games.craps.state import CrapsState, CrapsTable
from croupier.rules.table import Seat


def deadline(table: CrapsTable) -> Millis | None:
    """The end of the shooter's turn, which is never shorter than the time for betting."""
    since = table.state.turn_since
    if since is None:
        return None
    # `wind` has already stopped a clock that only other players' coins would run.
    ends = table.turn_deadline(since, others_wait=True)
    if ends is None or not table.state.window_open:
        return ends
    return max(ends, since + table.options.bet_seconds * 1000)


def alarm(table: CrapsTable) -> Millis | None:
    if _house_rolls(table):
        return 0
    state, turn_ends = table.state, deadline(table)
    if not state.window_open:
        return turn_ends
    return state.window_ends if turn_ends is None else min(state.window_ends, turn_ends)


def tick(table: CrapsTable, context: Context) -> Outcome[CrapsState]:
    state, turn_ends = table.state, deadline(table)
    if _house_rolls(table):
        outcome = roll(table, context.now, "House")
    elif turn_ends is None or turn_ends > context.now:
        return Outcome(replace(state, window_open=False), events=(events.ROLL_OPENED,))
    elif can_shoot(state, state.shooter):
        outcome = roll(table, context.now, "Clock")
    elif taker := _kept_from_the_dice(table):
        outcome = _roll_for(table, taker, context.now)
    else:
        outcome = _miss_turn(table, context.now)
    outcome = wind(table, outcome, context)
    if table.attended or _rolls_are_owed(table, outcome.state):
        return outcome
    return replace(outcome, state=replace(outcome.state, turn_since=None))


def wind(table: CrapsTable, outcome: Outcome[CrapsState], context: Context) -> Outcome[CrapsState]:
    """Ends each step: sets the clocks from the time and the balances, which views and `alarm` cannot read."""
    state, now = outcome.state, context.now
    people = table.people
    turn_since = None
    if people and (table.options.turn_seconds or _others_wait(state)):
        turn_since = now if state.turn_since is None else state.turn_since
    window_open = state.window_ends > now and bool(people) and people != [state.shooter]
    stuck = state.has_departed and _nobody_can_shoot(table, outcome, context)
    if (turn_since, window_open, stuck) == (state.turn_since, state.window_open, state.nobody_can_shoot):
        return outcome
    told = outcome.events
    if window_open != state.window_open:
        told += (events.ROLL_HELD if window_open else events.ROLL_OPENED,)
    state = replace(state, turn_since=turn_since, window_open=window_open, nobody_can_shoot=stuck)
    return replace(outcome, state=state, events=told)


def _house_rolls(table: CrapsTable) -> bool:
    return table.state.nobody_can_shoot or (not table.attended and table.state.has_departed)


def _others_wait(state: CrapsState) -> bool:
    return any(bettor.bets and bettor.player != state.shooter for bettor in state.bettors)


def _nobody_can_shoot(table: CrapsTable, outcome: Outcome[CrapsState], context: Context) -> bool:
    """Each seat has had its turn to come out and let it go, or no seat has a line bet or the coins for one."""
    state = outcome.state
    if can_shoot(state, state.shooter):
        return False
    if state.turns_missed >= len(table.seats):
        return True
    balances = dict(context.balances)
    for transfer in outcome.transfers:
        balances[transfer.player] += transfer.to_player
    least = table.options.min_bet
    return not any(can_shoot(state, seat.player) or balances[seat.player] >= least for seat in table.seats)


def _roll_for(table: CrapsTable, taker: Seat, now: Millis) -> Outcome[CrapsState]:
    outcome = roll(replace(table, state=hand_over(table, table.state, taker, now)), now, "Clock")
    return replace(outcome, events=events.dice_passed(table, taker.player, "Clock", "Overdue") + outcome.events)


def _miss_turn(table: CrapsTable, now: Millis) -> Outcome[CrapsState]:
    state = table.state
    if len(table.seats) > 1:
        state = hand_over(table, state, next_seat(table, shooter_seat(table, state)), now)
        told = events.dice_passed(table, state.shooter, "Clock", "TimedOut")
    else:
        told = (events.turn_missed(state.shooter),)
    bets_wait = state.has_departed or _first_who_can_shoot(table, state) is not None
    state = replace(state, turn_since=None, turns_missed=state.turns_missed + 1 if bets_wait else 0)
    return Outcome(state, events=told)


def _kept_from_the_dice(table: CrapsTable) -> Seat | None:
    """A player who could have come out for a whole lap of clocks: someone is passing the dice back to idle seats."""
    return _first_who_can_shoot(table, table.state) if table.state.turns_missed >= len(table.seats) else None


def _first_who_can_shoot(table: CrapsTable, state: CrapsState) -> Seat | None:
    return next((seat for seat in table.seats if can_shoot(state, seat.player)), None)


def _rolls_are_owed(table: CrapsTable, state: CrapsState) -> bool:
    """Whether a person's coins wait on a roll that default moves will reach. Each such run of rolls ends."""
    people_have_bets = any(map(state.bets_of, table.people))
    return people_have_bets and _first_who_can_shoot(table, state) is not None
