"""The format of the database: migration N takes it from format N - 1 to format N."""

from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from sqlite3 import Connection

_PACKAGE = "bot.store.migrations"
APPLICATION_ID = int.from_bytes(b"Mele")  # tells our files from other programs' databases
Migration = str | Callable[[Connection], None]
"""A script of SQL, or a function for what SQL can't do, such as rewriting compressed states."""


def _load_migrations() -> list[Migration]:
    """The numbered files of `bot/store/migrations`, in order. A Python one defines `migrate(conn)`."""
    migrations: list[Migration] = []
    for file in sorted(files(_PACKAGE).iterdir(), key=lambda file: file.name):
        stem, _, suffix = file.name.rpartition(".")
        if suffix == "sql":
            migrations.append(file.read_text(encoding="utf-8"))
        elif suffix == "py" and stem[0].isdigit():
            migrations.append(import_module(f"{_PACKAGE}.{stem}").migrate)
    return migrations


MIGRATIONS = _load_migrations()
FORMAT = len(MIGRATIONS)


def format_of(conn: Connection) -> int:
    return int(conn.execute("PRAGMA user_version").fetchone()[0])


def is_ours(conn: Connection) -> bool:
    """Check whether the database was made by Meleebot."""
    return bool(conn.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)


def is_blank(conn: Connection) -> bool:
    """Check whether the database is new and empty."""
    return format_of(conn) == 0 and conn.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def migrate(conn: Connection) -> None:
    """Bring a database to the current format.

    Each migration commits together with its number, so a crash leaves one format or the next.
    """
    for number in range(format_of(conn) + 1, FORMAT + 1):
        migration = MIGRATIONS[number - 1]
        with conn:
            if isinstance(migration, str):
                # In the script itself, since executescript first commits any transaction that is open.
                conn.executescript(f"BEGIN IMMEDIATE; {migration}")
            else:
                conn.execute("BEGIN IMMEDIATE")
                migration(conn)
            conn.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            conn.execute(f"PRAGMA user_version = {number}")
