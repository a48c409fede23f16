"""What the bot has put on disk, read from outside its process."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.fights import encounters


def integrity(database: Path) -> list[str]:
    """Checks a copy, so that recovering the write-ahead log after a crash is still left to the bot."""
    with tempfile.TemporaryDirectory() as folder:
        for part in (database, Path(f"{database}-wal")):
            if part.exists():
                shutil.copy(part, folder)
        with closing(sqlite3.connect(Path(folder, database.name))) as conn:
            found = [*conn.execute("PRAGMA integrity_check"), *conn.execute("PRAGMA foreign_key_check")]
    return [row[0] for row in found]


def authors(database: Path) -> list[int]:
    """The member behind each step of the only fight, in order."""
    with closing(sqlite3.connect(database)) as conn:
        found = conn.execute("SELECT member_id FROM steps JOIN seats ON seats.id = seat ORDER BY steps.id")
        return [member_id for (member_id,) in found]


def all_published(database: Path) -> bool:
    """Whether the bot holds that every board is drawn and every live message is in place."""
    with closing(sqlite3.connect(database)) as conn:
        return not encounters.unpublished_channels(conn)
