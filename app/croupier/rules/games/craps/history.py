"""A finished roll, as anyone may see it."""

from msgspec.structs import replace

from croupier.rules import fairness
from croupier.rules.frozen import PlayerId
from croupier.rules.games.craps.options import CrapsOptions
from croupier.rules.games.craps.settlement import next_point
from croupier.rules.games.craps.state import Bet, CrapsRecord, Handover, Wager
from croupier.rules.games.craps.view import show_bet
from croupier.wire.common import BaseRound
from croupier.wire.craps import CrapsBefore, CrapsMove, CrapsRound


def round_view(base: BaseRound, options: CrapsOptions, record: CrapsRecord) -> CrapsRound:
    return {
        **base,
        "Game": "craps",
        "Options": options.shown,
        "Before": _before(record),
        "Moves": [*map(show_move, record.moves), show_roll(record.shooter, record.by_house)],
        "MovesOmitted": record.moves_omitted,
        "Point": record.point,
        "Shooter": record.shooter,
        "FirstRoll": record.first_roll,
        "ByHouse": record.by_house,
        "Dice": list(record.dice),
        "NextPoint": next_point(record.point, record.dice),
        "Bets": [
            {"PlayerId": position.player, **show_bet(bet, record.point), "WinMoney": win}
            for position in record.positions
            for bet, win in zip(position.bets, position.wins, strict=True)
        ],
        "Scripted": record.scripted,
        "Proof": fairness.seed_proof(record.chance.commitment, record.chance),
    }


def show_move(move: Wager | Handover) -> CrapsMove:
    if isinstance(move, Handover):
        return {"PlayerId": move.player, "Action": "passDice", "To": move.to}
    bet = move.bet
    shown: CrapsMove = {
        "PlayerId": move.player,
        "Action": move.action,
        "BetId": bet.id,
        "On": bet.on,
        "Number": bet.number,
        "Coins": bet.coins,
    }
    if bet.works_on_come_out:
        shown["WorksOnComeOut"] = True
    return shown


def show_roll(shooter: PlayerId | None, by_house: bool) -> CrapsMove:
    return {"PlayerId": None if by_house else shooter, "Action": "roll"}


def _before(record: CrapsRecord) -> CrapsBefore:
    """Undoes the moves, which spares each record a second copy of the bets."""
    shooter = record.shooter
    stakes: dict[int, tuple[PlayerId, Bet]] = {
        bet.id: (position.player, bet) for position in record.positions for bet in position.bets
    }
    for move in reversed(record.moves):
        if isinstance(move, Handover):
            shooter = move.player
        elif move.action == "remove":
            stakes[move.bet.id] = move.player, move.bet
        else:
            _, bet = stakes.pop(move.bet.id)
            if bet.coins > move.bet.coins:
                worked = bet.works_on_come_out != move.switched
                stakes[bet.id] = move.player, replace(bet, coins=bet.coins - move.bet.coins, works_on_come_out=worked)
    return {
        "Shooter": shooter,
        "Bets": [{"PlayerId": player, **show_bet(bet, record.point)} for _, (player, bet) in sorted(stakes.items())],
    }
