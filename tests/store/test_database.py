import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.combat.refusal import Refusal
from bot.store import meta
from bot.store.database import StartupError, open_database
from bot.store.fights import history
from bot.store.file import schema
from tests.platforms import AWKWARD_FOLDER
from tests.store.helpers import count

HOLD_THE_DATABASE = """
import asyncio, sys
from bot.store import database, meta

async def hold():
    held = await database.open_database(sys.argv[1])
    await held.write(meta.put, "key", "acknowledged")
    print(flush=True)
    await asyncio.sleep(60)

asyncio.run(hold())
"""


def pragma(conn, text):
    return conn.execute(f"PRAGMA {text}").fetchone()


async def test_a_failed_write_leaves_nothing(database):
    def fail(conn):
        meta.put(conn, "key", "value")
        raise ValueError("halfway")

    with pytest.raises(ValueError, match="halfway"):
        await database.write(fail)
    assert await database.read(meta.get, "key") is None


async def test_transactions_never_interleave(database):
    def increase(conn):
        meta.put(conn, "total", str(int(meta.get(conn, "total") or 0) + 1))

    await asyncio.gather(*(database.write(increase, durable=False) for _ in range(100)))
    assert await database.read(meta.get, "total") == "100"


async def test_writes_are_durable_again_after_bookkeeping(database):
    assert await database.write(pragma, "synchronous", durable=False) == (1,)
    assert await database.write(pragma, "synchronous") == (2,)
    assert await database.read(pragma, "journal_mode") == ("wal",)


@pytest.mark.parametrize(
    ("fault", "cure", "said"),
    [
        ("max_page_count = 1", "max_page_count = 9999", "full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
async def test_a_bad_disk_refuses_the_write_and_recovers(database, caplog, fault, cure, said):
    await database.read(pragma, fault)
    with pytest.raises(Refusal, match=f"{said}, so nothing changed"):
        await database.write(meta.put, "key", "x" * 100_000)
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    assert await database.read(count, "meta") == 0
    await database.read(pragma, cure)
    await database.write(meta.put, "key", "x" * 100_000)


async def test_a_locked_database_refuses_the_write(database, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="locked"):
            await database.write(meta.put, "key", "value")
    await database.write(meta.put, "key", "value")


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as conn:
        conn.executescript(sql)


def make_newer(path):
    run_sql(path, f"PRAGMA user_version = {schema.FORMAT + 1}")


def make_foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


def make_text(path):
    path.write_text("shopping list\n" * 100)


def damage_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (make_newer, "newer"),
        (make_foreign, "another program"),
        (make_text, "corrupt"),
        (damage_a_page, "corrupt"),
    ],
)
async def test_an_unusable_file_is_refused_untouched(database, path, spoil, said):
    await database.close()
    spoil(path)
    before = path.read_bytes()
    for _ in range(2):  # a refusal lets go of the lock
        with pytest.raises(StartupError, match=said) as refused:
            await open_database(path)
    assert "\n" not in str(refused.value)
    assert path.read_bytes() == before


async def test_a_folder_is_refused_and_missing_folders_are_made(tmp_path):
    with pytest.raises(StartupError, match="folder"):
        await open_database(tmp_path)
    await (await open_database(tmp_path / AWKWARD_FOLDER / "a.db")).close()
    await (await open_database(tmp_path / AWKWARD_FOLDER / "a.db")).close()


async def test_the_lock_lasts_until_close(database, path):
    with pytest.raises(StartupError, match="already running"):
        await open_database(path)
    await database.close()
    await (await open_database(path)).close()


async def test_a_killed_process_frees_the_lock_and_loses_nothing(path):
    holder = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLD_THE_DATABASE, path, stdout=subprocess.PIPE
    )
    try:
        assert await holder.stdout.readline()
        with pytest.raises(StartupError, match="already running"):
            await open_database(path)
    finally:
        holder.kill()
        await holder.wait()
    database = await open_database(path)
    found = await database.read(meta.get, "key")
    await database.close()
    assert found == "acknowledged"


async def test_a_migration_is_all_or_nothing(database, path, monkeypatch):
    await database.close()
    current = schema.FORMAT
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (x); NONSENSE;"])
    monkeypatch.setattr(schema, "FORMAT", current + 1)
    with pytest.raises(StartupError):
        await open_database(path)
    schema.MIGRATIONS[-1] = "CREATE TABLE later (x);"
    migrated = await open_database(path)
    found = await migrated.read(schema.format_of)
    await migrated.close()
    assert found == current + 1


async def test_a_migration_may_be_python_and_is_all_or_nothing_too(database, path, monkeypatch):
    def fails_halfway(conn):
        meta.put(conn, "first", "half done")
        conn.execute("NONSENSE")

    await database.close()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, fails_halfway])
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)
    with pytest.raises(StartupError):
        await open_database(path)
    schema.MIGRATIONS[-1] = lambda conn: meta.put(conn, "second", "done")
    migrated = await open_database(path)
    found = [await migrated.read(meta.get, key) for key in ("first", "second")]
    version = await migrated.read(schema.format_of)
    await migrated.close()
    assert (found, version) == ([None, "done"], schema.FORMAT)


def test_format_1s_log_is_carried_over_with_what_was_undone():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as conn:
        conn.executescript(f"{schema.MIGRATIONS[0]} PRAGMA user_version = 1;")
        rows = [(7, 1, False, b"[1]"), (7, 2, True, b"[2]"), (8, 2, False, b"[3]")]
        conn.executemany("INSERT INTO steps VALUES (?, ?, NULL, 0, ?, ?)", rows)
        schema.migrate(conn)
        assert history.read_page(conn, 7, [1, 2]) == ([(False, b"[1]"), (True, b"[2]")], [])
        assert history.read_page(conn, 8, [2]) == ([(False, b"[3]")], [])
