"""/sheet share and /sheet copy."""

import sqlite3
from contextlib import closing

import pytest

from bot.store import retention
from tests.fights.previews.steps import GOBLIN, open_item, paste, send
from tests.fights.sheets.saved_sheets import exported, saved, sheet_names
from tests.harness import Player


@pytest.fixture(autouse=True)
async def library(fight):
    """Ash has a character, a template, and a sheet that is never shared by name."""
    await fight.ash.run("sheet create", name="Diary", npc=True, hp=1)
    await fight.ash.run("sheet create", name="Imp", npc=True, hp=7)
    await fight.ash.run("sheet create", name="Rook", hp=24, armor="chain")


async def share(owner, name, whom, **options):
    return await owner.run("sheet share", name=name, **{"with": whom}, **options)


def stored_shares(fight):
    with closing(sqlite3.connect(fight.world.database)) as conn:
        return conn.execute("SELECT count(*) FROM sheet_shares").fetchone()[0]


async def test_a_template_is_added_by_command_and_form_but_not_changed(fight):
    gm = fight.gm
    assert (await share(fight.ash, "Imp", gm)).private
    await fight.start()
    assert (await gm.suggestions("init add", "sheet"))[0] == "Imp (shared)"
    await gm.run("init add", sheet="imp", count=2)
    await gm.press("More…")
    await gm.press("Add")
    await gm.submit(sheet="Imp (shared)")
    assert [x["hp"] for x in (await fight.report())["combatants"]] == [7, 7, 7]
    assert "Only its owner" in await gm.refused("sheet edit", name="Imp", hp=1)
    assert "Only its owner" in await gm.refused("damage", sheet="Imp", amount=1)
    await gm.press("Add")
    await share(fight.ash, "Imp", gm, shared=False)
    assert "no longer have" in await fight.refused(gm.submit(sheet="Imp (shared)"))


async def test_a_character_is_tended_between_fights(fight):
    gm = fight.gm
    await share(fight.ash, "Rook", gm)
    shown = (await gm.run("sheet show", name="Rook")).text
    assert fight.ash.mention in shown
    assert "active" not in shown
    assert f"**Rook (shared)** · {fight.ash.mention}" in (await gm.run("sheet list")).text
    await gm.run("sheet edit", name="Rook (shared)", strike=3)
    await gm.run("damage", who="Rook", amount=9, direct=True)
    await gm.run("sheet rest", name="Rook")
    await gm.run("weapon add", sheet="Rook", name="Axe", damage="2D6")
    await gm.run("resource set", sheet="Rook", name="Luck", maximum="3")
    rook = await saved(gm, "Rook")
    assert (rook.strike, rook.hp.left, rook.weapons[0].name, rook.resources[0].left) == (3, 24, "Axe", 3)
    assert rook == await saved(fight.ash, "Rook")
    assert "none is active" in await gm.refused("heal", amount=1)
    await fight.start()
    await fight.ash.run("init join")
    assert "in a fight" in await gm.refused("sheet edit", name="Rook", hp=1)


async def test_the_rest_is_the_owners(fight):
    gm, before = fight.gm, await exported(fight.ash)
    await share(fight.ash, "Rook", gm)
    await gm.run("sheet create", name="Rookery", mdc=50)
    await fight.start()
    for command, options in (
        ("sheet delete", {"name": "Rook"}),
        ("sheet use", {"name": "Rook"}),
        ("sheet recall", {"name": "Rook"}),
        ("sheet edit", {"name": "Rook (shared)", "rename": "Mine"}),
        ("sheet edit", {"name": "Rook (shared)", "npc": True}),
        ("sheet share", {"name": "Rook", "with": fight.bryn}),
        ("suit enter", {"name": "Rookery", "sheet": "Rook"}),
        ("init add", {"sheet": "Rook"}),
        ("init join", {"sheet": "Rook"}),
    ):
        assert "Only its owner" in await gm.refused(command, **options), command
    await share(gm, "*", fight.bryn)
    assert await sheet_names(fight.bryn) == ["Rookery (shared)"]
    assert await gm.suggestions("sheet delete", "name") == ["Rookery"]
    await gm.run("init add", player=fight.ash)
    await fight.add("Rook")
    assert [x["hp"] for x in (await fight.report())["combatants"]] == [None, None]
    assert await exported(fight.ash) == before


async def test_changes_by_others_can_be_undone_however_many(fight):
    await fight.ash.run("sheet edit", name="Rook", strike=50)
    await share(fight.ash, "Rook", fight.gm)
    await fight.gm.run("sheet edit", name="Rook", strike=1)
    await fight.gm.run("sheet undo", name="Rook")
    assert "Only the owner" in await fight.gm.refused("sheet undo", name="Rook")
    assert (await saved(fight.ash, "Rook")).strike == 50
    for strike in range(13):
        await fight.gm.run("sheet edit", name="Rook", strike=strike)
    for _ in range(11):
        assert "shared with" in (await fight.ash.run("sheet undo")).text
    assert (await saved(fight.ash, "Rook")).strike == 50


async def test_nothing_unshared_is_named(fight):
    gm = fight.gm
    await share(fight.ash, "Rook", gm)
    assert await sheet_names(gm) == ["Rook (shared)"]
    said = [await gm.refused("sheet show", name=typed) for typed in ("Diar", "Diaru", "Imp (shared, #1)")]
    said += [(await gm.run(command)).text for command in ("sheet list", "privacy show")]
    assert not any("Diary" in text for text in said)
    assert await sheet_names(fight.bryn) == await sheet_names(fight.other_server().gm) == []


async def test_a_name_that_could_be_two_members_is_refused(fight):
    gm = fight.gm
    await gm.run("sheet create", name="Rook", hp=1)
    await gm.run("sheet create", name="Imperator", hp=2)
    await share(fight.ash, "*", gm)
    assert "Rook (yours), Rook (shared)" in await gm.refused("damage", sheet="rook", amount=1)
    assert "Imperator" in await gm.refused("sheet show", name="Imp")
    for name, hp in (("Rook", 3), ("Rook (yours)", 4)):
        await fight.bryn.run("sheet create", name=name, hp=hp)
    await share(fight.bryn, "*", gm)
    offered = await gm.suggestions("sheet show", "name", "Rook")
    assert [(await saved(gm, label)).hp.maximum for label in offered] == [1, 24, 3, 4]
    await gm.run("sheet delete", name="Rook")  # only their own can be meant
    assert (await saved(fight.ash, "Rook")).hp.maximum == 24


async def test_a_role_shares_all_sheets_with_whoever_has_it(fight):
    server = fight.channel.guild
    role = server.create_role("GMs")
    morgan = Player(fight, fight.world.add_member(server, "Morgan", role))
    await share(fight.ash, "*", role)
    await fight.ash.run("sheet create", name="Wren")
    assert len(await sheet_names(morgan)) == 4
    assert await sheet_names(fight.gm) == []
    await share(fight.ash, "Imp", morgan)
    assert f"still share it with <@&{role.id}>" in (await share(fight.ash, "Imp", morgan, shared=False)).text
    assert "later won't be" in (await share(fight.ash, "Diary", role, shared=False)).text
    assert await sheet_names(morgan) == ["Imp (shared)", "Rook (shared)", "Wren (shared)"]
    await share(fight.ash, "*", role, shared=False)
    assert (await sheet_names(morgan), stored_shares(fight)) == ([], 0)
    await share(fight.ash, "Imp", server.default_role)
    assert await sheet_names(fight.gm) == ["Imp (shared)"]
    assert await sheet_names(fight.ash) == ["Diary", "Imp", "Rook", "Wren"]


async def test_a_share_that_makes_no_sense_is_refused(fight):
    ash = fight.ash
    assert "yours already" in await fight.refused(share(ash, "Rook", ash))
    assert "isn’t shared" in await fight.refused(share(ash, "Rook", fight.gm, shared=False))
    await ash.run("sheet create", name="*")
    assert "Rename it" in await fight.refused(share(ash, "*", fight.gm))
    assert stored_shares(fight) == 0


@pytest.mark.parametrize("leaver", ["ash", "gm"])
async def test_privacy_shows_it_to_both_and_either_ends_it(fight, leaver):
    await share(fight.ash, "*", fight.gm)
    assert f"with {fight.gm.mention}: all your sheets" in (await fight.ash.run("privacy show")).text
    told = (await fight.gm.run("privacy show")).text
    assert f"{fight.ash.mention} shares with you: Diary, Imp and Rook" in told
    await getattr(fight, leaver).run("privacy delete")
    await getattr(fight, leaver).press("Delete my data")
    assert (await sheet_names(fight.gm), stored_shares(fight)) == ([], 0)


async def test_shares_go_with_their_sheet_and_with_their_server(fight):
    await share(fight.ash, "Imp", fight.gm)
    await share(fight.ash, "*", fight.bryn)
    await fight.ash.run("sheet delete", name="Imp")
    assert stored_shares(fight) == 1
    database = fight.world.bot.table.database
    await database.write_in_batches(retention.update_countdowns, [], 0)
    await database.write_in_batches(retention.delete_expired, 31 * 24 * 60 * 60, 30)
    assert stored_shares(fight) == 0


async def test_a_long_library_is_listed_in_pages(fight):
    roster = "name,hp\n" + "".join(f"{'_' * 36} {number:02},5\n" for number in range(25))
    await fight.bryn.run("sheet import", file=("roster.csv", roster.encode()))
    await fight.bryn.press("Save")
    await share(fight.bryn, "*", fight.gm)
    assert "Shared with you (25)" in (await fight.gm.run("sheet list")).text
    await fight.gm.press("Next")
    assert "24 (shared)" in (await fight.gm.press("Next")).text


async def test_a_suit_comes_only_if_it_is_a_shared_template(fight):
    ash, gm = fight.ash, fight.gm
    await ash.run("sheet create", name="Crab", npc=True, mdc=50)
    await ash.run("suit enter", name="Crab", sheet="Imp")
    await share(ash, "Imp", gm)
    await fight.start()
    await gm.run("init add", sheet="Imp", name="Walker")
    assert (await fight.combatant("Walker"))["suit"] is None
    await gm.refused("suit enter", name="Crab", who="Walker")
    await share(ash, "Crab", gm)
    await gm.run("init add", sheet="Imp", name="Rider")
    await gm.run("suit enter", name="Crab (shared)", who="Walker")
    await fight.add("Third")
    await gm.press("More…")
    await gm.choose("Third")
    await gm.press("Gear")
    await gm.choose("Climb into Crab (shared)")
    assert [x["suit"] for x in (await fight.report())["combatants"]] == ["Crab"] * 3
    await gm.run("damage", who="Rider", amount="9 MD")
    await gm.run("init end")
    assert (await saved(ash, "Crab")).mdc.left == 50
    assert "on foot" in (await gm.run("sheet copy", name="Imp", to="My Imp")).text


async def test_a_copy_is_a_sheet_of_its_own(fight):
    ash, gm = fight.ash, fight.gm
    assert "active" not in (await ash.run("sheet copy", name="Rook", to="Rook II")).text
    assert "already have" in await ash.refused("sheet copy", name="Imp", to="rook")
    await gm.refused("sheet copy", name="Rook", to="Mine")
    await share(ash, "Rook", gm)
    await gm.run("sheet copy", name="Rook", to="Mine")
    assert await saved(gm, "Mine") == await saved(ash, "Rook II") == await saved(ash, "Rook")
    await share(ash, "Rook", gm, shared=False)
    await gm.run("sheet edit", name="Mine", hp=5)
    assert (await saved(ash, "Rook")).hp.maximum == 24


async def test_a_share_ends_with_its_role(fight):
    server = fight.channel.guild
    gone, kept = server.create_role("Old GMs"), server.create_role("GMs")
    for whom in (gone, kept, server.default_role, fight.gm):
        await share(fight.ash, "Imp", whom)
    fight.env.backend.delete_role(server.id, gone.id)
    await fight.env.settle()
    told = (await fight.ash.run("privacy show")).text
    assert (str(gone.id) in told, str(kept.id) in told, stored_shares(fight)) == (False, True, 3)


async def test_a_recipients_buttons_do_what_their_commands_may(fight):
    gm, before = fight.gm, await saved(fight.ash, "Rook")
    await share(fight.ash, "Rook", gm)
    (shown,) = (await gm.run("sheet show", name="Rook")).messages
    for change in ({"name": "Mine"}, {"kind": "npc"}):
        await gm.press("Edit", shown)
        assert "Only its owner" in await fight.refused(gm.submit(**change))
    await gm.run("sheet show", name="Rook")
    await open_item(gm, "chain")
    await gm.press("Remove")
    assert (await saved(fight.ash, "Rook")).armor == ()
    assert "shared with" in (await gm.run("sheet undo", name="Rook")).text
    assert await saved(fight.ash, "Rook") == before


async def test_buttons_and_open_forms_stop_working_when_sharing_is_withdrawn(fight):
    gm = fight.gm
    await share(fight.ash, "*", gm)
    await fight.start()
    rook, imp = [(await gm.run("sheet show", name=name)).messages[0] for name in ("Rook", "Imp")]
    assert list(imp.buttons) == ["Add to fight…"]
    await gm.press("Edit", rook)
    await share(fight.ash, "*", gm, shared=False)
    assert "no longer have" in await fight.refused(gm.submit(name="Rook"))
    for message in (rook, imp):
        for label in message.buttons:
            assert "no longer have" in await fight.refused(gm.press(label, message))


async def test_a_co_gm_adds_a_shared_template_or_a_preview_until_removed(fight):
    helper = fight.bryn
    await share(fight.ash, "Imp", helper)
    await fight.start()
    await fight.gm.run("init gm", member=helper, share=True)
    await helper.run("sheet show", name="Imp")
    await send(helper, "Add to fight…", count=2)
    preview = await paste(helper, GOBLIN)
    await send(helper, "Add to fight…", count=1)
    assert sorted(x["hp"] for x in (await fight.report())["combatants"]) == [7, 7, 12]
    await helper.press("Add to fight…", preview)
    await fight.gm.run("init gm", member=helper, share=False)
    assert "GM" in await fight.refused(helper.submit(count=1))


async def test_a_recipients_import_never_replaces_a_shared_sheet(fight):
    await share(fight.ash, "Rook", fight.gm)
    await paste(fight.gm, "Rook\nHit Points: 3")
    await fight.gm.press("Save as character")
    assert (await saved(fight.ash, "Rook")).hp.maximum == 24


async def test_privacy_counts_previews_and_deletes_them(fight):
    preview = await paste(fight.gm, GOBLIN)
    assert "1 unsaved import" in (await fight.gm.run("privacy show")).text
    await fight.gm.run("privacy delete")
    await fight.gm.press("Delete my data")
    assert "expired" in await fight.refused(fight.gm.press("Save", preview))
