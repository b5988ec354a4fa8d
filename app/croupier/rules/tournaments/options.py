"""The options of a tournament."""

import re
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, field_validator, model_validator

from croupier.rules.frozen import MAX_COINS
from croupier.rules.games.poker.options import MAX_SEATS, PokerOptions, VariantName
from croupier.rules.games.poker.variant import Limit
from croupier.rules.moments import FORMS, read_moment
from croupier.rules.options import TableOptions
from croupier.rules.tournaments import levels
from croupier.rules.tournaments.prizes import HUNDREDTHS
from croupier.rules.values import WHOLE
from croupier.rules.views import timestamp

MAX_ENTRANTS = 1000
MAX_LEVELS = 100
# So that a whole field's chips, and its pool, are within the limit on any amount.
_MOST_EACH = MAX_COINS // MAX_ENTRANTS
_LAST_MOMENT = 253_402_300_799_000
_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
# As in "1,000", "800, 1,200" or a lone "2,500". No likely list of rising blinds looks like these.
_THOUSANDS = re.compile(r"\d,0\d\d\b|\d{3}[\s,;]+\d{1,2},\d{3}\b|^\s*\d,\d{3}\s*$")

_PLAY_OPTIONS = {
    *("seats", "turn_seconds", "access", "variant", "limit", "raise_cap", "blind_by", "ante_by", "showdown"),
    *("auto_deal_seconds", "time_bank_seconds"),
}


def _numbers(between: str, wanted: str) -> BeforeValidator:
    """Reads a list that was typed as text. `between` matches what may stand between two numbers."""

    def read(given: object) -> object:
        if not isinstance(given, str):
            return given
        if _THOUSANDS.search(given):
            raise ValueError("must have no comma inside a number: write 1000, not 1,000")
        items = [item for item in re.split(between, given.strip().strip("[]\"'")) if item]
        if not items or not all(map(_NUMBER.fullmatch, items)):
            raise ValueError(f"must be {wanted}")
        return items

    return BeforeValidator(read)


_AS_TEXT = WithJsonSchema({"type": "string"}, mode="validation")
_BigBlinds = Annotated[
    list[Annotated[int, Field(ge=2, le=MAX_COINS), WHOLE]],
    Field(min_length=1, max_length=MAX_LEVELS),
    _numbers(r"[\s,;]+", "one number for each level, with no small blinds, such as 20,30,50"),
]
_PerCents = Annotated[
    list[Annotated[float, Field(gt=0, le=100)]],
    Field(min_length=1, max_length=MAX_ENTRANTS),
    _numbers(r"[\s,;/%]+", "a per cent for each place, such as 50,30,20"),
]


def _as_at_a_table(name: str, description: str | None = None) -> Any:
    field = copy(PokerOptions.model_fields[name])
    field.description = description or field.description
    return field


class TournamentOptions(TableOptions):
    buy_in: Annotated[int, Field(ge=0, le=_MOST_EACH), WHOLE] = Field(
        100, title="Buy-in", description="The coins that each entrant pays into the prize pool."
    )
    entrants: Annotated[int, Field(ge=2, le=MAX_ENTRANTS), WHOLE] = Field(
        9, title="Entrants", description="The most who may enter. The tournament starts when it has so many."
    )
    seats: Annotated[int, Field(ge=2, le=MAX_SEATS), WHOLE] = Field(
        9, title="Seats", description="How many players sit at one table."
    )
    chips: Annotated[int, Field(ge=1, le=_MOST_EACH), WHOLE] = Field(
        1500, title="Chips", description="Each entrant's starting stack."
    )
    level_seconds: Annotated[int, Field(ge=1, le=86_400), WHOLE] = Field(
        300, title="Seconds a level", description="Seconds until the blinds rise."
    )
    blinds: Annotated[_BigBlinds, _AS_TEXT] = Field(
        default_factory=lambda earlier: levels.usual_big_blinds(earlier.get("chips", 1), earlier.get("entrants", 2)),
        title="Big blinds",
        description="The big blind of each level, such as 20,30,50. After the last, it doubles at each level.",
    )
    prizes: Annotated[_PerCents | None, _AS_TEXT] = Field(
        None,
        title="Prizes",
        description="Each place's per cent of the pool, such as 50,30,20. By default they suit the field.",
    )
    start_at: Annotated[str | None, _AS_TEXT] = Field(
        None, title="Start time", description=f"When it starts, unless it is full sooner: {FORMS}. UTC by default."
    )
    variant: VariantName = _as_at_a_table("variant")
    limit: Limit = _as_at_a_table("limit")
    raise_cap: int = _as_at_a_table("raise_cap")
    blind_by: Literal["bigBlind", "button"] = _as_at_a_table("blind_by", "With the button, there is no small blind.")
    ante: int = _as_at_a_table("ante", "The ante of the first level. It rises in step with the big blind.")
    ante_by: Literal["all", "bigBlind"] = _as_at_a_table("ante_by")
    showdown: Literal["all", "muck"] = _as_at_a_table("showdown")
    auto_deal_seconds: int = _as_at_a_table(
        "auto_deal_seconds", "Seconds between hands. With 0, the people at a table send `deal` themselves."
    )
    time_bank_seconds: int = _as_at_a_table("time_bank_seconds")

    @cached_property
    def at_tables(self) -> PokerOptions:
        """For the first level."""
        small, big, ante = self.blinds_at(self.blinds[0])
        stakes = {"smallBlind": small, "bigBlind": big, "ante": ante, "minBuyIn": self.chips, "maxBuyIn": self.chips}
        return PokerOptions.model_validate(self.model_dump(include=_PLAY_OPTIONS) | stakes)

    def blinds_at(self, big_blind: int) -> levels.Blinds:
        ante = min(self.ante * big_blind // self.blinds[0], MAX_COINS)
        return levels.Blinds(0 if self.blind_by == "button" else big_blind // 2, big_blind, ante)

    @model_validator(mode="before")
    @classmethod
    def _without_blank_lists(cls, given: Any) -> Any:
        """A form sends a field that was left blank as empty text."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if name not in ("blinds", "prizes") or str(value).strip()}

    @field_validator("blinds")
    @classmethod
    def _rising(cls, blinds: list[int]) -> list[int]:
        for before, after in pairwise(blinds):
            if after < before:
                raise ValueError(f"must not fall, but {after} follows {before}")
        return blinds

    @field_validator("prizes")
    @classmethod
    def _whole_pool(cls, prizes: list[float] | None) -> list[float] | None:
        if prizes is None:
            return None
        if any(round(each, 2) != each for each in prizes):
            raise ValueError("may have at most two decimals")
        if (total := sum(round(each * HUNDREDTHS) for each in prizes)) != 100 * HUNDREDTHS:
            raise ValueError(f"must sum to 100 per cent, not {total / HUNDREDTHS:g}")
        if prizes != sorted(prizes, reverse=True):
            raise ValueError("must not give a lower place more than a higher one")
        return prizes

    @field_validator("start_at")
    @classmethod
    def _in_utc(cls, typed: str | None) -> str | None:
        at, _ = read_moment(typed)
        return None if at is None else timestamp(min(max(at, 0), _LAST_MOMENT))

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.prizes and len(self.prizes) > self.entrants:
            raise ValueError(f"prizes has {len(self.prizes)} paid places, and entrants is only {self.entrants}")
        if self.ante > self.chips:
            raise ValueError(f"ante ({self.ante}) cannot be more than chips ({self.chips})")
        if self.blind_by == "button" and self.ante_by == "bigBlind":
            raise ValueError("anteBy must be all with blindBy=button, or absent players would never be blinded away")
        # Making them checks the poker options against each other.
        _ = self.at_tables
        return self
