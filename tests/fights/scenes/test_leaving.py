"""Fleeing and surrender."""

import pytest

from tests.combat.powers.magic_table import every_rule_set


@pytest.fixture
def brawl(fight):
    """Begin a round in which Ash is up, and two orcs follow."""

    async def set_up(rules="chart"):
        await fight.start(rules, pause=True, reroll=False)
        await fight.ash.join(initiative=20, actions=2, hp=30)
        await fight.bryn.join(initiative=3, actions=1, hp=30)
        await fight.add("Orc", count=2, initiative=15, actions=1, hp=9, damage=3)
        await fight.begin()
        return fight

    return set_up


@every_rule_set
async def test_a_runner_is_a_target_until_each_opponent_has_had_a_turn(brawl, rules):
    fight = await brawl(rules)
    assert "turns to **flee**" in (await fight.ash.run("init down", who="Ash", how="fled")).text
    await fight.restart()
    await fight.gm.run("init next")
    await fight.gm.attack("Ash", roll=15)
    assert (await fight.combatant("Ash"))["out"] is None
    assert {"Dodge", "Defend"} & {*fight.live.buttons}
    assert "has **fled**" in (await fight.ash.press("Take it")).text
    ash = await fight.combatant("Ash")
    assert (ash["out"], ash["down"], ash["condition"], await fight.up()) == (
        "fled",
        False,
        "standing",
        "Bryn",
    )
    assert "Ash has fled" in await fight.bryn.refused("attack", target="Ash")
    await fight.gm.run("heal", who="Ash", amount=3)
    assert "Only the GM" in await fight.ash.refused("init down", who="Ash", down=False)
    assert "**Ash** (fled)" in (await fight.gm.run("init end")).text
    await fight.gm.run("init start", keep_party=True)
    await fight.begin()
    assert (await fight.combatant("Ash"))["actions_left"] == 2


async def test_fleeing_needs_your_turn_and_your_legs(brawl):
    fight = await brawl()
    assert "isn't Bryn's turn" in await fight.bryn.refused("init down", who="Bryn", how="fled")
    assert "don't control" in await fight.bryn.refused("init down", who="Ash", how="surrendered")
    await fight.gm.run("effect add", who="Ash", condition="grappled")
    assert "can't flee" in await fight.ash.refused("init down", who="Ash", how="fled")
    await fight.gm.run("undo")
    await fight.ash.run("init down", who="Ash", how="fled")
    assert "flight is over" in (await fight.gm.run("effect add", who="Ash", condition="grappled")).text


async def test_the_gm_marks_either_at_once_and_brings_them_back(brawl):
    fight = await brawl()
    await fight.ash.attack("Orc 1", roll=15)
    await fight.gm.run("init down", who="Orc 1", how="surrendered")
    await fight.gm.run("init down", who="Orc 2", how="fled")
    assert "No enemy in sight is left standing" in fight.live.text
    assert "**Orc 1** · surrendered" in fight.board.text
    await fight.gm.run("init down", who="Orc 2", down=False)
    assert [(await fight.combatant(x))["out"] for x in ("Orc 1", "Orc 2")] == ["surrendered", None]


async def test_a_player_surrenders_by_buttons_but_not_to_escape_a_hit(brawl):
    fight = await brawl()
    await fight.ash.attack("Bryn", roll=15)
    assert "An attack is waiting" in await fight.bryn.refused("init down", who="Bryn", how="surrendered")
    await fight.bryn.press("Take it")
    await fight.bryn.press("More")
    await fight.bryn.press("Leave or flee")
    assert "surrenders" in (await fight.bryn.press("Surrender")).text
