"""A menu's choice can be picked again, and a file of any size gets an answer."""

import random
from io import BytesIO
from zipfile import ZipFile

import pytest
from discord import InteractionResponseType as Callback

from bot.views.ui.post import Post, Upload


async def calls_for(fight, action):
    """An action's reply, and its calls to Discord: a callback by its type, and the rest by their route."""
    before = len(fight.env.http_requests)
    (reply,) = await fight.at_once(action, latency=0)
    return reply, [
        Callback(x.json["type"]) if x.path.endswith("/callback") else f"{x.method} {x.path.split('/')[1]}"
        for x in fight.env.http_requests[before:]
    ]


def assert_only_edited(before, after):
    assert after.stored.edited_timestamp
    assert (after.id, after.text, after.private) == (before.id, before.text, before.private)
    assert after.stored.components == before.stored.components


@pytest.mark.parametrize(
    ("age", "clearing"),
    [(0, [Callback.message_update]), (2, [Callback.deferred_message_update, "PATCH webhooks"])],
    ids=["at once", "deferred"],
)
async def test_a_refused_pick_clears_the_public_menu_and_is_answered_in_private(fight, age, clearing):
    await fight.spar()
    prompt = fight.live
    with fight.env.sent_ago(age):
        reply, calls = await calls_for(fight, fight.ash.choose("Ash"))
    assert (reply.refused, reply.private, fight.pings) == (True, True, [])
    assert calls == [*clearing, "POST webhooks"]
    assert_only_edited(prompt, fight.live)


async def test_a_deferred_pick_replaces_its_live_message_and_still_pings(fight):
    await fight.spar()
    prompt = fight.live
    fight.dice.load(15)
    with fight.env.sent_ago(2):
        await fight.bryn.choose("Ash")
    assert fight.pings == ["Ash"]
    assert prompt.id not in [each.id for each in fight.messages]
    assert "attacks" in fight.records[-1].text
    fight.check_live_message()


async def test_a_refused_pick_clears_a_private_menu_and_shows_nobody_else(fight):
    await fight.start()
    await fight.add("Goblin", count=3, initiative=20)
    await fight.ash.join(initiative=1)
    await fight.begin()
    (picker,) = (await fight.gm.press("All attack")).messages
    await fight.gm.press("All pass")
    public = [message.text for message in fight.messages]
    reply, calls = await calls_for(fight, fight.gm.choose("Ash", picker))
    assert (reply.refused, calls) == (True, [Callback.message_update, "POST webhooks"])
    assert_only_edited(picker, next(each for each in fight.gm.messages if each.id == picker.id))
    assert [message.text for message in fight.messages] == public


async def test_a_refusal_arrives_even_if_its_menu_cannot_be_cleared(fight):
    await fight.spar()
    fight.env.inject_error("POST", "/interactions/*/callback", status=400, code=50083)
    reply, _ = await calls_for(fight, fight.ash.choose("Ash"))
    assert reply.private
    assert "turn" in reply.text


@pytest.mark.parametrize(("waited", "route"), [(0, "webhooks"), (1_000, "channels")])
async def test_a_menu_that_opens_a_form_is_cleared_by_token_while_that_lasts(fight, waited, route):
    await fight.spar()
    prompt = fight.live
    await fight.env.advance_time(waited)
    _, calls = await calls_for(fight, fight.bryn.choose("Special"))
    assert calls == [Callback.modal, f"PATCH {route}"]
    assert_only_edited(prompt, fight.live)


async def test_a_button_has_nothing_to_clear(fight):
    await fight.spar()
    assert (await calls_for(fight, fight.bryn.choose("Special attack…")))[1][0] == Callback.modal
    assert (await calls_for(fight, fight.ash.press("Pass")))[1] == [Callback.channel_message]


@pytest.fixture
async def export(fight, monkeypatch):
    """Runs /init export as if the report were these bytes."""
    await fight.start()

    def run(data):
        post = Post("The report.", uploads=(Upload("report.txt", data),))
        monkeypatch.setattr("bot.table.queries.report_post", lambda _: post)
        return calls_for(fight, fight.gm.run("init export"))

    return run


def unzipped(reply):
    files = [file for message in reply.messages for file in message.files.values()]
    return [ZipFile(BytesIO(file)).read("report.txt") for file in files]


async def test_only_a_large_file_is_deferred(export):
    assert (await export(b"x" * 1_000))[1] == [Callback.channel_message]
    reply, calls = await export(b"x" * 2**20)
    assert calls == [Callback.deferred_channel_message, "PATCH webhooks"]
    assert reply.private
    assert reply.messages[0].files == {"report.txt": b"x" * 2**20}


async def test_a_file_over_10_mib_is_zipped(export):
    data = b"Ash attacks Bryn.\n" * 600_000
    reply, _ = await export(data)
    assert list(reply.messages[0].files) == ["report.zip"]
    assert unzipped(reply) == [data]


async def test_a_file_too_large_even_when_zipped_comes_in_private_parts(fight, export):
    chance = random.Random(0)
    data = "".join(f"{chance.getrandbits(128):x}\n" for _ in range(3_000)).encode()
    with fight.env.altering_interactions(lambda payload: payload.update(attachment_size_limit=10_000)):
        reply, _ = await export(data)
    assert reply.private
    assert all(0 < sum(map(len, message.files.values())) <= 10_000 for message in reply.messages)
    assert all(part.endswith(b"\n") for part in unzipped(reply))
    assert b"".join(unzipped(reply)) == data


@pytest.mark.parametrize(
    ("size", "call"), [(10, ("POST", "/interactions/*/callback")), (2**20, ("PATCH", "/webhooks/*"))]
)
async def test_an_upload_that_discord_turns_down_is_still_answered(fight, export, size, call):
    fight.env.inject_error(*call, status=413, code=40005)
    reply, _ = await export(b"x" * size)
    assert "couldn't upload" in reply.text
