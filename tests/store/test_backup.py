import asyncio

import pytest

from bot.store.database import open_database
from bot.store.file.backup import BackupError, back_up
from tests.platforms import needs_symlinks
from tests.store.helpers import CHANNEL, StoredFight, count, state


async def test_a_backup_taken_during_a_fight_can_be_played_on(database, path, tmp_path):
    fight = await StoredFight.start(database)
    copying = asyncio.create_task(asyncio.to_thread(back_up, path, tmp_path / "copy.db"))
    while not copying.done():
        await fight.step()
    await copying
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.db"]
    restored = await open_database(tmp_path / "copy.db")
    try:
        resumed = StoredFight(restored, CHANNEL)
        await resumed.step()
        row, current = await resumed.latest()
        assert current == state(row.depth)
        assert await restored.read(count, "steps") == row.revision
    finally:
        await restored.close()


@pytest.mark.parametrize("name", ["meleebot.db", "meleebot.db-wal", "meleebot.db.lock"])
def test_a_backup_never_lands_on_the_live_database(database, path, tmp_path, name):
    with pytest.raises(BackupError, match="live database"):
        back_up(path, tmp_path / name)


@needs_symlinks
def test_a_backup_never_lands_on_a_link_to_the_live_database(database, path, tmp_path):
    (tmp_path / "link.db").symlink_to(path)
    with pytest.raises(BackupError, match="live database"):
        back_up(path, tmp_path / "link.db")


def test_a_failed_backup_keeps_the_earlier_one(path, tmp_path):
    path.write_text("not a database" * 100)
    (tmp_path / "copy.db").write_text("earlier")
    with pytest.raises(BackupError):
        back_up(path, tmp_path / "copy.db")
    assert [file.read_text() for file in tmp_path.glob("copy*")] == ["earlier"]


async def test_a_sync_goes_past_the_drives_cache_on_macos(database):
    assert await database.read(lambda conn: conn.execute("PRAGMA fullfsync").fetchone()) == (1,)
