"""/privacy: what the bot stores about you."""

from discord import Interaction
from discord.ext import commands

from cogs.support.base import TableCog, command_group


class Privacy(TableCog):
    privacy = command_group("privacy", "Your stored data")

    @privacy.command()
    async def show(self, interaction: Interaction) -> None:
        """See what the bot stores about you in this server, and for how long."""
        await self.members.privacy.show(interaction)

    @privacy.command()
    async def delete(self, interaction: Interaction) -> None:
        """Delete your sheets and your member id from this server's data. It asks first."""
        await self.members.privacy.ask_to_forget(interaction)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Privacy(bot))
