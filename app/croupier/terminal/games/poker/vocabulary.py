"""The words for poker's moves."""

from croupier.terminal.moves import Offer, Vocabulary, plain_label
from croupier.wire.poker import PokerView


def _label(view: PokerView, offer: Offer) -> str:
    if offer.name == "raise":
        return f"raise to {offer.amounts}"
    if offer.name == "call" and view["You"]:
        return f"call {view['You']['ToCall']:,}"
    return plain_label(view, offer)


VOCABULARY = Vocabulary(
    keys={"deal": "d", "check": "c", "call": "c", "bet": "b", "raise": "r", "allIn": "a", "fold": "f", "show": "s"},
    synonyms={
        "bet": ("", "raise", "raise to", "r"),
        "raise": ("", "raise to", "bet", "b"),
        "check": ("call",),
        "show": ("show cards",),
    },
    label=_label,
    meanings={
        "deal": "Start the next hand.",
        "check": "Stay in without betting.",
        "call": "Match the bet.",
        "bet": "Make the first bet of this street.",
        "raise": "Bet more. The amount is your total for this street.",
        "allIn": "Bet all your chips.",
        "fold": "Give up the hand.",
        "show": "Turn your cards up for all to see.",
        "sitOut": "Keep the seat, but play no hands.",
        "sitIn": "Play again.",
        "topUp": "Add chips from your balance.",
    },
    amount_questions={"raise": "To how much?"},
)
