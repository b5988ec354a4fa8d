"""What every game's table options have in common."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator
from pydantic.alias_generators import to_camel

from croupier.rules.values import WHOLE, Seconds
from croupier.wire.common import Access

OptionsT = TypeVar("OptionsT", bound="TableOptions")
OptionChanges = tuple[tuple[str, int], ...]
"""New values, by the options' names on the wire."""

CHOICE_NOTES = "x-choice-notes"


class TableOptions(BaseModel):
    """Named in camelCase on the wire. Each option has a default, a `title` for forms and a `description`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=to_camel,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
    )

    PACE: ClassVar[frozenset[str]] = frozenset({"seats", "turn_seconds"})
    """Options that change nobody's odds, so that a table still counts on the leaderboard."""

    seats: Annotated[int, Field(ge=1, le=20), WHOLE] = Field(6, title="Seats", description="How many players may sit.")
    turn_seconds: Seconds = Field(
        60, title="Seconds a turn", description="Seconds until a default move is made; 0 for no turn clock."
    )
    access: Access = Field(
        "public", title="Access", description="An unlisted table is not in the lobby. A private one needs its code."
    )

    @field_validator("*", mode="before")
    @classmethod
    def _spelt_as_declared(cls, given: object, info: ValidationInfo) -> object:
        """A choice may be typed in any letter case."""
        choices = get_args(cls.model_fields[str(info.field_name)].annotation)
        spelling = {choice.lower(): choice for choice in choices if isinstance(choice, str)}
        return spelling.get(given.strip().lower(), given) if isinstance(given, str) else given

    @cached_property
    def shown(self) -> Any:
        """As a view shows them. Shared between views: never change it."""
        return self.model_dump(mode="json")

    @cached_property
    def has_default_rules(self) -> bool:
        pace = {*self.PACE, "access"}
        return self.model_dump(exclude=pace) == self.model_validate({}).model_dump(exclude=pace)


@lru_cache(maxsize=1024)
def with_changes(options: OptionsT, changes: OptionChanges) -> OptionsT:
    return options.model_validate(options.shown | dict(changes))


def choice_notes(notes: Mapping[str, tuple[str, str]]) -> dict[str, Any]:
    """An option's `json_schema_extra`, from the label and the description of each choice."""
    entries = [{"Choice": choice, "Label": label, "Description": about} for choice, (label, about) in notes.items()]
    return {CHOICE_NOTES: entries}


def check_bet_limits(min_bet: int, max_bet: int) -> None:
    if min_bet > max_bet:
        raise ValueError(f"minBet ({min_bet}) cannot be more than maxBet ({max_bet})")
