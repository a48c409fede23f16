"""/forecast."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.table.forecast.forecasts import DEFAULT_FIGHTS
from cogs.support.base import TableCog


class ForecastCommand(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(fights="How many times to play it, 1 to 10,000 (default: 1,000)")
    async def forecast(self, interaction: Interaction, fights: int = DEFAULT_FIGHTS) -> None:
        """GM: play this fight many times, and see in private how it is likely to go."""
        await self.table.forecasts.answer(interaction, fights)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(ForecastCommand(bot))
