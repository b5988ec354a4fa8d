"""Calls a route's own function without FastAPI's dependency solver, which costs more than a move does.

It reads the same annotations as FastAPI. Input that they refuse goes the ordinary way, where it gets its error.
"""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Self

from pydantic import TypeAdapter, ValidationError
from starlette.responses import Response

from croupier.api.auth.context import Context, RequestContext
from croupier.api.auth.player_request import Acting, PlayerRequest, Reading, acting, reading

Endpoint = Callable[..., Awaitable[Response]]

_adapters: dict[int, TypeAdapter[Any]] = {}


def _validator(annotation: Any) -> Callable[[str], Any]:
    # By identity: most routes share their annotations, and a schema is slow to build.
    if id(annotation) not in _adapters:
        _adapters[id(annotation)] = TypeAdapter(annotation)
    return _adapters[id(annotation)].validate_python


class FastPath:
    def __init__(self, endpoint: Endpoint, parameters: list[inspect.Parameter]) -> None:
        self._endpoint = endpoint
        self._validators = {parameter.name: _validator(parameter.annotation) for parameter in parameters}

    @classmethod
    def of(cls, endpoint: Endpoint) -> Self | None:
        """For a route that takes a visit or a call, and no body."""
        parameters = inspect.signature(endpoint).parameters
        if not parameters or "body" in parameters:
            return None
        first, *own = parameters.values()
        if first.annotation is Context:
            return cls(endpoint, own)
        assert first.annotation is Acting or first.annotation is Reading
        _, *shared = inspect.signature(acting if first.annotation is Acting else reading).parameters.values()
        return cls(endpoint, [*shared, *own])

    def read(self, values: Mapping[str, str]) -> dict[str, Any] | None:
        validators = self._validators
        try:
            return {name: validators[name](value) for name, value in values.items() if name in validators}
        except ValidationError:
            return None

    def call(self, context: RequestContext, in_path: dict[str, Any]) -> Awaitable[Response] | None:
        arguments = self.read(context.query) if context.query else {}
        if arguments is None:
            return None
        arguments.update(in_path)
        if "playerid" not in arguments:
            return self._endpoint(context, **arguments)
        request = PlayerRequest(
            context, arguments.pop("playerid"), arguments.pop("seed", None), arguments.pop("version", None)
        )
        return self._endpoint(request, **arguments)
