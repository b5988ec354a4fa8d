"""What every game's table options have in common."""

from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from croupier.rules.values import WHOLE, Seconds
from croupier.wire.common import Access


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
    access: Annotated[Access, BeforeValidator(lambda word: str(word).strip().lower())] = Field(
        "public", title="Access", description="An unlisted table is not in the lobby. A private one needs its code."
    )

    @cached_property
    def shown(self) -> Any:
        """As a view shows them. Shared between views: never change it."""
        return self.model_dump(mode="json")

    @cached_property
    def has_default_rules(self) -> bool:
        pace = {*self.PACE, "access"}
        return self.model_dump(exclude=pace) == self.model_validate({}).model_dump(exclude=pace)


def check_bet_limits(min_bet: int, max_bet: int) -> None:
    if min_bet > max_bet:
        raise ValueError(f"minBet ({min_bet}) cannot be more than maxBet ({max_bet})")
