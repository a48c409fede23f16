"""/suit, in a fight or on sheets."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.combat import moves
from bot.combat.model.profiles.profile import Mode, Scale, Speed
from bot.combat.model.profiles.stat_options import given
from bot.combat.record import with_values
from cogs.support.base import TableCog, command_group
from cogs.support.options import WHO, CombatantList, ModeName, OwnSheet, SheetName, SheetToBring

_PILOT_SHEET = "The pilot's sheet, to do this outside a fight"


class Suits(TableCog):
    """The /suit commands."""

    suit = command_group("suit", "Pilot power armor, a mecha or a vehicle.")

    @suit.command()
    @app_commands.describe(
        name="The suit's sheet: any of yours with M.D.C., or a shared template",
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
        strike="Added to strike up close, -100 to 100",
        ranged_strike="Added to strike at range, -100 to 100",
        parry="Added to parry, -100 to 100",
        dodge="Added to dodge, -100 to 100",
        speed="How far an action takes it on a map (default: as the suit)",
        scale="The scale it moves at on a map (default: as the suit)",
        remove="Take this mode away instead",
    )
    async def define(
        self,
        interaction: Interaction,
        name: SheetName,
        mode: ModeName,
        strike: int | None = None,
        ranged_strike: int | None = None,
        parry: int | None = None,
        dodge: int | None = None,
        speed: Speed | None = None,
        scale: Scale | None = None,
        remove: bool = False,
    ) -> None:
        """Give a suit a mode to transform into. The first is in force until changed."""
        fields = given({
            "strike": strike, "ranged_strike": ranged_strike, "parry": parry, "dodge": dodge, "speed": speed,
            "scale": scale,
        })  # fmt: skip
        move = moves.DefineMode(None, with_values(Mode(mode), fields), remove, frozenset(fields))
        await self.members.suits.define(interaction, name, move)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Suits(bot))
