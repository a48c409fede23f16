"""Monsters: the question, their full health, and adding copies."""

import sqlite3
from contextlib import closing

import msgspec
import pytest

from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Layer, Pool, Profile, Weapon
from bot.sheets.sheet import Sheet
from tests.fights.previews.steps import GOBLIN, keep, open_item, paste, send, upload
from tests.fights.sheets.saved_sheets import exported, saved, sheet_names

WHOLE = Profile(
    hp=Pool(9),
    armor=(Layer("Hide", 8, 8),),
    weapons=(Weapon("Bow", "1D6", ranged=True, ammo=6, spares=1),),
    resources=(Resource("ki", 4, 4),),
)
SLAIN = Profile(
    hp=Pool(9, 30),
    slain=True,
    armor=(Layer("Hide", 8, 0, ruined=True),),
    weapons=(Weapon("Bow", "1D6", ranged=True, ammo=6, fired=6, spares=1, spares_used=1),),
    resources=(Resource("ki", 4, 0),),
)


@pytest.mark.parametrize(("button", "npc"), [("Save as character", False), ("Save as monster", True)])
async def test_the_preview_asks_which_it_is(fight, button, npc):
    assert (await paste(fight.gm, GOBLIN)).text.endswith("always at full health.")  # right above the buttons
    await fight.gm.press(button)
    assert (await exported(fight.gm))[0].npc is npc


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (GOBLIN, {"npc": False}),
        ("Name,HP,NPC\nRook,5,no", {}),
        ('```json\n{"format": 1, "sheets": [{"name": "Rook", "profile": {}}]}\n```', {}),
    ],
)
async def test_it_does_not_ask_what_it_was_told(fight, text, options):
    assert "Save" in (await paste(fight.gm, text, **options)).buttons


async def test_a_template_is_saved_whole(fight):
    await keep(fight.gm, Sheet("Goblin", SLAIN, npc=True))
    assert await saved(fight.gm, "Goblin") == WHOLE


@pytest.mark.parametrize("by_form", [False, True])
async def test_a_character_turned_into_one_is_made_whole_until_that_is_undone(fight, by_form):
    await keep(fight.gm, Sheet("Goblin", SLAIN))
    await (
        send(fight.gm, "Edit", kind="npc") if by_form else fight.gm.run("sheet edit", name="Goblin", npc=True)
    )
    assert await exported(fight.gm) == [Sheet("Goblin", WHOLE, npc=True)]
    await fight.gm.run("sheet undo", name="Goblin")
    assert await exported(fight.gm) == [Sheet("Goblin", SLAIN)]


async def test_nothing_wears_a_template_down(fight):
    await keep(fight.gm, Sheet("Goblin", WHOLE, npc=True))
    for command, options in (
        ("damage", {"amount": 3}),
        ("resource spend", {"name": "ki", "amount": 1}),
        ("resource set", {"name": "ki", "maximum": "4", "left": 1}),
    ):
        assert "always at full health" in await fight.gm.refused(command, sheet="Goblin", **options)


async def test_one_that_was_stored_dead_joins_alive(fight):
    await keep(fight.gm, Sheet("Goblin", WHOLE, npc=True))
    with closing(sqlite3.connect(fight.world.database)) as conn, conn:
        conn.execute("UPDATE sheets SET sheet = ?", (msgspec.json.encode(Sheet("Goblin", SLAIN, npc=True)),))
        conn.execute("DROP TABLE cards")
        conn.execute("PRAGMA user_version = 3")
    await fight.restart()
    assert await saved(fight.gm, "Goblin") == WHOLE
    await fight.start()
    await fight.gm.run("init add", sheet="Goblin", count=2)
    goblin = await fight.combatant("Goblin 2")
    assert (goblin["hp"], goblin["armor"]) == (9, [{"name": "Hide", "points": 8}])


async def test_a_block_is_corrected_saved_and_added(fight):
    await fight.start()
    await paste(fight.gm, GOBLIN)
    await send(fight.gm, "Edit", name="Hobgoblin", hp=15)
    await open_item(fight.gm, "Spear")
    await send(fight.gm, "Damage", damage="1D8")
    await fight.restart()
    await fight.gm.press("Save", fight.gm.last)
    await fight.gm.press("Back")
    assert await sheet_names(fight.gm) == []
    await fight.gm.press("Save as monster")
    await fight.gm.press("Add to fight…")
    await fight.gm.submit(count=5)
    assert (await fight.combatant("Hobgoblin 5"))["hp"] == 15
    assert (await saved(fight.gm, "Hobgoblin")).weapons[0].damage == "1D8"


async def test_hidden_copies_come_straight_from_the_preview(fight):
    await fight.start()
    await paste(fight.gm, GOBLIN)
    assert (await send(fight.gm, "Add to fight…", count=2, side="Hidden")).private
    assert (await fight.combatant("Goblin 2"))["hp"] == 12
    assert not [message for message in fight.ash.messages if "Goblin" in message.text]
    assert await sheet_names(fight.gm) == []


async def test_a_squad_is_added_on_auto_and_a_boss_defending_itself(fight):
    await fight.start()
    await fight.ash.join(initiative=30, hp=500, react="never")
    await paste(fight.gm, GOBLIN)
    await send(fight.gm, "Add to fight…", count=2, side="Enemy on auto")
    assert "are on auto" in fight.records[-1].text
    await fight.gm.press("More…")
    await send(fight.gm, "Add", name="Ogre", numbers="hp 50, initiative total 1", side="Enemy that defends")
    await fight.begin()
    for target in ("Goblin 1", "Ogre"):
        await fight.ash.attack(target, roll=15, damage="1")
        assert "Ash** is up" in fight.live.content
    assert "Ogre" in (await fight.gm.run("init auto", who="Ogre")).text  # it wasn't on auto


async def test_a_squad_added_on_auto_in_a_running_round_is_one_step(fight):
    await fight.spar()
    await paste(fight.gm, GOBLIN)
    await send(fight.gm, "Add to fight…", count=2, side="Enemy on auto")
    assert "already on auto" in await fight.gm.refused("init auto", who="Goblin")
    await fight.gm.run("undo")
    assert len((await fight.report())["combatants"]) == 2


async def test_only_the_gm_of_an_open_fight_is_offered_that(fight):
    assert "Add to fight…" not in (await paste(fight.gm, GOBLIN)).buttons
    await fight.start()
    assert "Add to fight…" not in (await paste(fight.ash, GOBLIN)).buttons
    preview = await upload(fight.gm, GOBLIN.encode())
    await fight.gm.run("init end")
    assert "open fight" in await fight.refused(fight.gm.press("Add to fight…", preview))


async def test_a_refused_paste_can_be_tried_again(fight):
    await fight.refused(paste(fight.gm, "Name,HP\nGoblin,lots", npc=True))
    await fight.gm.press("Try again")
    await fight.gm.submit(text=fight.gm.form["text"]["value"].replace("lots", "9"))
    await fight.gm.press("Save")
    assert await exported(fight.gm) == [Sheet("Goblin", Profile(hp=Pool(9)), npc=True)]
