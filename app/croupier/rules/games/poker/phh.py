"""A finished hand in the Poker Hand History format. It sees only the round's view, so it cannot leak."""

from collections import Counter
from datetime import datetime
from itertools import groupby

import tomli_w

from croupier.rules.games.poker.pots import shares
from croupier.rules.games.poker.state import BOARD_SIZES, STREETS, Pot
from croupier.rules.refusal import Refusal
from croupier.wire.poker import PokerCard, PokerMove, PokerRound

_BLINDS = ("smallBlind", "bigBlind")


def to_phh(shown: PokerRound) -> str:
    """Players go from the button's left, as PHH has them. Refuses a hand that would replay to other stacks."""
    if why := _obstacle(shown):
        raise Refusal("not_expressible", f"PHH cannot express this hand: {why}")
    players, options = shown["Players"], shown["Options"]
    due = {shown["SmallBlindSeat"]: options["smallBlind"], shown["BigBlindSeat"]: options["bigBlind"]}
    blinds = [due.get(player["Seat"], 0) for player in players]
    at = datetime.fromisoformat(shown["At"])
    return tomli_w.dumps(
        {
            "variant": "NT",
            "ante_trimming_status": True,
            "antes": [options["ante"]] * len(players),
            # Heads-up, PHH lists the blinds small first although the big blind is p1.
            "blinds_or_straddles": blinds[::-1] if len(players) == 2 else blinds,
            "min_bet": options["bigBlind"],
            "starting_stacks": [player["StartingStack"] for player in players],
            "actions": _actions(shown),
            "hand": shown["Id"],
            "table": shown["TableId"],
            "year": at.year,
            "month": at.month,
            "day": at.day,
            "time": at.time().replace(microsecond=0),
            "time_zone": "UTC",
            "seat_count": options["seats"],
            "seats": [player["Seat"] for player in players],
            "players": [player["Username"] for player in players],
            "finishing_stacks": [player["StartingStack"] + player["WinMoney"] for player in players],
        }
    )


def _actions(shown: PokerRound) -> list[str]:
    players, board, plays = shown["Players"], shown["Board"], _plays(shown)
    labels = {player["Id"]: f"p{number}" for number, player in enumerate(players, 1)}
    actions = [f"d dh {labels[player['Id']]} {_codes(player['Cards']) or '????'}" for player in players]
    last_street = plays[-1]["Street"] if plays else "Preflop"
    for number, street in enumerate(STREETS):
        if number and (cards := board[BOARD_SIZES[number - 1] : BOARD_SIZES[number]]):
            actions.append(f"d db {_codes(cards)}")
        highest = 0 if number else shown["Options"]["bigBlind"]
        for play in (play for play in plays if play["Street"] == street):
            word = "f" if play["Action"] == "fold" else "cc"
            if play["Action"] in ("bet", "raise", "allIn") and play["Coins"] > highest:
                highest = play["Coins"]
                word = f"cbr {highest}"
            actions.append(f"{labels[play['PlayerId']]} {word}")
        if street == last_street:
            # Hands are shown when the betting ends, before the rest of the board.
            actions += [f"{labels[player['Id']]} sm {_codes(player['Cards'])}" for player in players if player["Hand"]]
    return actions


def _plays(shown: PokerRound) -> list[PokerMove]:
    return [move for move in shown["Moves"] if move["Action"] not in ("ante", *_BLINDS)]


def _codes(cards: list[PokerCard]) -> str:
    return "".join(card["Code"] for card in cards)


def _obstacle(shown: PokerRound) -> str | None:
    plays, options = _plays(shown), shown["Options"]
    posted = Counter({move["Action"]: move["Coins"] for move in shown["Moves"] if move["Action"] in _BLINDS})
    heads_up = len(shown["Players"]) == 2
    if any(play["OutOfTurn"] for play in plays):
        return "a player left, and so folded out of turn"
    walk = posted["bigBlind"] > 0 and all(play["Action"] == "fold" for play in plays)
    if posted["bigBlind"] < options["bigBlind"] and plays and not (heads_up or walk):
        return "the big blind was short, and PHH has no rule that it is called in full"
    if heads_up and posted["smallBlind"] == posted["bigBlind"] and plays:
        return "the blinds were equal heads-up, and PHH tells who acts first by their size"
    if _odd_chips_differ(shown):
        return "several odd chips were shared out, and PHH has no rule for who gets them"
    return None


def _odd_chips_differ(shown: PokerRound) -> bool:
    """A reader joins the pots that the same hands are left in, and gives all odd chips to the first winner."""
    pots = [Pot(pot["Coins"], tuple(pot["Contenders"]), tuple(pot["Winners"])) for pot in shown["Pots"]]
    winners = {winner for pot in pots for winner in pot.winners}
    for _, group in groupby(pots, key=lambda pot: winners.intersection(pot.contenders)):
        joined = list(group)
        paid = [sum(each) for each in zip(*map(shares, joined), strict=True)]
        if paid[-1] != sum(paid) // len(paid) or len(set(paid[1:])) > 1:
            return True
    return False
