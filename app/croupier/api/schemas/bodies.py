"""Request bodies. Their keys may come in any letter case."""

import re
from types import GenericAlias
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model, model_validator

from croupier.api.schemas.params import MAX_NAME, NEWLINES, PLAIN, PLAIN_LINES, TRIMMED, Name
from croupier.registry import installed_games
from croupier.rules.frozen import MAX_COINS
from croupier.rules.values import WHOLE

_PASSWORD = re.compile(r'^.*(?=.{8,})(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!#$%&? "]).*$')
_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_MAIL = re.compile(rf"^{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+{_LABEL}$")
_MAX_CHAT = 500
_MAX_NOTE = 200
MAX_EXTERNAL_ID = 256
_YEAR = 365 * 24 * 60 * 60


def _strong(password: str) -> str:
    if not _PASSWORD.match(password):
        raise ValueError(
            "must be at least 8 characters long, contain at least 1 lowercase character, "
            "1 uppercase character, 1 digit and one special character"
        )
    return password


def _address(mail: str) -> str:
    if not _MAIL.fullmatch(mail.lower()):
        raise ValueError("must be an e-mail address, such as name@example.com")
    return mail.lower()


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _blank_as_none(value: object) -> object:
    return None if isinstance(value, str) and not value.strip() else value


def _digits(value: object) -> object:
    """Many systems number their users."""
    return str(value) if type(value) is int else value


TypedPassword = Annotated[str, Field(max_length=256)]
StrongPassword = Annotated[
    TypedPassword, Field(json_schema_extra={"pattern": _PASSWORD.pattern}), AfterValidator(_strong)
]
ExternalIdText = Annotated[
    str, Field(min_length=1, max_length=MAX_EXTERNAL_ID), TRIMMED, BeforeValidator(_digits), PLAIN
]
NoteText = Annotated[str, Field(max_length=_MAX_NOTE), TRIMMED, NEWLINES, PLAIN_LINES]
RealName = Annotated[str, Field(min_length=2, max_length=MAX_NAME), TRIMMED, PLAIN]


class Body(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        spelling = {name.lower(): name for name in cls.model_fields}
        fields: dict[str, object] = {}
        for key, value in given.items():
            if (name := spelling.get(key.lower())) and name in fields and fields[name] != value:
                raise ValueError(f"{name} is given twice, with different values")
            if name:
                fields[name] = value
        return fields


def example_body(**body: object) -> ConfigDict:
    return ConfigDict(json_schema_extra=lambda schema: schema.update(examples=[body]))


class PlayerDTO(Body):
    model_config = example_body(
        Username="player1", Firstname="First", Lastname="Last", Password="Secret#123", Mail="player1@example.com"
    )

    Username: Annotated[str, Field(min_length=4, max_length=MAX_NAME), TRIMMED, PLAIN]
    Firstname: RealName
    Lastname: RealName
    Password: StrongPassword
    Mail: Annotated[
        str, Field(max_length=254, json_schema_extra={"pattern": _MAIL.pattern}), TRIMMED, AfterValidator(_address)
    ]


class LoginBody(Body):
    model_config = example_body(Username="player1", Password="Secret#123")

    Username: Name
    Password: TypedPassword


class PasswordBody(Body):
    model_config = example_body(Password="Secret#123", NewPassword="Secret#456")

    Password: TypedPassword
    NewPassword: StrongPassword


class EraseBody(Body):
    model_config = example_body(Password="Secret#123")

    Password: TypedPassword


class NewPlayerBody(Body):
    model_config = example_body(Username="player2", ExternalId="chat:1001")

    Username: Name
    ExternalId: ExternalIdText | None = None
    Password: StrongPassword | None = None


class CoinsBody(Body):
    model_config = example_body(Amount=500, Note="Weekly bonus")

    Amount: Annotated[int, Field(ge=-MAX_COINS, le=MAX_COINS), WHOLE]
    Note: Annotated[NoteText | None, BeforeValidator(_blank_as_none)] = None


class ResetPasswordBody(Body):
    model_config = example_body(Password="Secret#456")

    Password: StrongPassword


class RenameBody(Body):
    model_config = example_body(Username="player3")

    Username: Name


class ChatBody(Body):
    model_config = example_body(Text="Good luck!")

    Text: Annotated[str, Field(min_length=1, max_length=_MAX_CHAT), TRIMMED, NEWLINES, PLAIN_LINES]


class Scripted(Body):
    model_config = example_body(Cards=["As", "7d", "Kh", "4c"])

    @property
    def given(self) -> dict[str, list[Any]]:
        return {key: entries for key, entries in self if entries is not None}

    @model_validator(mode="after")
    def _only_one(self) -> Self:
        if len(self.given) != 1:
            raise ValueError(f"A script has either {' or '.join(type(self).model_fields)}")
        return self


def _script_fields() -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for game in installed_games().values():
        if script := game.script:
            entries[script.key] = entries.get(script.key, script.entry) | script.entry
    return {key: (GenericAlias(list, entry) | None, None) for key, entry in entries.items()}


if TYPE_CHECKING:
    ScriptBody = Scripted
else:
    ScriptBody = create_model("ScriptBody", __base__=Scripted, **_script_fields())


class BalanceBody(Body):
    model_config = example_body(Balance=100)

    Balance: Annotated[int, Field(ge=0, le=MAX_COINS), WHOLE]


class ClockBody(Body):
    model_config = example_body(Seconds=61)

    Seconds: Annotated[float, Field(ge=0, le=_YEAR, allow_inf_nan=False), BeforeValidator(_no_boolean)]
