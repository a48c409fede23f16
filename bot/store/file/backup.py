"""Making a consistent copy of the database, even while the bot is writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.file import schema
from bot.store.file.opening import beside, in_use, is_part_of, refuse_a_stray_log, sync_folder


class BackupError(Exception):
    """No backup was made. The message is one line that says why."""


def back_up(database: Path | str, target: Path) -> None:
    """Copy the database to one file. An existing backup is replaced only once the copy has been checked."""
    try:
        _check_paths(Path(database), target)
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
        os.close(handle)
        partial = Path(name)
        try:
            _copy(Path(database), partial)
            partial.replace(target)
            sync_folder(target.parent)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"{target} can't be written: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise BackupError(f"{database} can't be copied to {target}: {error}.") from error


def _check_paths(database: Path, target: Path) -> None:
    if not database.is_file():
        raise BackupError(f"There is no database at {database}. Check MELEEBOT_DATABASE.")
    if is_part_of(database, target):
        raise BackupError(f"{target} is part of the live database. Choose another file.")
    if not in_use(database):  # a running bot has checked already
        refuse_a_stray_log(database)
    if beside(target, "-wal").exists():
        raise BackupError(f"{target} is a database in use, or was not closed cleanly. Choose another file.")


def _copy(database: Path, target: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(target)) as copy:
        if not schema.is_ours(source):
            raise BackupError(f"{database} is not a Meleebot database. Check MELEEBOT_DATABASE.")
        copy.execute("PRAGMA fullfsync = ON")
        source.backup(copy)  # in one pass, so it is one snapshot however busy the bot is
        copy.execute("PRAGMA journal_mode = DELETE")
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise BackupError(f"{database} is corrupt, so no backup was written.")
