"""Adds to FastAPI's OpenAPI document what the routes share: errors, headers, access and examples."""

from collections.abc import Iterable
from typing import Any

from pydantic.alias_generators import to_snake

from croupier.api.http.routes import PLAYER_PREFIX, ApiRoute
from croupier.api.schemas import codes
from croupier.api.schemas.examples import answer_examples
from croupier.api.schemas.params import MAX_KEY
from croupier.api.schemas.portable import make_portable
from croupier.errors import SetupError
from croupier.rules.refusal import declared_codes

Document = dict[str, Any]

DESCRIPTION = """A play-money casino: blackjack, craps and poker.

Routes under `/v1/player/{playerid}/` work by GET and by POST. A failure is always
`{"status": "error", "error": "<a sentence>"}`, with a stable code in the header `X-Error-Code`.
Each operation lists its codes by status in `x-error-codes`.
The WebSocket at `/v1/socket` takes the same paths; `/socket.schema.json` describes its messages.
The `sandbox` routes exist only on a server started with `--sandbox`, and the `admin` routes only on one with
`CROUPIER_ADMIN_KEY`."""
_ERRORS = {
    "400": ("BadRequest", "Bad input, or a refused move. Nothing changed.", "coins must be a whole number"),
    "401": ("Unauthenticated", "A token is missing or bad.", "Wrong username or password"),
    "403": ("Forbidden", "The caller may not do this.", "This token belongs to player 2, not to player 1"),
    "404": ("NotFound", "An unknown player, table or round.", "There is no table 7"),
    "409": ("Conflict", "A stale version, or a reused key.", "The table is at version 8, not 7; refresh first"),
    "410": ("Gone", "The events are not kept. Start again from the view.", "Table 7 has no event 9, as its last is 8"),
    "413": ("TooLarge", "The request is too large.", "The body is larger than 16 KiB"),
    "429": ("TooMany", "A rate limit.", "There are already 20 streams and sockets open; close one first"),
    "500": ("ServerFault", "A fault in the server.", "The server failed; its log has the cause"),
    "503": ("Unavailable", "Storage is away, or too much is queued.", "The server is stopping"),
}
_NO_TOKEN = ("/v1/register", "/v1/login", "/v1/sandbox/")
_NEEDS_TOKEN = ("/v1/logout", "/v1/ticket", "/v1/admin/")
_IGNORED = {"X-Ignored-Parameters": "The query parameters that the route does not know, if any were sent."}


def _header(name: str, description: str, **limits: int) -> Document:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **limits}}


def _text_headers(descriptions: dict[str, str]) -> Document:
    return {name: {"description": text, "schema": {"type": "string"}} for name, text in descriptions.items()}


def _error_response(schema: str, status: str, description: str, sentence: str) -> Document:
    headers = {"X-Error-Code": "A stable code for the cause, such as `table_full`.", **_IGNORED}
    if status == "400":
        headers["X-Error-Hint"] = "What to do, where the sentence does not say."
    if status in ("429", "503"):
        headers["Retry-After"] = "Seconds until a retry is worth trying."
    content = {"schema": {"$ref": f"#/components/schemas/{schema}"}, "example": {"status": "error", "error": sentence}}
    return {"description": description, "headers": _text_headers(headers), "content": {"application/json": content}}


def _codes(route: ApiRoute, *, takes_token: bool, acts: bool) -> dict[str, list[str]]:
    """The route's own, and those that follow from its kind."""
    found = [*codes.ANY_ROUTE, *(declared_codes(route.endpoint) or ())]
    found += ["unavailable"] * route.path.startswith("/v1")
    found += codes.TAKES_TOKEN * takes_token
    found += codes.FOR_PLAYER * route.path.startswith(PLAYER_PREFIX[:-1])
    found += codes.FOR_ADMIN * route.path.startswith("/v1/admin/")
    found += ["prefetch"] * route.acts_for_player
    found += codes.KEYED * acts
    return codes.by_status(found)


def _error_reference(status: str, listed: list[str]) -> Document:
    name, description, _ = _ERRORS[status]
    if listed:
        description += f" Codes: {', '.join(f'`{code}`' for code in listed if code != codes.UNDECLARED)}"
        description += ", and the game's own." if codes.UNDECLARED in listed else "."
    return {"$ref": f"#/components/responses/{name}", "description": description}


def _complete(route: ApiRoute, operation: Document) -> None:
    path = route.path_format
    responses, parameters = operation["responses"], operation.setdefault("parameters", [])
    names = {parameter["name"] for parameter in parameters}
    responses.pop("422", None)
    operation["summary"] = to_snake(operation["operationId"]).replace("_", " ").capitalize()
    statuses = ["400", "413", "429", "503"] if path.startswith("/v1") else ["503"] * (path == "/readyz")
    needs_token = path.startswith(_NEEDS_TOKEN) or (path.startswith("/v1/tables/") and "POST" in route.methods)
    if takes_token := path.startswith("/v1") and not path.startswith(_NO_TOKEN):
        ways: list[Document] = [{"token": []}] if needs_token else [{"token": []}, {}]
        operation["security"] = [guard | way for guard in operation.get("security", [{}]) for way in ways]
    statuses += ["401"] * ("security" in operation or path == "/v1/login")
    statuses += ["403"] * path.startswith(PLAYER_PREFIX[:-1]) + ["404"] * ("{" in path)
    if acts := "version" in names or (needs_token and "POST" in route.methods and path != "/v1/logout"):
        statuses.append("409")
        once = "Makes the action take effect once; a repeat within 24 hours gets the first answer."
        parameters.append(_header("Idempotency-Key", once, minLength=1, maxLength=MAX_KEY))
    headers = {"X-Server-Time": "The server's time, to count down to a `Deadline`."}
    if not route.spelling.refuses_others:
        headers |= _IGNORED
    if "since" in names:
        headers["ETag"] = "Covers the whole view."
        parameters.append(_header("If-None-Match", "The `ETag` of the view that you have."))
        responses["304"] = {"description": "The view has not changed."}
    if path == "/v1/register":
        headers["Location"] = "`/v1/player/{id}`"
    responses["200"]["headers"] = _text_headers(headers)
    if answer := responses["200"]["content"].get("application/json"):
        name = answer["schema"]["$ref"].rpartition("/")[2]
        answer["examples"] = {name: {"$ref": f"#/components/examples/{name}"}}
    listed = operation["x-error-codes"] = _codes(route, takes_token=takes_token, acts=acts)
    for status in sorted({*statuses, *listed}):
        responses[status] = _error_reference(status, listed.get(status, []))
    for parameter in parameters:
        # An absent parameter is left out; there is no null in a URL.
        schema = parameter["schema"]
        if {"type": "null"} in schema.get("anyOf", ()):
            parameter["schema"] = schema["anyOf"][0]


def complete(document: Document, routes: Iterable[ApiRoute]) -> None:
    """Changes only Croupier's own routes."""
    components = document["components"]
    error = "CroupierError" if "Error" in components["schemas"] else "Error"
    components["schemas"][error] = {
        "type": "object",
        "properties": {"status": {"type": "string", "const": "error"}, "error": {"type": "string"}},
        "required": ["status", "error"],
        "additionalProperties": False,
    }
    components["responses"] = {name: _error_response(error, status, *rest) for status, (name, *rest) in _ERRORS.items()}
    examples = answer_examples().items()
    components["examples"] = {name: {"value": value} for name, value in examples if name in components["schemas"]}
    token = {"type": "http", "scheme": "bearer", "description": "From `login`, or the admin key."}
    components.setdefault("securitySchemes", {})["token"] = token
    own: list[Document] = []
    for route in routes:
        operations = document["paths"][route.path_format]
        # Put back in a fixed order, since a route's methods are a set.
        for method in sorted(map(str.lower, route.methods)):
            operation = operations.pop(method)
            if method != "head":
                own.append(operations.setdefault(method, operation))
                _complete(route, operation)
        if route.methods == {"GET", "POST"}:
            operations["post"]["operationId"] += "ByPost"
    if not any("422" in each["responses"] for path in document["paths"].values() for each in path.values()):
        for unused in ("HTTPValidationError", "ValidationError"):
            components["schemas"].pop(unused)
    make_portable(components["schemas"], own)


def check_names(document: Document) -> None:
    """FastAPI renames two types of one name after their modules, which would break generated clients."""
    for name in document["components"]["schemas"]:
        if "__" in name:
            raise SetupError(
                f"an installed game, or one of its types, has a name that is taken: {name.replace('__', '.')}"
            )
