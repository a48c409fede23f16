"""Interactions that must not be played: the expired, and those from a server that the bot isn't in."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest
from simcord.backend import serializers

from bot.table.interactions import INVITE_PERMISSIONS


def set_host_clock(monkeypatch, days):
    earlier = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: earlier() + timedelta(days=days))


@pytest.mark.parametrize("days", [0, 400, -400])
async def test_expired_commands_and_presses_do_nothing_whatever_the_hosts_clock(fight, monkeypatch, days):
    await fight.spar()
    set_host_clock(monkeypatch, days)
    before = await fight.report()
    with fight.env.sent_ago(20, expired=True), fight.expecting_problems() as problems:
        for action in (fight.gm.run("damage", who="Ash", amount=5), fight.bryn.press("Pass")):
            await asyncio.gather(action, return_exceptions=True)
    assert [problem.split(":")[0] for problem in problems] == ["Unanswered interaction"] * 2
    assert await fight.report() == before
    assert not (await fight.gm.run("damage", who="Ash", amount=5)).private
    assert (await fight.combatant("Ash"))["hp"] == 25


async def test_an_expired_autocomplete_is_not_answered(fight):
    await fight.spar()
    with fight.env.sent_ago(20, expired=True), fight.expecting_problems() as problems:
        await asyncio.gather(fight.bryn.suggestions("attack", "target"), return_exceptions=True)
    assert [problem.split(":")[0] for problem in problems] == ["Unanswered interaction"]


async def test_one_id_from_the_future_costs_one_deferral_and_no_command(fight):
    await fight.spar()
    with fight.env.sent_ago(-3_600):
        await fight.gm.run("init show")
    replies = [await fight.gm.run("damage", who="Ash", amount=5) for _ in range(2)]
    assert [reply.messages[0].private for reply in replies] == [True, False]
    assert (await fight.combatant("Ash"))["hp"] == 20


@pytest.mark.parametrize(("age", "deferred"), [(0, False), (1.48, True)])
async def test_the_wait_before_a_deferral_counts_from_when_it_was_sent(fight, monkeypatch, age, deferred):
    await fight.spar()
    database = fight.world.bot.table.database
    write = database.write

    async def slow_write(*arguments, **options):
        await asyncio.sleep(0.05)
        return await write(*arguments, **options)

    with monkeypatch.context() as slowly, fight.env.sent_ago(age):
        slowly.setattr(database, "write", slow_write)
        reply = await fight.bryn.press("Pass")
    assert reply.messages[0].private == deferred
    assert fight.pings == ["Ash"]


async def test_a_public_roll_stays_public_when_it_is_deferred(fight):
    await fight.start()
    with fight.env.sent_ago(2):
        await fight.ash.run("roll", dice="1d6")
    assert "🎲" in fight.records[-1].content


def installed(fight, *, server, member):
    def authorize(payload):
        owners = {"0": server and payload["guild_id"], "1": member and payload["member"]["user"]["id"]}
        payload["authorizing_integration_owners"] = {kind: owner for kind, owner in owners.items() if owner}

    return fight.env.altering_interactions(authorize)


def stored(fight):
    with closing(sqlite3.connect(fight.world.database)) as conn:
        return list(conn.iterdump())


async def test_a_members_own_install_is_refused_with_the_invite_and_stores_nothing(fight):
    await fight.start()
    before = stored(fight)
    for action in (
        lambda: fight.ash.run("sheet create", name="Ash"),
        lambda: fight.ash.press("Join"),
    ):
        with installed(fight, server=False, member=True):
            (reply,) = await fight.at_once(action())
        assert (reply.refused, reply.private) == (True, True)
        assert f"client_id={fight.env.backend.application_id}" in reply.text
        assert f"permissions={INVITE_PERMISSIONS.value}" in reply.text
    assert stored(fight) == before


async def test_a_server_with_the_commands_but_not_the_bot_is_refused(fight):
    fight.env.backend.emit("GUILD_DELETE", {"id": str(fight.channel.guild.id)})
    await fight.env.settle()
    before = stored(fight)
    with installed(fight, server=True, member=False):
        assert "not in this server" in await fight.gm.refused("init start")
    assert stored(fight) == before


async def test_a_server_in_an_outage_or_with_both_installs_is_served(fight):
    with installed(fight, server=True, member=True):
        await fight.start()
    fight.env.backend.emit("GUILD_DELETE", {"id": str(fight.channel.guild.id), "unavailable": True})
    await fight.ash.join()


async def test_a_server_is_not_refused_while_the_bot_is_starting(fight, monkeypatch):
    monkeypatch.setattr(fight.world.bot, "is_ready", lambda: False)
    monkeypatch.setattr(fight.world.bot, "get_guild", lambda _: None)
    await fight.start()


async def test_no_command_overrides_where_the_bot_may_be_installed(fight):
    tree = fight.world.bot.tree
    tree.allowed_installs = discord.app_commands.AppInstallationType(guild=True, user=False)
    assert {tuple(command.to_dict(tree)["integration_types"]) for command in tree.get_commands()} == {(0,)}


@pytest.mark.parametrize("may_send", [True, False])
async def test_a_server_that_adds_the_bot_is_told_once_how_to_start(fight, may_send):
    backend, guild_id = fight.env.backend, fight.channel.guild.id
    if not may_send:
        fight.deny("send_messages")
    payload = serializers.guild_create_payload(backend, backend.guilds[guild_id])
    for event, sent in (
        ("GUILD_DELETE", {"id": str(guild_id)}),
        ("GUILD_CREATE", {key: x for key, x in payload.items() if key != "unavailable"}),
        ("GUILD_DELETE", {"id": str(guild_id), "unavailable": True}),  # an outage, which is no new arrival
        ("GUILD_CREATE", payload | {"unavailable": False}),
    ):
        backend.emit(event, sent)
        await fight.env.settle()
    welcomes = [x.text for x in fight.messages]
    assert [("</init start:" in x, "**Join**" in x) for x in welcomes] == [(True, True)] * may_send
