"""What the host can set, read from the environment or from .env."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from dotenv import dotenv_values

Number = TypeVar("Number", int, float)

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


class SettingsError(Exception):
    """A setting can't be used. The message is one line that names it."""


@dataclass(frozen=True)
class Settings:
    database: Path | str = "meleebot.db"
    board_interval: float = 1.0  # the least time between two edits of one board, in seconds
    seed: int | None = None  # makes the dice repeatable
    token: str = field(default="", repr=False)
    retention_days: int = 30
    shards: int = 1
    log_level: str = "INFO"
    login_backoff: float = 300.0  # the longest wait between two logins of a crash loop, in seconds


def load_settings() -> Settings:
    """The environment wins over the working directory's .env, and an empty value counts as unset."""
    try:
        in_file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)  # Notepad adds a BOM
    except UnicodeError:
        raise SettingsError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f".env can't be read: {error.strerror}.") from None
    given = {
        name: value.strip()
        for source in (in_file, os.environ)
        for name, value in source.items()
        if value and value.strip()
    }
    return Settings(
        database=given.get("MELEEBOT_DATABASE", Settings.database),
        board_interval=_number(given, "MELEEBOT_BOARD_INTERVAL", Settings.board_interval, 0, 60),
        seed=_number(given, "MELEEBOT_SEED", 0, 0, 2**64) if "MELEEBOT_SEED" in given else None,
        token=given.get("DISCORD_TOKEN", ""),
        retention_days=_number(given, "MELEEBOT_RETENTION_DAYS", Settings.retention_days, 1, 36_500),
        shards=_number(given, "MELEEBOT_SHARDS", Settings.shards, 1, 1_000),
        log_level=_log_level(given.get("MELEEBOT_LOG_LEVEL", Settings.log_level)),
        login_backoff=_number(given, "MELEEBOT_LOGIN_BACKOFF", Settings.login_backoff, 0, 86_400),
    )


def _number(given: Mapping[str, str], name: str, default: Number, lowest: int, highest: int) -> Number:
    kind = "a whole number" if isinstance(default, int) else "a number"
    # The value is not repeated: it may be a token pasted on the wrong line.
    problem = SettingsError(f"{name} must be {kind} from {lowest} to {highest}.")
    try:
        number = type(default)(given.get(name, default))
    except ValueError:
        raise problem from None
    if not lowest <= number <= highest:
        raise problem
    return number


def _log_level(text: str) -> str:
    if text.upper() not in _LOG_LEVELS:
        raise SettingsError(f"MELEEBOT_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    return text.upper()
