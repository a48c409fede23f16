"""Finding, locking and opening the database's files. A damaged file or an unknown format is refused."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.store.file import schema

IN_MEMORY = ":memory:"
LOG_SUFFIXES = ("-wal", "-shm", "-journal")  # SQLite applies these logs to any file with the same name
PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
_BUSY_SECONDS = 1.0  # a refusal must still fit in the three seconds that Discord gives a reply
_LOCK_SECONDS = 0.25  # long enough for a health check to finish looking at the lock
_WAL_BYTES = 16 * 1024 * 1024
_WRITE_VERSION_AT = 18  # the byte of SQLite's header that is 2 in a file with a write-ahead log
_RESTORE = "It was left untouched. Run `meleebot restore` with a backup, or move it away to start afresh."


class StartupError(Exception):
    """The database can't be used. The message is one line that names the cause and the way out."""


def primary_code(error: sqlite3.Error) -> int:
    """Return SQLite's basic result code for an error, or 0 if Python itself raised the error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_corruption(error: sqlite3.Error) -> bool:
    """Check whether an error means that the file's contents are damaged, not that it can't be reached."""
    return primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path | str, held: ExitStack) -> sqlite3.Connection:
    """Lock, open and migrate the database. The connection and the lock last until `held` is closed."""
    with _as_startup_error(path):
        if path != IN_MEMORY:
            lock_database(path, held)
            inspect(path)
            create_private(Path(path).resolve())  # SQLite gives its logs the same mode
        conn = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        held.callback(conn.close)
        conn.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        conn.execute("PRAGMA auto_vacuum = INCREMENTAL")  # before any write, or a new file is made without it
        conn.execute("PRAGMA journal_mode = WAL")
        conn.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
        conn.execute("PRAGMA synchronous = FULL")
        conn.execute("PRAGMA secure_delete = ON")
        conn.execute("PRAGMA foreign_keys = ON")
        schema.migrate(conn)
        _allow_shrinking(conn)
    return conn


def lock_database(path: Path | str, held: ExitStack) -> None:
    """Create the database's folder, and lock out every other Meleebot process until `held` is closed."""
    _refuse_a_folder(path)
    Path(path).parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    # SQLite's own file lock works on every system and dies with the process. It is taken on an empty
    # file of its own, so that a backup can still read the database.
    create_private(beside(path, ".lock"))
    lock = sqlite3.connect(beside(path, ".lock"), timeout=_LOCK_SECONDS, check_same_thread=False)
    held.callback(lock.close)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if primary_code(error) == sqlite3.SQLITE_BUSY:
            raise StartupError(f"Another Meleebot is already running on {path}. Stop it first.") from None
        raise


def in_use(path: Path | str) -> bool:
    """Check whether a running bot has locked this database."""
    address = f"{beside(path, '.lock').as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, timeout=0, uri=True)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return primary_code(error) == sqlite3.SQLITE_BUSY
    return False


def inspect(path: Path | str) -> int:
    """Check the database without locking or changing it. Return its schema version, or 0 if it is new."""
    with _as_startup_error(path):
        _refuse_a_folder(path)
        refuse_a_stray_log(path)
        if not Path(path).exists():
            return 0
        # Closing a writable connection would fold a leftover write-ahead log into a file that we may refuse.
        mode = "ro" if beside(path, "-wal").exists() else "rw"
        with closing(sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode={mode}", uri=True)) as conn:
            return _usable_format(conn, path)


def uses_write_ahead_log(path: Path | str) -> bool:
    """Check whether a file uses a write-ahead log. A live database does, and a backup doesn't.

    Don't call this on a file that this process has open, since closing it would drop SQLite's locks.
    """
    if not Path(path).exists():
        return False
    with Path(path).open("rb") as file:
        file.seek(_WRITE_VERSION_AT)
        return file.read(1) == b"\x02"


def refuse_a_stray_log(path: Path | str) -> None:
    """Raise if a write-ahead log's database is gone. SQLite would delete it or replay it over a backup."""
    log = beside(path, "-wal")
    if log.exists() and log.stat().st_size and not uses_write_ahead_log(path):
        raise StartupError(
            f"{log} is the log of a database that was moved, damaged or replaced. Nothing was touched. "
            "Put it with that database, or run `meleebot restore` with a backup, which sets it aside."
        )


@contextmanager
def _as_startup_error(path: Path | str) -> Iterator[None]:
    """Turn a fault of the disk or of the file into a StartupError."""
    try:
        yield
    except OSError as error:
        raise StartupError(f"The database {path} can't be opened: {error.strerror}.") from error
    except sqlite3.Error as error:
        if is_corruption(error):
            raise StartupError(f"{path} is corrupt or is not a database. {_RESTORE}") from error
        raise StartupError(
            f"The database {path} can't be opened: {error}. "
            "Check that this user can write to it and to its folder, and that the disk has room."
        ) from error


def _refuse_a_folder(path: Path | str) -> None:
    if Path(path).is_dir():
        raise StartupError(f"{path} is a folder. Set MELEEBOT_DATABASE to a file in it.")


def _allow_shrinking(conn: sqlite3.Connection) -> None:
    """Rewrite a file that was made without auto_vacuum, so that deleting data can give space back."""
    if conn.execute("PRAGMA auto_vacuum").fetchone() == (0,):
        with suppress(sqlite3.OperationalError):  # without room for the copy, the next start tries again
            conn.execute("VACUUM")


def _usable_format(conn: sqlite3.Connection, path: Path | str) -> int:
    if not (schema.is_ours(conn) or schema.is_blank(conn)):
        raise StartupError(f"{path} is another program's database. Set MELEEBOT_DATABASE to a new file.")
    if (found := schema.format_of(conn)) > schema.FORMAT:
        raise StartupError(
            f"{path} is in format {found}, from a newer Meleebot; this one reads up to format "
            f"{schema.FORMAT}. It was left untouched. Upgrade, or restore an older backup."
        )
    if conn.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StartupError(f"{path} is corrupt. {_RESTORE}")
    return found


def beside(database: Path | str, suffix: str) -> Path:
    """Return the database's real path with a suffix added, so that every link to it gives the same file."""
    return Path(f"{Path(database).resolve()}{suffix}")


def parts_of(database: Path | str) -> list[Path]:
    """Return the paths of the database and of every log, lock or status file that it may have."""
    return [beside(database, suffix) for suffix in ("", *LOG_SUFFIXES, ".lock", ".health", ".logins")]


def is_part_of(database: Path | str, file: Path) -> bool:
    """Check whether a file is the database or one of its companion files, even through a link."""
    return any(
        file.resolve() == part or (file.exists() and part.exists() and file.samefile(part))
        for part in parts_of(database)
    )


def create_private(file: Path) -> None:
    """Create an empty file that only its owner can read. An existing file is left as it is."""
    # An existing file must not even be opened: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        file.touch(PRIVATE_FILE, exist_ok=False)


def sync_folder(folder: Path) -> None:
    """Flush a folder to disk where the system allows it, so that renames in it survive a power cut."""
    with suppress(OSError):  # Windows can't open a folder, and some file systems can't sync one
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
