"""What is stored about a member, deleting it, and how long the rest is kept."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest

from tests.fights.sheets.saved_sheets import sheet_names


def move_clock(monkeypatch, days):
    earlier = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: earlier() + timedelta(days=days))


@pytest.fixture
def days_pass(fight, monkeypatch):
    async def days_pass(days):
        move_clock(monkeypatch, days)
        await fight.restart()

    return days_pass


async def forget(player):
    await player.run("privacy delete")
    return await player.press("Delete")


def dump(fight):
    with closing(sqlite3.connect(fight.world.database)) as conn:
        return "\n".join(conn.iterdump())


async def test_show_counts_what_is_stored_and_stores_nothing(fight):
    assert "Nothing." in (await fight.ash.run("privacy show")).text
    assert str(fight.ash.id) not in dump(fight)
    await fight.ash.run("sheet create", name="Rook")
    await fight.spar()
    (shown,) = (await fight.ash.run("privacy show")).messages
    assert shown.private
    assert all(part in shown.text for part in ("1 sheet", "1 open fight", "30 days"))


async def test_delete_asks_first_and_touches_only_this_member_in_this_server(fight):
    elsewhere = fight.other_server()
    for player in (fight.ash, fight.bryn, elsewhere.ash):
        await player.run("sheet create", name="Rook")
    (question,) = (await fight.ash.run("privacy delete")).messages
    assert await sheet_names(fight.ash) == ["Rook"]
    await fight.refused(fight.bryn._use(question, *question.buttons.values(), {}))
    assert "1 sheet" in (await fight.ash.press("Delete")).text
    assert "nothing" in await fight.refused(fight.ash.press("Delete", question))
    assert [await sheet_names(x) for x in (fight.ash, fight.bryn, elsewhere.ash)] == [[], ["Rook"], ["Rook"]]


async def test_a_preview_alone_counts_as_data(fight):
    await fight.ash.run("sheet import", file=("a.csv", b"Name,HP\nRook,5"))
    await forget(fight.ash)
    assert str(fight.ash.id) not in dump(fight)
    await fight.refused(fight.ash.press("Save"))


async def test_a_deleted_sheet_leaves_no_trace_in_the_files(fight):
    await fight.ash.run("sheet create", name="Quillfeather")
    await forget(fight.ash)
    for file in fight.world.database.parent.iterdir():
        assert b"Quillfeather" not in file.read_bytes(), file.name


async def test_the_gm_takes_over_and_undo_brings_nothing_back(fight):
    await fight.ash.run("sheet create", name="Rook", hp=20, initiative=20)
    await fight.start()
    await fight.ash.press("Join")
    await fight.bryn.join(initiative=5)
    await fight.begin()
    await forget(fight.ash)
    assert fight.pings == ["GM"]
    await fight.gm.press("Pass")
    await fight.gm.run("undo", steps=4)
    await fight.gm.run("redo")
    await fight.gm.run("init end")
    await fight.gm.run("undo")
    await fight.restart()
    assert str(fight.ash.id) not in dump(fight)
    assert await sheet_names(fight.ash) == []
    assert "control" in await fight.ash.refused("damage", who="Rook", amount=1)


async def test_a_fight_whose_gm_is_forgotten_can_be_taken_over(fight):
    await fight.spar()
    await forget(fight.gm)
    await fight.bryn.press("Pass")
    await fight.manager.run("init gm", member=fight.manager)
    assert await fight.up() == "Ash"


async def test_an_ended_fight_expires_but_open_ones_and_sheets_do_not(fight, days_pass):
    tavern = fight.other_channel()
    await tavern.spar()
    await fight.ash.run("sheet create", name="Rook")
    await fight.start()
    await fight.ash.press("Join")
    await fight.gm.run("init end")
    await days_pass(29)
    await fight.gm.run("init log")
    await days_pass(2)
    assert "no fight" in await fight.gm.refused("init log")
    assert await tavern.up() == "Bryn"
    assert await sheet_names(fight.ash) == ["Rook"]


async def test_a_running_bot_forgets_an_expired_fight_too(fight, monkeypatch):
    await fight.spar()
    await fight.gm.run("init end")
    move_clock(monkeypatch, 31)
    await fight.env.advance_time(3_600)
    assert "no fight" in await fight.gm.refused("undo")
    await fight.spar()
    await fight.restart()
    await fight.bryn.press("Pass")


async def test_a_preview_expires_after_a_day(fight, days_pass):
    await fight.ash.run("sheet import", file=("a.csv", b"Name,HP\nRook,5"))
    await days_pass(2)
    assert "expired" in await fight.refused(fight.ash.press("Save"))


async def test_a_server_that_removed_the_bot_is_deleted_after_thirty_days(fight, days_pass):
    gone = fight.other_server()
    guild_id = gone.channel.guild.id
    await fight.ash.run("sheet create", name="Rook")
    await gone.ash.run("sheet create", name="Wren")
    await gone.spar()
    del fight.env.backend.guilds[guild_id]
    await fight.restart()
    await days_pass(29)
    assert "Wren" in dump(fight)
    await days_pass(2)
    assert str(guild_id) not in dump(fight)
    assert await sheet_names(fight.ash) == ["Rook"]


async def test_a_refused_command_stores_nothing_about_the_member_it_named(fight):
    await fight.spar()
    before = (await fight.bystander.run("privacy show")).text
    assert "Only the GM" in await fight.ash.refused("init edit", player=fight.bystander)
    assert (await fight.bystander.run("privacy show")).text == before
