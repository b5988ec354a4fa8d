"""A move, and how a game declares the moves that it has."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar

from pydantic import TypeAdapter

MethodT = TypeVar("MethodT", bound=Callable[..., Any])


@dataclass(init=False, slots=True)
class Move:
    """`Move("bet", 10, on="field")`: a route's name, and the arguments of the method that declares it."""

    action: str
    arguments: dict[str, Any]

    def __init__(self, action: str, /, coins: int | None = None, **arguments: Any) -> None:
        self.action = action
        self.arguments = arguments if coins is None else {"coins": coins, **arguments}

    @property
    def coins(self) -> int | None:
        return self.arguments.get("coins")


class Reply(Enum):
    """What a route answers with. All but the view are the Black Jack API's short answers."""

    VIEW = auto()
    STATUS = auto()
    STATUS_AND_ERROR = auto()
    CARD = auto()


@dataclass(frozen=True)
class DeclaredMove:
    route: str
    reply: Reply
    method: Callable[..., Any]

    @property
    def action(self) -> str:
        return self.route.partition("/")[0]

    @property
    def description(self) -> str:
        return inspect.getdoc(self.method) or ""

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        """Those that follow `self`, `table`, `seat` and `context`."""
        return list(inspect.signature(self.method, eval_str=True).parameters.values())[4:]

    @cached_property
    def _adapters(self) -> dict[str, TypeAdapter[Any]]:
        return {parameter.name: TypeAdapter(parameter.annotation) for parameter in self.parameters}

    def checked(self, arguments: dict[str, Any]) -> Move:
        """For arguments that did not come through a route. Raises if one is unknown, missing or of the wrong type."""
        inspect.Signature(self.parameters).bind(**arguments)
        return Move(self.action, **{name: self.checked_argument(name, each) for name, each in arguments.items()})

    def checked_argument(self, name: str, value: object) -> Any:
        return self._adapters[name].validate_python(value)


def move(route: str, reply: Reply = Reply.VIEW) -> Callable[[MethodT], MethodT]:
    """Declares a method of a game as the move at `route`, such as `bet/{coins}`.

    The method takes the table, the mover's seat and the context, and then the route's parameters. Those that `route`
    does not name come from the query. Its docstring describes the route.
    """

    def declare(method: MethodT) -> MethodT:
        method.__dict__["declared_move"] = DeclaredMove(route, reply, method)
        return method

    return declare
