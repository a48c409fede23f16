"""/break-free and /let-go."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.combat import moves
from bot.combat.model.combatant import RollOptions
from cogs.support.base import TableCog
from cogs.support.options import BONUS, ROLL, WHO, CombatantList, CombatantName


class Holds(TableCog):
    """The commands that free an entangled combatant."""

    @app_commands.command(name="break-free")
    @app_commands.guild_only()
    @app_commands.describe(bonus=BONUS, roll=ROLL, who=WHO)
    async def break_free(
        self,
        interaction: Interaction,
        bonus: int = 0,
        roll: int | None = None,
        who: CombatantName | None = None,
    ) -> None:
        """Spend an action on breaking free of whoever has entangled you."""
        await self.table.play(interaction, moves.BreakFree(who, RollOptions(bonus, None, roll)))

    @app_commands.command(name="let-go")
    @app_commands.guild_only()
    @app_commands.describe(who=WHO)
    async def let_go(self, interaction: Interaction, who: CombatantList | None = None) -> None:
        """Let go of whoever you have entangled."""
        await self.table.play(interaction, moves.LetGo(who))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Holds(bot))
