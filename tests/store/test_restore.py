"""Restoring a backup: what comes back, what is kept, and what is refused."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import meta
from bot.store.database import StartupError, open_database
from bot.store.file import schema
from bot.store.file.backup import back_up
from bot.store.file.opening import beside
from bot.store.file.restore import RestoreError, restore
from tests.platforms import AWKWARD_FOLDER, needs_symlinks


async def stored(path):
    database = await open_database(path)
    try:
        return await database.read(meta.get, "key")
    finally:
        await database.close()


async def crash_after_storing(path, value):
    """Leave the files as a kill would: the value is only in the log."""
    database = await open_database(path)
    await database.write(meta.put, "key", value)
    left = {part: part.read_bytes() for part in (path, beside(path, "-wal"), beside(path, "-shm"))}
    await database.close()
    for part, data in left.items():
        part.write_bytes(data)


def files_in(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as conn:
        conn.executescript(sql)


@pytest.fixture
async def backup(path, tmp_path):
    """A backup that holds "backed up", of a database that then stored "later" and crashed."""
    await crash_after_storing(path, "backed up")
    back_up(path, tmp_path / "backup.db")
    await crash_after_storing(path, "later")
    return tmp_path / "backup.db"


async def test_every_restore_brings_back_the_backup_and_keeps_what_it_replaced(path, backup):
    before, log = backup.read_bytes(), beside(path, "-wal").read_bytes()
    first = restore(path, backup)
    assert await stored(path) == "backed up"
    await crash_after_storing(path, "later still")
    second = restore(path, backup)
    assert await stored(path) == "backed up"
    assert (first / "meleebot.db-wal").read_bytes() == log
    assert [await stored(kept / path.name) for kept in (first, second)] == ["later", "later still"]
    assert backup.read_bytes() == before
    assert not list(path.parent.glob("*.partial"))


async def test_a_restore_is_undone_by_restoring_what_it_kept(path, backup):
    kept = restore(path, backup)
    before = files_in(kept)
    restore(path, kept / path.name)
    assert await stored(path) == "later"
    assert files_in(kept) == before


async def test_a_log_beside_the_backup_is_not_replayed(path, backup):
    shutil.copy(beside(path, "-wal"), beside(backup, "-wal"))
    restore(path, backup)
    assert await stored(path) == "backed up"


async def test_a_new_host_has_nothing_to_keep(backup, tmp_path):
    path = tmp_path / AWKWARD_FOLDER / "meleebot.db"
    assert restore(path, backup) is None
    assert await stored(path) == "backed up"


@needs_symlinks
async def test_a_corrupt_database_is_replaced_through_its_link(path, backup, tmp_path):
    path.write_text("ruined")
    link = tmp_path / "link.db"
    link.symlink_to(path)
    assert (restore(link, backup) / path.name).read_text() == "ruined"
    assert link.is_symlink()
    assert await stored(path) == "backed up"


def test_an_older_backup_stays_in_its_format_for_the_release_that_wrote_it(path, backup):
    run_sql(backup, "PRAGMA user_version = 1")
    restore(path, backup)
    with closing(sqlite3.connect(path)) as conn:
        assert schema.format_of(conn) == 1


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (Path.unlink, "no backup file"),
        (lambda file: file.write_bytes(b""), "not a Meleebot backup"),
        (lambda file: file.write_text("shopping list\n" * 100), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "corrupt"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096]), "corrupt"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096), "corrupt"),
        (lambda file: run_sql(file, "PRAGMA application_id = 7"), "not a Meleebot backup"),
        (lambda file: run_sql(file, f"PRAGMA user_version = {schema.FORMAT + 1}"), "newer Meleebot"),
    ],
)
def test_a_bad_backup_changes_nothing(path, backup, spoil, said):
    spoil(backup)
    before = files_in(path.parent)
    with pytest.raises(RestoreError, match=said):
        restore(path, backup)
    assert files_in(path.parent) == before


def test_a_failed_swap_puts_everything_back(path, backup, monkeypatch):
    rename = Path.rename

    def fail_for_the_copy(file, target):
        if file.parent.suffix == ".partial":
            raise OSError(5, "Input/output error")
        return rename(file, target)

    monkeypatch.setattr(Path, "rename", fail_for_the_copy)
    before = files_in(path.parent)
    with pytest.raises(RestoreError, match="Nothing was restored"):
        restore(path, backup)
    assert files_in(path.parent) == before


def test_a_running_bot_is_neither_replaced_nor_copied(backup, database, path, tmp_path):
    with pytest.raises(StartupError, match="Stop it first"):
        restore(path, backup)
    with pytest.raises(RestoreError, match="A bot is running"):
        restore(tmp_path / "other.db", path)


def test_the_database_is_not_its_own_backup(path, backup):
    with pytest.raises(RestoreError, match="live database"):
        restore(path, path)


@pytest.mark.parametrize(
    "mistake", [shutil.copy, lambda _, path: path.unlink()], ids=["copied over", "moved"]
)
async def test_a_log_that_lost_its_database_is_neither_replayed_nor_deleted(path, backup, mistake):
    mistake(backup, path)
    before = files_in(path.parent)
    with pytest.raises(StartupError, match="meleebot restore"):
        await open_database(path)
    assert files_in(path.parent) == before
    restore(path, backup)
    assert await stored(path) == "backed up"


def test_a_backup_does_not_replay_a_stray_log_either(path, backup, tmp_path):
    shutil.copy(backup, path)
    with pytest.raises(StartupError, match="meleebot restore"):
        back_up(path, tmp_path / "second.db")
