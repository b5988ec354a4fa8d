"""Croupier's own routes. They take input as people send it; routes that an embedder adds are left as FastAPI's."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from typing import Any

from fastapi import APIRouter, Request, Response, params
from fastapi.dependencies.utils import get_flat_params, get_parameterless_sub_dependant
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute, iter_route_contexts
from fastapi.security import APIKeyQuery
from pydantic.alias_generators import to_camel, to_snake
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute
from starlette.types import Receive, Scope, Send

from croupier.api.auth.context import CONTEXT, RequestContext
from croupier.api.http import normalize
from croupier.api.schemas import errors
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.params import COMMAS
from croupier.rules.refusal import Refusal

PLAYER_PREFIX = "/v1/player/{playerid}/"
UNKNOWN_PATH = "croupier.unknown_path"
"""Where the ASGI scope keeps a path that spells no route of ours as it was sent, though it may once decoded."""


class NameConvertor(PathConvertor):
    """A name may hold a slash. Unlike a path, it is never empty."""

    regex = ".+"


register_url_convertor("croupier_name", NameConvertor())


class ApiRoute(APIRoute):
    """A GET under a player also answers to POST. Any other GET only reads, and answers to HEAD unless it streams."""

    methods: set[str]

    def __init__(self, path: str, endpoint: Callable[..., Any], **details: Any) -> None:
        self.acts_for_player = path.startswith(PLAYER_PREFIX)
        if "GET" in details["methods"] and self.acts_for_player:
            details["methods"] = ["GET", "POST"]
        elif "GET" in details["methods"] and not path.endswith("/stream"):
            details["methods"] = ["GET", "HEAD"]
        super().__init__(path, endpoint, **details)
        fields = get_flat_params(self.dependant)
        self._path_fields = {field.alias: field for field in fields if isinstance(field.field_info, params.Path)}
        names = [field.alias for field in fields if isinstance(field.field_info, params.Query)]
        # An endpoint that declares parameters here reads the query itself, and refuses what it does not know.
        options = [each["name"] for each in (self.openapi_extra or {}).get("parameters", ())]
        lists = {field.alias for field in fields if COMMAS in field.field_info.metadata}
        self.spelling = normalize.Spelling({name.lower(): name for name in names + options}, lists, bool(options))
        self.is_poll = "wait" in names or not path.startswith("/v1")
        """Too frequent to log when it succeeds."""

    def read_path(self, typed: Mapping[str, str]) -> dict[str, Any] | None:
        """The values of the path's parameters, if all are valid."""
        values = {}
        for name, text in typed.items():
            values[name], complaints = self._path_fields[name].validate(text)
            if complaints:
                return None
        return values

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get(UNKNOWN_PATH) == scope["path"]:
            raise errors.unknown_route(scope["path"], ())
        context: RequestContext = scope[CONTEXT]
        context.template, context.is_poll = self.path_format, self.is_poll
        allowed = ", ".join(sorted(self.methods))
        if scope["method"] == "OPTIONS":
            await Answer(b"", 204, [(b"allow", f"{allowed}, OPTIONS".encode())])(scope, receive, send)
            return
        if scope["method"] not in self.methods:
            raise errors.WrongMethod(scope["method"], allowed)
        if self.acts_for_player and normalize.is_prefetch(context.headers):
            raise Refusal("prefetch", "A browser's prefetch never acts; send the request itself")
        # FastAPI's own limit holds too, but it would answer a declared length in plain text.
        if int(context.headers.get(b"content-length", 0)) > errors.MAX_BODY:
            raise errors.body_too_large()
        query = normalize.read_query(scope["query_string"], self.spelling)
        context.query = {name: text for name, text in query.items() if name not in scope["app"].state.guard_parameters}
        if query:
            context.ignored = normalize.ignored_parameters(context.query, self.spelling)
        scope = {**scope, "query_string": normalize.respell_query(scope["query_string"], query, self.spelling)}
        if self.body_field:
            # Every body is JSON, whatever it is labelled: curl calls it a form.
            scope["headers"] = [header for header in scope["headers"] if header[0] != b"content-type"]
        await super().handle(scope, receive, send)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def in_our_shape(request: Request) -> Response:
            try:
                if request.method == "POST" and (body := await normalize.read_body(request)) and not self.body_field:
                    normalize.refuse_stray_parameters(body, self.spelling)
                return await handler(request)
            except RequestValidationError as error:
                raise errors.bad_input(errors.complaint(error.errors()[0])) from None
            except HTTPException as error:
                raise errors.about_body(error) or error from None

        return in_our_shape


class ApiRouter(APIRouter):
    def __init__(self, prefix: str = "", *, tag: str = "") -> None:
        super().__init__(
            prefix=prefix,
            tags=[tag] if tag else [],
            route_class=ApiRoute,
            strict_content_type=False,
            max_body_size=errors.MAX_BODY,
            generate_unique_id_function=lambda route: to_camel(to_snake(route.name.replace(" ", "_"))),
        )


def guard_parameters(dependencies: Iterable[params.Depends]) -> set[str]:
    """The query parameters that an application's own dependencies take, which `createTable` must not refuse."""
    dependants = [get_parameterless_sub_dependant(depends=each, path="") for each in dependencies]
    keys = {each.call.model.name for each in dependants if isinstance(each.call, APIKeyQuery)}
    return keys | {field.alias for each in dependants for field in get_flat_params(each)}


def own_routes(routes: Iterable[BaseRoute]) -> Iterator[ApiRoute]:
    for context in iter_route_contexts(list(routes)):
        if isinstance(route := context.original_route, ApiRoute) and context.path == route.path:
            yield route
