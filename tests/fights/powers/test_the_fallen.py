"""The rules at 0 hit points, for short effects, and for the party and the enemies as a whole."""

import pytest

from tests.fights.panel.panels import send


async def skirmish(fight, rules="d20", **house):
    """An Orc is up, against Ash and Bryn with 10 hit points each."""
    await fight.start(rules, **house)
    await fight.ash.join(initiative=2, hp=10, actions=1)
    await fight.bryn.join(initiative=1, hp=10, actions=1)
    await fight.add("Orc", initiative=20, hp=10, actions=3)
    await fight.begin()


async def state(fight, name):
    one = await fight.combatant(name)
    return one["hp"], one["condition"]


async def test_a_hero_at_0_makes_death_saves_by_default(fight):
    await skirmish(fight)
    await fight.gm.run("damage", who="Ash", amount=10)
    await fight.gm.run("init hold", who="Orc, Bryn")
    assert (await fight.waiting_for(), fight.pings) == (["Ash"], ["Ash"])


@pytest.mark.parametrize(("criticals", "roll", "failures"), [(False, 20, 2), (True, 19, 2), (False, 19, 1)])
async def test_a_critical_or_a_natural_20_at_0_is_two_failures(fight, criticals, roll, failures):
    await skirmish(fight, criticals=criticals)
    await fight.gm.run("traits", who="Orc", critical=19)
    await fight.gm.run("damage", who="Ash", amount=10)
    assert f"{failures} failed" in (await fight.gm.attack("Ash", roll=roll, damage=1)).text


@pytest.mark.parametrize(
    ("blows", "condition"), [([19], "down"), ([20], "dead"), ([10, 9], "down"), ([10, 10], "dead")]
)
async def test_damage_left_over_of_the_whole_maximum_kills(fight, blows, condition):
    await skirmish(fight)
    for amount in blows:
        reply = await fight.gm.run("damage", who="Ash", amount=amount)
    assert await state(fight, "Ash") == (0, condition)
    assert ("left over" in reply.text) == (condition == "dead")


@pytest.mark.parametrize("kind", ["dex", "strength"])
async def test_the_fallen_and_the_helpless_fail_a_save_that_takes_movement(fight, kind):
    await skirmish(fight)
    await fight.gm.run("damage", who="Ash", amount=10)
    await fight.gm.run("effect add", who="Bryn", condition="helpless")
    await fight.gm.run("power add", name="Blast", damage=4, save=kind, against=1, half=True)
    thrown = len(fight.dice.thrown)
    reply = await fight.gm.run("cast", power="Blast", target="Ash, Bryn")
    assert len(fight.dice.thrown) == thrown
    assert "**Ash**'s death saves: 0 made, 1 failed" in reply.text
    assert await state(fight, "Bryn") == (6, "standing")


async def test_someone_who_falls_while_a_save_is_open_is_no_longer_asked(fight):
    await skirmish(fight)
    await fight.gm.run("save call", who="party", kind="con", against=10)
    await fight.gm.run("damage", who="Ash", amount=10)
    assert await fight.waiting_for() == ["Bryn"]


@pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])
async def test_a_hold_cast_as_the_rounds_last_action_lasts_through_the_next(fight, rules):
    await fight.start(rules, pause=True)
    await fight.ash.join(initiative=1, actions=1)
    await fight.add("Orc", initiative=20, actions=1)
    await fight.ash.run("power add", name="Keep actions", condition="helpless", duration="1")
    await fight.begin()
    await fight.gm.run("init next")
    await fight.ash.run("cast", power="Keep actions", target="Orc")
    await fight.begin()
    assert ((await fight.combatant("Orc"))["conditions"], await fight.up()) == (["helpless"], "Ash")
    assert "wears off" in (await fight.ash.run("init next")).text


@pytest.mark.parametrize(
    ("rest", "effects"), [("init end", []), ("sheet rest", []), (None, ["Burning", "Helpless"])]
)
async def test_a_rest_ends_effects(fight, rest, effects):
    await fight.ash.run("sheet create", name="Rook", hp=10)
    await fight.start()
    await fight.ash.run("init join")
    await fight.gm.run("effect add", who="Rook", name="Burning", each_round="1 fire")
    await fight.gm.run("effect add", who="Rook", condition="helpless")
    await fight.gm.run("init end", rest=rest == "init end")
    if rest == "sheet rest":
        await fight.ash.run(rest)
    await fight.gm.run("init start", keep_party=True)
    assert (await fight.combatant("Rook"))["effects"] == effects


@pytest.mark.parametrize(("who", "side"), [("Orc", "ally"), ("Ash", "enemy")])
async def test_orders_lapse_when_their_target_joins_the_same_side(fight, who, side):
    await skirmish(fight)
    await fight.ash.run("orders", target="Orc")
    assert "now on their side" in (await fight.gm.run("init edit", who=who, side=side)).text
    await fight.gm.run("init next")
    assert (await fight.up(), await state(fight, "Orc")) == ("Ash", (10, "standing"))


async def test_party_and_enemies_name_the_camps(fight):
    await skirmish(fight, "pool")
    await fight.add("Lurker", hidden=True, hp=10)
    await fight.add("Elk", side="ally", hp=10)
    await fight.gm.run("damage", who="Party", amount=1)
    await fight.gm.run("damage", who="enemies, Ash", amount=2)
    await send(fight.gm, "Damage", who=["The party"], amount=3)
    left = {x["name"]: x["hp"] for x in (await fight.report())["combatants"]}
    assert left == {"Ash": 4, "Bryn": 6, "Elk": 6, "Orc": 8, "Lurker": 8}
    assert "party" in await fight.gm.suggestions("heal", "who", "pa")


async def test_a_players_enemies_leaves_out_the_hidden(fight):
    await skirmish(fight, "pool")
    await fight.add("Lurker", hidden=True, initiative=0)
    await fight.gm.run("init next")
    reply = await fight.ash.attack("enemies", roll=1)
    assert (reply.private, "Orc" in reply.text, "Lurker" in reply.text) == (False, True, False)


async def test_a_combatant_called_party_wins(fight):
    await skirmish(fight, "pool")
    await fight.add("Party", hp=10)
    await fight.gm.run("damage", who="party", amount=1)
    assert [(await state(fight, name))[0] for name in ("Party", "Ash")] == [9, 10]
