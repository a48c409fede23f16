"""/damage and /heal, in a fight or on a sheet."""

from discord import Interaction, app_commands

from bot.combat import moves
from cogs.support.base import TableCog
from cogs.support.options import (
    SHEET,
    WHO_LIST,
    CombatantList,
    SheetName,
)

_AMOUNT = "A number or dice, like 12, 2D6 or 3D6 MD"
_WOUNDED = f"{WHO_LIST} (default: yours)"


class DamageCommands(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        amount=f"{_AMOUNT}, with any type, like 2D6 fire",
        who=_WOUNDED,
        direct="Skip armor",
        half="Halve the damage",
        sheet=SHEET,
    )
    async def damage(
        self,
        interaction: Interaction,
        amount: str,
        who: CombatantList | None = None,
        direct: bool = False,
        half: bool = False,
        sheet: SheetName | None = None,
    ) -> None:
        """Deal damage with no attack roll."""
        await self.members.play_on_sheet_or_fight(
            interaction, sheet, who, moves.Damage(who, amount, direct, half)
        )

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        amount=_AMOUNT,
        who=_WOUNDED,
        sheet=SHEET,
        revive="Bring the dead back, counting up from 0",
        temp="Give them as temporary hit points, which end with the fight",
    )
    async def heal(
        self,
        interaction: Interaction,
        amount: str,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
        revive: bool = False,
        temp: bool = False,
    ) -> None:
        """Heal a body. For armor, use /armor repair."""
        await self.members.play_on_sheet_or_fight(
            interaction, sheet, who, moves.Heal(who, amount, revive, temp)
        )
