"""Whatever the bot creates, only its own user can read."""

import os
import stat

import pytest

from bot.hosting.backoff import LoginBackoff
from bot.hosting.heartbeat import Heartbeat
from bot.store.database import open_database
from bot.store.file.backup import back_up
from bot.store.file.restore import restore
from tests.platforms import needs_file_modes

pytestmark = needs_file_modes


@pytest.fixture(autouse=True)
def _open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


async def test_the_database_its_companions_and_its_backups_are_private(tmp_path):
    folder = tmp_path / "data"
    path, backup = folder / "meleebot.db", folder / "backup.db"
    database = await open_database(path)
    LoginBackoff(path, 300).note_login(0)
    await Heartbeat(path, 1).shard_up(0)
    back_up(path, backup)
    modes = [mode(file) for file in folder.iterdir()]
    await database.close()
    assert modes == [0o600] * 7

    backup.chmod(0o644)
    kept = restore(path, backup)
    assert (mode(folder), mode(kept), mode(path)) == (0o700, 0o700, 0o600)


async def test_a_mode_that_the_host_chose_is_kept(tmp_path):
    path = tmp_path / "meleebot.db"
    path.touch(0o640)
    await (await open_database(path)).close()
    assert mode(path) == 0o640
