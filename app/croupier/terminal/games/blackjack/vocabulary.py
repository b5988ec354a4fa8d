"""The words for blackjack's moves."""

from croupier.terminal.moves import Vocabulary

VOCABULARY = Vocabulary(
    keys={"bet": "b", "hit": "h", "stand": "s", "double": "d", "split": "p", "insurance": "i", "surrender": "u"},
    synonyms={
        "bet": ("", "raise", "raise to", "r"),
        "stand": ("stay", "stick"),
        "double": ("double down",),
        "insurance": ("insure",),
    },
)
