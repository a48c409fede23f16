"""A database written by each format opens whole, and its fight goes on."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness import Fight, World

HERE = Path(__file__).parent
FORMATS = sorted(HERE.glob("format-*.db"))


def move_in(database, fight, members):
    """Give the stored server, channel and members the ids of this run's simulated ones."""
    with closing(sqlite3.connect(database)) as connection, connection:
        for table in ("encounters", "sheets", "seats", "channel_rules", "server_rules", "previews"):
            connection.execute(f"UPDATE {table} SET guild_id = ?", (fight.channel.guild.id,))
        for table in ("encounters", "channel_rules"):
            connection.execute(f"UPDATE {table} SET channel_id = ?", (fight.channel.id,))
        for table in ("sheets", "seats", "previews"):
            connection.execute(f"UPDATE {table} SET member_id = -member_id")
            for name, stored in members.items():
                ids = (getattr(fight, name).id, -stored)
                connection.execute(f"UPDATE {table} SET member_id = ? WHERE member_id = ?", ids)


def holds(now, then):
    """Later releases may add fields to the report, but not change or drop any."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def test_the_current_format_has_a_fixture(fight):
    with closing(sqlite3.connect(fight.world.database)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    assert HERE / f"format-{version}.db" in FORMATS


@pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.stem)
async def test_a_stored_fight_opens_and_plays_on(stored, tmp_path):
    expected = json.loads(stored.with_suffix(".json").read_text())
    async with World.running(tmp_path / "empty.db") as world:
        fight = Fight.in_new_server(world)
        copy = Path(shutil.copy(stored, tmp_path))
        move_in(copy, fight, expected["members"])
        world.database = copy
        await world.restart()
        assert holds(await fight.report(), expected["report"])

        await fight.gm.run("init show", repost=True)
        assert holds({label: x["custom_id"] for label, x in fight.live.buttons.items()}, expected["buttons"])
        await fight.ash.press("Take it")
        assert (await fight.combatant("Vera"))["armor"] == [{"name": "Vest", "points": 10}]
        (log,) = (await fight.gm.run("init log")).messages[0].files.values()
        assert all(word in log.decode() for word in ("Lurker", "Blessed", "B3", "Rifle"))

        await fight.gm.run("undo", steps=3)
        for _ in range(3):
            await fight.gm.run("redo")
        await fight.gm.run("init end")
        assert "Vest 10/30" in (await fight.ash.run("sheet show")).text
        assert "2D6+20" in (await fight.gm.run("sheet show", name="Goblin")).text
        await fight.spar("d20")
        await fight.bryn.attack("Ash", roll=20, damage=4)
        await fight.ash.press("Take it")
        assert (await fight.combatant("Ash"))["hp"] == 22  # the server's saved rule doubles criticals
