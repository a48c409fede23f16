"""`/init log` is read outside Discord, so it has none of Discord's own markup."""

import re

import pytest
from markdown_it import MarkdownIt

DISCORDS_OWN = re.compile(r"-# |<[@#/]|<t:|\u200b|\\[:|]")


async def log_of(player):
    (file,) = (await player.run("init log")).messages[0].files.values()
    return file.decode()


async def test_small_print_and_mentions_are_plain_markdown(fight):
    await fight.start()
    await fight.add("Ogre", hp=70, armor="Hide 20 AR 10", damage="2D6")
    await fight.gm.run("power add", who="Ogre", name="Roar", damage="1D6")
    await fight.gm.run("undo", steps=2)
    await fight.gm.run("redo")
    await fight.gm.run("init add", player=fight.ash)
    await fight.gm.run("init gm", member=fight.bryn, share=True)
    log = await log_of(fight.gm)
    assert not DISCORDS_OWN.search(log)
    assert re.search(r"^- .*\*\*Ogre\*\* joins.*\n  - .*Hide", log, re.MULTILINE)
    assert "\n  - *(undone)* Cast it from" in log


@pytest.mark.parametrize(
    "name", ["@everyone", "a :smile: b", "a ||b|| c", "https://x.gg/y", "a\\:b:", "*a* _b_ `c` d", "R&amp;D"]
)
async def test_a_name_reads_as_it_was_typed(fight, name):
    await fight.gm.run("init start", name=name)
    await fight.add(name)
    log = await log_of(fight.gm)
    assert not DISCORDS_OWN.search(log.replace("\\\\", ""))
    lines = [token.children for token in MarkdownIt().parse(log) if token.children]
    shown = ["".join(part.content for part in line) for line in lines]
    assert shown[0] == name
    assert f"{name} joins" in shown[-1]
