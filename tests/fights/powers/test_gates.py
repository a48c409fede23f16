"""A power passes through its gates in order, and a cast that waits at one survives a restart and an undo."""

import pytest


async def witch(fight, rules, **power):
    """The GM's Witch is up, with a power called Sting. Ash's Rook has 30 hit points and is asked to react."""
    await fight.start(rules)
    await fight.ash.join("Rook", initiative=1, hp=30)
    await fight.add("Witch", initiative=20, hp=30)
    await fight.gm.run("power add", who="Witch", name="Sting", **power)
    await fight.begin()
    fight.dice.always(10)


async def rook(fight):
    one = await fight.combatant("Rook")
    return one["hp"], one["conditions"]


STING = {"by": "strike", "damage": "4", "save": "magic", "against": 12, "condition": "stunned"}


@pytest.mark.parametrize("rules", ["pool", "d20"])
@pytest.mark.parametrize(("roll", "conditions"), [(11, ["stunned"]), (12, [])])
async def test_a_hit_deals_the_damage_and_a_save_then_stops_the_rest(fight, rules, roll, conditions):
    await witch(fight, rules, **STING)
    await fight.gm.run("cast", power="Sting", target="Rook")
    await fight.ash.press("Take it")
    assert await rook(fight) == (26, [])
    assert "4 damage" not in fight.live.text
    await fight.restart()
    await fight.ash.run("save roll", roll=roll)
    assert await rook(fight) == (26, conditions)


async def test_whoever_stops_the_strike_is_not_asked_to_save(fight):
    await witch(fight, "pool", **STING)
    await fight.gm.run("cast", power="Sting", target="Rook")
    await fight.ash.run("dodge", roll=19)
    assert "No save is waiting" in await fight.refused(fight.ash.run("save roll"))
    await fight.gm.run("undo")
    await fight.ash.press("Take it")
    await fight.ash.run("save roll", roll=1)
    assert await rook(fight) == (26, ["stunned"])


async def test_an_attack_after_a_cast_carries_nothing_of_the_power(fight):
    await witch(fight, "pool", damage="4", condition="stunned")
    await fight.gm.run("cast", power="Sting", target="Rook")
    await fight.ash.run("dodge", roll=19)
    await fight.gm.attack("Rook", who="Witch", damage="1")
    await fight.ash.press("Take it")
    assert await rook(fight) == (29, [])


@pytest.mark.parametrize("rules", ["pool", "d20"])
async def test_an_automatic_power_asks_nobody(fight, rules):
    await witch(fight, rules, by="automatic", damage="8", condition="blinded")
    await fight.gm.run("cast", power="Sting", target="Rook")
    assert await rook(fight) == (22, ["blinded"])


@pytest.mark.parametrize(
    "power",
    [{"by": "strike"}, {"by": "save"}, {"by": "automatic", "save": "magic"}, STING | {"half": True}],
)
async def test_a_power_that_cannot_be_resolved_that_way_is_refused(fight, power):
    await witch(fight, "pool")
    assert "needs" in await fight.refused(fight.gm.run("power add", name="Sting", **power))


async def test_a_save_after_a_strike_keeps_the_number_that_it_had_at_the_casting(fight):
    await witch(fight, "pool", by="strike", damage="4", save="steam", condition="stunned")
    await fight.ash.run("traits", saves="steam +0 needs 12")
    await fight.gm.run("cast", power="Sting", target="Rook")
    await fight.ash.run("traits", saves="steam none")
    await fight.restart()
    assert "Rook needs 12" in (await fight.ash.press("Take it")).text
