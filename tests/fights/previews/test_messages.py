"""The message command Read stat block."""

import discord
import pytest

from tests.fights.previews.steps import GOBLIN
from tests.fights.sheets.saved_sheets import saved

READ = "Read stat block"
PICTURE = ("goblin.png", b"\x89PNG\r\n\x1a\n")


async def read_and_save(fight, message):
    reply = await fight.gm.run_on(READ, message)
    assert reply.private
    await fight.gm.press("Save as monster")
    assert (await saved(fight.gm, "Goblin")).hp.maximum == 12
    return reply.text


@pytest.mark.parametrize("forwarded", [False, True])
@pytest.mark.parametrize(
    ("text", "files"),
    [(GOBLIN, []), (f"```\n{GOBLIN}```", [PICTURE]), ("", [("goblin.txt", GOBLIN.encode())])],
)
async def test_text_or_a_file_is_read(fight, text, files, forwarded):
    message = await fight.ash.member.send(fight.channel, text, attachments=files)
    message = await fight.bryn.member.forward(message, fight.channel) if forwarded else message
    assert "From that message" not in await read_and_save(fight, message)


async def test_an_embed_is_read(fight):
    embed = discord.Embed(title="Goblin").add_field(name="Hit Points", value="12")
    await read_and_save(
        fight, await fight.world.bot.get_channel(fight.channel.id).send(embed=embed, silent=True)
    )


async def test_the_parts_that_were_not_read_are_named(fight):
    files = [("notes.pdf", b"%PDF-1.7"), ("goblin.txt", GOBLIN.encode())]
    text = await read_and_save(fight, await fight.ash.member.send(fight.channel, "Here!", attachments=files))
    assert "and not the file “notes.pdf” or its text" in text


@pytest.mark.parametrize(("text", "files", "cause"), [("", [PICTURE], "picture"), ("Hello", [], "no stat")])
async def test_a_message_with_no_block_is_refused(fight, text, files, cause):
    message = await fight.ash.member.send(fight.channel, text, attachments=files)
    assert cause in await fight.refused(fight.gm.run_on(READ, message))


async def test_mentions_and_custom_emoji_are_no_part_of_a_block(fight):
    text = f"{fight.gm.mention} @here\n" + GOBLIN.replace("\n", " <:grin:123456789012345678>\n")
    assert str(fight.gm.id) not in await read_and_save(
        fight, await fight.ash.member.send(fight.channel, text)
    )
    assert (await saved(fight.gm, "Goblin")).strike == 2


async def test_an_embeds_field_with_no_name_goes_on_from_the_last(fight):
    embed = discord.Embed(title="Goblin", description="AC 12\nHit Points 12")
    embed.add_field(name="\u200b", value="**Bow.** Ranged Weapon Attack: +4 to hit. Hit: 3 (1d6) damage.")
    await read_and_save(
        fight, await fight.world.bot.get_channel(fight.channel.id).send(embed=embed, silent=True)
    )
    assert (await saved(fight.gm, "Goblin")).weapons[0].name == "Bow"
