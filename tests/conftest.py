import gc
from collections.abc import AsyncIterator
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.harness")

from tests.harness import Fight, World  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_finish() -> None:
    gc.collect()
    gc.freeze()  # or every full collection would walk through all the modules and collected tests again


@pytest.fixture
async def fight(tmp_path: Path) -> AsyncIterator[Fight]:
    """An empty channel with the real bot in it. `tests.harness` shows how to use it."""
    async with World.running(tmp_path / "meleebot.db") as world:
        yield Fight.in_new_server(world)
