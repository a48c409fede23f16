"""Each bonus reaches its own roll and no other, whatever gives it. The cases come from the table of stats."""

import re

import pytest

from bot.combat.model.profiles.profile import STATS, Layer, Pool, Profile, Weapon
from bot.sheets.sheet import Sheet
from tests.fights.previews.steps import keep
from tests.fights.sheets.saved_sheets import saved

BONUS_STATS = [name for name, stat in STATS.items() if stat.section == "bonus"]
ROLLS = {
    "strike": [("attack", {"target": "Ogre"})],
    "ranged_strike": [("attack", {"target": "Ogre", "ranged": True})],
    "parry": [("parry", {})],
    "dodge": [("dodge", {"paid": True})],
    "auto_dodge": [("dodge", {})],
    "entangle": [("entangle", {})],
    "roll_with": [("take", None), ("roll-with", {})],
}
"""By the stat that it adds, the commands that lead to each roll."""


async def pilot(fight, **suit_stats):
    """Rook has 1 in every bonus, and is in a suit with these."""
    for name, stats in (("Rook", dict.fromkeys(BONUS_STATS, 1)), ("Shrike", suit_stats)):
        await fight.ash.run("sheet create", name=name, mdc=900)
        for stat, value in stats.items():
            if STATS[stat].rare:
                await fight.ash.run("traits", sheet=name, **{stat: value})
            else:
                await fight.ash.run("sheet edit", name=name, **{stat: value})
    await fight.ash.run("sheet edit", name="Rook", actions=20)
    await fight.ash.run("suit enter", name="Shrike", sheet="Rook")


async def begin(fight):
    """Returns the bonus that Rook had for initiative."""
    await fight.start("pool")
    await fight.ash.run("init join", sheet="Rook")
    await fight.add("Ogre", actions=20, react="never", initiative=0)
    fight.dice.always(10)
    await fight.begin()
    return (await fight.combatant("Rook"))["initiative"] - 10


async def bonuses(fight):
    """What Rook adds to a natural 10 in each roll."""
    found = {}
    for stat, commands in ROLLS.items():
        if commands[0][0] != "attack":
            await fight.gm.attack("Rook", who="Ogre", roll=19, blunt=stat == "roll_with")
        for command, options in commands:
            reply = await fight.gm.run(
                command, who="Rook", **({} if options is None else options | {"roll": 10})
            )
        found[stat] = int(re.search(r"\*\*(\d+)\*\* \(\D*10\b", reply.text)[1]) - 10
    return found


def test_every_bonus_has_its_roll_here():
    assert {*ROLLS, "init_bonus"} == set(BONUS_STATS)


@pytest.mark.parametrize("stat", BONUS_STATS)
async def test_a_suits_bonus_adds_to_the_pilots(fight, stat):
    await pilot(fight, **{stat: 3})
    found = {"init_bonus": await begin(fight)} | await bonuses(fight)
    assert found == dict.fromkeys(BONUS_STATS, 1) | {stat: 4}


@pytest.mark.parametrize("stat", ["strike", "ranged_strike", "parry", "dodge"])
async def test_a_modes_bonus_adds_to_that_stat_alone(fight, stat):
    await pilot(fight)
    await fight.ash.run("suit define", name="Shrike", mode="Jet", **{stat: 3})
    await begin(fight)
    assert await bonuses(fight) == dict.fromkeys(ROLLS, 1) | {stat: 4}


@pytest.mark.parametrize("giver", ["effect", "power"])
@pytest.mark.parametrize(
    ("option", "raised"),
    [("strike", ["strike", "ranged_strike"]), ("parry", ["parry"]), ("dodge", ["dodge", "auto_dodge"])],
)
async def test_the_bonus_of_an_effect_or_a_power_adds_to_every_roll_of_its_kind(fight, giver, option, raised):
    await pilot(fight)
    await begin(fight)
    await fight.ash.run(f"{giver} add", who="Rook", name="Boon", **{option: 3})
    if giver == "power":
        await fight.ash.run("cast", power="Boon")
    assert await bonuses(fight) == dict.fromkeys(ROLLS, 1) | dict.fromkeys(raised, 4)


@pytest.mark.parametrize("leaving", ["suit leave", "init remove", "init end"])
async def test_nothing_that_ends_with_the_fight_is_saved_on_a_suit_or_its_pilot(fight, leaving):
    await pilot(fight)
    await fight.ash.run("weapon add", sheet="Shrike", name="Cannon", damage="1 MD")
    before = await saved(fight.ash, "Shrike")
    await begin(fight)
    await fight.ash.run("power add", name="Ward", armor="Ward 5 MDC")
    await fight.ash.run("cast", power="Ward")
    await fight.gm.run("heal", who="Rook", amount=5, temp=True)
    await fight.gm.attack("Rook", who="Ogre", style="disarm", roll=19)
    assert "drops Cannon" in (await fight.ash.press("Take it")).text
    await fight.gm.run(leaving, **({} if leaving == "init end" else {"who": "Rook"}))
    if leaving != "init end":
        await fight.gm.run("init end")
    rook = await saved(fight.ash, "Rook")
    assert (await saved(fight.ash, "Shrike"), rook.armor, rook.temp_hp) == (before, (), 0)


async def test_gear_gives_its_modifiers_only_while_it_is_in_use(fight):
    weapons = (Weapon("Sword", "1", grants="parry +2"), Weapon("Axe", "1"))
    armor = (Layer("Cloak", 5, 5, grants="parry +3, saves +4, attackers -5"),)
    await keep(fight.ash, Sheet("Rook", Profile(hp=Pool(90), weapons=weapons, armor=armor)))
    assert "(parry +3, saves +4, attackers −5)" in (await fight.ash.run("sheet show")).text
    await fight.start("pool")
    await fight.ash.run("init join", initiative=1)
    await fight.add("Ogre", actions=20, initiative=20)
    await fight.begin()

    async def totals():
        await fight.gm.run("save call", who="Rook", kind="magic")
        save = await fight.ash.run("save roll", roll=10)
        strike = await fight.gm.attack("Rook", who="Ogre", roll=10, damage="0")
        parry = await fight.ash.run("parry", roll=10)
        return [int(re.search(r"\*\*(\d+)\*\* \(\D*10\b", x.text)[1]) for x in (save, strike, parry)]

    assert await totals() == [14, 5, 15]
    await fight.ash.run("weapon add", name="Axe", default=True)
    await fight.gm.run("damage", who="Rook", amount=5)
    assert await totals() == [10, 10, 10]
