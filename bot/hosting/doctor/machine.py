"""The doctor's checks that need no network: the settings, the database and the file permissions."""

import os
import shlex
import stat
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from bot.hosting.doctor import Finding
from bot.hosting.heartbeat import health_problem
from bot.settings import ENV_FILE, VARIABLES, Settings, unknown_variables
from bot.store.file import schema
from bot.store.file.opening import IN_MEMORY, StartupError, in_use, inspect, parts_of


def check_machine(settings: Settings) -> Iterator[Finding]:
    """Check the settings, the database and whether the bot is running. None of this needs a token."""
    yield from _check_settings(settings)
    if settings.database == IN_MEMORY:
        yield Finding("FAULT", "Database", "It is lost at every stop. Set MELEEBOT_DATABASE to a file.")
        return
    database = Path(settings.database).resolve()
    try:
        yield _check_database(database)
        yield from _check_permissions(database)
    except StartupError as error:
        yield Finding("FAULT", "Database", str(error))
    except OSError as error:
        text = f"{database} can't be reached: {error.strerror}. Check MELEEBOT_DATABASE, and who runs this."
        yield Finding("FAULT", "Database", text)
    if not in_use(database):
        yield Finding("note", "Bot", "It isn't running. `meleebot run` starts it.")
    elif problem := health_problem(database):
        yield Finding("FAULT", "Bot", f"{problem} Its log says why.")
    else:
        yield Finding("ok", "Bot", "It is running and connected to Discord.")


def _check_settings(settings: Settings) -> Iterator[Finding]:
    unknown = unknown_variables()
    for name in unknown:
        near = get_close_matches(name, VARIABLES, n=1, cutoff=0.8)
        mend = f"Did you mean {near[0]}?" if near else "Remove it."
        yield Finding("FAULT", "Settings", f"{name} is not a setting, so it is ignored. {mend}")
    if not unknown:
        yield Finding("ok", "Settings", "All are valid.")
    if settings.seed is not None:
        yield Finding("note", "Settings", "MELEEBOT_SEED makes the dice predictable. Unset it for real play.")


def _check_database(database: Path) -> Finding:
    with suppress(FileNotFoundError, NotADirectoryError):
        database.stat()  # raises if the path is inaccessible, which exists() may report as missing
    folder = next(parent for parent in database.parents if parent.exists())
    if not folder.is_dir():
        return Finding("FAULT", "Database", f"{folder} is not a folder. Correct MELEEBOT_DATABASE.")
    for path in (folder, *parts_of(database)):
        if path.exists() and not os.access(path, os.W_OK):
            text = (
                f"This user can't write to {path}. Run this as the bot's user, or make that user its owner."
            )
            return Finding("FAULT", "Database", text)
    found = inspect(database)
    if not found:
        return Finding("note", "Database", f"There is none yet. The first start creates {database}.")
    if found < schema.FORMAT:
        text = f"{database} is sound. The next start takes it from format {found} to {schema.FORMAT}."
        return Finding("note", "Database", f"{text} Make a backup first.")
    return Finding("ok", "Database", f"{database} is sound, in format {found}.")


def _check_permissions(database: Path) -> Iterator[Finding]:
    if os.name != "posix":  # Windows keeps its permissions in access lists, which a mode doesn't show
        return
    files = [ENV_FILE.resolve(), *parts_of(database)]
    if exposed := [str(file) for file in files if file.is_file() and file.stat().st_mode & stat.S_IRWXO]:
        text = (
            f"Every user of this machine has access to the bot's files. Run: chmod 600 {shlex.join(exposed)}"
        )
        yield Finding("FAULT", "Permissions", text)
