"""The words for blackjack's moves."""

from croupier.terminal.moves import Vocabulary

VOCABULARY = Vocabulary(
    keys={
        "bet": "b",
        "hit": "h",
        "stand": "s",
        "double": "d",
        "split": "p",
        "insurance": "i",
        "noInsurance": "n",
        "surrender": "u",
    },
    synonyms={
        "bet": ("", "raise", "raise to", "r"),
        "stand": ("stay", "stick"),
        "double": ("double down",),
        "insurance": ("insure", "even money"),
        "noInsurance": ("no", "decline"),
    },
    meanings={
        "bet": "Stake coins on getting closer to 21 than the dealer.",
        "hit": "Take a card. Over 21 loses.",
        "stand": "Keep this hand.",
        "double": "Double the bet, and take one last card.",
        "split": "Play the pair as two hands, for a second bet.",
        "insurance": "Stake half the bet on a dealer's blackjack, at 2 to 1.",
        "noInsurance": "Decline insurance. The dealer peeks once all have answered.",
        "surrender": "Give up the hand for half the bet.",
    },
)
