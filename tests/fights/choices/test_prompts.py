"""A prompt's text says all that the choice needs, without the chart."""

import pytest


@pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])
async def test_a_turn_says_what_is_left_and_only_the_plain_attack_is_coloured(fight, rules):
    await fight.spar(rules)
    await fight.gm.run("init edit", who="Ash", side="enemy")
    assert "3 actions left" in fight.live.content
    assert list(fight.live.buttons) == ["Attack Ash", "Pass", "Keep actions for defence", "More…"]
    assert [button["style"] for button in fight.live.buttons.values()] == [1, 2, 2, 2]
    fight.dice.always(14)
    await fight.bryn.press("Attack Ash")
    assert await fight.waiting_for() == ["Ash"]
    assert list(fight.live.buttons)[-1] == "More…"


async def test_a_defender_reads_the_chances_the_costs_their_numbers_and_who_is_to_come(fight):
    await fight.spar()
    await fight.ash.run("init edit", sdc=20, armor="Vest 30 AR 12")
    await fight.bryn.attack("Ash", roll=14)
    assert fight.live.content.splitlines() == [
        f"🛡️ **Ash**, Bryn rolled **14** to hit you. Defend? {fight.ash.mention}",
        "• Parry: 35% chance · free",
        "• Dodge: 35% chance · costs your next action (on 16)",
        "• Counter: take the hit and strike back · costs your next action (on 16)",
        "-# 4 actions left · S.D.C. 20/20 · H.P. 30/30 · Vest 30/30",
        "-# Coming up: Ash on 16, Ash on 12, Bryn on 11",
    ]


async def test_an_action_kept_for_defence_pays_for_a_dodge(fight):
    await fight.spar()
    await fight.bryn.press("Keep actions")
    await fight.ash.attack("Bryn", roll=14)
    assert "3 actions left" in fight.live.content
    assert "costs your next action (on 17)" in fight.live.content


async def test_a_secret_enemy_shows_its_band_and_no_numbers(fight):
    await fight.start()
    await fight.ash.join(initiative=20)
    await fight.add("Ogre", initiative=19, actions=1, hp=777, armor="Hide 888", natural_ar=5)
    await fight.begin()
    await fight.ash.attack("Ogre", roll=14, damage=1)
    defending = fight.live.content
    await fight.gm.press("Take it")
    for content in (defending, fight.live.content):
        assert "1 action left · unhurt" in content
        assert "natural" not in content


async def test_a_missing_reaction_is_explained(fight):
    await fight.start()
    await fight.ash.join(initiative=1, actions=1)
    await fight.bryn.join(initiative=20, actions=5)
    await fight.begin()
    await fight.bryn.attack("Ash", roll=14, ranged=True)
    assert "A ranged attack can't be parried." in fight.live.content
    await fight.ash.press("Dodge")
    assert "can't defend: no action left" in (await fight.bryn.attack("Ash", roll=14, ranged=True)).text
    await fight.bryn.attack("Ash", roll=14)
    assert "No action left" in fight.live.content
    assert "It takes an action to dodge or counter." in fight.live.content


async def test_each_player_in_a_blast_reads_their_own_numbers(fight):
    await fight.spar()
    await fight.add("Dragon", initiative=1)
    await fight.gm.attack("Ash, Bryn", who="Dragon", roll=14)
    assert "**Ash** · 4 actions left · H.P. 30/30" in fight.live.content
    assert "**Bryn** · 3 actions left · H.P. 30/30" in fight.live.content
    assert fight.live.content.count("can't be countered") == 1


async def test_the_fullest_prompts_keep_to_seven_lines_and_four_rows(fight):
    await fight.start("pool")
    await fight.ash.join(initiative=5, hp=30, armor="chain")
    await fight.bryn.join(initiative=20)
    await fight.add("Goblin", count=8, initiative=15, ranged=True)
    await fight.gm.run("map new", width=8, height=8)
    await fight.begin()
    await fight.bryn.press("Keep actions")
    turn = fight.live
    fight.dice.always(12)
    await fight.gm.attack("Ash", who="Goblin")
    for prompt in (turn, fight.live):
        assert len(prompt.content.split("\n\n")[-1].splitlines()) <= 7
        assert len(prompt.stored.components) <= 4
