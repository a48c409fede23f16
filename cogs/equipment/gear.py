"""/weapon and /traits, in a fight or on a sheet."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.fields import Setting
from bot.combat.model.options import options_of
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.profiles.stat_options import given
from cogs.support.base import TableCog, command_group
from cogs.support.options import SHEET, WHO, CombatantList, SheetName, WeaponName
from cogs.support.stats import declared_options, stat_options


class Gear(TableCog):
    """The /weapon and /traits commands."""

    weapon = command_group("weapon", "Add, reload or remove weapons.")

    @weapon.command()
    @app_commands.describe(
        name="Up to 40 characters. For a weapon that it has, only the options that you give change",
        default="Use it when an attack names no weapon",
        who=WHO,
        sheet=SHEET,
    )
    @declared_options(options_of(Weapon))
    async def add(
        self,
        interaction: Interaction,
        /,
        name: WeaponName,
        *,
        default: bool = False,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
        **options: Setting | None,
    ) -> None:
        """Add a weapon, or change one. The first is the default until another is made so."""
        move = moves.AddWeapon(who, name, given(options), default)
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, move)

    @weapon.command()
    @app_commands.describe(
        name="Which weapon (default: the one in hand)",
        who=WHO,
        sheet=SHEET,
        restock="Between fights: fill it for nothing and get its spares back (default: every weapon)",
    )
    async def reload(
        self,
        interaction: Interaction,
        name: WeaponName | None = None,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
        restock: bool = False,
    ) -> None:
        """Fill a weapon. In a running round it takes an action."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.Reload(who, name, restock))

    @weapon.command(name="pick-up")
    @app_commands.describe(who=WHO)
    async def pick_up(self, interaction: Interaction, who: CombatantList | None = None) -> None:
        """Pick up the weapon that you dropped. In a running round it takes an action."""
        await self.table.play(interaction, moves.PickUp(who))

    @weapon.command()
    @app_commands.describe(name="Which weapon", who=WHO, sheet=SHEET)
    async def remove(
        self,
        interaction: Interaction,
        name: WeaponName,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Remove a weapon, with its fire modes."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.RemoveWeapon(who, name))

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(who=WHO, no_auto_dodge="Take its auto-dodge away", sheet=SHEET)
    @stat_options(rare=True)
    async def traits(
        self,
        interaction: Interaction,
        /,
        who: CombatantList | None = None,
        *,
        no_auto_dodge: bool | None = None,
        sheet: SheetName | None = None,
        **stats: Setting | None,
    ) -> None:
        """Set the rarer numbers: auto-dodge, criticals, speed and more."""
        move = moves.Traits(who, stats, no_auto_dodge)
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, move)
