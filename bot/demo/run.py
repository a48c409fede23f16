"""Running `meleebot demo`: setting up a fight on a simulated server, for the browser or the terminal."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from simcord import SetupError

from bot.app import create_bot
from bot.combat.rulebook import RuleSetName
from bot.demo.account import Account
from bot.demo.scenarios import Person, scene_commands, setup_commands
from bot.demo.simcord_adapter.page import DemoPage
from bot.demo.simcord_adapter.simulator import Simulator
from bot.demo.text_demo import play_fight, transcript
from bot.settings import Settings

_SEED = 7

_TOPIC = "Press the buttons, or type /help. The GM can act for anyone, and has Forecast under More…."


def run_demo(
    rules: RuleSetName,
    *,
    text: bool,
    with_map: bool,
    port: int | None,
    mecha: bool = False,
    scene: bool = False,
) -> None:
    """Run the demo until it ends or is interrupted: in the terminal if `text`, or else in the browser."""
    fight = demo_fight(rules, with_map=with_map, seed=_SEED if text else None, mecha=mecha, scene=scene)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_in_terminal(fight) if text else _in_browser(fight, port))


async def _in_terminal(fight: AbstractAsyncContextManager[list[Account]]) -> None:
    async with fight as accounts:
        captions = await play_fight(accounts)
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


@asynccontextmanager
async def demo_fight(
    rules: RuleSetName, *, with_map: bool, seed: int | None, mecha: bool = False, scene: bool = False
) -> AsyncIterator[list[Account]]:
    """Run the bot with a scene or a fight at its first turn, and yield the accounts, the GM's first.

    The database is temporary, and is deleted when the block ends.
    """
    with TemporaryDirectory(prefix="meleebot-demo-") as folder:
        env = Simulator(create_bot(Settings(database=Path(folder, "demo.db"), board_interval=0, seed=seed)))
        env.start_clock_at(datetime.now(UTC))  # or every message is dated 1 January
        await env.start()
        try:
            server = env.create_guild("Meleebot demo")
            channel = server.create_text_channel("arena", topic=_TOPIC)
            players = server.create_role("Players")  # something to try /sheet share on
            accounts = {}
            for person in get_args(Person):
                member = server.add_member(env.create_user(person), roles=[] if person == "GM" else [players])
                accounts[person] = Account(member, channel)
            commands = (
                scene_commands(rules, mecha=mecha)
                if scene
                else setup_commands(rules, with_map=with_map, mecha=mecha)
            )
            for typed in commands:
                await accounts[typed.person].run(typed.command, **typed.options)
            gm = accounts["GM"]
            if scene:
                await gm.run("init show", repost=True)
            else:
                # Press Begin on the board, or the record would be headed with the last typed command.
                await gm.press("Begin", next(message for message in gm.newest_first() if message.is_board))
            env.delete_earlier_messages(
                channel, keep=0 if scene else 2
            )  # only the board and the first turn stay
            yield list(accounts.values())
        finally:
            await env.shutdown()
