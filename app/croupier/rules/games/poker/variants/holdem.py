"""Texas hold'em."""

from croupier.rules.games.poker.variant import Variant

VARIANT = Variant(
    name="holdem",
    title="Hold’em",
    description="Make the best five cards from your own two and the five on the board.",
    phh_codes={"no": "NT", "fixed": "FT"},
    pokerstars_name="Hold'em",
)
