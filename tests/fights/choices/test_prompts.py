"""A prompt's text says all that the choice needs, without the chart."""

import pytest


@pytest.mark.parametrize(
    ("rules", "left", "spent"),
    [
        ("chart", "3 actions left (17, 11, 5)", "your 17"),
        ("classic", "3 actions left (phases 1, 2, 3)", "your phase 1"),
        ("pool", "3 actions left · H.P. 30/30", "1 of your 3 actions"),
        ("d20", "3 actions left · hit points 30/30", "1 of your 3 actions"),
    ],
)
async def test_a_turn_says_what_is_left_and_what_next_and_hold_give_up(fight, rules, left, spent):
    await fight.spar(rules)
    assert left in fight.live.content
    assert f"**Next** spends {spent} without attacking." in fight.live.content
    assert "**Hold** gives up your 3 turns, keeping the actions to defend." in fight.live.content


async def test_the_last_to_act_is_warned_that_holding_keeps_nothing(fight):
    await fight.spar()
    await fight.bryn.press("Hold")
    assert "no one in sight has a turn to come" in fight.live.content


async def test_a_defender_reads_their_pools_armor_and_slots_beside_the_costs(fight):
    await fight.spar()
    await fight.ash.run("init edit", sdc=20, armor="Vest 30 AR 12", natural_ar=6)
    await fight.bryn.attack("Ash", roll=14)
    standing = "4 actions left (16, 12, 8, 4) · S.D.C. 20/20 · H.P. 30/30 · Vest 30/30 S.D.C. (A.R. 12)"
    assert f"{standing} · natural A.R. 6\n• Parry: free" in fight.live.content
    assert "Dodge: erases your 16" in fight.live.content


async def test_a_held_slot_is_listed_since_a_dodge_erases_it(fight):
    await fight.spar()
    await fight.bryn.press("Hold")
    await fight.ash.attack("Bryn", roll=14)
    assert "3 actions left (17 held, 11, 5)" in fight.live.content
    assert "erases your 17" in fight.live.content


async def test_a_secret_enemy_shows_its_band_and_no_numbers(fight):
    await fight.start()
    await fight.ash.join(initiative=20)
    await fight.add("Ogre", initiative=19, actions=1, hp=777, armor="Hide 888", natural_ar=5)
    await fight.begin()
    await fight.ash.attack("Ogre", roll=14, damage=1)
    defending = fight.live.content
    await fight.gm.press("Take it")
    for content in (defending, fight.live.content):
        assert "1 action left (19) · unhurt\n" in content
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
    assert "**Ash** · 4 actions left (16, 12, 8, 4) · H.P. 30/30" in fight.live.content
    assert "**Bryn** · 3 actions left (17, 11, 5) · H.P. 30/30" in fight.live.content
    assert fight.live.content.count("can't be countered") == 1


async def test_the_fullest_prompts_keep_to_seven_lines_and_three_rows(fight):
    await fight.start("pool")
    await fight.ash.join(initiative=5, hp=30, armor="chain")
    await fight.bryn.join(initiative=20)
    await fight.add("Goblin", count=8, initiative=15, ranged=True)
    await fight.gm.run("map new", width=8, height=8)
    await fight.begin()
    await fight.bryn.press("Hold")
    turn = fight.live
    fight.dice.always(12)
    await fight.gm.attack("Ash", who="Goblin")
    for prompt in (turn, fight.live):
        assert len(prompt.content.split("\n\n")[-1].splitlines()) <= 7
        assert len(prompt.stored.components) <= 3
