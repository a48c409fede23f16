"""/armor, in a fight or on a sheet."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.fields import stats_of
from bot.combat.model.profiles.profile import Layer
from bot.views import notices
from cogs.support.base import TableCog, command_group
from cogs.support.options import (
    SHEET,
    WHO,
    ArmorName,
    CombatantList,
    CombatantName,
    NewArmorName,
    SheetName,
)


class Armor(TableCog):
    """The /armor commands."""

    armor = command_group("armor", "Wear, repair, remove or look at armor.")

    @armor.command()
    @app_commands.describe(
        name="Any name, or a preset that needs no numbers: leather, chain or plate",
        points="The damage it can take",
        ar="Its A.R., or AC in d20, 1 to 100; a strike above it gets past",
        mega="Its points are M.D.C.",
        locations="Parts with their own points and any penalty to strike, like head 50 -3, arms 35",
        who=WHO,
        sheet=SHEET,
        grants=stats_of(Layer)["grants"].help,
    )
    async def wear(
        self,
        interaction: Interaction,
        name: NewArmorName,
        points: int | None = None,
        ar: int | None = None,
        mega: bool | None = None,
        locations: str | None = None,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
        grants: str | None = None,
    ) -> None:
        """Put on armor, as the outermost layer."""
        await self.members.play_on_sheet_or_fight(
            interaction, sheet, who, moves.Wear(who, name, points, ar, mega, locations, grants)
        )

    @armor.command()
    @app_commands.describe(
        name="Which layer (default: all)", points="How many to restore (default: all)", who=WHO, sheet=SHEET
    )
    async def repair(
        self,
        interaction: Interaction,
        name: ArmorName | None = None,
        points: int | None = None,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Repair armor or a suit, in full or by some points."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.Repair(who, name, points))

    @armor.command()
    @app_commands.describe(name="Which layer", who=WHO, sheet=SHEET)
    async def remove(
        self,
        interaction: Interaction,
        name: ArmorName,
        who: CombatantList | None = None,
        sheet: SheetName | None = None,
    ) -> None:
        """Take off a layer of armor."""
        await self.members.play_on_sheet_or_fight(interaction, sheet, who, moves.TakeOff(who, name))

    @armor.command()
    @app_commands.describe(who=WHO, sheet="Look at one of your sheets instead")
    async def show(
        self, interaction: Interaction, who: CombatantName | None = None, sheet: SheetName | None = None
    ) -> None:
        """See a combatant's armor, in private."""
        if await self.members.show_sheet_if_meant(interaction, sheet, who):
            return
        wearer = await self.table.subject(interaction, who)
        look = await self.table.look(interaction)
        await self.table.answer(interaction, notices.armor_post(look.sight, wearer))
