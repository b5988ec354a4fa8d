"""The words for the moves and bets of craps."""

from croupier.terminal.moves import Offer, Vocabulary, plain_label, spoken
from croupier.wire.craps import CrapsView


def bet_name(kind: str, number: int | None) -> str:
    return spoken(kind) if number is None or "pass" in kind.lower() else f"{spoken(kind)} {number}"


def _label(view: CrapsView, offer: Offer) -> str:
    if offer.name != "remove":
        return plain_label(view, offer)
    held = {bet["Id"]: bet for player in view["Players"] for bet in player["Bets"]}[offer.numbers[0]]
    return f"remove {held['Id']} ({bet_name(held['On'], held['Number'])} ${held['Coins']:,})"


VOCABULARY = Vocabulary(
    keys={"roll": "r"},
    synonyms={
        "pass": ("", "pass line"),
        "dontPass": ("don't", "don't pass line"),
        "passOdds": ("odds",),
        "anySeven": ("any 7",),
    },
    label=_label,
    meanings={
        "roll": "Throw the dice.",
        "passDice": "Hand the dice to the next player.",
        "remove": "Take down the bet with that number.",
        "pass": "7 or 11 at once, or else the point before a 7.",
        "dontPass": "2 or 3 at once, or else a 7 before the point.",
        "come": "Like pass, from the next roll on.",
        "dontCome": "Like don't pass, from the next roll on.",
        "passOdds": "Adds to a pass bet, and pays true odds.",
        "place": "That number before a 7. Off on a come-out, unless you add: working.",
        "lay": "A 7 before that number.",
        "field": "2, 3, 4, 9, 10, 11 or 12 on the next roll.",
        "hard": "That number as a pair, before a 7 or any other way.",
    },
    bet_examples=("field 5", "place 6 12"),
    bet_modifiers={"not working": {"working": False}, "working": {"working": True}},
)
