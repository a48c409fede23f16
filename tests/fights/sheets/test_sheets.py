"""Keeping sheets outside any fight."""

import pytest

from tests.fights.sheets.saved_sheets import exported, saved, sheet_names


async def test_a_new_sheet_is_shown_in_private_and_is_active(fight):
    reply = await fight.ash.run("sheet create", name="Rook", hp=20, armor="Vest 30 AR 12", damage="2D6")
    assert reply.messages[0].private
    shown = (await fight.ash.run("sheet show")).text
    assert all(part in shown for part in ("Rook", "active", "20", "Vest", "2D6"))


async def test_sheets_belong_to_one_member_in_one_server(fight):
    await fight.ash.run("sheet create", name="Rook")
    assert "no sheets" in await fight.bryn.refused("sheet show", name="Rook")
    assert "no sheets" in await fight.other_server().ash.refused("sheet delete", name="Rook")
    assert await sheet_names(fight.bryn) == []
    assert await sheet_names(fight.other_channel().ash) == ["Rook"]


async def test_the_first_character_is_active_until_one_is_chosen(fight):
    await fight.ash.run("sheet create", name="Wolf", npc=True)
    assert "none is active" in await fight.ash.refused("sheet show")
    await fight.ash.run("sheet create", name="Rook")
    await fight.ash.run("sheet create", name="Wren")
    await fight.ash.run("sheet create", name="Bear", npc=True)
    assert "Rook" in (await fight.ash.run("sheet show")).text
    await fight.ash.run("sheet use", name="wr")
    await fight.ash.run("sheet create", name="Pike")
    assert "Wren" in (await fight.ash.run("sheet show")).text


async def test_names_are_unique_and_a_vague_one_lists_the_candidates(fight):
    await fight.ash.run("sheet create", name="Rook")
    await fight.ash.run("sheet create", name="Rowan")
    assert "already" in await fight.ash.refused("sheet create", name="ROOK")
    assert "already" in await fight.ash.refused("sheet edit", name="Rowan", rename="rook")
    assert "Rook, Rowan" in await fight.ash.refused("sheet delete", name="Ro")
    assert "already" in await fight.ash.refused("sheet create", name="Róok,")


async def test_an_edit_changes_only_what_is_given_and_keeps_the_wounds(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20, strike=3, initiative=12)
    await fight.ash.run("damage", who="Rook", amount=5)
    await fight.ash.run("sheet edit", name="Rook", rename="Sir Rook", hp=30)
    (sheet,) = await exported(fight.ash)
    assert (sheet.name, sheet.npc, sheet.initiative) == ("Sir Rook", False, 12)
    assert (sheet.profile.hp.left, sheet.profile.strike) == (25, 3)
    await fight.ash.run("sheet edit", name="Sir Rook", npc=True)
    (template,) = await exported(fight.ash)
    assert (template.npc, template.profile.hp.left) == (True, 30)
    assert "Nothing to change" in await fight.ash.refused("sheet edit", name="Sir Rook")


async def test_a_saved_initiative_can_be_dropped(fight):
    await fight.ash.run("sheet create", name="Rook", initiative=12)
    assert "not both" in await fight.ash.refused(
        "sheet edit", name="Rook", initiative=3, roll_initiative=True
    )
    await fight.ash.run("sheet edit", name="Rook", roll_initiative=True)
    assert (await exported(fight.ash))[0].initiative is None


async def test_a_deleted_sheet_comes_back_from_the_file_in_the_reply(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    before = await exported(fight.ash)
    (file,) = (await fight.ash.run("sheet delete", name="Rook")).messages[0].files.items()
    assert await sheet_names(fight.ash) == []
    await fight.ash.run("sheet import", file=file)
    await fight.ash.press("Save")
    assert await exported(fight.ash) == before


async def test_rest_heals_the_body_and_not_the_armor(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20, sdc=5, armor="Vest 10")
    await fight.ash.run("damage", who="Rook", amount=40)
    await fight.ash.run("sheet rest")
    rook = await saved(fight.ash, "Rook")
    assert (rook.hp.left, rook.sdc.left, rook.armor[0].points) == (20, 5, 0)


async def test_with_no_fight_the_gear_commands_work_on_the_active_sheet(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await fight.ash.run("weapon add", name="Club", damage="1D6")
    await fight.ash.run("weapon add", name="Bow", damage="1D8", ranged=True)
    await fight.ash.run("weapon remove", name="Club")
    await fight.ash.run("traits", speed="fast")
    await fight.ash.run("armor wear", name="Vest", points=30, ar=12)
    await fight.ash.run("damage", who="Rook", amount=8, direct=True)
    healed = await fight.ash.run("heal", who="Rook", amount=3)
    assert healed.messages[0].private
    assert "Rook" in healed.messages[0].content
    assert "Vest" in (await fight.ash.run("armor show")).text
    assert await fight.ash.suggestions("armor remove", "name") == ["Vest"]
    await fight.ash.run("armor remove", name="Vest")
    rook = await saved(fight.ash, "Rook")
    assert ([x.name for x in rook.weapons], rook.speed, rook.armor, rook.hp.left) == (["Bow"], "fast", (), 15)


async def test_with_neither_fight_nor_sheet_the_refusal_offers_both(fight):
    refusal = await fight.ash.refused("armor repair")
    assert "/init start" in refusal
    assert "/sheet create" in refusal


async def test_the_sheet_option_reaches_past_an_open_fight(fight):
    await fight.ash.run("sheet create", name="Rook")
    await fight.spar()
    before = await fight.report()
    await fight.ash.run("armor wear", name="plate", sheet="Rook")
    assert await fight.report() == before
    assert (await saved(fight.ash, "Rook")).armor[0].points == 80


async def test_a_sheet_follows_the_last_rules_of_the_channel_if_it_suits_them(fight):
    await fight.start("d20")
    await fight.gm.run("init end")
    await fight.ash.run("sheet create", name="Knight", hp=20, armor="leather")
    await fight.ash.run("sheet edit", name="Knight", armor="chain")
    reply = await fight.ash.run("damage", who="Knight", amount=5)
    assert "AC" in reply.text
    assert "S.D.C." not in reply.text
    knight = await saved(fight.ash, "Knight")
    assert ([(x.name, x.points) for x in knight.armor], knight.hp.left) == ([("chain", 60)], 15)

    await fight.ash.run("sheet create", name="Pilot", hp=20, armor="Suit 80 MDC")
    await fight.ash.run("armor wear", sheet="Pilot", name="Field", points=10, mega=True)
    assert [x.name for x in (await saved(fight.ash, "Pilot")).armor] == ["Field", "Suit"]


async def test_pools_that_are_still_dice_take_no_damage(fight):
    await fight.gm.run("sheet create", name="Goblin", hp="2D6", npc=True)
    assert "always at full health" in await fight.gm.refused("damage", who="Goblin", amount=1)
    await fight.gm.run("sheet import", file=("goblin.csv", b"Name,HP\nGoblin,2D6"), npc=False)
    await fight.gm.press("Save")
    assert "still dice" in await fight.gm.refused("damage", who="Goblin", amount=1)


async def test_changes_made_at_once_all_count(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20)
    await fight.at_once(*(fight.ash.run("damage", who="Rook", amount=n) for n in (1, 2, 4)))
    assert (await saved(fight.ash, "Rook")).hp.left == 13


@pytest.mark.parametrize("name", ["../../etc", "CON", "SPOILER_x", "龍", "**a** @everyone"])
async def test_any_name_exports_under_a_plain_file_name(fight, name):
    await fight.ash.run("sheet create", name=name)
    (file_name,) = (await fight.ash.run("sheet export", name=name)).messages[0].files
    assert file_name.startswith("sheet")
    assert file_name.removesuffix(".json").replace("-", "").isalnum()
    assert file_name.isascii()
