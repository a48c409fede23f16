"""Numbers that came out wrong: other damage, Palladium sheets in d20, the summary and the dice limit."""

import sqlite3
from contextlib import closing

import pytest

from tests.fights.sheets.saved_sheets import saved


async def test_other_damage_changes_nothing_else_about_the_weapon(fight):
    await fight.spar()
    await fight.bryn.run("init edit", ranged_strike=4)
    await fight.bryn.run("weapon add", name="Bow", damage="1D6 MD", ranged=True, bonus=1)
    fight.dice.always(1)
    assert "with Bow and rolls **15**" in (await fight.bryn.attack("Ash", damage="3D6", roll=10)).text
    assert "Parry" not in fight.live.buttons
    assert "**3 M.D.**" in (await fight.ash.run("take")).text


async def test_something_else_in_the_form_is_not_the_default_weapon(fight):
    await fight.spar()
    await fight.bryn.run("weapon add", name="Bow", damage="1D6", ranged=True, bonus=1)
    await fight.bryn.choose("Special attack…")
    fight.dice.load(10)
    assert "Bow" not in (await fight.bryn.submit(targets="Ash", weapon="Something else, up close")).text
    assert "Parry" in fight.live.buttons


@pytest.mark.parametrize(("critical_dice", "dealt"), [("double", 7), ("reroll", 11)])
async def test_critical_dice(fight, critical_dice, dealt):
    await fight.spar("d20", criticals=True, critical_dice=critical_dice)
    await fight.bryn.attack("Ash", roll=20, damage="1D8+3")
    fight.dice.load(2, 6)
    await fight.ash.press("Take it")
    assert (await fight.combatant("Ash"))["hp"] == 30 - dealt


async def test_critical_dice_is_a_rule_of_d20_only(fight):
    await fight.start()
    assert "has no critical" in await fight.gm.refused("rules set", critical_dice="reroll")


async def test_sdc_takes_no_part_in_a_d20_health_band(fight):
    await fight.gm.run("sheet create", name="Thug", npc=True, hp=10, sdc=90)
    await fight.start("d20")
    await fight.gm.run("init add", sheet="Thug")
    assert "badly hurt" in (await fight.gm.run("damage", who="Thug", amount=5)).text
    assert (await fight.combatant("Thug"))["band"] == "badly hurt"


async def test_a_second_suit_is_stowed_in_d20_and_comes_back(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20, armor="plate", react="never")
    await fight.ash.run("armor wear", name="leather")
    await fight.start("d20")
    assert "plate stays packed" in (await fight.ash.press("Join")).text
    await fight.add("Ogre", initiative=30, damage=30)
    await fight.begin()
    await fight.gm.attack("Rook", roll=10)
    assert (await fight.combatant("Rook"))["armor"] == [{"name": "leather", "points": 0}]
    await fight.gm.run("init end")
    assert [(x.name, x.points) for x in (await saved(fight.ash, "Rook")).armor] == [
        ("leather", 0),
        ("plate", 80),
    ]
    await fight.gm.run("init start", keep_party=True)
    assert (await fight.combatant("Rook"))["armor"] == [{"name": "plate", "points": 80}]


async def test_the_summary_counts_those_who_were_removed(fight):
    await fight.start()
    await fight.ash.join(initiative=20, damage=5)
    await fight.add("Rat", count=2, initiative=1, react="never")
    await fight.add("Imp", initiative=1, react="never")
    await fight.begin()
    await fight.ash.attack("Rat, Imp", roll=15)
    await fight.gm.run("init remove", who="Rat 1, Imp")
    told = (await fight.gm.run("init end")).text
    for line in ("**Ash**: dealt 15", "**Rat** ×2 (1 removed): took 10", "**Imp** (removed): took 5"):
        assert line in told


@pytest.mark.parametrize("hidden", [False, True])
async def test_blocking_someones_square_warns_the_gm(fight, hidden):
    await fight.start()
    await fight.add("Ogre", hidden=hidden)
    await fight.gm.run("map new", width=5, height=5)
    await fight.gm.run("map place", who="Ogre", square="B2")
    assert (
        "is on **B2**, which is now blocked"
        in (await fight.gm.run("map terrain", area="A1:C3", kind="blocked")).text
    )
    assert any("Ogre" in message.text for message in fight.messages) != hidden


async def test_one_command_rolls_at_most_5000_dice(fight):
    await fight.start()
    assert "5,000" in await fight.gm.refused("init add", name="Giant", count=6, hp="1000D6")
    await fight.add("Dummy", side="ally", initiative=1, react="never")
    await fight.add("Gunner", count=6, initiative=20, damage="1000D6")
    await fight.begin()
    fight.dice.always(10)
    assert "5,000" in await fight.gm.refused("attack", target="Dummy", who="Gunner")


async def test_an_order_that_reaches_the_limit_later_lapses_and_jams_nobody(fight):
    await fight.start()
    await fight.ash.join(initiative=1, trained=False)
    await fight.add("Gunner", count=9, initiative=20, damage="1000D6")
    await fight.begin()
    fight.dice.always(10)
    await fight.gm.attack("Ash", who="Gunner")
    await fight.ash.run("take", round=True)
    assert await fight.up() == "Gunner 6"


async def test_a_roll_that_many_targets_share_is_stored_once(fight):
    await fight.start()
    await fight.ash.join(initiative=20, damage="7D1+1234")
    await fight.add("Rat", count=25, initiative=1, react="never")
    await fight.begin()
    await fight.ash.attack("Rat", roll=15)
    with closing(sqlite3.connect(fight.world.database)) as conn:
        (events,) = conn.execute("SELECT events FROM steps ORDER BY id DESC").fetchone()
    assert events.count(b"7D1+1234") == 1
    await fight.restart()
    (log,) = (await fight.gm.run("init log")).messages[0].files.values()
    assert log.count(b"(7D1+1234: ") == 25
