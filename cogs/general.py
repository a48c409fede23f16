"""/roll and /help, which need no fight."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.combat.dice.command import read_command
from bot.views.help import Topic, help_post
from bot.views.rolls import roll_post
from cogs.support.base import TableCog, command_ids


class General(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        dice="Like 2D6+3, 1D4x10, 4D6kh3, 1D6! or 6#3D6",
        secret="Show the result only to you",
        label="What the roll is for",
    )
    async def roll(
        self, interaction: Interaction, dice: str, secret: bool = False, label: str | None = None
    ) -> None:
        """Roll any dice."""
        command = read_command(dice, label)
        post = roll_post(command, command.roll(self.table.die))
        await (self.table.answer if secret else self.table.answer_in_public)(interaction, post)

    @app_commands.command(name="help")
    @app_commands.guild_only()
    @app_commands.describe(topic="What to read about (default: your first fight)")
    async def manual(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """Learn how to run a fight or play in one."""
        await self.table.answer(interaction, help_post(topic, command_ids(interaction)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(General(bot))
