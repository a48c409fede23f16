"""Running `meleebot demo`: setting up a fight on a simulated server, for the browser or the terminal."""

import asyncio
import signal
import sys
from contextlib import AbstractAsyncContextManager, suppress

from simcord import SetupError

from bot.combat.rulebook import RuleSetName
from bot.demo.account import Account
from bot.demo.autoplay import play
from bot.demo.fight import demo_fight
from bot.demo.simcord_adapter.page import DemoPage
from bot.demo.transcript import transcript

_SEED = 7


def run_demo(
    rules: RuleSetName, *, text: bool, with_map: bool, port: int | None, mecha: bool = False
) -> None:
    """Run the demo until it ends or is interrupted: in the terminal if `text`, or else in the browser."""
    fight = demo_fight(rules, with_map=with_map, seed=_SEED if text else None, mecha=mecha)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_in_terminal(fight) if text else _in_browser(fight, port))


async def _in_terminal(fight: AbstractAsyncContextManager[list[Account]]) -> None:
    async with fight as accounts:
        captions = await play(accounts)
        channel = transcript(accounts[0], captions)
    encoding = sys.stdout.encoding or "utf-8"  # a pipe on Windows may have no emoji
    print(channel.encode(encoding, "replace").decode(encoding))


async def _in_browser(fight: AbstractAsyncContextManager[list[Account]], port: int | None) -> None:
    _stop_on_sigterm()
    async with fight as accounts:
        members = [account.member for account in accounts]
        try:
            async with DemoPage(accounts[0].channel, members, port or 0) as page:
                print(f"The demo is at {page.url}\nNothing is saved. Ctrl-C stops it.", flush=True)
                await page.wait_closed()
        except SetupError as error:
            raise SystemExit(f"The demo can't start: {error}.") from None


def _stop_on_sigterm() -> None:
    """Treat SIGTERM like Ctrl-C, so that the bot closes and its database is deleted."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
