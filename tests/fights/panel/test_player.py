"""A player's panel."""

from tests.fights.editor.steps import build
from tests.fights.panel.panels import now, open_gear, open_panel, send
from tests.harness import Fight


async def test_it_shows_their_numbers_and_only_what_applies(table: Fight) -> None:
    panel = await open_panel(table.ash)
    assert "30/30" in panel.text
    assert "4 of 4 actions" in panel.text
    assert list(panel.buttons) == [
        "Edit",
        "Gear & powers…",
        "Orders",
        "Auto",
        "Away",
        "Add another",
        "Leave or flee",
    ]
    assert all(label.startswith("Defence") for label in panel.options)
    assert list((await open_panel(table.bystander)).buttons) == ["Join the fight"]


async def test_each_press_is_told_in_public_and_redraws_the_panel(table: Fight) -> None:
    bryn = table.bryn
    await bryn.run("init hold")
    panel = await open_panel(bryn)
    for label, told, then in (("Resume turns", "takes turns again", "Away"), ("Away", "is away", "Back")):
        await bryn.press(label, now(bryn, panel))
        assert any(told in message.text for message in table.messages)
        assert label not in now(bryn, panel).buttons
        assert then in now(bryn, panel).buttons
    await bryn.press("Undo", now(bryn, panel))
    assert "Away" in now(bryn, panel).buttons


async def test_the_way_of_defending_is_used(table: Fight) -> None:
    await open_panel(table.ash, "Defence: never")
    await table.bryn.attack("Ash", roll=15, damage=4)
    assert "26/30" in (await open_panel(table.ash)).text


async def test_edit_is_filled_in_and_changes_only_what_was_edited(table: Fight) -> None:
    ash = table.ash
    await send(ash, "Edit", damage="2D6 ranged", armor="Vest 30 AR 12", numbers="sdc 9, strike 2, dodge 1")
    await table.gm.run("damage", who="Ash", amount=7)
    panel = await open_panel(ash)
    first = await ash.press("Edit", panel)
    second = await ash.press("Edit", panel)
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    assert ash.form["damage"]["value"] == "2D6 ranged"
    assert "strike +2" in ash.form["numbers"]["value"]
    assert "Nothing was changed" in (await ash.submit()).text

    await ash.press("Edit", panel)
    await ash.submit(name="Ashe", damage="2D6", numbers="strike +5")
    text = now(ash, panel).text
    assert [x for x in ("Ashe", "strike +5", "Vest 23/30") if x not in text] == []
    assert [x for x in ("dodge", "S.D.C. 9", "ranged") if x in text] == []


async def test_edit_does_not_overwrite_a_change_made_meanwhile_unasked(table: Fight) -> None:
    await table.ash.press("Edit", await open_panel(table.ash))
    await table.gm.run("init edit", who="Ash", strike=4)
    assert "while the form was open" in await table.refused(table.ash.submit(hp=31))
    await table.ash.press("Try again")
    await table.ash.submit()
    assert "31/31" in (await open_panel(table.ash)).text


async def test_weapons_and_armor_come_and_go(table: Fight) -> None:
    ash = table.ash
    await send(ash, "Edit", damage="1D6", armor="plate")
    await open_gear(ash)
    await build(
        ash,
        "Weapon",
        {"Kind": {"kind": ["Ranged", "The default"]}},
        name="Bow: long",
        damage="2D6",
        bonus="+1",
    )
    assert "Weapons: Bow: long 2D6 (ranged, strike +1), Attack 1D6" in (await open_panel(ash)).text
    assert "menu" in await table.refused(send(ash, "Edit", armor=""))
    assert "Bow" not in (await open_panel(ash, "Give up Bow")).text
    assert "plate" not in (await open_panel(ash, "Take off plate")).text


async def test_a_player_adds_a_second_combatant_and_switches_between_them(table: Fight) -> None:
    await send(table.ash, "Add another", name="Wolf", hp=11)
    panel = await open_panel(table.ash, "Wolf")
    assert "11/11" in panel.text
    assert [label for label in panel.options if "Defence" not in label] == ["Ash", "Wolf"]
    await table.ash.press("Leave", panel)
    assert "11/11" in (await table.ash.press("Stay", now(table.ash, panel))).text
    for _ in ("ask", "confirm"):
        await table.ash.press("Leave", now(table.ash, panel))
    assert "30/30" in now(table.ash, panel).text


async def test_a_refused_form_is_quoted_and_opens_again_as_it_was_typed(table: Fight) -> None:
    refusal = await table.refused(
        send(table.ash, "Edit", hp=44, numbers=f"strike +2, luck {table.gm.mention}")
    )
    assert "can't read “luck" in refusal
    assert "> 44" in refusal
    asked = table.ash.last
    await table.ash.press("Try again")
    assert table.ash.form["numbers"]["value"] == f"strike +2, luck {table.gm.mention}"
    await table.ash.submit(numbers="strike +2")
    assert "44/44" in now(table.ash, asked).text


async def test_the_panel_and_its_forms_outlive_turns_and_a_restart(table: Fight) -> None:
    ash, panel = table.ash, await open_panel(table.ash)
    await table.refused(send(ash, "Edit", hp="lots"))
    refusal = ash.last
    await ash.press("Edit", panel)
    await table.bryn.run("init next")
    await table.restart()
    await ash.submit(hp=35)
    assert "35/35" in now(ash, panel).text
    await ash.press("Away", panel)
    assert "Back" in now(ash, panel).buttons
    await ash.press("Try again", refusal)
    assert ash.form["hp"]["value"] == "35"


async def test_a_slow_answer_still_takes_the_step(table: Fight) -> None:
    panel = await open_panel(table.ash)
    with table.env.sent_ago(2):
        await table.ash.press("Away", panel)
    assert "Back" in (await open_panel(table.ash)).buttons
