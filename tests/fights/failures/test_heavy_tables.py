"""The limits on open fights, and long logs, summaries and undos, which are read in pieces."""

import pytest

from bot.store import codec
from bot.store.fights import history
from bot.table import undo
from bot.views.fight import log


async def test_a_member_runs_only_so_many_fights(fight):
    await fight.restart(fights_per_member=1)
    tavern = fight.other_channel()
    await fight.start()
    refusal = await tavern.gm.refused("init start")
    assert all(x in refusal for x in ("1 open fight", "/init end", "/init gm", str(fight.channel.id)))
    await fight.other_server().start()
    await tavern.ash.run("init start")
    refusal = await tavern.ash.refused("init gm", member=fight.gm)
    assert "that GM has no room" in refusal
    assert str(fight.channel.id) not in refusal
    await fight.gm.run("init end")
    await tavern.ash.run("init gm", member=fight.gm)
    assert "1 open fight" in await fight.gm.refused("undo")
    await fight.gm.run("init gm", member=fight.ash)
    await fight.ash.run("undo")


async def test_a_server_has_only_so_many_fights(fight):
    await fight.restart(fights_per_server=1)
    tavern = fight.other_channel()
    await fight.start()
    await fight.gm.run("init end")
    cellar = fight.other_channel()
    replies = await fight.at_once(tavern.ash.run("init start"), cellar.bryn.run("init start"))
    assert sorted(reply.refused for reply in replies) == [False, True]
    assert "A server can have 1 open fight" in await fight.gm.refused("undo")
    await fight.other_server().start()


async def test_a_lowered_limit_stops_no_open_fight(fight):
    await fight.spar()
    await fight.other_channel().start()
    await fight.restart(fights_per_member=1, fights_per_server=1)
    await fight.bryn.press("Pass")
    await fight.gm.run("undo")
    await fight.gm.run("init gm", member=fight.ash)


async def volley(fight):
    await fight.start("classic")
    await fight.add("Mook", count=30, initiative=20, hp=9, damage=2)
    await fight.add("Wall", count=10, initiative=1, hp=900, side="ally", react="never")
    await fight.begin()
    fight.dice.always(12)
    await fight.gm.attack("Wall", who="Mook")


async def log_of(player):
    (file,) = (await player.run("init log")).messages[0].files.values()
    return file.decode()


async def test_a_log_and_a_summary_come_out_the_same_in_any_pieces(fight, monkeypatch):
    await volley(fight)
    monkeypatch.setattr("bot.table.log_reader._PIECE", 10**6)
    whole = await log_of(fight.gm)
    monkeypatch.setattr("bot.table.log_reader._PIECE", 1)
    monkeypatch.setattr(history, "_PAGE_BYTES", 1)
    monkeypatch.setattr(history, "_LONG_BYTES", 1)
    assert await log_of(fight.gm) == whole
    assert "dealt 600" in (await fight.gm.run("init end")).text


async def test_an_overlong_log_keeps_its_end_and_says_so(fight, monkeypatch):
    await volley(fight)
    monkeypatch.setattr(log, "_MEGABYTES", 0.002)
    text = await log_of(fight.gm)
    assert len(text.encode()) < 2_200
    assert "leaves out the first" in text
    assert "Mook 30" in text


@pytest.mark.parametrize("secret", [False, True])
async def test_a_secret_past_the_recap_still_makes_an_undo_private(fight, monkeypatch, secret):
    monkeypatch.setattr(undo, "_RECAP_EVENTS", 1)
    await fight.start()
    for name in ("Rat", "Bat"):
        await fight.add(name)
    await fight.add("Lurker", hidden=secret)
    reply = await fight.gm.run("undo", steps=3)
    assert any(message.private for message in reply.messages) == secret
    (public,) = [message.text for message in fight.messages if "Undid" in message.text]
    assert "Rat" in public
    assert "/init log" in public
    assert ("Lurker" in public) != secret


async def test_secrets_do_not_crowd_the_channels_recap_out(fight, monkeypatch):
    monkeypatch.setattr(undo, "_RECAP_EVENTS", 1)
    await fight.start()
    await fight.add("Lurker", hidden=True, count=5)
    await fight.add("Rat")
    await fight.gm.run("undo", steps=2)
    (public,) = [message.text for message in fight.messages if "Undid" in message.text]
    assert "Rat" in public
    assert "/init log" not in public


async def test_a_refused_undo_decodes_no_step(fight, monkeypatch):
    await fight.spar()
    monkeypatch.delattr(codec, "decode_events")
    assert "your own step" in await fight.ash.refused("undo", steps=3)
