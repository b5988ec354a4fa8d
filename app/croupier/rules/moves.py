"""A move, and how a game declares the moves that it has."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

MethodT = TypeVar("MethodT", bound=Callable[..., Any])

_COMMON_ROUTES = {"createTable", "join", "leave", "refresh", "stream", "addBot", "removeBot"}
_COMMON_PARAMETERS = {"playerid", "tableid", "table", "seed", "version", "request"}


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

    @property
    def parameters(self) -> list[inspect.Parameter]:
        """Those that follow `self`, `table`, `seat` and `context`."""
        return list(inspect.signature(self.method, eval_str=True).parameters.values())[4:]

    def check(self) -> None:
        """Raises if no route can be made of this."""
        names = {parameter.name for parameter in self.parameters if parameter.annotation is not parameter.empty}
        wanted = {*re.findall(r"{(\w+)}", self.route), *(parameter.name for parameter in self.parameters)}
        if not re.fullmatch(r"[a-z]\w*(/{\w+})*", self.route, re.ASCII):
            raise ValueError(f"the route {self.route} must be a name and then any parameters, as bet/{{coins}} is")
        if missing := sorted(wanted - names):
            raise TypeError(f"the method of {self.route} needs a parameter {missing[0]} with a type")
        if taken := sorted(names & _COMMON_PARAMETERS | {self.action} & _COMMON_ROUTES):
            raise ValueError(f"{self.route} cannot use the name {taken[0]}, which all games share")


def move(route: str, reply: Reply = Reply.VIEW) -> Callable[[MethodT], MethodT]:
    """Declares a method of a game as the move at `route`, such as `bet/{coins}`.

    The method takes the table, the mover's seat and the context, and then the route's parameters. Those that `route`
    does not name come from the query. Its docstring describes the route.
    """

    def declare(method: MethodT) -> MethodT:
        method.__dict__["declared_move"] = DeclaredMove(route, reply, method)
        return method

    return declare
