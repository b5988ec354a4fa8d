"""Rewrites a path to the spelling of its route, from any letter case and with or without a trailing slash."""

from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from starlette.convertors import PathConvertor
from starlette.types import ASGIApp, Receive, Scope, Send

from croupier.api.http.routes import UNKNOWN_PATH, ApiRoute

MATCH = "croupier.match"
_CACHED_PATH_LENGTH = 128


@dataclass(frozen=True, slots=True)
class Match:
    route: ApiRoute
    path: str
    """In the route's spelling, and below the root path."""
    typed: dict[str, str]
    arguments: dict[str, Any] | None
    """The values of the path's parameters, if they are valid."""
    fault: str | None = None
    """What is wrong with a parameter that had to stay percent-encoded."""


@dataclass
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    variable: "_Node | None" = None
    route: ApiRoute | None = None


class RouteIndex:
    def __init__(self, routes: Iterable[ApiRoute]) -> None:
        self._root = _Node()
        # Apart, since a poll's path is one for each player, while amounts and bet ids never stop coming.
        self._polls = lru_cache(maxsize=65_536)(self._match)
        self._others = lru_cache(maxsize=2048)(self._match)
        for route in routes:
            node = self._root
            for segment in route.path_format.lower().split("/")[1:]:
                if segment.startswith("{"):
                    node.variable = node.variable or _Node()
                    node = node.variable
                else:
                    node = node.words.setdefault(segment, _Node())
            node.route = node.route or route

    def match(self, path: str) -> Match | None:
        """`path` is still percent-encoded, so that a name may hold %2F."""
        if len(path) > _CACHED_PATH_LENGTH:
            return self._match(path)
        return self._polls(path) if path.endswith("/refresh") else self._others(path)

    def _match(self, path: str) -> Match | None:
        node, variables = self._root, []
        for segment in path.removesuffix("/").split("/")[1:]:
            if word := node.words.get(unquote(segment).lower()):
                node = word
            elif node.variable and segment:
                node = node.variable
                variables.append(segment)
            else:
                return None
        if node.route is None:
            return None
        return _read(node.route, dict(zip(node.route.param_convertors, variables, strict=True)))


def _read(route: ApiRoute, encoded: dict[str, str]) -> Match:
    def unreadable(fault: str) -> Match:
        return Match(route, route.path_format.format_map(encoded), encoded, None, fault)

    try:
        typed = {name: unquote(text, errors="strict") for name, text in encoded.items()}
    except UnicodeDecodeError:
        return unreadable("The path must be valid UTF-8, with no lone surrogates")
    # With either of these decoded, FastAPI would find another route or none.
    for name, text in typed.items():
        if "\n" in text:
            return unreadable(f"{name} must not contain control characters")
        if "/" in text and not isinstance(route.param_convertors[name], PathConvertor):
            return unreadable(f"{name} must not contain a slash")
    arguments = route.read_path(typed)
    # With clean values, so that a keyed retry of `bet/10` may say `bet/10.0`.
    typed |= {name: str(value) for name, value in (arguments or {}).items() if type(value) in (int, str)}
    return Match(route, route.path_format.format_map(typed), typed, arguments)


class SpellingMiddleware:
    """Outermost, so that middleware which guards a path cannot be passed by spelling it another way."""

    def __init__(self, app: ASGIApp, index: RouteIndex, root_path: str) -> None:
        self.app = app
        self._index = index
        self._root_path = root_path

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "lifespan":
            self._respell(scope)
        return self.app(scope, receive, send)

    def _respell(self, scope: Scope) -> None:
        path, root = scope["path"], scope.get("root_path", "")
        # By the ASGI specification the path starts with the root path, but test clients leave that out.
        prefix = root if root and f"{path}/".startswith(f"{root}/") else ""
        below, raw = path[len(prefix) :], scope.get("raw_path") or b""
        encoded = "/" + raw.decode("latin-1").split("/", prefix.count("/") + 1)[-1] if b"%" in raw else below
        if self._root_path and not root:
            root = scope["root_path"] = self._root_path
            scope["raw_path"] = quote(root).encode() + raw
        match = scope[MATCH] = self._index.match(encoded)
        scope["path"] = root + (match.path if match else below)
        if match is None:
            scope[UNKNOWN_PATH] = scope["path"]
