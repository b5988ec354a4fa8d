"""What an operator can set, by flag or by a CROUPIER_* variable."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from ipaddress import ip_network
from typing import Any, Literal

from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic.fields import FieldInfo
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from croupier.rules.frozen import MAX_COINS
from croupier.rules.seeded import read_seed

AuthMode = Literal["auto", "required", "open"]

TOKEN_FORM = r"[0-9]{1,18}\.[0-9a-f]{48}"
_PREFIX = "CROUPIER_"
_CLIENT_VARIABLES = ("URL",)
_TEST_VARIABLE = re.compile(r"TEST_\w+|PLURIBUS|TELEVISED")
# Kubernetes sets these for each service whose name begins with "croupier", and gives its ..._PORT such a value.
_SERVICE_VARIABLE = re.compile(r"(\w+_)?(SERVICE_(HOST|PORT(_\w+)?)|PORT_\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?)")
_SERVICE_ADDRESS = ("tcp://", "udp://", "sctp://")


def _is_service_port(name: str, value: object) -> bool:
    return name.upper().endswith("PORT") and str(value).startswith(_SERVICE_ADDRESS)


class _Variables(EnvSettingsSource):
    def prepare_field_value(self, field_name: str, field: FieldInfo, value: Any, value_is_complex: bool) -> Any:
        if _is_service_port(field_name, value):
            return None
        return super().prepare_field_value(field_name, field, value, value_is_complex)


class DatabaseSettings(BaseSettings):
    """All that the commands other than `serve` read, so that no other setting can fail them."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True)

    database: str = "sqlite:///croupier.db"


class Settings(DatabaseSettings):
    host: str = "localhost"
    port: int = Field(54540, ge=0, le=65535)
    root_path: str = ""
    workers: int = Field(1, ge=1, le=64)
    auth: AuthMode = "auto"
    sandbox: bool = False
    seed: int | str | None = None
    starting_coins: int = Field(1000, ge=1, le=MAX_COINS)
    rate_limits: bool = True
    cors_origins: str = "*"
    trusted_proxies: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    bot_seconds: float = Field(0.4, ge=0.001, le=10)
    admin_key: SecretStr | None = None
    registration: Literal["open", "closed"] = "open"
    refill: bool = True
    keep_days: int | None = Field(None, ge=1, le=36_500)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, _Variables(settings_cls), dotenv_settings, file_secret_settings

    @field_validator("seed", mode="before")
    @classmethod
    def _only_in_the_sandbox(cls, typed: object, others: ValidationInfo) -> int | str | None:
        if typed is None:
            return None
        if not others.data.get("sandbox"):
            raise ValueError("a seed gives every card away, so it needs --sandbox")
        return read_seed(typed)

    @field_validator("trusted_proxies")
    @classmethod
    def _only_addresses(cls, typed: str) -> str:
        """uvicorn would take anything else for a name, which no peer has."""
        if typed.strip() == "*":
            return "*"
        for entry in filter(None, map(str.strip, typed.split(","))):
            try:
                ip_network(entry)
            except ValueError:
                raise ValueError(
                    f"{entry} is not an address such as 127.0.0.1, or a network such as 10.0.0.0/8"
                ) from None
        return typed

    @field_validator("admin_key")
    @classmethod
    def _usable_key(cls, typed: SecretStr | None) -> SecretStr | None:
        if typed is None:
            return None
        # A key that is read from a file often ends in a newline.
        key = typed.get_secret_value().strip()
        if not re.fullmatch("[!-~][ -~]{23,199}", key) or re.fullmatch(TOKEN_FORM, key):
            raise ValueError("it must be 24 to 200 ASCII characters, and no player's token; try openssl rand -hex 24")
        return SecretStr(key)

    @field_validator("registration", mode="before")
    @classmethod
    def _any_case(cls, typed: object) -> str:
        return str(typed).strip().lower()

    @field_validator("root_path")
    @classmethod
    def _one_spelling(cls, typed: str) -> str:
        """`casino`, `/casino` and `/casino/` are the same prefix."""
        path = f"/{typed.strip().strip('/')}".rstrip("/")
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
            raise ValueError("it should be a path such as /casino, with no host, space or escape")
        return path

    @property
    def throwaway(self) -> bool:
        return self.sandbox and "database" not in self.model_fields_set

    @property
    def limited(self) -> bool:
        return self.rate_limits and not self.sandbox


def unknown_variables() -> Iterator[str]:
    """A warning for each CROUPIER_* variable that nothing reads. It quotes no value, which could be a password."""
    known = [*map(str.upper, Settings.model_fields), *_CLIENT_VARIABLES]
    for variable, value in sorted(os.environ.items()):
        name = variable.upper().removeprefix(_PREFIX)
        if not variable.upper().startswith(_PREFIX) or name in known or _TEST_VARIABLE.fullmatch(name):
            continue
        if not (_SERVICE_VARIABLE.fullmatch(name) or _is_service_port(name, value)):
            nearest = get_close_matches(name, known, n=1)
            hint = f"; did you mean {_PREFIX}{nearest[0]}?" if nearest else ""
            yield f"{variable} is not a setting, and is ignored{hint}"


def ignored_variables(settings: Settings) -> Iterator[str]:
    """The warnings for a server that starts with `settings`."""
    yield from unknown_variables()
    if "port" not in settings.model_fields_set and _is_service_port("port", os.environ.get("CROUPIER_PORT")):
        yield (
            "CROUPIER_PORT is ignored, since it holds an address such as Kubernetes sets for a service named croupier; "
            f"the port is {settings.port} unless you give --port, or set CROUPIER_PORT to a number"
        )
