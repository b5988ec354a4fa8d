"""The options of a poker table."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from croupier.rules.frozen import MAX_COINS
from croupier.rules.games.poker.variant import Limit, Variant
from croupier.rules.games.poker.variants import DEFAULT_VARIANT, VARIANTS
from croupier.rules.options import CHOICE_NOTES, TableOptions, choice_notes
from croupier.rules.values import WHOLE, Coins, Seconds

MAX_SEATS = 10
_USUAL_CAP = 4

if TYPE_CHECKING:
    VariantName = str
else:
    VariantName = Literal[tuple(VARIANTS)]
CoinsOrZero = Annotated[int, Field(ge=0, le=MAX_COINS), WHOLE]


def _times(multiple: int, option: str) -> Callable[[dict[str, Any]], int]:
    """A default that follows an earlier option."""
    return lambda earlier: min(multiple * int(earlier.get(option) or 1), MAX_COINS)


def _note_on(variant: Variant) -> dict[str, Any]:
    deals = {"Deck": list(variant.deck), "HoleCards": variant.hole_cards}
    return {"Choice": variant.name, "Label": variant.title, "Description": variant.description, "Deals": deals}


class PokerOptions(TableOptions):
    PACE = TableOptions.PACE | {"auto_deal_seconds", "showdown", "time_bank_seconds"}

    seats: Annotated[int, Field(ge=2, le=MAX_SEATS), WHOLE] = Field(
        6, title="Seats", description="How many players may sit."
    )
    variant: VariantName = Field(
        DEFAULT_VARIANT,
        title="Game",
        description="The kind of poker.",
        json_schema_extra={CHOICE_NOTES: [_note_on(each) for each in VARIANTS.values()]},
    )
    limit: Limit = Field(
        default_factory=lambda earlier: VARIANTS[earlier.get("variant", DEFAULT_VARIANT)].limit,
        title="Limit",
        description="How much may be bet. By default it is the usual limit of the game.",
        json_schema_extra=choice_notes(
            {
                "no": ("No-limit", "A bet may be as large as your stack."),
                "pot": ("Pot-limit", "A bet may be as large as the pot."),
                "fixed": ("Fixed-limit", "A bet is one big blind on the first two streets, and two on the others."),
            }
        ),
    )
    raise_cap: Annotated[int, Field(ge=1, le=20), WHOLE] = Field(
        _USUAL_CAP, title="Bets a street", description="At a fixed limit, the most bets and raises on one street."
    )
    small_blind: CoinsOrZero = Field(1, title="Small blind", description="The small blind; 0 for none.")
    big_blind: Coins = Field(
        default_factory=_times(2, "small_blind"),
        title="Big blind",
        description="The big blind, which is also the least bet. By default twice the small blind.",
    )
    blind_by: Literal["bigBlind", "button"] = Field(
        "bigBlind", title="Big blind posted by", description="The button can post it if there is no small blind."
    )
    ante: CoinsOrZero = Field(0, title="Ante", description="What is posted each hand besides the blinds.")
    ante_by: Literal["all", "bigBlind"] = Field(
        "all", title="Ante posted by", description="Every player posts the ante, or the big blind posts it once."
    )
    straddle: bool = Field(
        False, title="Straddle", description="Whether the player after the big blind posts two big blinds."
    )
    showdown: Literal["all", "muck"] = Field(
        "all",
        title="Showdown",
        description="Which hands are shown.",
        json_schema_extra=choice_notes(
            {
                "all": ("Show all hands", "Every hand that reaches a showdown is shown."),
                "muck": ("Muck beaten hands", "A beaten hand stays hidden, unless someone is all-in."),
            }
        ),
    )
    newcomers: Literal["free", "post"] = Field(
        "free", title="Newcomers", description="Whether a newcomer posts a big blind to be dealt in out of position."
    )
    min_buy_in: Coins = Field(
        default_factory=_times(20, "big_blind"),
        title="Least buy-in",
        description="The least buy-in, in coins. By default 20 big blinds.",
    )
    max_buy_in: Coins = Field(
        default_factory=_times(200, "big_blind"),
        title="Most buy-in",
        description="The most buy-in, in coins. By default 200 big blinds.",
    )
    rejoin_seconds: Annotated[int, Field(ge=0, le=86_400), WHOLE] = Field(
        0,
        title="Seconds to rejoin",
        description="For so long, a player who comes back must bring at least the stack that they left with.",
    )
    auto_deal_seconds: Seconds = Field(
        5,
        title="Seconds to deal",
        description="Seconds from when two players are ready until a hand starts by itself; 0 for never.",
    )
    time_bank_seconds: Seconds = Field(
        0, title="Time bank", description="Extra seconds for each seat, used only once a turn's own have run out."
    )

    @cached_property
    def kind(self) -> Variant:
        return VARIANTS[self.variant]

    @model_validator(mode="before")
    @classmethod
    def _button_blind_alone(cls, given: Any) -> Any:
        if isinstance(given, dict) and str(given.get("blindBy")).strip().lower() == "button":
            return {"smallBlind": 0, **given}
        return given

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.big_blind < self.small_blind:
            raise ValueError(f"bigBlind ({self.big_blind}) must be at least smallBlind ({self.small_blind})")
        if self.max_buy_in < self.min_buy_in:
            raise ValueError(f"maxBuyIn ({self.max_buy_in}) must be at least minBuyIn ({self.min_buy_in})")
        if self.raise_cap != _USUAL_CAP and self.limit != "fixed":
            raise ValueError(f"raiseCap applies only with limit=fixed, and limit is {self.limit}")
        if self.blind_by == "button" and self.small_blind:
            raise ValueError(f"smallBlind ({self.small_blind}) must be 0 with blindBy=button")
        if self.straddle and self.seats < 3:
            raise ValueError(f"straddle needs a third player, and seats is {self.seats}")
        if self.straddle and self.raise_cap < 2:
            raise ValueError("straddle is a second bet, so raiseCap must be at least 2")
        if self.time_bank_seconds and not self.turn_seconds:
            raise ValueError("timeBankSeconds needs a turn clock, and turnSeconds is 0")
        return self
