"""What can change between declaring a wind-up and firing it."""

import pytest


async def _ready_to_fire(fight, **attack):
    await fight.start()
    await fight.ash.join(initiative=20, damage=3)
    await fight.add("Orc", initiative=1, armor="Suit 50")
    await fight.add("Rat", initiative=1, hp=20)
    await fight.begin()
    await fight.ash.attack("Orc", **attack)
    fight.dice.always(15)


@pytest.mark.parametrize("command", ["init remove", "init down"])
async def test_losing_the_target_offers_a_new_one_without_a_ping(fight, command):
    await _ready_to_fire(fight, style="aimed")
    await fight.gm.run(command, who="Orc")
    assert "needs a new target" in fight.live.text
    assert fight.pings == []
    assert "aimed shot on **Rat**" in (await fight.ash.choose("Rat", fight.live)).text


async def test_firing_by_command_heeds_ranged_and_blunt(fight):
    await _ready_to_fire(fight, style="aimed")
    await fight.ash.attack("Orc", ranged=True, blunt=True)
    assert "Parry" not in fight.live.buttons
    await fight.gm.press("Take it")
    assert "Roll with it" in fight.live.buttons


async def test_a_called_shot_can_be_fired_at_another_location(fight):
    await _ready_to_fire(fight, style="called", location="head")
    fired = (await fight.ash.attack("Orc", location="hand")).text
    assert "hand" in fired
    assert "head" not in fired


async def test_an_aimed_shot_does_not_become_a_called_one(fight):
    await _ready_to_fire(fight, style="aimed")
    assert "called shot needs" in await fight.ash.refused("attack", target="Orc", location="head")
