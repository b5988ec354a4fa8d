"""Request bodies. Their keys may come in any letter case."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from croupier.api.schemas.params import MAX_NAME, PLAIN, TRIMMED, Name
from croupier.rules.cards import DECK
from croupier.rules.frozen import MAX_COINS
from croupier.rules.options import WHOLE

_PASSWORD = re.compile(r'^.*(?=.{8,})(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!#$%&? "]).*$')
_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_MAIL = re.compile(rf"^{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+{_LABEL}$")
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


def _card(code: str) -> str:
    code = code.strip().capitalize().replace("10", "T")
    if code not in DECK:
        raise ValueError("must be a card such as As or Td: a rank of 2-9, T, J, Q, K or A, then c, d, h or s")
    return code


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


TypedPassword = Annotated[str, Field(max_length=256)]
StrongPassword = Annotated[
    TypedPassword, Field(json_schema_extra={"pattern": _PASSWORD.pattern}), AfterValidator(_strong)
]
RealName = Annotated[str, Field(min_length=2, max_length=MAX_NAME), TRIMMED, PLAIN]
Die = Annotated[int, Field(ge=1, le=6), WHOLE]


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


def _example(**body: object) -> ConfigDict:
    return ConfigDict(json_schema_extra=lambda schema: schema.update(examples=[body]))


class PlayerDTO(Body):
    model_config = _example(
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
    model_config = _example(Username="player1", Password="Secret#123")

    Username: Name
    Password: TypedPassword


class PasswordBody(Body):
    model_config = _example(Password="Secret#123", NewPassword="Secret#456")

    Password: TypedPassword
    NewPassword: StrongPassword


class ScriptBody(Body):
    model_config = _example(Cards=["As", "7d", "Kh", "4c"])

    Cards: list[Annotated[str, AfterValidator(_card)]] | None = None
    Dice: list[Annotated[list[Die], Field(min_length=2, max_length=2)]] | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.Cards is None) == (self.Dice is None):
            raise ValueError("A script has either Cards or Dice")
        return self


class BalanceBody(Body):
    model_config = _example(Balance=100)

    Balance: Annotated[int, Field(ge=0, le=MAX_COINS), WHOLE]


class ClockBody(Body):
    model_config = _example(Seconds=61)

    Seconds: Annotated[float, Field(ge=0, le=_YEAR, allow_inf_nan=False), BeforeValidator(_no_boolean)]
