import asyncio
import threading
from unittest.mock import patch

import pytest

from bot.combat.checkpoints import checkpoint
from bot.table.long_work import LongWork
from tests.harness.processor import CountedTime


@pytest.fixture(autouse=True)
def _counted_time():
    with patch("bot.table.long_work.time", CountedTime()):
        yield


def thread_after(checkpoints):
    for _ in range(checkpoints):
        checkpoint()
    return threading.current_thread()


async def test_only_work_that_turns_out_long_leaves_the_event_loop():
    long_work = LongWork()
    assert await long_work.run(1, lambda: thread_after(10)) is threading.current_thread()
    assert await long_work.run(1, lambda: thread_after(1_000)) is not threading.current_thread()


async def test_a_flood_of_long_work_holds_up_no_other_long_work():
    long_work, release = LongWork(), threading.Event()
    flood = [
        asyncio.create_task(long_work.run(1, lambda: thread_after(1_000) and release.wait(60)))
        for _ in range(20)
    ]
    await asyncio.sleep(0)
    assert await long_work.run(1, lambda: thread_after(1_000) and "done") == "done"
    assert not any(task.done() for task in flood)
    release.set()
    assert all(await asyncio.gather(*flood))


async def test_one_servers_logs_hold_up_no_other_servers_nor_its_own_steps():
    long_work, release = LongWork(), threading.Event()
    flood = [
        asyncio.create_task(long_work.run_in_lane(1, "long log", lambda: release.wait(60))) for _ in range(20)
    ]
    await asyncio.sleep(0)
    assert await long_work.run_in_lane(2, "long log", lambda: "done") == "done"
    assert await long_work.run(1, lambda: thread_after(1_000) and "done") == "done"
    assert not any(task.done() for task in flood)
    release.set()
    assert all(await asyncio.gather(*flood))
