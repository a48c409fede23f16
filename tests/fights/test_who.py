"""Whom a command or a button means: defaults, lists and groups."""


async def _ambush(fight):
    """Ash is up, ahead of Bryn and three goblins."""
    await fight.start()
    await fight.ash.join(initiative=20, hp=30)
    await fight.bryn.join(initiative=10, hp=30)
    await fight.add("Goblin", count=3, initiative=5, hp=20)
    await fight.begin()


async def test_take_round_covers_those_of_a_group_who_are_not_being_asked(fight):
    await _ambush(fight)
    await fight.ash.attack("Goblin 1", roll=15)
    await fight.gm.run("take", who="Goblin", round=True)
    await fight.ash.attack("Goblin 2", roll=15, ranged=True)
    assert await fight.waiting_for() == []


async def test_gear_commands_pass_over_those_of_a_group_who_lack_the_gear(fight):
    await _ambush(fight)
    await fight.gm.run("armor wear", who="Goblin 2, Goblin 3", name="leather")
    await fight.gm.run("weapon add", who="Goblin 2", name="Bow", damage="1D6")
    await fight.gm.run("damage", who="Goblin", amount=10)
    await fight.gm.run("armor repair", who="Goblin", name="leather", points=4)
    assert (await fight.combatant("Goblin 3"))["armor"] == [{"name": "leather", "points": 24}]
    await fight.gm.run("armor remove", who="Goblin", name="leather")
    assert (await fight.combatant("Goblin 3"))["armor"] == []
    await fight.gm.run("weapon remove", who="Goblin", name="Bow")
    assert "No weapon" in await fight.gm.refused("weapon remove", who="Goblin", name="Bow")


async def test_only_those_who_change_are_announced_as_down_or_up(fight):
    await _ambush(fight)
    await fight.gm.run("init down", who="Goblin 2")
    assert "already down" in await fight.gm.refused("init down", who="Goblin 2")
    await fight.gm.run("init down", who="Goblin", down=False)
    assert fight.records[-1].text == "**Goblin 2** is **back up**!"


async def test_a_doubled_click_on_a_blunt_blast_points_to_the_next_question(fight):
    await _ambush(fight)
    await fight.gm.attack("Ash, Bryn", who="Goblin 1", roll=15, blunt=True)
    prompt = fight.live
    await fight.ash.press("Take it", prompt)
    assert "another question" in await fight.refused(fight.ash.press("Take it", prompt))


async def test_a_manager_must_say_whom_to_damage_unless_they_play(fight):
    await _ambush(fight)
    assert "Say who" in await fight.manager.refused("damage", amount=3)
    await fight.manager.join(initiative=1, hp=10)
    await fight.manager.run("damage", amount=3)
    assert (await fight.combatant("Manager"))["hp"] == 7


async def test_a_manager_who_plays_can_still_use_the_controls_of_any_turn(fight):
    await _ambush(fight)
    await fight.manager.join(initiative=1)
    fight.dice.always(1)
    assert "isn't Manager's turn" in await fight.manager.refused("attack", target="Goblin 1")
    assert "**Ash** attacks" in (await fight.manager.choose("Goblin 1")).text
    await fight.manager.choose("Special attack…")
    assert "**Ash** attacks" in (await fight.manager.submit(targets="Goblin 2")).text


async def test_autocomplete_leads_with_ones_own_and_with_whoever_must_react(fight):
    await _ambush(fight)
    assert (await fight.bryn.suggestions("init hold", "who"))[0] == "Bryn"
    await fight.ash.attack("Goblin 3", roll=15)
    assert (await fight.gm.suggestions("dodge", "who"))[0] == "Goblin 3"


async def test_a_player_with_two_combatants_says_which_unless_one_is_up(fight):
    await _ambush(fight)
    await fight.ash.join("Dog", initiative=1)
    await fight.ash.run("init hold")
    assert (await fight.combatant("Ash"))["holding"]
    assert "you control Ash, Dog" in await fight.ash.refused("init away")


async def test_an_open_prompt_goes_to_the_gm_and_back_with_away(fight):
    await _ambush(fight)
    await fight.ash.attack("Bryn", roll=15)
    await fight.bryn.run("init away")
    assert fight.pings == ["GM"]
    await fight.gm.run("init away", who="Bryn", away=False)
    assert fight.pings == ["Bryn"]
