"""What an operator can set, each as ROCCALC_<NAME>. docs/deployment.md explains them."""

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, NonNegativeInt, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('roccalc', appauthor=False) / 'roccalc.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ROCCALC_", env_ignore_empty=True, frozen=True)

    base_url: HttpUrl | None = None
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    trusted_proxies: NonNegativeInt = 0
    links_per_hour: PositiveInt = 30
    link_quota_mb: NonNegativeInt = 1024
    feedback: bool = True
