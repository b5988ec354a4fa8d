"""One roll: a whole round, from the throw to the payouts."""

from msgspec.structs import replace

from croupier.rules import fairness, money
from croupier.rules.frozen import Millis
from croupier.rules.game import Outcome, Result, Round
from croupier.rules.games.craps import events
from croupier.rules.games.craps.kinds import Dice, kinds_at
from croupier.rules.games.craps.settlement import next_point, resolve
from croupier.rules.games.craps.shooter import next_seat, shooter_seat
from croupier.rules.games.craps.state import Bettor, CrapsRecord, CrapsState, CrapsTable, Decision, Position
from croupier.wire.events import MovedBy

ROLLS_SHOWN = 20


def roll(table: CrapsTable, now: Millis, by: MovedBy) -> Outcome[CrapsState]:
    state, dice, round_id = table.state, _throw(table), table.coming_round
    by_house = by == "House"
    bettors, positions, results, transfers = [], [], [], []
    for before in state.bettors:
        if not before.bets:
            bettors.append(replace(before, decisions=()))
            continue
        after, position, taken_down = _settle(table, before, dice)
        positions.append(position)
        if after.bets or not after.left:
            bettors.append(after)
        if after.decisions:
            seat = after.left or table.seat_of(after.player)
            assert seat is not None
            win = after.total - before.total
            results.append(Result(seat, win))
            transfers.append(money.settle(after.player, taken_down, win, round_id))

    record = CrapsRecord(
        chance=table.chance,
        scripted=bool(table.script),
        dice=dice,
        point=state.point,
        shooter=state.shooter,
        first_roll=state.first_roll,
        by_house=by_house,
        positions=tuple(positions),
        moves=state.moves,
        moves_omitted=state.moves_omitted,
    )
    point = next_point(state.point, dice)
    seven_out = state.point is not None and sum(dice) == 7
    taker = next_seat(table, shooter_seat(table, state)) if seven_out else None
    rolled = CrapsState(
        bettors=tuple(bettors),
        point=point if bettors else None,
        shooter=taker.player if taker else state.shooter,
        first_roll=seven_out,
        rolls=(*state.rolls[1 - ROLLS_SHOWN :], dice),
        line_decided=point is None,
        next_bet=state.next_bet,
        turns_missed=state.turns_missed if by_house and any(bettor.left for bettor in bettors) else 0,
        window_ends=now + table.options.bet_seconds * 1000,
    )
    results.sort(key=lambda result: result.seat.number)
    finished, told = Round(round_id, tuple(results), record), events.rolled(table, record, rolled, by)
    return Outcome(rolled, tuple(transfers), started=True, drew=True, finished=finished, events=told)


def _throw(table: CrapsTable) -> Dice:
    if script := table.script:
        return int(script[0]), int(script[1])
    return fairness.throw(fairness.mix(table.chance.secret, table.chance.seeds))


def _settle(table: CrapsTable, bettor: Bettor, dice: Dice) -> tuple[Bettor, Position, int]:
    """The player after the roll, their part of its record, and the coins of theirs that leave the table."""
    kinds, point = kinds_at(table.options.field_twelve), table.state.point
    staying, decisions, wins = [], [], []
    total, taken_down = bettor.total, 0
    for bet in bettor.bets:
        win, stays = resolve(bet, point, dice, kinds)
        wins.append(win)
        if win is not None:
            decisions.append(Decision(bet, win))
            total += win
        if stays is None:
            taken_down += bet.coins
        else:
            staying.append(stays)
    after = Bettor(bettor.player, tuple(staying), total, tuple(decisions), bettor.left)
    return after, Position(bettor.player, bettor.bets, tuple(wins)), taken_down
