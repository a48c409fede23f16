"""Starts the real bot on a simulated server, and sets up the demo's fight there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from bot.app import create_bot
from bot.combat.rulebook import RuleSetName
from bot.demo.account import Account
from bot.demo.scenarios import Person, setup_commands
from bot.demo.simcord_adapter.simulator import Simulator
from bot.settings import Settings

_TOPIC = "Press the buttons, or type /help. The GM can act for anyone, and has Forecast under More…."


@asynccontextmanager
async def demo_fight(
    rules: RuleSetName, *, with_map: bool, seed: int | None, mecha: bool = False
) -> AsyncIterator[list[Account]]:
    """Run the bot with a fight at its first turn, and yield the members' accounts, the GM's first.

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
            for typed in setup_commands(rules, with_map=with_map, mecha=mecha):
                await accounts[typed.person].run(typed.command, **typed.options)
            # Press Begin on the board, or the record would be headed with the last command that was typed.
            gm = accounts["GM"]
            await gm.press("Begin", next(message for message in gm.newest_first() if message.is_board))
            env.delete_earlier_messages(channel, keep=2)  # keep only the round's start and the first turn
            yield list(accounts.values())
        finally:
            await env.shutdown()
