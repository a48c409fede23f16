"""Who may set an initiative, and how ties and advantage go."""

import pytest


async def test_an_edit_gets_round_neither_a_fixed_initiative_nor_the_one_roll(fight):
    await fight.start()
    await fight.ash.join(initiative=3)
    assert "already has" in await fight.ash.refused("init edit", initiative=30)
    await fight.bryn.join()
    await fight.bryn.run("init edit", initiative=9)
    await fight.gm.run("init edit", who="Ash", fixed=True)
    await fight.begin()
    assert "fixed" in await fight.ash.refused("init edit", initiative=30)
    assert "next round" in (await fight.bryn.run("init edit", initiative=30)).text
    assert (await fight.combatant("Bryn"))["initiative"] == 9
    assert "already has" in await fight.bryn.refused("init roll")


@pytest.mark.parametrize(("advantage", "total"), [("advantage", 19), ("disadvantage", 6)])
async def test_initiative_with_advantage(fight, advantage, total):
    await fight.start("d20")
    await fight.ash.join(init_bonus=2)
    assert "not both" in await fight.ash.refused("init roll", initiative=5, advantage=advantage)
    fight.dice.load(4, 17)
    await fight.ash.run("init roll", advantage=advantage)
    assert (await fight.combatant("Ash"))["initiative"] == total


@pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])
@pytest.mark.parametrize(("ties", "first"), [("rows", "Ash"), ("bonus", "Imp")])
async def test_ties(fight, rules, ties, first):
    await fight.start(rules, ties=ties)
    await fight.ash.join(initiative=12, init_bonus=1)
    await fight.add("Imp", initiative=12, init_bonus=3)
    await fight.begin()
    assert await fight.up() == first


async def test_away_with_no_name_never_means_an_enemy(fight):
    await fight.start()
    await fight.ash.join(initiative=5)
    await fight.add("Ogre", initiative=20, actions=1)
    await fight.begin()
    assert "Say who" in await fight.gm.refused("init away")
    assert "**Ash** is away" in (await fight.ash.run("init away")).text
    await fight.gm.press("Pass")
    assert "**Ash** is back" in (await fight.gm.run("init away", away=False)).text
