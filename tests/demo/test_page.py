"""What the demo's server tells a tab, and accepts from one, without a browser."""

import asyncio
from contextlib import asynccontextmanager
from importlib.resources import files

import pytest
from simcord.preview._server import PreviewServer

from bot.demo.run import demo_fight
from bot.demo.simcord_adapter.page import DemoPage
from bot.demo.simcord_adapter.rewrites import REWRITES


@asynccontextmanager
async def demo_page():
    async with (
        demo_fight("chart", with_map=False, seed=1) as accounts,
        DemoPage(accounts[0].channel, [account.member for account in accounts], port=0) as page,
    ):
        yield accounts, page


def first_action(tab, **details):
    """What a tab that has done nothing yet would send, knowing only what it knows now."""
    return {
        "protocol_version": 3,
        "request_id": "1",
        "sequence": 1,
        "generation": tab.generation,
        "bot_generation": tab.snapshot["botGeneration"],
        "published_revision": tab.revision,
        **details,
    }


@pytest.mark.parametrize("address", REWRITES)
def test_every_rewrite_finds_its_text(address):
    text = (files("simcord.preview") / "static" / PreviewServer._STATIC_FILES[address]).read_text("utf-8")
    for old, new in REWRITES[address].items():
        assert old in text
        text = text.replace(old, new)


async def test_a_board_that_has_scrolled_away_is_among_the_pins_only():
    async with demo_page() as (accounts, page):
        tab = page._open_page()
        for _ in range(60):
            await accounts[1].member.send(accounts[1].channel, "chatter")
        news = page._page_payload(tab)
    (board,) = (message for message in news["messages"].values() if message["pinned"])
    assert board["id"] not in news["timeline"]
    assert news["messages"][news["timeline"][-1]]["content"] == "chatter"


async def test_two_tabs_can_act_at_once():
    async with demo_page() as (accounts, page):
        tabs = [page._open_page(account.member.id) for account in accounts]
        sent = [page._action(tab.id, first_action(tab, kind="send_message", content="Hi")) for tab in tabs]
        receipts = await asyncio.gather(*sent)
    assert [receipt["settlement"] for receipt in receipts] == ["settled"] * len(receipts)
