"""Templates, previews and exports of guns and suits."""

import json

import pytest

from tests.fights.equipment.suit_sheets import on_sheet, worn
from tests.fights.sheets.saved_sheets import exported, saved, sheet_names
from tests.fights.sheets.test_importing import SUIT, paste, upload


async def pick_pilot(player, preview, menu):
    """Both of a preview's menus list the same sheets. This picks the first, from the one that says `menu`."""
    rows = (row["components"][0] for row in preview.stored.components)
    control = next(x for x in rows if menu in x.get("placeholder", ""))
    return await player._use(preview, control, {"values": [control["options"][0]["value"]]})


async def test_ammunition_is_written_back_and_reloaded_on_the_sheet(fight):
    await fight.ash.run("sheet create", name="Rook", initiative=20)
    await fight.ash.run("weapon add", name="Rifle", damage="5", ammo=20, uses=6, spares=1)
    await fight.start()
    await fight.ash.run("init join")
    await fight.add("Ogre", initiative=1)
    await fight.begin()
    await fight.ash.attack("Ogre", roll=1)
    await fight.gm.run("init end")
    assert "14/20 + 1 spare" in (await fight.ash.run("sheet rest")).text
    assert "20/20 + 14 in reserve" in (await fight.ash.run("weapon reload")).text
    assert "20/20 + 1 spare" in (await fight.ash.run("weapon reload", restock=True)).text


async def test_npc_pilots_each_get_a_copy_of_an_npc_suit(fight):
    await fight.gm.run("sheet create", name="Guard", hp=9, npc=True)
    await fight.gm.run("sheet create", name="Crab", mdc=50, npc=True)
    await fight.gm.run("suit enter", name="Crab", sheet="Guard")
    await fight.start()
    await fight.gm.run("init add", sheet="Guard", count=2, side="ally")
    await fight.gm.run("damage", who="Guard 1", amount="20 MD")
    await fight.gm.run("init end")
    assert await on_sheet(fight.gm, "Crab") == 50
    await fight.gm.run("init start", keep_party=True)
    assert [await worn(fight, f"Guard {x}") for x in (1, 2)] == [[("Crab", 30)], [("Crab", 50)]]


async def test_an_npc_pilot_climbs_out_of_a_one_of_a_kind_suit_and_in_again(fight):
    await fight.gm.run("sheet create", name="Baron", hp=9, npc=True)
    await fight.gm.run("sheet create", name="Crab", mdc=50)
    await fight.gm.run("suit enter", name="Crab", sheet="Baron")
    await fight.start()
    assert "only one Crab" in await fight.gm.refused("init add", sheet="Baron", count=2)
    await fight.gm.run("init add", sheet="Baron")
    await fight.gm.run("damage", who="Baron", amount="20 MD")
    await fight.gm.run("suit leave", who="Baron")
    await fight.gm.run("suit enter", name="Crab", who="Baron")
    assert await worn(fight, "Baron") == [("Crab", 30)]


@pytest.mark.parametrize("npc", [False, True])
async def test_a_pasted_block_becomes_a_suit_in_one_click(fight, npc):
    await fight.gm.run("sheet create", name="Rook", hp=20, npc=npc)
    await pick_pilot(fight.gm, await paste(fight.gm, SUIT), "as a suit")
    assert [sheet.npc for sheet in await exported(fight.gm)] == [npc, npc]
    await fight.start()
    await fight.gm.run("init add", sheet="Rook") if npc else await fight.gm.run("init join")
    assert await worn(fight) == [("Heron Suit", 310)]


async def test_a_suit_is_not_saved_over_its_pilot_or_an_unannounced_namesake(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    preview = await paste(fight.ash, SUIT)
    await fight.ash.run("sheet create", name="Heron Suit", hp=7)
    (warning,) = (await pick_pilot(fight.ash, preview, "as a suit")).messages
    assert "Nothing was saved" in warning.text
    assert [name for name in warning.options if "Heron" in name] == []
    assert (await saved(fight.ash, "Heron Suit")).hp.left == 7


async def test_a_suit_saved_as_armor_works_as_before_and_is_reported_apart_from_a_namesake(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await pick_pilot(fight.ash, await paste(fight.ash, SUIT), "as armor")
    assert await sheet_names(fight.ash) == ["Rook"]
    await fight.start()
    await fight.ash.run("init join")
    await fight.gm.run("damage", who="Rook", amount="30 MD")
    assert (await worn(fight), (await fight.combatant("Rook"))["suit"]) == ([("Heron Suit", 280)], None)
    assert "/armor remove" in await fight.ash.refused("suit leave")
    await fight.ash.run("sheet create", name="Heron Suit", mdc=310)
    await fight.ash.run("suit enter", name="Heron Suit")
    assert await worn(fight) == [("Heron Suit", 310), ("Heron Suit", 280)]


@pytest.mark.usefixtures("heron")
async def test_an_export_carries_everything_to_another_server(fight):
    ash = fight.ash
    await ash.run(
        "weapon add", sheet="Heron", name="Burst", damage="9", feeds_from="Cannon", uses=3, actions=2
    )
    await ash.run("weapon add", sheet="Heron", name="Rack", damage="9", missile=True, ammo=4, spares=2)
    await ash.run("weapon add", sheet="Rook", name="Knives", damage="9", paired=True)
    await ash.run("traits", sheet="Rook", entangle=0, knockout=18)
    await ash.run("armor wear", sheet="Rook", name="Shell", points=9, locations="head 5 -3")
    await ash.run("suit define", name="Heron", mode="Walker")
    await ash.run("suit define", name="Heron", mode="Jet", dodge=4, speed="fast", scale="jet")
    await fight.start()
    await ash.run("init join")
    await fight.add("Ogre", initiative=1)
    await fight.begin()
    await ash.run("suit mode", name="Jet")
    await ash.attack("Ogre", roll=1, weapon="Burst")
    await fight.gm.run("init end")
    (file,) = (await ash.run("sheet export")).messages[0].files.values()
    elsewhere = fight.other_server()
    await upload(elsewhere.ash, file)
    await elsewhere.ash.press("Save")
    assert await exported(elsewhere.ash) == await exported(ash)
    await elsewhere.start()
    await elsewhere.ash.run("init join")
    rook = await elsewhere.combatant("Rook")
    assert (rook["suit"], rook["mode"], rook["ammo"]) == ("Heron", "Jet", {"Cannon": 2, "Rack": 4})


def gun(name="Gun", **fields):
    return {"name": name, "damage": "5", "ranged": True, **fields}


IMPOSSIBLE = (
    ({"weapons": [gun(ammo=5, fired=6)]}, "has fired"),
    ({"weapons": [gun(ammo=5, fired=-1)]}, "has fired"),
    ({"weapons": [gun(ammo=5, spares=1, spares_used=2)]}, "spares"),
    ({"weapons": [gun(ammo=5, uses=0)]}, "uses"),
    ({"weapons": [gun(feeds_from="Gun")]}, "must have ammo"),
    ({"weapons": [gun(feeds_from="Bow"), gun("Bow", feeds_from="Gun")]}, "must have ammo"),
    ({"weapons": [gun(actions=0)]}, "actions"),
    ({"weapons": [gun(missile=True, ranged=False)]}, "it is ranged"),
    ({"weapons": [gun(dropped=True)]}, "dropped"),
    ({"modes": [{"name": "Jet"}, {"name": "jet"}]}, "Two modes"),
    ({"modes": [{"name": str(number)} for number in range(9)]}, "8"),
    ({"modes": [{"name": "Jet", "dodge": 101}]}, "dodge must be"),
    ({"modes": [{"name": "Jet", "scale": "huge"}]}, "huge"),
    ({"modes": [{"name": "Jet"}], "mode": "Boat"}, "Boat"),
    ({"modes": [{"name": "Jet"}], "mdc": None}, "Only an M.D.C. body"),
    ({"in_suit": {"name": "a,b"}}, "comma"),
    ({"locations": [{"name": "head", "maximum": 5, "points": 5, "penalty": -3}]}, "penalty"),
)


async def test_a_hand_edited_export_with_something_impossible_is_refused(fight):
    for fields, because in IMPOSSIBLE:
        sheet = {"name": "Heron", "profile": {"mdc": {"maximum": 5}} | fields}
        file = json.dumps({"format": 1, "sheets": [sheet]}).encode()
        assert because in await fight.ash.refused("sheet import", file=("a.json", file))
    assert await sheet_names(fight.ash) == []
