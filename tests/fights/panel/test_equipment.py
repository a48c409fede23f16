"""Suits, modes, guns and holds, from the panel alone."""

import pytest

from tests.fights.editor.steps import build, profile, save
from tests.fights.panel.panels import now, open_gear, open_panel, send, send_gear
from tests.harness import Fight


@pytest.fixture
async def hangar(fight: Fight) -> Fight:
    """Before the round. Ash is on foot, and owns a suit with two modes and a gun."""
    fight.deny("attach_files")
    await fight.start()
    await fight.ash.join(initiative=16, actions=4, hp=30, dodge=2, armor="Vest 20", damage="1D6")
    await fight.bryn.join(initiative=10, hp=30)
    await fight.ash.run("sheet create", name="Shrike", mdc=200, actions=2, dodge=1)
    await fight.ash.run("traits", sheet="Shrike", resist="laser half")
    await fight.ash.run("weapon add", sheet="Shrike", name="Cannon", damage="2", ammo=10, spares=1)
    await fight.ash.run("suit define", name="Shrike", mode="Jet", dodge=4)
    await fight.ash.run("suit define", name="Shrike", mode="Walker", parry=3)
    return fight


async def pick(player, option, page=None):
    """Pick from the gear page, and return the page as it is afterwards."""
    gear = await open_gear(player, page)
    await player.choose(option, gear)
    return now(player, gear)


async def test_climbing_in_changing_mode_and_climbing_out(hangar: Fight) -> None:
    page = await pick(hangar.ash, "Climb into Shrike")
    assert "dodge +7" in page.content
    assert list(page.options) == ["Change to Walker mode", "Climb out of Shrike", "Cannon"]
    await hangar.ash.choose("Change to Walker", page)
    ash = await hangar.combatant("Ash")
    assert (ash["suit"], ash["mode"]) == ("Shrike", "Walker")
    await hangar.gm.run("damage", who="Ash", amount="30 MD")
    page = await pick(hangar.ash, "Climb out")
    assert (await hangar.combatant("Ash"))["suit"] is None
    assert "170/200" in page.options["Climb into Shrike"][0]["options"][0]["description"]


async def test_a_suits_bonuses_can_replace_the_pilots(hangar: Fight) -> None:
    assert "dodge +5" in (await pick(hangar.ash, "Climb into Shrike, with only")).content


async def test_in_a_round_climbing_in_takes_a_turn(hangar: Fight) -> None:
    await hangar.begin()
    await pick(hangar.ash, "Climb into Shrike")
    assert await hangar.slots("Ash") == [12, 8, 4]
    await hangar.ash.press("Pass")
    assert "turn" in await hangar.refused(pick(hangar.ash, "Climb out"))


async def test_nobody_without_a_suit_or_a_gun_sees_a_menu_for_one(hangar: Fight) -> None:
    await hangar.bryn.run("sheet create", name="Squire", hp=10)
    assert not (await open_gear(hangar.bryn)).options
    assert list((await open_gear(hangar.gm, "Ash")).options) == ["Attack"]
    await hangar.gm.run("init end")
    await hangar.start("d20")
    await hangar.ash.join(hp=10)
    assert not (await open_gear(hangar.ash)).options


async def test_the_gm_seats_a_secret_enemy_without_giving_numbers_away(hangar: Fight) -> None:
    await hangar.gm.run("sheet create", name="Mantis", npc=True, mdc=4321)
    await hangar.add("Corsair", hp=10)
    await pick(hangar.gm, "Climb into Mantis", "Corsair")
    assert (await hangar.combatant("Corsair"))["suit"] == "Mantis"
    assert not [x for x in hangar.messages if "4,321" in x.text or "4321" in x.text]


async def test_the_forms_hold_the_pilots_own_numbers(hangar: Fight) -> None:
    await pick(hangar.ash, "Climb into Shrike")
    await hangar.ash.press("Edit", await open_panel(hangar.ash))
    shown = {name: field["value"] for name, field in hangar.ash.form.items()}
    assert (shown["damage"], shown["armor"]) == ("1D6", "Vest 20")
    assert "actions 4" in shown["numbers"]
    await hangar.ash.submit(numbers=shown["numbers"].replace("dodge +2", "dodge +3"))
    assert "dodge +8" in (await open_panel(hangar.ash)).content
    await hangar.ash.press("Saves & traits", await open_gear(hangar.ash))
    assert not hangar.ash.form["resist"].get("value")
    await hangar.ash.submit(saves="magic +1")
    on_foot = (await pick(hangar.ash, "Climb out")).content
    assert "dodge +3" in on_foot
    assert "laser" not in on_foot
    assert "Nothing was changed" in (await send(hangar.ash, "Edit")).text


async def test_a_suit_is_not_offered_as_armor_to_take_off(hangar: Fight) -> None:
    await hangar.ash.run("armor wear", sheet="Shrike", name="Plating", points=10, mega=True)
    await pick(hangar.ash, "Climb into Shrike")
    offered = [x for x in (await open_panel(hangar.ash)).options if not x.startswith("Defence")]
    assert offered == ["Take off Vest", "Give up Cannon"]


async def test_reloading_and_restocking_between_rounds(hangar: Fight) -> None:
    await pick(hangar.ash, "Climb into Shrike")
    await hangar.begin()
    await hangar.ash.attack("Bryn", roll=1)
    assert "Restock" not in (await open_gear(hangar.ash)).options
    await hangar.ash.run("init hold")
    await hangar.bryn.run("init hold")
    assert "10/10 + 9 in reserve" in (await pick(hangar.ash, "Reload Cannon")).content
    page = await pick(hangar.ash, "Restock")
    assert "10/10 + 1 spare" in page.content
    assert not [x for x in page.options if x.startswith("Re")]


async def test_a_pilots_card_edits_the_suits_weapons_and_the_pilots_powers(hangar: Fight) -> None:
    ash = hangar.ash
    await ash.run("weapon add", name="Knife", damage="1D4")
    await ash.choose("Climb into", await open_gear(ash))
    assert "already has" in await hangar.refused(send_gear(ash, "Weapon", name="Knife", damage="2D6"))
    await send_gear(ash, "Weapon", name="Lance", damage="2D6 MD")
    await save(ash)
    await build(ash, "Power", name="Spark", damage="1D6")
    own = await profile(hangar, "Ash")
    assert [x.name for x in (*own.weapons, *own.powers)] == ["Attack", "Knife", "Spark"]
    assert "Lance" in (await open_gear(ash)).options


async def test_letting_go_out_of_turn(hangar: Fight) -> None:
    await hangar.bryn.run("traits", entangle=2)
    await hangar.begin()
    await hangar.ash.attack("Bryn", roll=8)
    await hangar.bryn.run("entangle", roll=15)
    assert (await hangar.combatant("Ash"))["conditions"] == ["entangled"]
    await hangar.bryn.choose("Let go of Ash", await open_panel(hangar.bryn))
    assert (await hangar.combatant("Ash"))["conditions"] == []
