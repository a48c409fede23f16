"""Passing time, through the real commands."""

import pytest


async def lost(fight, name="Ash"):
    one = await fight.combatant(name)
    return 30 - one["hp"], 40 - (one["sdc"] if one["sdc"] is not None else 40)


@pytest.mark.parametrize(
    ("waits", "left"),
    [
        ([{"time": "3 days", "care": True}], (12, 12)),
        ([{"time": "3 days"}], (14, 18)),
        ([{"time": "36 hours", "care": True}, {"time": "1 day 12h", "care": True}], (12, 12)),
        ([{"time": "23 hours", "rest": True}], (20, 30)),
    ],
)
async def test_wounds_heal_by_the_day_and_armor_does_not(scene, waits, left):
    fight = await scene()
    await fight.ash.run("damage", amount=60)
    await fight.ash.run("init edit", sdc="30")
    await fight.ash.run("init edit", sdc="40")
    await fight.ash.run("armor wear", name="Vest", points=9)
    await fight.ash.run("damage", amount=4)
    assert await lost(fight) == (20, 30)
    for wait in waits:
        await fight.gm.run("party wait", **wait)
    assert (await lost(fight), (await fight.combatant("Ash"))["armor"][0]["points"]) == (left, 5)


async def test_a_coma_needs_care_the_dead_stay_dead_and_mdc_needs_regeneration(scene):
    fight = await scene()
    await fight.gm.run("init edit", who="party", pe=10)
    await fight.gm.run("damage", who="Ash", amount=72)
    await fight.gm.run("damage", who="Bryn", amount=99)
    await fight.add("Drake", mdc=200, side="ally")
    await fight.gm.run("damage", who="Drake", amount="150 MD")
    assert (await fight.gm.run("party wait", time="a week", rest=True)).text.count("\n") == 0
    await fight.gm.run("traits", who="Drake", regenerate="2 per hour")
    text = (await fight.gm.run("party wait", time="2 days", care=True)).text
    assert "**Ash**: H.P. +4 → **2**/30 · S.D.C. +12 → **12**/40 · **is back up**" in text
    assert ("**Drake**: M.D.C. +96" in text, "Bryn" in text) == (True, False)


async def test_palladium_resources_come_back_with_each_hour_of_rest(scene):
    fight = await scene()
    await fight.bryn.run("resource set", name="P.P.E.", left=0)
    for name, recovers in {"ISP": "usual", "Chi": "usual", "Mana": "7 per hour", "Luck": "1/day"}.items():
        await fight.bryn.run("resource set", name=name, maximum="90", left=0, recovers=recovers)
    for wait, expected in [
        ({"time": "20 hours"}, [0, 0, 0, 0, 0]),
        ({"time": "90 minutes", "rest": True}, [5, 2, 0, 7, 0]),
        ({"time": "half an hour", "rest": True}, [10, 4, 0, 14, 0]),
        ({"time": "2 hours", "meditate": True}, [30, 16, 0, 28, 1]),
    ]:
        await fight.gm.run("party wait", **wait)
        assert list((await fight.combatant("Bryn"))["resources"].values()) == expected


async def test_d20_rests_must_be_unbroken(scene):
    fight = await scene("d20")
    await fight.ash.run("damage", amount=20)
    for name, recovers in {"Ki": "short rest", "Slots": "", "Wishes": "never"}.items():
        await fight.ash.run("resource set", name=name, maximum="3", left=0, recovers=recovers or "usual")
    for time, rest, expected in [
        ("50 minutes", True, (10, [0, 0, 0])),
        ("1 minute", False, (10, [0, 0, 0])),
        ("50 minutes", True, (10, [0, 0, 0])),
        ("7 hours", True, (10, [3, 0, 0])),
        ("10 minutes", True, (30, [3, 3, 0])),
    ]:
        await fight.gm.run("party wait", time=time, rest=rest)
        ash = await fight.combatant("Ash")
        assert (ash["hp"], list(ash["resources"].values())) == expected


async def test_effects_act_for_their_rounds_with_averages_after_twenty(scene):
    fight = await scene()
    await fight.ash.run("init edit", hp="1000", sdc="0")
    await fight.gm.run("effect add", who="Ash", name="Leech", each_round="1D6", rounds=120)
    fight.dice.load(*[1] * 20)
    await fight.gm.run("party wait", time="1 hour")
    assert (await fight.combatant("Ash"))["hp"] == 1000 - 20 - 350


async def test_until_saved_ends_after_a_minute(scene):
    fight = await scene()
    await fight.gm.run("save call", who="Ash", kind="magic", condition="stunned", duration="until saved")
    await fight.ash.run("save roll", roll=1)
    assert "wears off" not in (await fight.gm.run("party wait", time="3 rounds")).text
    assert "Stunned wears off" in (await fight.gm.run("party wait", time="1 melee")).text


async def test_a_wait_is_refused_while_someone_is_in_danger(scene):
    fight = await scene("d20")
    await fight.gm.run("effect add", who="Ash", name="Bleeding", each_round="1")
    await fight.gm.run("damage", who="Bryn", amount=30)
    refusal = await fight.gm.refused("party wait", time="1 hour")
    assert "Ash takes damage from Bleeding with no end, Bryn is making death saves" in refusal


async def test_a_time_that_cannot_be_read_gets_the_nearest_reading(scene):
    fight = await scene()
    for time, cause in {
        "3 dyas": "Did you mean “3 days”?", "3 dayz": "“3 days”?", "1 dai": "can't read",
        "10": "“10 minutes”",
        "a while": "Write it like", "-1 day": "can't read",
        "366 days": "365 days at most", "0 hours": "at least one", "1D4 hours": "can't read",
    }.items():  # fmt: skip
        assert cause in await fight.gm.refused("party wait", time=time)
    assert "Only the GM" in await fight.ash.refused("party wait", time="1 day")
    assert "as a way to recover" in await fight.bryn.refused("resource set", name="ppe", recovers="fast")


async def test_the_gm_passes_time_from_the_panel_and_enemies_recover_in_secret(scene):
    fight = await scene()
    await fight.add("Ogre", hp=50)
    await fight.gm.run("damage", who="Ogre, Ash", amount=9)
    await fight.gm.press("More", fight.board)
    await fight.gm.press("Wait")
    await fight.gm.submit(time="1 day", resting=["Medical care"])
    assert (
        fight.records[-1].text
        == "⏳ The party waits for **1 day**, with medical care.\n- **Ash**: S.D.C. +6 → **37**/40"
    )
