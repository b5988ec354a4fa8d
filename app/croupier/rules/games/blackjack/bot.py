"""The `basic` bot: flat bets, and the basic strategy for its table's rules."""

from croupier.rules.fairness import Stream
from croupier.rules.games.blackjack.charts import best_move, chart_for
from croupier.rules.moves import Move
from croupier.wire.blackjack import BlackjackView

FLAT_BET = 10


def basic_move(view: BlackjackView, _rng: Stream) -> Move | None:
    you = view["You"]
    if you is None or not you["Actions"]:
        return None
    first = you["Actions"][0]
    if first["Min"] is not None and first["Max"] is not None:
        # Betting first would start the clock on a person, and then wipe the round that they are reading.
        if not any(player["NextBet"] and not player["Bot"] for player in view["Players"]):
            return None
        return Move("bet", min(max(FLAT_BET, first["Min"]), first["Max"]))
    me = next(player for player in view["Players"] if player["Id"] == you["Id"])
    if me["Deciding"]:
        return Move("noInsurance")
    hand = me["Hands"][me["ActiveHand"] or 0]
    open_moves = [action["Action"] for action in you["Actions"]]
    rules = view["Options"]
    chart = chart_for(rules["decks"], rules["hitSoft17"], rules["doubleOn"], rules["doubleAfterSplit"])
    values = [card["Value"] for card in hand["Cards"]]
    return Move(best_move(chart, values, hand["CardValue"], hand["Soft"], view["Dealer"]["CardValue"], open_moves))
