"""A fight that was stored in the middle of a cast or a save plays on, with its undo history and its log."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.members import previews
from bot.views.sheets.card import sheet_post
from tests.fights.sheets.saved_sheets import exported
from tests.formats.test_formats import HERE, holds, move_in
from tests.harness import Fight, World


@pytest.fixture(params=sorted(HERE.glob("casts-*.db")), ids=lambda path: path.stem)
def stored(request):
    return request.param


@pytest.fixture
def expected(stored):
    return json.loads(stored.with_suffix(".json").read_text())


@pytest.fixture
async def fight(stored, expected, tmp_path):
    async with World.running(tmp_path / "empty.db") as world:
        fight, copy = Fight.in_new_server(world), Path(shutil.copy(stored, tmp_path))
        move_in(copy, fight, expected["members"])
        world.database = copy
        await world.restart()
        await fight.gm.run("init show", repost=True)
        yield fight


async def bryn(fight):
    one = await fight.combatant("Bryn")
    return one["hp"], one["effects"]


async def test_a_powers_open_save_is_answered_from_its_old_button(fight, expected):
    assert holds(await fight.report(), expected["report"])
    assert holds({label: x["custom_id"] for label, x in fight.live.buttons.items()}, expected["buttons"])
    fight.dice.load(1)
    assert "Mire (parry −4)" in (await fight.bryn.press("Save")).text
    assert await bryn(fight) == (20, ["Hasted", "Dart", "Mire"])


async def test_undo_returns_to_a_wind_up_that_can_be_fired(fight):
    await fight.gm.run("undo")
    await fight.ash.press("Fire")
    await fight.bryn.run("save roll", roll=1)
    assert await bryn(fight) == (20, ["Hasted", "Dart", "Mire"])
    assert (await fight.combatant("Mage"))["resources"] == {"P.P.E.": 33}


async def test_undo_returns_to_the_gms_open_save(fight):
    await fight.gm.run("undo", steps=2)
    await fight.bryn.run("save roll", roll=1)
    assert await bryn(fight) == (24, ["Hasted", "Dart", "Blinded"])


async def test_undo_returns_to_a_power_that_is_striking(fight):
    await fight.gm.run("undo", steps=5)
    assert "Dart (dodge −2" in (await fight.bryn.run("take")).text
    assert await bryn(fight) == (26, ["Hasted", "Dart"])
    await fight.gm.attack("Mage", who="Bryn", roll=15)
    assert "10 entered + 3 parry + 2 Boon" in (await fight.ash.run("parry", roll=10)).text


async def test_the_log_still_tells_every_bonus(fight):
    (log,) = (await fight.gm.run("init log")).messages[0].files.values()
    told = (
        "Hasted (actions +1, initiative +2, strike +3",
        "mode: parry +3",
        "Boon (strike +1, parry +2, dodge +3",
    )
    assert [text for text in told if text not in log.decode()] == []


async def test_sheets_their_history_a_preview_and_the_old_export_are_whole(fight, expected):
    await fight.gm.run("init end")
    await fight.gm.run("undo")
    await fight.gm.run("init end")
    for name in ("Mage", "Shrike"):
        await fight.ash.run("sheet undo", name=name)
    sheets = await exported(fight.ash)
    cards = "\n".join(sheet_post(sheet).embeds[0].description for sheet in sheets)
    assert "Jet (strike +1, ranged strike +2, dodge +4)" in cards
    assert "strike +1, parry +2, dodge +3 for 9 rounds" in cards
    with closing(sqlite3.connect(fight.world.database)) as connection:
        assert list(previews.find(connection, 1, fight.channel.guild.id, fight.bryn.id).sheets) == sheets
    await fight.manager.run("sheet import", file=("sheets.json", expected["export"].encode()))
    await fight.manager.press("Save")
    assert await exported(fight.manager) == sheets
