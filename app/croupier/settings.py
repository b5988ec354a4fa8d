"""What an operator can set, by flag or by a CROUPIER_* variable."""

import re
from typing import Literal

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from croupier.rules.frozen import MAX_COINS

AuthMode = Literal["auto", "required", "open"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CROUPIER_", env_ignore_empty=True, frozen=True)

    host: str = "localhost"
    port: int = Field(54540, ge=0, le=65535)
    database: str = "sqlite:///croupier.db"
    root_path: str = ""
    workers: int = Field(1, ge=1, le=64)
    auth: AuthMode = "auto"
    sandbox: bool = False
    starting_coins: int = Field(1000, ge=1, le=MAX_COINS)
    rate_limits: bool = True
    cors_origins: str = "*"
    trusted_proxies: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    bot_seconds: float = Field(0.4, ge=0.001, le=10)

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
