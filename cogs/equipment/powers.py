"""/power and /cast."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.combat import moves
from bot.combat.model.profiles.conditions import Condition
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.stat_options import given
from bot.combat.record import with_values
from cogs.support.base import TableCog, command_group
from cogs.support.options import (
    ROLL,
    SHEET,
    WHO,
    WHO_LIST,
    CombatantList,
    CombatantName,
    NewArmorName,
    PowerName,
    PowerTargets,
    SaveKind,
    SheetName,
)


class Powers(TableCog):
    """The /power and /cast commands."""

    power = command_group("power", "Define spells, psionic powers, breaths and tricks.")

    @power.command()
    @app_commands.describe(
        name="Up to 40 characters. For a power that it has, only the options that you give change",
        cost="A number and a resource, like 10 P.P.E.",
        actions="What it takes, 1 to 30 (default: 1)",
        damage="Like 4D6 fire. With no save, the power is a ranged attack",
        save="The kind of save that avoids it, like magic or dex",
        against="The number that the save needs (default: the saver's own, or the usual one)",
        half="A save halves the damage instead of avoiding it",
        heal="What it heals, like 2D6",
        armor="Armor that it gives, like Ward 40 MDC. In d20, temporary hit points",
        condition="A condition that it causes",
        duration="Of its armor, condition and bonuses, like 1D4 rounds or 2 minutes",
        strike="Change to strike, -100 to 100",
        parry="Change to parry, -100 to 100",
        dodge="Change to dodge, -100 to 100",
        who=WHO,
        sheet=SHEET,
    )
    async def add(
        self,
        interaction: Interaction,
        name: PowerName,
        cost: str | None = None,
        actions: int | None = None,
        damage: str | None = None,
        save: SaveKind | None = None,
        against: int | None = None,
        half: bool | None = None,
        heal: str | None = None,
        armor: NewArmorName | None = None,
        condition: Condition | None = None,
        duration: str | None = None,
        strike: int | None = None,
        parry: int | None = None,
        dodge: int | None = None,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Define a power once, to use with Cast…, or change one."""
        fields = given({
            "actions": actions, "damage": damage, "save": save, "against": against, "half": half,
            "heal": heal, "armor": armor, "condition": condition, "duration": duration, "strike": strike,
            "parry": parry, "dodge": dodge,
        })  # fmt: skip
        named = frozenset(fields | given({"cost": cost}))
        move = moves.AddPower(who, with_values(Power(name), fields), cost or "", named)
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, move)

    @power.command()
    @app_commands.describe(name="Which power", who=WHO, sheet=SHEET)
    async def remove(
        self,
        interaction: Interaction,
        name: PowerName,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Remove a power."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.RemovePower(who, name))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        power="One of the caster's powers", target=f"{WHO_LIST} (default: the caster)", roll=ROLL, who=WHO
    )
    async def cast(
        self,
        interaction: Interaction,
        power: PowerName,
        target: PowerTargets | None = None,
        roll: int | None = None,
        who: CombatantName | None = None,
    ) -> None:
        """Use a power."""
        await self.table.play(interaction, moves.Cast(power, target, who, roll))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Powers(bot))
