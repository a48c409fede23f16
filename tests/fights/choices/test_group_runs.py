"""One answer for all of a group's attacks."""

import pytest


async def mob_attacks(fight, rules="chart", target="Ash", **goblins):
    """Eight goblins, who strike 12 for 2, attack. Ash has 4 actions and parries and dodges with 12."""
    await fight.start(rules)
    await fight.ash.join(initiative=5, actions=4, hp=100)
    await fight.bryn.join(initiative=4, hp=100)
    await fight.add("Goblin", count=8, initiative=15, damage=2, **goblins)
    await fight.begin()
    fight.dice.always(12)
    await fight.gm.attack(target, who="Goblin")


def said(fight):
    return "\n".join(message.text for message in fight.messages)


async def test_eight_mooks_on_one_hero_is_one_answer(fight):
    await mob_attacks(fight)
    assert list(fight.live.options) == ["Parry each", "Dodge each", "Counter each", "Take them all"]
    assert fight.live.options["Parry each"][0]["placeholder"] == "One answer for all 8 attacks"
    await fight.refused(fight.bryn.choose("Parry each"))
    await fight.ash.choose("Parry each")
    assert "**Ash** parries 8 times." in said(fight)
    assert await fight.waiting_for() == []
    await fight.gm.attack("Ash", who="Goblin")
    assert await fight.waiting_for() == ["Ash"], "the next order is a new question"


@pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])
async def test_taking_them_all(fight, rules):
    await mob_attacks(fight, rules)
    await fight.ash.choose("Take them all")
    assert (await fight.combatant("Ash"))["hp"] == 84
    assert await fight.waiting_for() == []


async def test_the_record_is_a_tally_and_the_log_has_every_roll(fight):
    await mob_attacks(fight)
    await fight.gm.run("undo")
    await fight.gm.attack("Ash", who="Goblin", bonus=1)
    await fight.ash.choose("Parry each")
    assert fight.records[-1].content.splitlines() == [
        "⚔️ **Goblin 2–8** also attack **Ash**.",
        "🛡️ **Ash** fails to parry 8 times.",
        "💥 **Ash** takes **16 damage**: H.P. 100 → **84**.",
        "-# Each roll is in /init log.",
    ]
    (log,) = (await fight.ash.run("init log")).messages[-1].files.values()
    assert log.decode().count("fails to parry") == 8


async def test_a_tally_keeps_the_hits_that_destroy_or_fell(fight):
    await mob_attacks(fight)
    await fight.gm.run("undo")
    await fight.gm.run("init edit", who="Ash", hp=6, armor="Vest 6 AR 18")
    await fight.gm.attack("Ash", who="Goblin")
    await fight.ash.choose("Take them all")
    assert [line for line in fight.records[-1].content.splitlines() if line[0] in "💥🔻"] == [
        "💥 **Ash** takes **4 damage** on the armor: Vest 6 → **2**.",
        "💥 **Ash** takes **2 damage** on the armor: Vest 2 → **0**, **destroyed**.",
        "💥 **Ash** takes **4 damage**: H.P. 6 → **2**.",
        "💥 **Ash** takes **2 damage**: H.P. 2 → **0**.",
        "🔻 **Ash** is **down**!",
    ]


async def test_a_private_menu_goes_once_it_is_answered(fight):
    await mob_attacks(fight)
    await fight.gm.run("undo")
    await fight.gm.press("All attack")
    await fight.gm.choose("Ash", fight.gm.last)
    assert [(x.content, x.options) for x in fight.gm.messages if x.private][-1] == ("Done.", {})
    assert "Whom do" not in "".join(message.text for message in fight.gm.messages)
    assert "**Goblin 1** attacks **Ash**" in fight.records[-1].content
    assert fight.pings == ["Ash"]


async def test_a_blunt_hit_asks_no_second_question(fight):
    await mob_attacks(fight)
    await fight.gm.run("undo")
    await fight.gm.attack("Ash", who="Goblin", blunt=True, bonus=1)
    await fight.ash.choose("Parry each")
    assert (await fight.combatant("Ash"))["hp"] == 84
    assert await fight.waiting_for() == []


async def test_the_defender_is_asked_again_when_the_actions_run_out(fight):
    await mob_attacks(fight)
    await fight.ash.choose("Dodge each")
    assert "**Ash** can no longer dodge each: no action left." in said(fight)
    assert "Goblin 5 rolled" in fight.live.content
    assert list(fight.live.options) == ["Parry each", "Take them all"]


async def test_it_never_borrows(fight):
    await mob_attacks(fight, "pool", ranged=True)
    await fight.ash.choose("Dodge each")
    assert "Dodge: 45% chance · borrows" in fight.live.content
    assert list(fight.live.options) == ["Take them all"]


async def test_the_defender_is_asked_again_when_an_attack_rules_the_answer_out(fight):
    await mob_attacks(fight)
    await fight.gm.run("undo")
    await fight.gm.run("init edit", who="Goblin 8", ranged=True)
    await fight.gm.attack("Ash", who="Goblin")
    await fight.ash.choose("Parry each")
    assert "can no longer parry each: this one doesn't allow it" in said(fight)
    assert "Goblin 8 rolled" in fight.live.content
    assert not fight.live.options, "the last attack has no rest"


async def test_each_target_keeps_its_own_answer_through_a_restart_and_undo_takes_it_back(fight):
    await mob_attacks(fight, target="Ash, Bryn")
    await fight.ash.choose("Take them all")
    await fight.restart()
    fight.dice.always(12)
    await fight.bryn.press("Parry")
    assert await fight.waiting_for() == ["Bryn"]
    assert (await fight.combatant("Ash"))["hp"] == 96
    await fight.gm.run("undo", steps=2)
    await fight.ash.press("Parry")
    await fight.bryn.press("Parry")
    assert await fight.waiting_for() == ["Ash", "Bryn"]


async def test_the_gm_says_for_whom_the_answer_is(fight):
    await mob_attacks(fight, target="Ash, Bryn")
    await fight.gm.choose("Take them all")
    await fight.gm.choose("All 2")
    assert [(await fight.combatant(name))["hp"] for name in ("Ash", "Bryn")] == [84, 84]


async def test_the_menu_does_not_count_a_hidden_group(fight):
    await mob_attacks(fight, hidden=True)
    assert await fight.waiting_for() == ["Ash"]
    assert not fight.live.options
