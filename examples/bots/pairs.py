"""A hold'em bot: raises with a pair or an ace, calls small bets, and folds to the rest.

Its moves are legal in every variant and limit, since it takes them from `You.Actions`.

croupier match poker examples/bots/pairs.py house:default --report report.html
"""

from typing import Any


def decide(view: dict[str, Any]) -> str | tuple[str, int]:
    you, big_blind = view["You"], view["Options"]["bigBlind"]
    me = next(player for player in view["Players"] if player["Id"] == you["Id"])
    mine = [card["Code"][0] for card in me["Cards"]]
    board = [card["Code"][0] for card in view["Board"]]
    is_good = len(set(mine)) < len(mine) or any(rank in board for rank in mine) or (not board and "A" in mine)

    for action in you["Actions"]:
        if is_good and action["Action"] in ("bet", "raise") and action["Min"] <= 5 * big_blind:
            return action["Action"], action["Min"]
    if not you["ToCall"]:
        return "check"
    return "call" if is_good or you["ToCall"] <= big_blind else "fold"
