"""The demo as a newcomer meets it, in the terminal and as a server for the browser."""

import asyncio
import re
import signal
import socket
import sys
from pathlib import Path
from typing import get_args

import aiohttp
import pytest

from bot.cli import main
from bot.combat.rulebook import RuleSetName
from bot.demo.run import run_demo
from tests.platforms import needs_signals


def played(capsys, rules, with_map=False, mecha=False):
    """Run the text demo, and return what it printed."""
    run_demo(rules, text=True, with_map=with_map, port=None, mecha=mecha)
    return capsys.readouterr().out


@pytest.mark.parametrize("with_map", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("rules", get_args(RuleSetName))
def test_the_text_demo_plays_every_rule_set(rules, with_map, capsys, caplog):
    channel = played(capsys, rules, with_map)
    for person in ("GM", "Alex", "Sam"):
        assert f"{person} picks" in channel
    assert re.search(r"picks .+ on .+\n +🔮 .+ uses ", channel)
    assert re.search(r"presses Save\n.+ against horror", channel)
    assert "<@" not in channel
    assert "**" not in channel
    assert ("/move" in channel) == with_map
    assert not caplog.records


@pytest.mark.parametrize(("rules", "with_map"), [("chart", False), ("classic", True), ("pool", False)])
def test_the_mecha_demo_shows_modes_bursts_and_volleys(rules, with_map, capsys, caplog):
    channel = played(capsys, rules, with_map, mecha=True)
    for told in ("changes to Hover mode", "with Cannon burst", "with a volley of 4", "presses Shoot down"):
        assert told in channel
    assert not caplog.records


def test_the_mecha_demo_is_refused_in_d20(capsys):
    assert main(["demo", "--mecha", "--rules", "d20"]) == 1
    assert "d20 has no suits" in capsys.readouterr().err


def test_the_scene_is_only_for_the_browser(capsys):
    assert main(["demo", "--scene", "--text"]) == 1
    assert "Leave out --text" in capsys.readouterr().err


def test_the_text_demo_is_the_same_every_time(capsys):
    assert played(capsys, "chart") == played(capsys, "chart")


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="port"):
        run_demo("chart", text=False, with_map=False, port=taken.getsockname()[1])


@needs_signals
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
async def test_the_demo_serves_its_page_and_stops_cleanly(stop, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import main; main()", "demo"),
        cwd=Path(__file__).parents[1],
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(60):
            address = re.search(r"http://127\.0\.0\.1:\d+/", (await demo.stdout.readline()).decode())[0]
            async with aiohttp.ClientSession(address) as browser:
                assert "Playing as" in await (await browser.get("/")).text()
            demo.send_signal(stop)
            _, errors = await demo.communicate()
    finally:
        if demo.returncode is None:
            demo.kill()
    assert (demo.returncode, errors) == (0, b"")
    assert not list(tmp_path.iterdir())
