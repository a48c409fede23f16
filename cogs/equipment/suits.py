"""/suit, in a fight or on sheets."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.fields import Setting
from bot.combat.model.options import options_of
from bot.combat.model.profiles.profile import Mode
from bot.combat.model.profiles.stat_options import given
from cogs.support.base import TableCog, command_group
from cogs.support.options import WHO, CombatantList, ModeName, OwnSheet, SheetName, SheetToBring
from cogs.support.stats import declared_options

_PILOT_SHEET = "The pilot's sheet, to do this outside a fight"


class Suits(TableCog):
    """The /suit commands."""

    suit = command_group("suit", "Pilot power armor, a mecha or a vehicle.")

    @suit.command()
    @app_commands.describe(
        name="The suit's sheet: any of yours with M.D.C., or a shared monster",
        replace="Its bonuses and actions stand in for the pilot's, instead of adding to them",
        who=WHO,
        sheet=_PILOT_SHEET,
    )
    async def enter(
        self,
        interaction: Interaction,
        name: SheetToBring,
        replace: bool = False,
        who: CombatantList | None = None,
        sheet: OwnSheet | None = None,
    ) -> None:
        """Climb into a suit. In a running round it takes an action."""
        if await self.members.means_sheet(interaction, sheet, who):
            await self.members.suits.enter_on_sheet(interaction, name, sheet or who, replace)
        else:
            move = await self.members.suits.entering(interaction, name, who, replace)
            await self.table.play(interaction, move)

    @suit.command()
    @app_commands.describe(who=WHO, sheet=_PILOT_SHEET)
    async def leave(
        self, interaction: Interaction, who: CombatantList | None = None, sheet: OwnSheet | None = None
    ) -> None:
        """Climb out. The suit keeps its damage. In a running round it takes an action."""
        if await self.members.means_sheet(interaction, sheet, who):
            await self.members.suits.leave_on_sheet(interaction, sheet or who)
        else:
            await self.table.play(interaction, moves.LeaveSuit(who))

    @suit.command()
    @app_commands.describe(name="Which mode", who=WHO)
    async def mode(self, interaction: Interaction, name: ModeName, who: CombatantList | None = None) -> None:
        """Change your suit's mode. It is free, on your turn."""
        await self.table.play(interaction, moves.ChangeMode(who, name))

    @suit.command()
    @app_commands.describe(
        name="The suit's sheet",
        mode="What the mode is called. For one that it has, only the options that you give change",
        remove="Take this mode away instead",
    )
    @declared_options(options_of(Mode))
    async def define(
        self,
        interaction: Interaction,
        /,
        name: SheetName,
        mode: ModeName,
        *,
        remove: bool = False,
        **options: Setting | None,
    ) -> None:
        """Give a suit a mode to transform into. The first is in force until changed."""
        await self.members.suits.define(
            interaction, name, moves.DefineMode(None, mode, given(options), remove)
        )
