"""/effect."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.combat import moves
from bot.combat.model.combatant import Effect
from bot.combat.model.profiles.conditions import Condition
from bot.combat.model.profiles.stat_options import given
from bot.combat.record import with_values
from cogs.support.base import TableCog, command_group
from cogs.support.options import WHO_LIST, CombatantList, EffectName, NewEffectName


class Effects(TableCog):
    """The /effect commands."""

    effect = command_group("effect", "Track conditions and what they change.")

    @effect.command()
    @app_commands.describe(
        who=WHO_LIST,
        name="Like Hasted (default: its condition). For one that it has, only what you give changes",
        rounds="How many rounds it lasts, 1 to 10,000 (default: until removed)",
        actions="Change to actions a round, -30 to 30",
        init_bonus="Change to initiative from the next roll, -100 to 100",
        strike="Change to strike, -100 to 100",
        parry="Change to parry, -100 to 100",
        dodge="Change to dodge, -100 to 100",
        condition="A condition that the bot enforces",
        duration="Instead of rounds: a number or dice, like 1D4 rounds or 2 minutes",
        each_round="At the end of each round, like 2, 2D6 fire or heal 1D6",
    )
    async def add(
        self,
        interaction: Interaction,
        who: CombatantList,
        name: NewEffectName | None = None,
        rounds: int | None = None,
        actions: int | None = None,
        init_bonus: int | None = None,
        strike: int | None = None,
        parry: int | None = None,
        dodge: int | None = None,
        condition: Condition | None = None,
        duration: str | None = None,
        each_round: str | None = None,
    ) -> None:
        """Put an effect on a combatant."""
        fields = given({
            "rounds": rounds, "actions": actions, "init_bonus": init_bonus, "strike": strike, "parry": parry,
            "dodge": dodge, "condition": condition, "each_round": each_round,
        })  # fmt: skip
        effect = with_values(Effect(name or ""), fields)
        await self.table.play(interaction, moves.AddEffect(who, effect, duration or "", frozenset(fields)))

    @effect.command()
    @app_commands.describe(who=WHO_LIST, name="Which effect")
    async def remove(self, interaction: Interaction, who: CombatantList, name: EffectName) -> None:
        """End an effect early."""
        await self.table.play(interaction, moves.RemoveEffect(who, name))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Effects(bot))
