"""/roll: labels, repeats, lists and limits."""

import pytest


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("2d20l", ["🎲 2D20kl1: [4, 4 → 4] = **4**"]),
        ("1d20+2 Con Save", ["🎲 1D20+2 · Con Save: [4] + 2 = **6**"]),
        ("1d20 Initiative", ["🎲 1D20 · Initiative: [4] = **4**"]),
        ("1d20 # stealth", ["🏷️ stealth", "🎲 1D20: [4] = **4**"]),
        ("1d8+3 slashing", ["🎲 1D8+3 · slashing: [4] + 3 = **7**"]),
        ("1d6+1d6[fire]", ["🎲 1D6+1D6 fire: [4] + [4] = **8**"]),
        ("1d8 slashing + 1d6 fire", ["🎲 1D8 slashing + 1D6 fire: [4] + [4] = **8**"]),
        ("6#4d6", ["🎲 4D6: [4, 4, 4, 4] = **16**"] * 6),
        ("1d20, 1d6", ["🎲 1D20: [4] = **4**", "🎲 1D6: [4] = **4**"]),
        ("1,200", ["🎲 1200: 1200 = **1,200**"]),
        ("7 # luck", ["🏷️ luck", "🎲 7: 7 = **7**"]),
        ("1d4 Mega Damage laser", ["🎲 1D4 · laser: [4] = **4 M.D.**"]),
        (
            "d20 hit,2 # d6 damage # axe +1, 2d6",
            ["🏷️ axe +1, 2d6", "🎲 1D20 · hit: [4] = **4**", *["🎲 1D6 · damage: [4] = **4**"] * 2],
        ),
    ],
)
async def test_the_reply(fight, typed, lines):
    fight.dice.always(4)
    assert (await fight.ash.run("roll", dice=typed)).text.splitlines() == lines


async def test_a_word_that_starts_like_notation_is_a_label(fight):
    fight.dice.always(4)
    for label in ("luck", "Lore", "hide", "kick", "dodge", "DC 15", "roll", "Xorn", "Medicine", "Old Tom"):
        reply = await fight.ash.run("roll", dice=f"2d20 {label}")
        assert reply.text == f"🎲 2D20 · {label}: [4, 4] = **8**"


async def test_a_typo_is_refused_and_not_taken_for_a_label(fight):
    for typed in (
        "1d20+x", "1d20 + str", "1d20 +str", "1d20 x", "2d6 d8", "2d6 d", "2d6 3", "2d6 ro", "4d6 kk3",
        "1d20stealth", "1d20 stealth +5", "1d20 stealth -1", "4d6 or 5d6", "1d8 slashing + 1d6",
        "4d6 drop one", "1d20 plus 5", "1d20,", "1d20, stealth", "1d6x1,5", "0#1d6", "6#",
        "1d4#1d6", "2#3#1d6", "# stealth", "1d1!", "1d6/0",
    ):  # fmt: skip
        assert "I can't read the dice" in await fight.ash.refused("roll", dice=typed)
    assert fight.dice.thrown == []


async def test_labels_stay_text(fight):
    reply = await fight.ash.run("roll", dice="d6 for ||me|| # **b**", label="@everyone\n`a`", secret=True)
    assert reply.text.startswith("🏷️ @\u200beveryone \\`a\\` · \\*\\*b\\*\\*\n🎲 1D6 · for \\|\\|me\\|\\|:")
    assert reply.messages[0].private


async def test_every_total_is_shown_when_the_working_does_not_fit(fight):
    fight.dice.always(1_000)
    reply = await fight.ash.run("roll", dice="100#40d1000 # " + "*" * 100, label="_" * 100)
    assert len(reply.text) <= 2_000
    assert reply.text.count("**40,000**") == 100


async def test_limits_are_named(fight):
    fight.dice.always(6)
    await fight.ash.run("roll", dice="5#1000d6")
    for options, limit in (
        ({"dice": "5#1000d6, 1d6"}, "5,000"),
        ({"dice": "300d6!"}, "5,000"),
        ({"dice": "5#1000d6ro6"}, "5,000"),
        ({"dice": "101#7"}, "limit is 100"),
        ({"dice": "100#1d6x100000000 sdc"}, "2,000"),
        ({"dice": "9" * 5_000 + "#1d6"}, "limit is 200"),
        ({"dice": "1d6", "label": "a" * 101}, "limit is 100"),
    ):
        assert limit in await fight.ash.refused("roll", **options)


async def test_a_fight_takes_the_notation_but_no_label(fight):
    await fight.spar()
    reply = await fight.ash.run("weapon add", name="Maul", damage="2d6 ro<3 + -1")
    assert "2D6ro<3-1" in reply.text.replace("\\", "")
    for damage in ("1d20+2 Con Save", "1d20 # stealth", "6#4d6", "1d20, 1d6"):
        assert "I can't read the dice" in await fight.ash.refused("weapon add", name="Axe", damage=damage)


async def test_any_other_word_is_a_damage_type_and_is_shown_back(fight):
    await fight.spar()
    assert "2D6 banana" in (await fight.bryn.run("weapon add", name="Axe", damage="2d6 banana")).text
    assert "(7 banana)" in (await fight.gm.run("damage", who="Ash", amount="7 banana")).text
    await fight.bryn.attack("Ash", roll=15, damage="1d4 banana")
    assert "1D4 banana" in (await fight.ash.press("Take it")).text
