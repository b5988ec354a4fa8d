"""What happens at a craps table, as events. Everyone sees the same ones."""

from typing import Any, Literal

from croupier.rules import events
from croupier.rules.events import Event
from croupier.rules.frozen import PlayerId, RoundId
from croupier.rules.games.craps.settlement import commission, is_spared, is_working, next_point, outcome_of, result_of
from croupier.rules.games.craps.state import Bet, Bets, CrapsRecord, CrapsState, CrapsTable
from croupier.wire.events import MovedBy

Events = tuple[Event, ...]
RefundReason = Literal["Left", "LineRemoved"]
ShooterReason = Literal["Joined", "SevenOut", "Passed", "TimedOut", "Overdue", "Left"]

POINT_CLEARED = Event("PointCleared", None, None, {})
ROLL_HELD = Event("RollHeld", None, None, {})
ROLL_OPENED = Event("RollOpened", None, None, {})


def wagered(table: CrapsTable, player: PlayerId, action: Literal["bet", "remove"], bet: Bet) -> Event:
    """`bet` has only the coins that moved."""
    keys = {"BetId": bet.id, "On": bet.on, "Number": bet.number, "To": None, **_working(bet, table.state.point)}
    return events.moved(player, table.coming_round, action, bet.coins, "Player", **keys)


def refunds(table: CrapsTable, player: PlayerId, bets: Bets, reason: RefundReason) -> Events:
    round_id, point = table.coming_round, table.state.point
    return tuple([Event("Refund", player, round_id, _bet_keys(bet, point, Reason=reason)) for bet in bets])


def dice_passed(table: CrapsTable, to: PlayerId | None, by: MovedBy, reason: ShooterReason) -> Events:
    return _dice_move(table, table.state.shooter, "passDice", by, to), new_shooter(to, reason)


def new_shooter(player: PlayerId | None, reason: ShooterReason) -> Event:
    return Event("NewShooter", player, None, {"Reason": reason})


def turn_missed(player: PlayerId | None) -> Event:
    return Event("TurnMissed", player, None, {})


def rolled(table: CrapsTable, record: CrapsRecord, after: CrapsState, by: MovedBy) -> Events:
    round_id, thrower = table.coming_round, None if record.by_house else record.shooter
    point, result = next_point(record.point, record.dice), result_of(record.point, record.dice)
    told = [
        _dice_move(table, thrower, "roll", by),
        events.round_started(round_id),
        Event("Roll", thrower, round_id, {"Dice": list(record.dice), "Point": point, "Result": result}),
        *_of_bets(round_id, record, after),
        events.round_ended(round_id),
    ]
    if result == "SevenOut" and after.shooter is not None:
        told.append(new_shooter(after.shooter, "SevenOut"))
    if after.point != point:
        told.append(POINT_CLEARED)
    return tuple(told)


def _of_bets(round_id: RoundId, record: CrapsRecord, after: CrapsState) -> list[Event]:
    """Payouts come first, so that a come bet never moves to a number that still has its owner's last one."""
    standing = {bet.id: bet for bettor in after.bettors for bet in bettor.bets}
    point = record.point
    payouts, others = [], []
    for position in record.positions:
        player = position.player
        for bet, win in zip(position.bets, position.wins, strict=True):
            if win is not None:
                payouts.append(_payout(player, round_id, bet, win, point, bet.id in standing))
            elif (now := standing[bet.id]).number != bet.number:
                others.append(Event("BetMoved", player, round_id, _bet_keys(now, point)))
            elif now.hits != bet.hits:
                others.append(Event("BetMarked", player, round_id, _bet_keys(now, point, Hits=list(now.hits or ()))))
            elif point is None and is_spared(bet, record.dice):
                others.append(Event("BetOff", player, round_id, _bet_keys(bet, point)))
    return payouts + others


def _payout(player: PlayerId, round_id: RoundId, bet: Bet, win: int, point: int | None, stays_up: bool) -> Event:
    keys = _bet_keys(
        bet, point, WinMoney=win, Outcome=outcome_of(bet, win, point), Commission=commission(bet, win), StaysUp=stays_up
    )
    return Event("Payout", player, round_id, keys)


def _dice_move(
    table: CrapsTable, player: PlayerId | None, action: str, by: MovedBy, to: PlayerId | None = None
) -> Event:
    """The house's roll has no player, which `events.moved` needs."""
    keys = {"Action": action, "Coins": None, "By": by, "BetId": None, "On": None, "Number": None, "To": to}
    return Event("Move", player, table.coming_round, keys)


def _bet_keys(bet: Bet, point: int | None, **more: Any) -> dict[str, Any]:
    return {"BetId": bet.id, "On": bet.on, "Number": bet.number, "Coins": bet.coins, **more, **_working(bet, point)}


def _working(bet: Bet, point: int | None) -> dict[str, Any]:
    """`point` is the one for the roll of the event's round."""
    working = {"Working": is_working(bet, point)}
    return {**working, "WorksOnComeOut": True} if bet.works_on_come_out else working
