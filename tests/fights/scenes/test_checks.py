"""Skills and checks: alone, called for, and in secret."""

import pytest


@pytest.mark.parametrize(
    ("skill", "options", "outcome"),
    [
        (
            "Prowl",
            {"bonus": -10, "roll": 45},
            "succeeds at **Prowl**: 🎲 **45** entered against 45% (55 − 10 bonus).",
        ),
        ("prow", {"bonus": -10, "roll": 46}, "fails"),
        ("Swim", {"bonus": 20, "roll": 98}, "succeeds"),
        ("Swim", {"bonus": 20, "roll": 99}, "99 and 100 always fail"),
        ("Climbing", {"roll": 55}, "succeeds"),
        ("Climbing (second)", {"roll": 55}, "fails"),
        ("Perception", {"roll": 11, "against": 14}, "succeeds"),
        ("Perception", {"roll": 10, "against": 14}, "fails"),
        ("Perception", {"roll": 10}, "rolls **Perception**: **13**"),
        ("Juggling 30%", {"roll": 30}, "succeeds at **Juggling**"),
    ],
)
async def test_a_player_needs_only_a_sheet(fight, skill, options, outcome):
    await fight.ash.run("sheet create", name="Ash")
    await fight.ash.run("skill set", skills="Prowl 55%; Swim: 95 %\nClimbing (60%/50%), Perception +3")
    reply = await fight.ash.run("check", skill=skill, **options)
    assert (outcome in reply.text, reply.private) == (True, False), reply.text


async def test_bad_input_names_its_cause_and_changes_nothing(scene):
    fight = await scene()
    for command, options, cause in [
        ("check", {"skill": "Prwol"}, "Did you mean Prowl?"),
        ("check", {"skill": "Prowl", "against": 12}, "is a percentage"),
        ("check", {"skill": "Prowl", "roll": 101}, "from 1 to 100"),
        ("check", {"skill": "Perception", "roll": 21}, "from 1 to 20"),
        ("check", {"skill": "Perception", "who": "Bryn"}, "don't control Bryn"),
        ("skill set", {"skills": "Hide 40"}, "can't read the skill “Hide 40”"),
        ("skill set", {"skills": "Hide 40% Track 30%"}, "with commas between"),
        ("skill set", {"skills": "Hide 40%, hide 50%"}, "given twice"),
        ("skill set", {"skills": ", ".join(f"Lore {n}a 5%" for n in range(150))}, "limit is 150"),
        ("skill remove", {"name": "Hide"}, "No skill is called"),
    ]:
        assert cause in await fight.ash.refused(command, **options)


async def test_setting_changes_only_what_it_names_and_autocomplete_follows(scene):
    fight = await scene()
    await fight.ash.run("skill set", skills="prowl 60%, Track 20%")
    await fight.ash.run("skill remove", name="Swim")
    assert (await fight.combatant("Ash"))["skills"] == {"prowl": "60%", "Perception": "+3", "Track": "20%"}
    assert await fight.ash.suggestions("check", "skill", "tr") == ["Track"]
    assert await fight.bryn.suggestions("check", "skill") == ["Perception"]


async def test_in_d20_anyone_rolls_any_skill_at_their_ability(scene):
    fight = await scene("d20")
    await fight.bryn.run("traits", saves="dex +4, wis +5")
    await fight.bryn.run("skill set", skills="Wisdom +2")
    for skill, total in {"stealth": 14, "Insight": 12, "dex": 14, "Arcana": 10, "Cooking": 10}.items():
        assert f"**{total}**" in (await fight.bryn.run("check", skill=skill, roll=10)).text
    assert "Did you mean Stealth?" in await fight.bryn.refused("check", skill="stelth")


async def test_modifiers_and_conditions_reach_the_right_kind_of_check(scene):
    fight = await scene()
    await fight.gm.run("effect add", who="Ash", name="Fog", grants="checks -20%, checks -2, check prowl +5%")
    assert "against 40% (55 − 20 Fog + 5 Fog)" in (await fight.ash.run("check", skill="Prowl", roll=1)).text
    assert "**11**" in (await fight.ash.run("check", skill="Perception", roll=10)).text
    await fight.gm.run("effect add", who="Ash", condition="poisoned")
    fight.dice.load(10, 90)
    assert "fails at **Swim**: 🎲 **90** ~~10~~" in (await fight.ash.run("check", skill="Swim")).text


async def test_the_gm_calls_the_party_who_each_press_one_button(scene):
    fight = await scene()
    await fight.gm.run("check", skill="Perception", against=14, who="party")
    assert sorted(fight.pings) == ["Ash", "Bryn"]
    assert "Ash has Perception +3 · 50% chance" in fight.live.text
    assert "Bryn has Perception +0 · 35% chance" in fight.live.text
    assert not fight.live.files
    assert "not for you" in await fight.refused(fight.bystander.press("Roll"))
    assert "A check is waiting" in await fight.gm.refused("party wait", time="1 hour")
    fight.dice.load(11)
    await fight.ash.press("Roll")
    await fight.restart()
    reply = await fight.bryn.run("check", skill="Perception", roll=13)
    assert reply.text.endswith("**Perception**: **Ash** succeeds; **Bryn** fails.")
    assert not any(message.is_live for message in fight.messages)


async def test_a_call_leaves_out_those_without_the_skill_and_the_gm_can_roll_for_anyone(scene):
    fight = await scene()
    reply = await fight.gm.run("check", skill="Prowl", bonus=-10, who="party")
    assert "**Bryn** can't try" in reply.text
    assert "45% chance" in fight.live.text
    fight.dice.load(46)
    assert "fails" in (await fight.gm.press("Roll")).text


async def test_a_call_in_a_round_holds_the_turn_and_costs_no_action(fight):
    await fight.spar()
    await fight.gm.run("check", skill="Perception", who="Ash")
    assert "A check is waiting for Ash" in await fight.bryn.refused("init next")
    await fight.ash.press("Roll")
    await fight.bryn.run("check", skill="Perception")
    assert (await fight.up(), (await fight.combatant("Bryn"))["actions_left"]) == ("Bryn", 3)


async def test_only_the_gm_sees_a_secret_check(scene):
    fight = await scene()
    before = [message.text for message in fight.messages]
    fight.dice.load(17, 2)
    reply = await fight.gm.run("check", skill="Perception", against=14, who="party", secret=True)
    assert (reply.private, "**Ash** succeeds" in reply.text, "**Bryn** fails" in reply.text) == (True,) * 3
    assert [message.text for message in fight.messages] == before
    fight.dice.load(37)
    await fight.ash.run("check", skill="Prowl", secret=True)
    for player in (fight.ash, fight.manager):
        log = (await player.run("init log")).messages[0].files
        await player.press("More", fight.board)
        seen = " ".join(message.text for message in player.messages) + str(log)
        assert ("in secret" in seen, "succeeds" in seen) == (True, False)
    assert "succeeds at **Prowl**: 🎲 **37**" in (await fight.gm.press("More", fight.board)).text


async def test_checks_skills_and_saves_by_buttons(scene):
    fight = await scene()
    await fight.bryn.press("More", fight.board)
    await fight.bryn.press("Gear")
    await fight.bryn.press("Skills")
    await fight.bryn.submit(skills="Lore 40%")
    await fight.bryn.press("Check", fight.board)
    fight.dice.load(50)
    assert "succeeds at **Lore**" in (await fight.bryn.submit(skill="Lore", bonus="+10")).text
    await fight.bryn.press("Check", fight.board)
    fight.dice.load(12)
    assert "saves" in (await fight.bryn.submit(skill="Save: magic")).text
    await fight.gm.press("Check", fight.board)
    await fight.gm.submit(who="The party", skill="Perception", against=8)
    assert await fight.waiting_for() == ["Ash", "Bryn"]


async def test_a_save_that_nobody_called(fight):
    await fight.ash.run("sheet create", name="Ash")
    await fight.ash.run("traits", saves="magic +3")
    assert (
        "**12** (🎲 9 entered + 3 magic) against magic 12"
        in (await fight.ash.run("save roll", kind="magic", roll=9)).text
    )
    assert "Give one as against" in await fight.ash.refused("save roll", kind="steam")
    assert "fails" in (await fight.ash.run("save roll", kind="steam", against=15, roll=9)).text


@pytest.mark.parametrize(
    ("typed", "faces", "line"),
    [
        ("1d100<=55", [55], "🎲 1D100 ≤ 55: [55] = **55** ✅ succeeds"),
        ("d% < 55 prowl", [55], "🎲 1D100 < 55 · prowl: [55] = **55** ❌ fails"),
        ("prowl 55%", [56], "🎲 1D100 ≤ 55 · prowl: [56] = **56** ❌ fails"),
        ("Swim 120%", [99], "❌ fails"),
        ("1d20+5 adv", [3, 12], "= **17**"),
        ("1d20+5 dis stealth", [3, 12], "= **8**"),
        ("1d20+5 adv >= 17", [3, 12], "✅ succeeds"),
    ],
)
async def test_roll_reads_goals_and_advantage(fight, typed, faces, line):
    fight.dice.load(*faces)
    assert line in (await fight.ash.run("roll", dice=typed)).text
