"""Replacing the database with a backup, while keeping the old files."""

import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.file import fresh_ids, schema
from bot.store.file.opening import (
    IN_MEMORY,
    LOG_SUFFIXES,
    beside,
    create_private,
    in_use,
    is_corruption,
    is_part_of,
    lock_database,
    sync_folder,
    uses_write_ahead_log,
)


class RestoreError(Exception):
    """Nothing was restored, and the database is unchanged. The message is one line that says why."""


def restore(database: Path | str, backup: Path) -> Path | None:
    """Replace the database with a checked copy of a backup. Return the folder that holds the old files."""
    try:
        _check_paths(database, backup)
        live = Path(database).resolve()
        with ExitStack() as held:
            lock_database(database, held)
            # Beside the database, so that the last move is a rename and can't be left half done.
            staging = tempfile.TemporaryDirectory(dir=live.parent, prefix=f"{live.name}.", suffix=".partial")
            copy = Path(held.enter_context(staging), live.name)
            _copy(backup, copy)
            _check(copy, backup)
            _make_ready(copy)
            return _swap(live, copy)
    except OSError as error:
        raise RestoreError(
            f"Nothing was restored: {error.filename or database}: {error.strerror}."
        ) from error
    except sqlite3.Error as error:
        if is_corruption(error):
            raise _corruption_error(backup) from error
        raise RestoreError(
            f"Nothing was restored: {error}. Check that this user can write to {database} and its folder."
        ) from error


def _check_paths(database: Path | str, backup: Path) -> None:
    if database == IN_MEMORY:
        raise RestoreError(f"MELEEBOT_DATABASE is {IN_MEMORY}. Set it to the file to restore into.")
    if not backup.is_file():
        raise RestoreError(f"There is no backup file at {backup}.")
    if is_part_of(database, backup):
        raise RestoreError(f"{backup} is part of the live database. Name a backup.")
    if in_use(backup):
        raise RestoreError(f"A bot is running on {backup}. Copy it with `meleebot backup`, and restore that.")


def _copy(backup: Path, copy: Path) -> None:
    """Copy a backup byte for byte. Opening it with SQLite would write to the backup's folder."""
    # A database that an earlier restore set aside may have its latest steps in its log. A file from
    # `meleebot backup` keeps no log, so one that lies beside it is another database's.
    with_log = uses_write_ahead_log(backup) and beside(backup, "-wal").exists()
    for suffix in ("", "-wal") if with_log else ("",):
        create_private(beside(copy, suffix))
        shutil.copyfile(beside(backup, suffix), beside(copy, suffix))


def _check(copy: Path, backup: Path) -> None:
    """Refuse a copy that the bot couldn't use."""
    with closing(sqlite3.connect(copy)) as conn:
        if not schema.is_ours(conn):
            raise RestoreError(f"{backup} is not a Meleebot backup, so nothing was restored.")
        if (found := schema.format_of(conn)) > schema.FORMAT:
            raise RestoreError(
                f"{backup} is in format {found}, from a newer Meleebot; this one reads up to format "
                f"{schema.FORMAT}. Upgrade, or choose an older backup."
            )
        # SQLite reads the missing end of a last page as zeros, which its own check may not notice.
        cut_short = copy.stat().st_size % conn.execute("PRAGMA page_size").fetchone()[0]
        if cut_short or conn.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise _corruption_error(backup)


def _make_ready(copy: Path) -> None:
    """Make the copy a single file, flushed to disk, and advance its ids past any used since the backup."""
    with closing(sqlite3.connect(copy)) as conn:
        conn.execute("PRAGMA fullfsync = ON")
        conn.execute("PRAGMA secure_delete = ON")
        conn.execute("PRAGMA journal_mode = DELETE")
        with conn:  # the commit syncs the whole file
            fresh_ids.skip_ahead(conn)


def _corruption_error(backup: Path) -> RestoreError:
    return RestoreError(f"{backup} is corrupt or is not a database, so nothing was restored.")


def _swap(live: Path, copy: Path) -> Path | None:
    """Move the old files to a new folder and the copy into their place. On failure, move everything back."""
    # The logs go first: wherever a crash interrupts this, none is left to be replayed over the backup.
    old = [part for suffix in (*LOG_SUFFIXES, "") if (part := beside(live, suffix)).exists()]
    kept = None
    with ExitStack() as undo:
        if old:
            prefix = f"{live.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
            kept = Path(tempfile.mkdtemp(dir=live.parent, prefix=prefix))
            undo.callback(kept.rmdir)
            for part in old:
                undo.callback(part.rename(kept / part.name).rename, part)
            sync_folder(kept)
            sync_folder(live.parent)
        copy.rename(live)
        undo.pop_all()
    sync_folder(live.parent)
    return kept
