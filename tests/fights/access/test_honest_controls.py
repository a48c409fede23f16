"""Controls say what they do, and a secret is kept by saying less, never by saying something false."""

import pytest

from tests.fights.panel.panels import now, open_panel


async def ambush(fight):
    """Ash is up, a Lurker who is hidden comes next, and then the Orc."""
    await fight.start("pool")
    await fight.ash.join(initiative=20, actions=1, hp=30)
    await fight.add("Lurker", hidden=True, initiative=10, actions=1, hp=30)
    await fight.add("Orc", initiative=5, actions=1, hp=5)
    await fight.begin()


async def test_break_names_whom(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", style="aimed")
    await fight.ash.attack("Bryn", style="aimed")
    await fight.gm.run("damage", who="Ash", amount=1)
    assert [label for label in fight.live.buttons if "Break" in label] == ["Break Ash's wind-up"]


async def test_undo_names_its_step_and_does_nothing_once_another_has_followed(fight):
    await fight.spar()
    await fight.gm.run("damage", who="Ash", amount=12)
    panel = await open_panel(fight.gm)
    assert any(label.startswith("Undo: Ash takes 12 damage") for label in panel.buttons)
    await fight.bryn.run("init edit", strike=3)
    before = await fight.report()
    await fight.gm.press("Undo", panel)
    assert await fight.report() == before
    assert "Nothing was undone" in now(fight.gm, panel).text
    await fight.gm.press("Undo: Bryn: strike", now(fight.gm, panel))
    await fight.gm.press("Undo: Ash takes 12", now(fight.gm, panel))
    assert (await fight.combatant("Ash"))["hp"] == 30


async def test_undo_tells_a_manager_nothing_of_a_secret_step(fight):
    await ambush(fight)
    await fight.gm.run("damage", who="Lurker", amount=1)
    assert "Undo: the last step" in (await open_panel(fight.manager)).buttons


async def test_the_turn_never_claims_that_nobody_else_will_act(fight):
    await ambush(fight)
    assert "Coming up: Orc" in fight.board.text
    await fight.gm.run("init hold", who="Orc")
    assert "Coming up" not in fight.board.text
    assert "round ends" not in fight.live.content + fight.board.text


async def test_undoing_an_ambush_does_not_say_that_the_attacker_has_left(fight):
    await ambush(fight)
    await fight.ash.press("Pass")
    await fight.gm.attack("Ash", roll=1)
    await fight.gm.run("undo")
    assert "No longer in sight: **Lurker**" in fight.records[-1].text


async def test_ending_with_someone_in_hiding_asks_first_and_in_private(fight):
    await ambush(fight)
    await fight.gm.run("damage", who="Orc", amount=5)
    asked, told = (
        await fight.manager.press("End the fight", fight.live),
        await fight.gm.press("End the fight", fight.live),
    )
    assert (asked.private, told.private, "Lurker" in asked.text, "Lurker" in told.text) == (
        True,
        True,
        False,
        True,
    )
    assert not (await fight.report())["ended"]
    await fight.gm.press("End the fight", told.messages[0])
    assert (await fight.report())["ended"]


@pytest.mark.parametrize("change", ["self", "friend", "side", "rule"])
async def test_a_manager_gets_at_no_secret_without_taking_over(fight, change):
    await ambush(fight)
    command, options = {
        "self": ("init edit", {"who": "Orc", "player": fight.manager}),
        "friend": ("init edit", {"who": "Orc", "player": fight.bryn}),
        "side": ("init edit", {"who": "Orc", "side": "ally"}),
        "rule": ("rules set", {"secret_enemies": False}),
    }[change]
    assert "/init gm" in await fight.manager.refused(command, **options)
    await fight.manager.run("init gm", member=fight.manager)
    assert not (await fight.manager.run(command, **options)).refused
