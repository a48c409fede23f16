"""Admits every slash command, and answers its refusals and errors."""

from typing import Any

import discord
from discord import Interaction, app_commands

from bot.combat.refusal import Refusal
from cogs.support.base import table_of


class Tree(app_commands.CommandTree[Any]):
    """The command tree. It checks that each command may run now, and replies to any error that it raises."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return not table_of(interaction).gate.stale(interaction)
        try:
            await table_of(interaction).gate.admit(interaction)
        except Refusal as refusal:  # from here, discord.py passes only its own errors to on_error
            await table_of(interaction).fail(interaction, refusal)
            return False
        return True

    def answer_refusals_first(self) -> None:
        """Reply to user errors (`Refusal`) before any handler already hooked onto `on_error` sees them.

        Refusals are ordinary answers, but a program that embeds the bot, such as a simulator, treats
        everything that reaches `on_error` as a crash.
        """
        on_fault = self.on_error

        @self.error
        async def answer_refusal(interaction: Interaction, error: app_commands.AppCommandError) -> None:
            if isinstance(error.__cause__, Refusal):
                await table_of(interaction).fail(interaction, error.__cause__)
            else:
                await on_fault(interaction, error)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause: BaseException = error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal("That command has changed. Reload Discord and try again.")
        elif isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError):
            cause = error.__cause__ or error
        await table_of(interaction).fail(interaction, cause)
