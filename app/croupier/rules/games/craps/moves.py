"""What a player does: sits, bets, takes a bet down, rolls, passes the dice, leaves."""

from msgspec.structs import replace

from croupier.rules import money
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Outcome
from croupier.rules.games.craps import betting, events, shooter
from croupier.rules.games.craps.limits import layout_of
from croupier.rules.games.craps.rolling import roll
from croupier.rules.games.craps.state import Bets, Bettor, CrapsState, CrapsTable, Wager
from croupier.rules.refusal import Refusal
from croupier.rules.table import Seat


def sit(table: CrapsTable, seat: Seat, now: Millis) -> Outcome[CrapsState]:
    """A player who comes back finds their live bets, and a `Total` of 0."""
    state = table.state
    others = (bettor for bettor in state.bettors if bettor.player != seat.player)
    state = replace(state, bettors=(*others, Bettor(seat.player, state.bets_of(seat.player))))
    if state.shooter is None:
        return Outcome(shooter.hand_over(table, state, seat, now), events=(events.new_shooter(seat.player, "Joined"),))
    if table.people == [seat.player]:
        return Outcome(shooter.wait_for_people(table, state, now))
    return Outcome(state)


def leave(table: CrapsTable, seat: Seat, now: Millis, *, willingly: bool = True) -> Outcome[CrapsState]:
    staying, down = betting.take_down_all(table.state.bets_of(seat.player), willingly=willingly)
    outcome = _refund(table, seat.player, staying, down)
    state, told = outcome.state, events.refunds(table, seat.player, down, "Left")
    bettors = tuple(bettor for bettor in state.bettors if bettor.player != seat.player)
    state = replace(state, bettors=(*bettors, Bettor(seat.player, staying, left=seat)) if staying else bettors)
    if not state.bettors:
        # Whoever sits next starts with a come-out.
        state = CrapsState(rolls=state.rolls, line_decided=state.line_decided, next_bet=state.next_bet)
    elif state.shooter == seat.player:
        state = shooter.hand_over(table, state, shooter.next_seat(table, seat), now)
    if state.shooter != table.state.shooter:
        told += (events.new_shooter(state.shooter, "Left"),)
    if state.point != table.state.point:
        told += (events.POINT_CLEARED,)
    return replace(outcome, state=state, events=told)


def remove(table: CrapsTable, player: PlayerId, bet_id: int) -> Outcome[CrapsState]:
    staying, down = betting.take_down(table.state.bets_of(player), bet_id)
    named, odds = down[-1], down[:-1]
    told = (events.wagered(table, player, "remove", named), *events.refunds(table, player, odds, "LineRemoved"))
    return replace(_refund(table, player, staying, down), events=told)


def pass_dice(table: CrapsTable, seat: Seat, to: PlayerId | None, now: Millis) -> Outcome[CrapsState]:
    state = shooter.pass_dice(table, seat, to, now)
    return Outcome(state, events=events.dice_passed(table, state.shooter, "Player", "Passed"))


def throw(table: CrapsTable, player: PlayerId, now: Millis) -> Outcome[CrapsState]:
    if hindrance := shooter.hinders_roll(table.state, player):
        raise Refusal(*hindrance)
    return roll(table, now, "Player")


def bet(
    table: CrapsTable, player: PlayerId, coins: int, on: str, number: int | None, working: bool | None, balance: int
) -> Outcome[CrapsState]:
    state = table.state
    layout = layout_of(table.options, state.point, state.first_roll)
    before = state.bets_of(player)
    bets, added = betting.place(layout, before, coins, on, number, working, balance, state.next_bet)
    switched = any(bet.id == added.id and bet.works_on_come_out != added.works_on_come_out for bet in before)
    state = state.with_bets(player, bets).noting(Wager("bet", player, added, switched))
    if added.id == state.next_bet:
        state = replace(state, next_bet=added.id + 1)
    staked = money.stake(player, added.coins, table.coming_round)
    return Outcome(state, (staked,), events=(events.wagered(table, player, "bet", added),))


def _refund(table: CrapsTable, player: PlayerId, staying: Bets, down: Bets) -> Outcome[CrapsState]:
    if not down:
        return Outcome(table.state)
    state = table.state.with_bets(player, staying).noting(*(Wager("remove", player, bet) for bet in down))
    return Outcome(state, (money.release(player, sum(bet.coins for bet in down), table.coming_round),))
