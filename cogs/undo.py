"""/undo and /redo."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.support.base import TableCog


class Undo(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(steps="How many steps, 1 to 200 (default: 1)")
    async def undo(self, interaction: Interaction, steps: int = 1) -> None:
        """Take back the last step of the fight."""
        await self.table.undo(interaction, steps)

    @app_commands.command()
    @app_commands.guild_only()
    async def redo(self, interaction: Interaction) -> None:
        """Put back a step that was undone (GM)."""
        await self.table.redo(interaction)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Undo(bot))
