"""A suit is a sheet: it is in one fight at a time, and its damage always has one home."""

import pytest

from tests.fights.equipment.suit_sheets import dented, is_held, on_sheet, worn
from tests.fights.sheets.saved_sheets import saved

pytestmark = pytest.mark.usefixtures("heron")


async def test_the_report_and_the_next_fight_have_the_suit_as_it_was_left(fight):
    await dented(fight)
    await fight.add("Ogre", initiative=1)
    await fight.begin()
    await fight.ash.attack("Ogre", roll=1)
    rook, ogre = (await fight.report())["combatants"]
    assert (rook["suit"], rook["ammo"], rook["hp"], rook["actions_left"]) == ("Heron", {"Cannon": 4}, 30, 5)
    assert (ogre["suit"], ogre["ammo"]) == (None, {})
    await fight.restart()
    await fight.gm.run("init end", rest=True)
    assert (await on_sheet(fight.ash), (await saved(fight.ash, "Rook")).armor) == (170, ())
    await dented(fight)
    assert (await worn(fight), (await fight.combatant("Rook"))["ammo"]) == ([("Heron", 140)], {"Cannon": 4})


@pytest.mark.parametrize(
    ("command", "options", "left"),
    [
        ("suit leave", {"who": "Rook"}, 170),
        ("damage", {"who": "Rook", "amount": "170 MD"}, 0),
        ("init remove", {"who": "Rook"}, 170),
        ("init end", {}, 170),
    ],
)
async def test_each_way_out_writes_it_back_and_can_be_undone_and_redone(fight, command, options, left):
    await dented(fight)
    await fight.gm.run(command, **options)
    assert (await on_sheet(fight.ash), await is_held(fight.ash)) == (left, False)
    await fight.restart()
    await fight.gm.run("undo")
    assert (await worn(fight), await on_sheet(fight.ash)) == ([("Heron", 170)], 200)
    assert await is_held(fight.ash)
    await fight.gm.run("redo")
    assert (await on_sheet(fight.ash), await is_held(fight.ash)) == (left, False)
    await fight.gm.run("undo", steps=3)
    assert (await on_sheet(fight.ash), await is_held(fight.ash)) == (200, False)


async def test_climbing_out_and_in_again_neither_loses_nor_doubles_damage(fight):
    await dented(fight)
    await fight.ash.run("suit leave")
    await fight.ash.run("suit enter", name="Heron")
    await fight.gm.run("undo")
    assert (await worn(fight), await on_sheet(fight.ash), await is_held(fight.ash)) == ([], 170, False)
    await fight.gm.run("redo")
    await fight.gm.run("damage", who="Rook", amount="5 MD")
    await fight.gm.run("undo", steps=3)
    for _ in range(3):
        assert await worn(fight) in ([("Heron", 170)], [])
        await fight.gm.run("redo")
    await fight.gm.run("init end")
    assert await on_sheet(fight.ash) == 165


async def test_undo_does_not_overwrite_a_repair_or_take_a_suit_from_another_fight(fight):
    await dented(fight)
    await fight.ash.run("suit leave")
    await fight.ash.run("armor repair", sheet="Heron", points=10)
    assert "Heron has changed since" in await fight.gm.refused("undo")
    tavern = fight.other_channel()
    await tavern.start()
    await tavern.ash.join("Wren", hp=9)
    await tavern.ash.run("suit enter", name="Heron")
    assert await worn(tavern, "Wren") == [("Heron", 180)]
    assert "another fight" in await fight.gm.refused("undo")
    assert "another fight" in await fight.ash.refused("suit enter", name="Heron")


async def test_its_sheet_cannot_be_changed_while_it_fights(fight):
    await dented(fight)
    for command, options in (
        ("armor repair", {"sheet": "Heron"}),
        ("weapon reload", {"sheet": "Heron"}),
        ("sheet edit", {"name": "Heron", "mdc": 5}),
        ("sheet delete", {"name": "Heron"}),
        ("sheet undo", {"name": "Heron"}),
        ("suit leave", {"sheet": "Rook"}),
    ):
        assert "is in a fight" in await fight.ash.refused(command, **options)
    assert "already in this fight" in await fight.ash.refused("init join", sheet="Heron")
    assert "is in a fight" in await fight.other_channel().ash.refused("suit define", name="Heron", mode="Jet")
    await fight.ash.run("suit define", name="Heron", mode="Jet", dodge=4)
    await fight.gm.run("init end")
    assert [mode.name for mode in (await saved(fight.ash, "Heron")).modes] == ["Jet"]


async def test_recalling_the_suit_leaves_the_pilot_and_recalling_the_pilot_takes_both(fight):
    await dented(fight)
    await fight.other_channel().ash.run("sheet recall", name="Heron")
    assert (await worn(fight), await on_sheet(fight.ash)) == ([], 170)
    await fight.ash.run("suit enter", name="Heron")
    await fight.ash.run("sheet recall", name="Rook")
    assert ((await fight.report())["combatants"], await is_held(fight.ash)) == ([], False)
    assert (await saved(fight.ash, "Rook")).in_suit.name == "Heron"


async def test_a_wreck_is_refused_until_it_is_repaired(fight):
    await dented(fight)
    await fight.gm.run("damage", who="Rook", amount="170 MD")
    assert "Heron is wrecked" in await fight.ash.refused("suit enter", name="Heron")
    await fight.ash.run("armor repair", sheet="Heron")
    await fight.ash.run("suit enter", name="Heron")
    assert await worn(fight) == [("Heron", 200)]


async def test_a_wreck_with_armor_of_its_own_is_mended_as_the_refusal_says(fight):
    await fight.ash.run("armor wear", sheet="Heron", name="Plates", points=5, mega=True)
    await dented(fight)
    await fight.gm.run("damage", who="Rook", amount="175 MD")
    await fight.ash.run("armor repair", sheet="Heron")
    await fight.ash.run("suit enter", name="Heron")
    assert await worn(fight) == [("Plates", 5), ("Heron", 200)]


async def test_sheet_undo_takes_back_what_a_fight_did_to_the_suit(fight):
    await dented(fight)
    await fight.gm.run("init end")
    await fight.ash.run("sheet undo", name="Heron")
    assert await on_sheet(fight.ash) == 200


async def test_the_pilot_follows_a_rename_and_its_undoing(fight):
    await fight.ash.run("sheet edit", name="Heron", rename="Egret")
    assert (await saved(fight.ash, "Rook")).in_suit.name == "Egret"
    await fight.ash.run("sheet undo", name="Egret")
    await dented(fight)
    assert await worn(fight) == [("Heron", 170)]


async def test_a_suit_holds_one_sheet_and_never_itself(fight):
    await fight.ash.run("sheet create", name="Wren", hp=9)
    assert "occupied" in await fight.ash.refused("suit enter", name="Heron", sheet="Wren")
    assert "can't pilot itself" in await fight.ash.refused("suit enter", name="Heron", sheet="Heron")
    assert "no M.D.C." in await fight.ash.refused("suit enter", name="Rook", sheet="Wren")
    assert "isn't in a suit" in await fight.ash.refused("suit leave", sheet="Wren")
    await fight.ash.run("suit leave", sheet="Rook")
    await fight.ash.run("suit enter", name="Heron", sheet="Wren", replace=True)
    await fight.start()
    await fight.ash.run("init join", sheet="Wren")
    await fight.begin()
    assert (await fight.combatant("Wren"))["actions_left"] == 2


@pytest.mark.parametrize(
    ("rules", "command", "options", "why"),
    [
        ("chart", "sheet delete", {"name": "Heron"}, "no longer an M.D.C. sheet"),
        ("chart", "damage", {"sheet": "Heron", "amount": "200 MD"}, "wrecked"),
        ("d20", "sheet use", {"name": "Rook"}, "no suits"),
    ],
)
async def test_a_pilot_whose_suit_cannot_come_is_told_why(fight, rules, command, options, why):
    await fight.ash.run(command, **options)
    await fight.start(rules)
    assert why in (await fight.ash.run("init join", sheet="Rook")).text
    assert await worn(fight) == []


async def test_a_suit_that_fights_by_itself_elsewhere_stays_there(fight):
    tavern = fight.other_channel()
    await tavern.start()
    await tavern.ash.run("init join", sheet="Heron")
    await fight.start()
    assert "already in a fight" in (await fight.ash.run("init join")).text


@pytest.mark.parametrize(
    ("between", "layers"),
    [
        (("sheet show", {}), [("Heron", 170)]),
        (("armor repair", {"sheet": "Heron"}), [("Heron", 200)]),
        (("suit leave", {}), []),
        (("sheet delete", {"name": "Heron"}), []),
    ],
)
async def test_a_kept_party_has_its_suits_as_their_sheets_are_by_then(fight, between, layers):
    await dented(fight)
    await fight.gm.run("init end")
    await fight.ash.run(between[0], **between[1])
    await fight.gm.run("init start", keep_party=True)
    assert await worn(fight) == layers
    assert not layers or await is_held(fight.ash)


async def test_after_privacy_delete_the_fight_goes_on_and_nothing_is_written_back(fight):
    await dented(fight)
    await fight.ash.run("privacy delete")
    await fight.ash.press("Delete")
    await fight.ash.run("sheet create", name="Heron", mdc=77)
    await fight.gm.run("suit leave", who="Rook")
    await fight.gm.run("undo")
    assert await worn(fight) == [("Heron", 170)]
    await fight.gm.run("init end")
    await fight.gm.run("init start", keep_party=True)
    assert (await worn(fight), await on_sheet(fight.ash)) == ([], 77)


async def test_a_blank_in_a_suit_keeps_its_wounds_and_its_suit_when_its_sheet_comes(fight):
    await fight.gm.run("sheet create", name="Crab", mdc=50, npc=True)
    await fight.ash.run("armor wear", sheet="Rook", name="Vest", points=4)
    await fight.start()
    await fight.gm.run("init add", player=fight.ash)
    await fight.gm.run("damage", who="Ash", amount=10)
    await fight.gm.run("suit enter", name="Crab", who="Ash")
    await fight.ash.press("Bring my sheet")
    assert (await worn(fight), (await fight.combatant("Rook"))["hp"]) == ([("Crab", 50), ("Vest", 0)], 24)
