import pytest

from bot.store.database import open_database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "meleebot.db"


@pytest.fixture
async def database(path):
    database = await open_database(path)
    yield database
    await database.close()
