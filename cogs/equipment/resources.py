"""/resource, in a fight or on a sheet."""

from discord import Interaction, app_commands

from bot.combat import moves
from cogs.support.base import TableCog, command_group
from cogs.support.options import SHEET, WHO, CombatantList, ResourceName, SheetName

_WHICH = "Which resource"


class Resources(TableCog):
    """The /resource commands."""

    resource = command_group("resource", "Track P.P.E., I.S.P., spell slots and the like.")

    @resource.command(name="set")
    @app_commands.describe(
        name="Like P.P.E.; dots and letter case don't matter",
        maximum="A number or dice, or a change like +5. A new resource needs it",
        recovers="As time passes: like 7 an hour, 1 a day, short rest, long rest, never, or usual",
        left="How much is left (default: all, or as much as was left)",
        who=WHO,
        sheet=SHEET,
    )
    async def define(
        self,
        interaction: Interaction,
        name: ResourceName,
        maximum: str | None = None,
        left: int | None = None,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
        recovers: str | None = None,
    ) -> None:
        """Give a resource, or change it."""
        move = moves.SetResource(who, name, maximum, left, recovers)
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, move)

    @resource.command()
    @app_commands.describe(name=_WHICH, amount="A number or dice", who=WHO, sheet=SHEET)
    async def spend(
        self,
        interaction: Interaction,
        name: ResourceName,
        amount: str,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Spend some of a resource. Casting a power does this by itself."""
        await self.members.play_on_sheet_or_fight(
            interaction, sheet, who, moves.SpendResource(who, name, amount)
        )

    @resource.command()
    @app_commands.describe(name=_WHICH, amount="A number or dice (default: all)", who=WHO, sheet=SHEET)
    async def restore(
        self,
        interaction: Interaction,
        name: ResourceName,
        amount: str | None = None,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Give some or all of a resource back."""
        await self.members.play_on_sheet_or_fight(
            interaction, sheet, who, moves.RestoreResource(who, name, amount)
        )

    @resource.command()
    @app_commands.describe(name=_WHICH, who=WHO, sheet=SHEET)
    async def remove(
        self,
        interaction: Interaction,
        name: ResourceName,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Stop tracking a resource."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.RemoveResource(who, name))
