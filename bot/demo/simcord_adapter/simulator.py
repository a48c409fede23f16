"""The simulated Discord that the demo and the tests run the bot in."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, cast

import discord
from discord import AppCommandOptionType
from simcord import ChannelHandle, Env

_IDLE = 0.001  # simcord's own 50 ms would be most of the time that a command takes
_EXTRA_WAITS = 7  # further waits of five seconds for the bot to finish, for a busy machine
_SUBCOMMANDS = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)


class Simulator(Env):
    """simcord's fake Discord, changed to answer sooner, record error replies and close the bot on exit."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.bot_user.name = "Meleebot"
        self.refused: set[int] = set()  # ids of the interactions that the bot refused
        self.backend.subscribers.append(self._name_command_in_full)

    async def start(self) -> None:
        await super().start()
        self._record_refusals()

    async def restart_bot(self, bot: discord.Client | None = None) -> None:
        await super().restart_bot(bot)
        self._record_refusals()

    def start_clock_at(self, moment: datetime) -> None:
        """Set the date that simulated time counts from. Call it before `start`."""
        self.backend.clock._epoch = moment

    def user_name(self, user_id: int) -> str:
        return self.backend.users[user_id].name

    def delete_earlier_messages(self, channel: ChannelHandle, *, keep: int) -> None:
        """Delete all of a channel's messages but the newest `keep` and those that are pinned."""
        for message in list(self.backend.messages[channel.id].values())[: -keep or None]:
            if not message.pinned:
                self.backend.delete_message(channel.id, message.id)

    def _name_command_in_full(self, event: str, payload: Mapping[str, Any]) -> None:
        """Put the subcommand in a reply's heading, as in "used /init add". simcord leaves it out."""
        record = self.backend.interactions.get(int(payload["id"])) if event == "INTERACTION_CREATE" else None
        if record and record.command_name:
            options = payload["data"].get("options")
            while options and options[0]["type"] in _SUBCOMMANDS:
                record.command_name += f" {options[0]['name']}"
                options = options[0].get("options")

    def _record_refusals(self) -> None:
        """Wrap `Table.fail`, which sends every error reply, to add the interaction's id to `refused`.

        From outside the bot, an error reply looks like any other private reply.
        """
        table = cast(Any, self.bot).table
        fail = table.fail

        async def record_then_fail(interaction: discord.Interaction, error: BaseException) -> None:
            self.refused.add(interaction.id)
            await fail(interaction, error)

        table.fail = record_then_fail

    async def _settle_internal(self, **options: Any) -> None:
        """Wait until the bot is idle, trying again if simcord's time-out runs out.

        One longer time-out won't do, because simcord waits out any sleep in the bot that is shorter than it.
        """
        options["idle"] = _IDLE
        for _ in range(_EXTRA_WAITS):
            with suppress(TimeoutError):
                return await super()._settle_internal(**options)
        return await super()._settle_internal(**options)

    async def _detach_bot(self) -> None:
        # simcord never closes a bot, and an open database's thread keeps the process alive.
        try:
            with self._bot_scope():
                await self.bot.close()
        finally:
            await super()._detach_bot()
