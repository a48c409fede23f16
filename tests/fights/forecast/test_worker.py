"""A worker that runs out of time, dies, hangs, has to wait, or outlives its bot."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.combat import limits
from bot.table.delivery import gate
from bot.table.forecast import forecasts, worker_process
from tests.fights.forecast.ambush import figures, set_ambush
from tests.platforms import WINDOWS
from tests.wire.waiting import until


@pytest.fixture
def with_fault(monkeypatch, tmp_path):
    def use(fault):
        script = str(Path(__file__).with_name("faulty_worker.py"))
        monkeypatch.setattr(worker_process, "_COMMAND", (sys.executable, script, fault, str(tmp_path)))

    return use


def held_workers(folder):
    return [int(note.stem) for note in folder.glob("*.pid")]


def shown(fight):
    """The GM's newest message."""
    return fight.gm.last.text


async def test_at_its_time_limit_it_leaves_a_fight_unfinished_and_says_how_many_it_managed(fight, with_fault):
    await set_ambush(fight)
    with_fault("stuck after 11")  # seven, and two of each variant
    assert "so this is rough" in (await fight.gm.run("forecast")).text
    reply = await fight.gm.run("forecast", fights=1_000)
    assert "after 7 of the 1,000 fights" in reply.text
    found = figures(reply)
    assert (found["fights"], found["fights_asked"], found["variants"][0]["fights"]) == (7, 1_000, 2)

    with_fault("stuck after 0")
    assert "Not one fight was finished" in await fight.gm.refused("forecast")


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ("killed", "code 15" if WINDOWS else "code -15"),
        ("broken", "a fault in the rules"),
        ("hung", "code 1" if WINDOWS else "code -9"),
    ],
)
async def test_a_failed_worker_gives_a_private_error_and_harms_nothing(
    fight, with_fault, monkeypatch, fault, logged
):
    await set_ambush(fight)
    with_fault(fault)
    if fault == "hung":
        monkeypatch.setattr(worker_process, "_GRACE", -limits.FORECAST_SECONDS)
    for _ in range(2):  # the first doesn't keep the server's turn
        with fight.expecting_problems() as problems:
            refusal = await fight.gm.refused("forecast")
        assert "The forecast failed" in refusal
        assert "Forecasting" not in refusal
        (problem,) = problems
        assert logged in problem
    await fight.begin()


@pytest.mark.parametrize(
    ("command", "logged"),
    [
        ((str(Path(__file__).with_name("uninstalled")),), "It couldn't start"),
        ((sys.executable, "-m", "bot.uninstalled"), "No module named bot.uninstalled"),
    ],
    ids=["no Python", "no worker"],
)
async def test_a_worker_that_cannot_start_is_not_blamed_on_the_fight(fight, monkeypatch, command, logged):
    await set_ambush(fight)
    with monkeypatch.context() as broken, fight.expecting_problems() as problems:
        broken.setattr(worker_process, "_COMMAND", command)
        assert "didn't start" in await fight.gm.refused("forecast")
    (problem,) = problems
    assert logged in problem
    assert figures(await fight.gm.run("forecast", fights=5))["fights"] == 5


async def test_servers_take_turns_and_play_goes_on_meanwhile(fight, with_fault, monkeypatch, tmp_path):
    monkeypatch.setattr(forecasts, "_QUEUE", 1)
    # One person is every server's GM here, and the simulator lets nothing sleep while a worker is awaited.
    monkeypatch.setattr(gate, "_UNDELAYED", 10)
    second, third, fourth = others = [fight.other_server() for _ in range(3)]
    same_server = fight.other_channel()
    for each in (fight, same_server, *others):
        await set_ambush(each)
    with_fault("held")

    async def ask(table, once):
        await until(once)
        return await table.gm.run("forecast", fights=5)

    def queue_is_full():
        return "waiting" in shown(third)

    async def play():
        await until(queue_is_full)
        return await fight.begin()

    async def let_go():
        try:
            await until(lambda: "already" in shown(same_server) and "Too many" in shown(fourth))
            await until(lambda: any("Round 1" in record.text for record in fight.records))
            workers = held_workers(tmp_path)
            assert len(workers) == 2
            if not WINDOWS:  # where Python can't read a priority
                own = os.getpriority(os.PRIO_PROCESS, 0)
                assert os.getpriority(os.PRIO_PROCESS, workers[0]) == min(own + worker_process._NICENESS, 19)
        finally:
            (tmp_path / "go").touch()

    replies = await fight.at_once(
        ask(fight, lambda: True),
        ask(second, lambda: True),
        ask(third, lambda: len(held_workers(tmp_path)) == 2),
        ask(fourth, queue_is_full),
        ask(same_server, queue_is_full),
        play(),
        let_go(),
        latency=0,
    )
    assert [figures(reply)["fights"] for reply in replies[:3]] == [5, 5, 5]
    assert [reply.refused and reply.private for reply in replies[3:5]] == [True, True]


async def test_closing_the_bot_ends_the_worker_and_tells_the_gm(fight, with_fault, tmp_path):
    await set_ambush(fight)
    with_fault("held")

    async def close():
        await until(lambda: held_workers(tmp_path))
        (worker,) = fight.world.bot.table.forecasts._workers
        await fight.world.bot.close()
        return worker._process

    reply, process = await fight.at_once(fight.gm.run("forecast"), close(), latency=0)
    assert "restarting" in reply.text
    assert process.returncode is not None


def test_the_worker_imports_only_the_rules():
    script = "import sys, bot.worker.__main__; print(*sys.modules)"
    root = Path(__file__).parents[3]
    modules = subprocess.run(
        [sys.executable, "-c", script], cwd=root, capture_output=True, text=True
    ).stdout.split()
    assert {name.split(".")[1] for name in modules if name.startswith("bot.")} == {"combat", "worker"}
    assert not {"discord", "PIL", "sqlite3", "asyncio"} & set(modules)


async def test_a_first_figure_shows_while_it_is_still_playing(fight, with_fault, tmp_path):
    await set_ambush(fight)
    with_fault("paused")

    async def let_go():
        try:
            await until(lambda: "the party wins about" in shown(fight))
            assert "from 1 fight so far" in shown(fight)
        finally:
            (tmp_path / "go").touch()

    reply, _ = await fight.at_once(fight.gm.run("forecast", fights=5), let_go(), latency=0)
    assert (len(reply.messages), figures(reply)["fights"]) == (1, 5)
