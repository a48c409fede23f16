"""The host's settings, which are read from the environment or from .env."""

import io
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from dotenv import dotenv_values
from msgspec import Meta, ValidationError, convert


class SettingsError(Exception):
    """The error for a setting that can't be used. Its message is one line that names the setting."""


@dataclass(frozen=True)
class Settings:
    """The host's settings. Each field but `token` is read from `MELEEBOT_` plus its name in capitals."""

    database: Path | str = "meleebot.db"
    board_interval: float = 1.0  # the least time between two edits of one board, in seconds
    seed: int | None = None  # makes the dice repeatable
    token: str = field(default="", repr=False)
    retention_days: int = 30
    shards: int = 1
    log_level: str = "INFO"
    login_backoff: float = 300.0  # the longest wait between two logins of a crash loop, in seconds
    fights_per_member: int = 25  # the most open fights that one member may run in one server
    fights_per_server: int = 500


ENV_FILE = Path(".env")
VARIABLES = [f"MELEEBOT_{setting.name.upper()}" for setting in fields(Settings) if setting.name != "token"]
_ASSIGNMENT = re.compile(
    r"""
    ^ [ \t]* (?:export[ \t]+)?
    (MELEEBOT_\w+ | DISCORD_TOKEN)  # the name of a setting, at the start of a line of .env
    [ \t]* =
    """,
    re.VERBOSE | re.MULTILINE,
)
# In double quotes, dotenv reads the \n and \b of "C:\new\bot.db" as control characters. No path has those.
_RESTORE_BACKSLASHES = str.maketrans(
    {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"}
)
_LOG_LEVELS = Literal["DEBUG", "INFO", "WARNING", "ERROR"]
# Each setting's parser, allowed values and description of them. Python parses `.5` and `030`; JSON doesn't.
_VALIDATORS: dict[str, tuple[Callable[[str], object], object, str]] = {
    "board_interval": (float, Annotated[float, Meta(ge=0, le=60)], "a number from 0 to 60"),
    "seed": (int, Annotated[int, Meta(ge=0)], "a whole number from 0 up"),
    "retention_days": (int, Annotated[int, Meta(ge=1, le=36_500)], "a whole number from 1 to 36500"),
    "shards": (int, Annotated[int, Meta(ge=1, le=1_000)], "a whole number from 1 to 1000"),
    "fights_per_member": (int, Annotated[int, Meta(ge=1)], "a whole number from 1 up"),
    "fights_per_server": (int, Annotated[int, Meta(ge=1)], "a whole number from 1 up"),
    "log_level": (str.upper, _LOG_LEVELS, f"one of {', '.join(get_args(_LOG_LEVELS))}"),
    "login_backoff": (float, Annotated[float, Meta(ge=0, le=86_400)], "a number from 0 to 86400"),
}


def load_settings() -> Settings:
    """Read the settings from the environment, or else from ./.env. An empty value counts as unset."""
    given = _read_variables()
    values: dict[str, Any] = {}
    for name, (read, allowed, expected) in _VALIDATORS.items():
        variable = f"MELEEBOT_{name.upper()}"
        try:
            if variable in given:
                values[name] = convert(read(given[variable]), allowed)
        except (ValueError, ValidationError):
            # The value is not repeated: it may be a token pasted on the wrong line.
            raise SettingsError(f"{variable} must be {expected}.") from None
    database = _expand_home(given.get("MELEEBOT_DATABASE", str(Settings.database)))
    return Settings(database, token=given.get("DISCORD_TOKEN", ""), **values)


def token_problem(token: str) -> str | None:
    """Describe what is obviously wrong with a token, or return None if it is worth sending to Discord."""
    if not token:
        return "DISCORD_TOKEN is not set. Run `meleebot setup`, or put your bot's token in .env."
    if not all("!" <= character <= "~" for character in token):
        return "DISCORD_TOKEN has spaces or stray characters in it. Paste the token alone."
    return None


def unknown_variables() -> list[str]:
    """Return the `MELEEBOT_` variables that are set but aren't settings, such as misspelt ones."""
    return sorted(
        name for name in _read_variables() if name.startswith("MELEEBOT_") and name not in VARIABLES
    )


def _read_variables() -> dict[str, str]:
    """Return every variable that has a value in .env or the environment. The environment takes priority."""
    text = _read_env_file()
    in_file = dotenv_values(stream=io.StringIO(text), interpolate=False)
    for name in _ASSIGNMENT.findall(text):
        # dotenv skips a line that it can't parse, and the default database would look like lost data.
        if name not in in_file and not os.environ.get(name):
            raise SettingsError(f"{name} can't be read from .env. Check the quotes on its line and above it.")
    if database := in_file.get("MELEEBOT_DATABASE"):
        in_file["MELEEBOT_DATABASE"] = database.translate(_RESTORE_BACKSLASHES)
    return {
        name: value.strip()
        for source in (in_file, os.environ)
        for name, value in source.items()
        if value and value.strip()
    }


def _read_env_file() -> str:
    try:
        if not ENV_FILE.exists() or ENV_FILE.is_dir():  # a folder of that name is a virtual environment
            return ""
        return ENV_FILE.read_text(encoding="utf-8-sig")  # Notepad adds a BOM
    except UnicodeError:
        raise SettingsError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f".env can't be read: {error.strerror}.") from None


def _expand_home(path: str) -> str:
    """Expand a leading `~` in the database's path, unless a file already exists at the literal path."""
    if not path.startswith("~") or os.access(path, os.F_OK):
        return path
    try:
        return str(Path(path).expanduser())
    except RuntimeError:
        raise SettingsError(
            "MELEEBOT_DATABASE starts with an unknown home folder. Give its full path."
        ) from None
