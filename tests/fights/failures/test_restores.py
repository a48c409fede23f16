"""After a restore, no button from before it comes to mean something else."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.file import schema
from bot.store.file.backup import back_up
from bot.store.file.restore import restore
from tests.fights.previews.steps import upload
from tests.formats.test_formats import FORMATS, holds, move_in


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


async def restore_on_a_new_host(fight, backup):
    """The database that went on after the backup is lost, so nothing can be learnt from it."""
    fight.world.database = Path(tempfile.mkdtemp(dir=backup.parent), "meleebot.db")
    restore(fight.world.database, backup)
    await fight.restart()


def custom_ids(message):
    return {button["custom_id"] for button in message.buttons.values()}


async def test_an_open_fight_gets_a_live_message_and_a_board_that_are_true(fight, backup):
    await fight.spar()
    back_up(fight.world.database, backup)
    await fight.bryn.press("Pass")
    await restore_on_a_new_host(fight, backup)
    fight.check_live_message()
    assert "**Bryn** is up" in fight.live.text
    assert "**Bryn** is up" in fight.board.text
    assert (fight.mentioned, fight.pings) == (["Bryn"], [])


async def test_earlier_live_messages_never_work_again(fight, backup):
    await fight.spar()
    back_up(fight.world.database, backup)
    earlier = []
    for _ in range(3):  # the same steps each time, and the same backup twice
        lived = []
        for _ in range(3):
            for message in earlier:
                assert fight.live.buttons["Pass"]["custom_id"] not in custom_ids(message)
            lived.append(fight.live)
            await fight.gm.press("Pass")
        earlier += [*lived, fight.live]
        await restore_on_a_new_host(fight, backup)
    for message in earlier:
        assert "moved on" in await fight.refused(fight.gm.press("Pass", message))


async def test_the_buttons_of_a_lost_fight_do_not_fit_the_next(fight, backup):
    back_up(fight.world.database, backup)
    await fight.start()
    lost = fight.live
    await restore_on_a_new_host(fight, backup)
    await fight.delete(lost)  # the bot knows nothing of it any more
    await fight.start()
    for label in ("Join", "Begin", "More"):
        assert "fight that is over" in await fight.refused(fight.gm.press(label, lost))


async def test_the_panel_of_a_lost_combatant_does_not_fit_the_next(fight, backup):
    await fight.start()
    back_up(fight.world.database, backup)
    await fight.ash.join("Rook")
    await fight.ash.press("More")
    lost = fight.ash.last
    await restore_on_a_new_host(fight, backup)
    await fight.ash.join("Crow")
    assert await fight.refused(fight.ash.press("Away", lost))
    await fight.ash.press("More")
    assert "Crow" in (await fight.ash.press("Away")).text


async def test_the_buttons_of_a_lost_sheet_or_preview_do_not_fit_the_next(fight, backup):
    async def sheet_and_preview(name):
        await fight.ash.run("sheet create", name=name, hp=9)
        await fight.ash.run("sheet show", name=name)
        card = fight.ash.last
        await upload(fight.ash, json.dumps({"name": "Wolf", "armor_class": 12, "hit_points": 11}).encode())
        return card, fight.ash.last

    back_up(fight.world.database, backup)
    card, preview = await sheet_and_preview("Rook")
    await restore_on_a_new_host(fight, backup)
    _, new_preview = await sheet_and_preview("Crow")
    assert await fight.refused(fight.ash.press("Edit", card))
    assert "expired" in await fight.refused(fight.ash.press("Save", preview))
    assert "Wolf" in (await fight.ash.press("Save", new_preview)).text


async def test_a_record_is_not_taken_for_a_repeat_of_a_lost_one(fight, backup):
    await fight.spar()
    back_up(fight.world.database, backup)
    await fight.add("Ogre", hp=70)
    await restore_on_a_new_host(fight, backup)
    await fight.add("Troll", hp=70)
    assert "Troll" in fight.records[-1].text


@pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.stem)
async def test_a_backup_of_every_format_is_restored_in_that_format_and_plays_on(fight, backup, stored):
    expected = json.loads(stored.with_suffix(".json").read_text())
    shutil.copy(stored, backup)
    move_in(backup, fight, expected["members"])
    fight.world.database = backup.with_name("restored.db")
    restore(fight.world.database, backup)
    with closing(sqlite3.connect(fight.world.database)) as conn:
        assert stored.stem == f"format-{schema.format_of(conn)}"
    await fight.restart()
    assert holds(await fight.report(), expected["report"])
    assert fight.live.buttons["Take it"]["custom_id"] != expected["buttons"]["Take it"]
    await fight.ash.press("Take it")
    assert (await fight.combatant("Vera"))["armor"] == [{"name": "Vest", "points": 10}]
