"""The words for the moves and bets of craps."""

from croupier.terminal.moves import Offer, Vocabulary, plain_label, spoken
from croupier.wire.craps import CrapsView


def _label(view: CrapsView, offer: Offer) -> str:
    if offer.name != "remove":
        return plain_label(view, offer)
    held = {bet["Id"]: bet for player in view["Players"] for bet in player["Bets"]}[offer.numbers[0]]
    return f"remove {held['Id']} ({spoken(held['On'])} ${held['Coins']:,})"


VOCABULARY = Vocabulary(
    keys={"roll": "r"},
    synonyms={
        "pass": ("", "pass line"),
        "dontPass": ("don't", "don't pass line"),
        "passOdds": ("odds",),
        "anySeven": ("any 7",),
    },
    label=_label,
    bet_examples=("field 5", "place 6 12"),
)
