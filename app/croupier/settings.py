"""What an operator can set, by flag or by a CROUPIER_* variable."""

from typing import Literal

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from croupier.rules.frozen import MAX_COINS

AuthMode = Literal["auto", "required", "open"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CROUPIER_", env_ignore_empty=True, frozen=True)

    host: str = "localhost"
    port: int = Field(54540, ge=1, le=65535)
    database: str = "sqlite:///croupier.db"
    workers: int = Field(1, ge=1, le=64)
    auth: AuthMode = "auto"
    sandbox: bool = False
    starting_coins: int = Field(1000, ge=1, le=MAX_COINS)
    rate_limits: bool = True
    cors_origins: str = "*"
    trusted_proxies: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    bot_seconds: float = Field(0.4, ge=0.001, le=10)

    @property
    def limited(self) -> bool:
        return self.rate_limits and not self.sandbox
