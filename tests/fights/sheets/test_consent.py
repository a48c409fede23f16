"""Nobody may read or change a sheet that isn't theirs."""

import pytest

from tests.fights.sheets.saved_sheets import saved

SECRETS = ("Rook", "4,321", "Heirloom")


@pytest.fixture(autouse=True)
async def rook(fight):
    await fight.ash.run("sheet create", name="Rook", hp=4321, strike=3)
    await fight.ash.run("weapon add", name="Heirloom", damage="2D6")
    return await saved(fight.ash, "Rook")


async def play_once(fight):
    await fight.start()
    await fight.ash.press("Join")
    await fight.gm.run("init end")


def read_by(player):
    text = "\n".join(message.text for message in player.messages)
    return [secret for secret in SECRETS if secret in text]


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_stranger_gets_a_blank_and_the_owner_is_told(fight, rook, hidden):
    await fight.bystander.run("init start")
    await fight.bystander.run("init add", player=fight.ash, hidden=hidden)
    assert fight.pings == ["Ash"]
    await fight.bystander.run("init edit", who="Ash", hp=1, strike=-9)
    await fight.bystander.run("init show")
    await fight.bystander.run("init end")
    assert read_by(fight.bystander) == []
    assert await saved(fight.ash, "Rook") == rook


async def test_a_stranger_does_not_learn_where_the_sheet_is(fight):
    tavern = fight.other_channel()
    await tavern.start()
    await tavern.ash.press("Join")
    await fight.bystander.run("init start")
    await fight.bystander.run("init add", player=fight.ash)
    assert read_by(fight.bystander) == []


async def test_a_chosen_template_is_as_private(fight):
    await fight.ash.run("sheet edit", name="Rook", npc=True)
    await fight.ash.run("sheet use", name="Rook")
    await fight.start()
    await fight.gm.run("init add", player=fight.ash)
    assert (await fight.combatant("Ash"))["hp"] is None


@pytest.mark.parametrize("button", ["Bring my sheet", "Join"])
async def test_one_click_fills_the_blank_which_keeps_its_turn_and_its_damage(fight, button):
    await fight.start()
    await fight.gm.run("init add", player=fight.ash, initiative=16)
    await fight.begin()
    await fight.gm.run("damage", who="Ash", amount=21)
    await fight.restart()
    await fight.ash.press(button)
    (one,) = (await fight.report())["combatants"]
    assert (one["name"], one["hp"], one["slots"]) == ("Rook", 4300, [16, 12, 8, 4])
    await fight.gm.run("init end")
    assert (await saved(fight.ash, "Rook")).hp.left == 4300


async def test_bringing_a_sheet_can_be_undone_and_pings_nobody_again(fight):
    await fight.start()
    await fight.gm.run("init add", player=fight.ash)
    await fight.ash.press("Bring my sheet")
    await fight.gm.run("undo", steps=2)
    assert fight.pings == []
    await fight.ash.run("sheet edit", name="Rook", strike=1)  # it is free again


async def test_a_gm_who_has_run_the_sheet_adds_it_at_once_but_no_other(fight):
    await play_once(fight)
    await fight.start()
    await fight.gm.run("init add", player=fight.ash)
    assert (fight.pings, (await fight.combatant("Rook"))["hp"]) == (["Ash"], 4321)
    await fight.gm.run("init remove", who="Rook")
    await fight.ash.run("sheet create", name="Wren", hp=9)
    await fight.ash.run("sheet use", name="Wren")
    await fight.gm.run("init add", player=fight.ash)
    assert (await fight.combatant("Ash"))["hp"] is None


async def test_a_manager_cannot_borrow_a_trusted_gm(fight):
    await play_once(fight)
    await fight.start()
    await fight.manager.run("init add", player=fight.ash)
    assert (await fight.combatant("Ash"))["hp"] is None


async def test_a_handover_makes_nobody_trusted(fight):
    await fight.start()
    await fight.ash.press("Join")
    await fight.gm.run("init gm", member=fight.bystander)
    await fight.bystander.run("init end")
    await fight.bystander.run("init start")
    await fight.bystander.run("init add", player=fight.ash)
    assert (await fight.combatant("Ash"))["hp"] is None


async def test_a_stranger_who_keeps_the_party_gets_blanks_and_nobody_hidden(fight, rook):
    await fight.start()
    await fight.ash.press("Join")
    await fight.add("Spy", side="ally", hidden=True)
    await fight.gm.run("init end")
    await fight.ash.run("sheet create", name="Wren")  # now the active one
    await fight.bystander.run("init start", keep_party=True)
    assert fight.pings == ["Ash"]
    assert [(x["name"], x["hp"]) for x in (await fight.report())["combatants"]] == [("Rook", None)]
    await fight.ash.press("Bring my sheet")
    assert [(x["name"], x["hp"]) for x in (await fight.report())["combatants"]] == [("Rook", 4321)]


async def test_what_the_gm_sets_to_cover_holds_in_the_fight_and_is_not_written_back(fight):
    await fight.start()
    await fight.ash.press("Join")
    await fight.add("Ogre", initiative=30, damage=1)
    await fight.gm.run("init edit", who="Rook", react="never", strike=4)
    await fight.gm.run("init away", who="Rook")
    await fight.begin()
    await fight.gm.attack("Rook", roll=15)
    assert await fight.waiting_for() == []
    assert "never defends" in (await fight.ash.run("init show")).text
    await fight.gm.run("init end")
    profile = await saved(fight.ash, "Rook")
    assert (profile.react, profile.strike) == ("ask", 3)

    await fight.gm.run("init start", keep_party=True)
    assert not any(x in fight.board.text for x in ("away", "never"))
    await fight.gm.run("init remove", who="Rook")
    await fight.gm.run("init add", player=fight.ash, react="never")
    await fight.gm.run("init remove", who="Rook")
    assert (await saved(fight.ash, "Rook")).react == "ask"


async def test_the_owners_own_react_ends_the_cover_and_is_written_back(fight):
    await fight.start()
    await fight.ash.press("Join")
    await fight.gm.run("init edit", who="Rook", react="never")
    assert "never → free" in (await fight.ash.run("init edit", react="free")).text
    await fight.gm.run("init end")
    assert (await saved(fight.ash, "Rook")).react == "free"
