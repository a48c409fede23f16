"""Typed names find the right combatant, sheet and gear, however a phone spells them."""

import pytest

from tests.fights.sheets.saved_sheets import saved, sheet_names

SPELLINGS = [
    ("D'Bee", "D’Bee"),
    ("D’Bee", "d'bee"),
    ("Ogrémoch", "Ogremoch"),
    ("Soren", "Søren"),
    ("X-9", "X–9"),
]


async def test_a_prefix_never_ends_inside_a_number(fight):
    await fight.start()
    await fight.add("Goblin", count=10, hp=9)
    await fight.gm.run("init remove", who="Goblin 1")
    assert "No combatant" in await fight.gm.refused("damage", who="Goblin 1", amount=1)


@pytest.mark.parametrize(("name", "typed"), SPELLINGS)
async def test_another_spelling_finds_it_everywhere(fight, name, typed):
    await fight.ash.run("sheet create", name=name, hp=20, initiative=20)
    await fight.ash.run("weapon add", name=name, damage="1", sheet=typed)
    await fight.ash.run("weapon add", name=typed, damage="3", sheet=typed[:3])
    assert len((await saved(fight.ash, name)).weapons) == 1
    assert await fight.ash.suggestions("sheet show", "name", typed) == [name]
    await fight.start()
    await fight.ash.run("init join", name=typed)
    assert "already" in await fight.gm.refused("init add", name=typed)
    await fight.add("Golem", initiative=1, react="never")
    await fight.gm.run("armor wear", who="Golem", name=name, points=50, locations=f"{name} 9")
    await fight.gm.run("effect add", who=typed, name=name)
    await fight.gm.run("effect remove", who=typed, name=typed)
    await fight.begin()
    hit = await fight.ash.attack("Golem", weapon=typed, style="called", location=typed, actions=1, roll=15)
    assert "damage** on the" in hit.text
    assert (await fight.combatant("Golem"))["armor"][0]["points"] == 50
    await fight.gm.run("armor remove", who="Golem", name=typed)


async def test_an_import_replaces_the_other_spelling_but_keeps_both_of_its_own(fight):
    await fight.ash.run("sheet create", name="Zoe", hp=1)
    preview = await fight.ash.run("sheet import", file=("a.csv", "Name,HP\nZoë,2".encode()))
    assert "updates your Zoe" in preview.text
    await fight.ash.run("sheet import", file=("a.csv", "Name,HP\nZoë,2\nZoe,3".encode()))
    await fight.ash.press("Save")
    assert await sheet_names(fight.ash) == ["Zoe", "Zoë"]
    assert [(await saved(fight.ash, name)).hp.maximum for name in ("Zoë", "Zoe")] == [2, 3]


async def test_marks_that_make_another_letter_keep_names_apart(fight):
    await fight.start()
    for name in ("カイ", "ガイ"):
        await fight.add(name)
    assert len((await fight.report())["combatants"]) == 2


async def test_a_near_miss_is_refused_with_a_suggestion(fight):
    await fight.spar()
    assert "Did you mean Bryn?" in await fight.gm.refused("damage", who="Byrn", amount=1)
    assert "Did you mean" not in await fight.gm.refused("damage", who="Goblin", amount=1)
    await fight.add("Bridge Troll")
    await fight.add("Cave Troll", hidden=True)
    assert "Did you mean Bridge Troll?" in await fight.ash.refused("orders", target="troll")
    await fight.add("Lurker", hidden=True)
    assert "Lurker" not in await fight.ash.refused("armor show", who="Lurkre")


@pytest.mark.parametrize(("typed", "points"), [("chain mail", 60), ("Chainmail", 60), ("plate armour", 80)])
async def test_a_preset_by_its_full_name(fight, typed, points):
    await fight.start()
    await fight.ash.join(armor=typed)
    await fight.bryn.join()
    await fight.bryn.run("armor wear", name=typed)
    assert [x["armor"] for x in (await fight.report())["combatants"]] == [
        [{"name": typed, "points": points}]
    ] * 2


async def test_a_comma_in_a_new_name_is_dropped_and_the_name_still_answers_to_it(fight):
    await fight.start()
    await fight.add("Smith, John", hp=9)
    await fight.gm.run("damage", who="Smith, John", amount=1)
    assert (await fight.combatant("Smith John"))["hp"] == 8


async def visible(fight):
    return [x["name"] for x in (await fight.report())["combatants"] if not x["hidden"]]


async def test_visible_copies_leave_no_gap_for_hidden_ones(fight):
    await fight.start()
    await fight.add("Goblin", count=3, hidden=True)
    reply = await fight.add("Goblin", count=2)
    assert await visible(fight) == ["Goblin 1", "Goblin 2"]
    assert reply.private
    assert "now called Goblin 4" in reply.text
    await fight.gm.run("init edit", who="Goblin 5", hidden=False)
    assert sorted(await visible(fight)) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert not [x for x in fight.messages if "Goblin 4" in x.text or "Goblin 5" in x.text]


async def test_a_copy_that_attacks_from_hiding_takes_the_lowest_number(fight):
    await fight.spar()
    await fight.add("Goblin", count=3, hidden=True, initiative=5)
    await fight.gm.run("init edit", who="Goblin 3", hp=77)
    await fight.gm.attack("Ash", who="Goblin 3", roll=1)
    assert await visible(fight) == ["Ash", "Bryn", "Goblin 1"]
    assert (await fight.combatant("Goblin 1"))["hp"] == 77


async def test_a_lone_visible_one_is_not_numbered_for_a_hidden_group(fight):
    await fight.start()
    await fight.add("Goblin", count=3, hidden=True)
    await fight.add("Goblin")
    assert await visible(fight) == ["Goblin"]
