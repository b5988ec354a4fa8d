"""The messages of the WebSocket, and their JSON Schema."""

from functools import cache
from types import GenericAlias
from typing import Annotated, Any

import msgspec
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError, create_model

from croupier.api.schemas.answers import AnyView
from croupier.api.schemas.errors import bad_input, complaint
from croupier.api.schemas.params import CodeText
from croupier.rules.values import Count, Id
from croupier.wire.events import Event

MessageId = int | float | str

_SHAPE = 'A message is a JSON object, sent as text, such as {"Id": 1, "Path": "/player/7/refresh"}'
_decode = msgspec.json.Decoder(dict[str, Any]).decode


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("must not contain control characters")
    return text


HeaderText = Annotated[str, AfterValidator(_printable)]


class Message(BaseModel):
    Id: MessageId = Field(description="Of your choosing. The answer repeats it.")


class LogIn(Message):
    """Logs the socket in."""

    Token: HeaderText


class Request(Message):
    """Does what a request to `Path` does."""

    Path: str = Field(description="Below `/v1`, with any query.")
    Key: HeaderText | None = Field(None, description="An idempotency key, shared with HTTP.")
    Body: dict[str, Any] | None = Field(None, description="For `chat`.")


class Follow(Message):
    """Asks for a push after each change at a table. The answer has the view."""

    Follow: Id
    After: Count | None = Field(None, description="The `Seq` that the first push follows; by default the latest.")
    Code: CodeText | None = Field(None, description="A private table's code, for whoever is not its member.")


class Unfollow(Message):
    """Ends the pushes for a table."""

    Unfollow: Id


_KINDS: dict[str, type[Message]] = {"Path": Request, "Follow": Follow, "Unfollow": Unfollow, "Token": LogIn}
_KEYS = {key for kind in _KINDS.values() for key in kind.model_fields}


def read_fields(text: str | None) -> dict[str, Any]:
    """Keys may come in any letter case."""
    try:
        fields = _decode(text or "")
    except (msgspec.DecodeError, RecursionError):
        raise bad_input(_SHAPE) from None
    return fields if fields.keys() <= _KEYS else {key.capitalize(): value for key, value in fields.items()}


def id_of(fields: dict[str, Any]) -> MessageId | None:
    """Even of a message that is wrong, so that its sender can tell which it was."""
    return fields["Id"] if isinstance(fields.get("Id"), MessageId) else None


def read_message(fields: dict[str, Any]) -> Message:
    kinds = fields.keys() & _KINDS.keys()
    if len(kinds) != 1:
        raise bad_input("A message has an Id, and exactly one of Token, Path, Follow and Unfollow")
    try:
        return _KINDS[kinds.pop()].model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise bad_input("Id must be a number or text" if first["loc"][:1] == ("Id",) else complaint(first)) from None


@cache
def json_schema() -> dict[str, Any]:
    answer = create_model(
        "Answer",
        __doc__="The status, error code and body that HTTP would give. `Id` is null if the message had none.",
        Id=MessageId | None,
        Status=int,
        Code=str | None,
        Body=dict[str, Any],
    )
    events: Any = GenericAlias(list, Event)
    push = create_model(
        "Push",
        __doc__="The events since the last push for this table, and its view.",
        Table=int,
        Events=events,
        View=AnyView,
    )
    ended = create_model(
        "LastPush",
        __doc__="The follower may no longer see this table. `Ended` is the error code that a new `Follow` would get.",
        Table=int,
        Events=events,
        View=(None, ...),
        Ended=str,
    )
    any_message: Any = LogIn | Request | Follow | Unfollow | answer | push | ended
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A message of Croupier's WebSocket",
        "description": "A client sends LogIn, Request, Follow and Unfollow. The server sends the rest.",
        **TypeAdapter(any_message).json_schema(),
    }
