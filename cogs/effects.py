"""/effect."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.fields import Setting
from bot.combat.model.combatant import Effect
from bot.combat.model.options import options_of
from bot.combat.model.profiles.stat_options import given
from cogs.support.base import TableCog, command_group
from cogs.support.options import WHO_LIST, CombatantList, EffectName, NewEffectName
from cogs.support.stats import declared_options


class Effects(TableCog):
    """The /effect commands."""

    effect = command_group("effect", "Track conditions and what they change.")

    @effect.command()
    @app_commands.describe(
        who=WHO_LIST,
        name="Like Hasted (default: its condition). For one that it has, only what you give changes",
        duration="Instead of rounds: a number or dice, like 1D4 rounds or 2 minutes",
    )
    @declared_options(options_of(Effect))
    async def add(
        self,
        interaction: Interaction,
        /,
        who: CombatantList,
        name: NewEffectName | None = None,
        *,
        duration: str | None = None,
        **options: Setting | None,
    ) -> None:
        """Put an effect on a combatant."""
        await self.table.play(interaction, moves.AddEffect(who, name or "", given(options), duration or ""))

    @effect.command()
    @app_commands.describe(who=WHO_LIST, name="Which effect")
    async def remove(self, interaction: Interaction, who: CombatantList, name: EffectName) -> None:
        """End an effect early."""
        await self.table.play(interaction, moves.RemoveEffect(who, name))
