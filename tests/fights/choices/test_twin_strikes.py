"""A duellist's twin strike is one pick from the turn's menu."""

from tests.harness import Fight


async def duel(fight: Fight, foes: int = 1) -> None:
    fight.deny("attach_files")
    await fight.start()
    await fight.ash.join(initiative=20, actions=2, hp=30)
    await fight.ash.run("weapon add", name="Sabres", damage="5", paired=True)
    await fight.add("Ogre", count=foes, initiative=19, hp=30, react="never")
    await fight.gm.run("weapon add", who="Ogre", name="Cleavers", damage="5", paired=True)
    await fight.begin()


async def test_one_pick_strikes_with_both_blades(fight: Fight) -> None:
    await duel(fight)
    assert list(fight.live.options) == ["Ogre", "Twin strike on Ogre", "Special attack…"]
    await fight.refused(fight.bryn.choose("Twin strike on Ogre"))
    fight.dice.load(12)
    await fight.ash.choose("Twin strike on Ogre")
    assert (await fight.combatant("Ogre"))["hp"] == 20
    assert list(fight.live.options) == ["Ash", "Special attack…"]  # an enemy's weapons are secret


async def test_in_a_crowd_every_plain_target_keeps_its_place(fight: Fight) -> None:
    await duel(fight, foes=20)
    assert len(fight.live.options) == 25
    assert {"Ogre 20", "Twin strike on Ogre 4", "Special attack…"} <= fight.live.options.keys()
