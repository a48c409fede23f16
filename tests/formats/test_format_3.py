"""What the migration to format 3 does to house rules and to changes that last for one fight."""

import json
import shutil
import sqlite3
import zlib
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from tests.fights.sheets.saved_sheets import saved
from tests.formats.test_formats import HERE, move_in
from tests.harness import Fight, World


@asynccontextmanager
async def upgraded(tmp_path, version, change_state=lambda state: None):
    """The stored fight of that format, with a change made to each of its states before the upgrade."""
    stored = HERE / f"format-{version}.db"
    async with World.running(tmp_path / "empty.db") as world:
        fight, copy = Fight.in_new_server(world), Path(shutil.copy(stored, tmp_path))
        move_in(copy, fight, json.loads(stored.with_suffix(".json").read_text())["members"])
        with closing(sqlite3.connect(copy)) as connection, connection:
            for key, packed in connection.execute("SELECT id, state FROM states").fetchall():
                change_state(state := json.loads(zlib.decompress(packed)))
                changed = zlib.compress(json.dumps(state).encode())
                connection.execute("UPDATE states SET state = ? WHERE id = ?", (changed, key))
        world.database = copy
        await world.restart()
        yield fight


async def house(fight):
    return (await fight.report())["house_rules"]


@pytest.mark.parametrize("version", [1, 2])
async def test_an_open_fight_keeps_its_house_rules_through_undo_and_a_new_one_gets_the_defaults(
    tmp_path, version
):
    async with upgraded(tmp_path, version) as fight:
        assert (await house(fight))["effect_rounds"] == "current"
        await fight.gm.run("undo", steps=5)
        assert (await house(fight))["effect_rounds"] == "current"
        elsewhere = fight.other_channel()
        await elsewhere.start("d20")  # from the server's saved default, which turned criticals on
        assert [(await house(elsewhere))[rule] for rule in ("criticals", "death_saves")] == [True, True]


async def test_a_d20_fight_from_before_death_saves_goes_on_without_them(tmp_path):
    def as_d20(state):
        state |= {"rules": "d20", "house": {"criticals": False}, "combatants": {}}
        for running in ("attack", "turn", "order", "map"):
            state.pop(running, None)

    async with upgraded(tmp_path, 1, as_d20) as fight:
        rules = await house(fight)
        assert (rules["death_saves"], rules["effect_rounds"]) == (False, "current")


async def test_a_defence_that_the_gm_had_set_still_holds_and_is_not_written_back(tmp_path):
    def covered(state):
        for combatant in state["combatants"].values():
            if combatant["name"] == "Vera":
                combatant["covering_react"] = "free"

    async with upgraded(tmp_path, 2, covered) as fight:
        assert "defends by itself" in (await fight.ash.run("init show")).text
        await fight.gm.run("damage", who="Vera", amount=1)
        await fight.gm.run("init end")
        vera = await saved(fight.ash, "Vera")
        assert (vera.react, vera.armor[0].points) == ("ask", 15)
