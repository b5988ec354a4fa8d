"""Finds a request's route however it is spelt: in any letter case, and with or without a trailing slash."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import unquote_to_bytes

from fastapi import APIRouter
from fastapi.routing import APIRoute

from croupier.api.http.fast_path import FastPath
from croupier.api.schemas.errors import bad_input

PLAYER_PREFIX = "/v1/player/{playerid}/"
_CACHED_PATH_BYTES = 128


class Route:
    def __init__(self, route: APIRoute) -> None:
        self.template = route.path_format
        self.method = next(iter(route.methods or ()))
        self.acts_for_player = self.template.startswith(PLAYER_PREFIX)
        self.methods: tuple[str, ...] = (self.method,)
        if self.method == "GET" and self.acts_for_player:
            self.methods += ("POST",)
        elif self.method == "GET" and not self.template.endswith("/stream"):
            self.methods += ("HEAD",)
        self.token_only = self.template.startswith(PLAYER_PREFIX + "poker/")
        # Too frequent to log when they succeed.
        self.is_poll = "since" in inspect.signature(route.endpoint).parameters or not self.template.startswith("/v1")
        self.fast_path = FastPath.of(route.endpoint)
        names = [each["name"] for each in (route.openapi_extra or {}).get("parameters", ())]
        names += ["seed", "version", *list(inspect.signature(route.endpoint).parameters)[1:]]
        self.spelling = {name.lower(): name for name in names if name not in route.param_convertors}
        """Of its query parameters."""


@dataclass(frozen=True, slots=True)
class Match:
    route: Route
    path: str
    """As FastAPI spells it."""
    arguments: dict[str, Any] | None
    """The path's values for the express lane, if it takes this route and they are valid."""


@dataclass
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    variable: "_Node | None" = None
    spelling: str = ""
    route: Route | None = None


class RouteIndex:
    def __init__(self, routers: Iterable[APIRouter]) -> None:
        self._root = _Node()
        # Apart, since a poll's path is one for each player, while amounts and bet ids never stop coming.
        self._polls = lru_cache(maxsize=65_536)(self._match)
        self._others = lru_cache(maxsize=2048)(self._match)
        for router in routers:
            for route in router.routes:
                assert isinstance(route, APIRoute)
                self._add(Route(route))

    def match(self, raw_path: bytes) -> Match | None:
        if len(raw_path) > _CACHED_PATH_BYTES:
            return self._match(raw_path)
        return self._polls(raw_path) if raw_path.endswith(b"/refresh") else self._others(raw_path)

    def _add(self, route: Route) -> None:
        node = self._root
        for segment in route.template.split("/")[1:]:
            if segment.startswith("{"):
                node.variable = node.variable or _Node(spelling=segment.strip("{}"))
                node = node.variable
            else:
                node = node.words.setdefault(segment.lower(), _Node(spelling=segment))
        node.route = route

    def _match(self, raw_path: bytes) -> Match | None:
        node, path, values = self._root, "", {}
        # Split before decoding, so that a name may hold %2F.
        for raw in raw_path.removesuffix(b"/").split(b"/")[1:]:
            try:
                segment = unquote_to_bytes(raw).decode()
            except UnicodeDecodeError:
                raise bad_input("The path must be valid UTF-8, with no lone surrogates") from None
            if word := node.words.get(segment.lower()):
                node, segment = word, word.spelling
            elif node.variable and segment:
                node = node.variable
                values[node.spelling] = segment
                # FastAPI would take these for part of the route.
                if node.spelling.endswith(("id", "coins")) and "/" in segment:
                    raise bad_input(f"{node.spelling} must be a whole number")
                if "\n" in segment:
                    raise bad_input(f"{node.spelling} must not contain control characters")
            else:
                return None
            path += f"/{segment}"
        if (route := node.route) is None:
            return None
        arguments = route.fast_path.read(values) if route.fast_path else None
        # With clean values, so that a keyed retry of `bet/10` may say `bet/10.0`.
        return Match(route, path if arguments is None else route.template.format_map(arguments), arguments)
