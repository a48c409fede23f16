"""The /init commands that add, change and remove combatants."""

import discord
from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.fields import Setting
from bot.combat.model.combatant import Side
from bot.combat.model.profiles.stat_options import given
from bot.combat.refusal import Refusal
from cogs.components.panel import joining
from cogs.support.base import TableCog, require_person
from cogs.support.options import WHO, WHO_LIST, CombatantList, SheetToAdd, SheetToBring
from cogs.support.stats import stat_options

_HIDDEN = "Keep it from the players until it attacks"


class RosterCommands(TableCog):
    @app_commands.command()
    @app_commands.describe(
        name="Up to 40 characters (default: your active sheet, else your name)", sheet="One of your sheets"
    )
    @stat_options()
    async def join(
        self,
        interaction: Interaction,
        /,
        name: str | None = None,
        sheet: SheetToBring | None = None,
        **stats: Setting | None,
    ) -> None:
        """Join the fight as a player."""
        if name is None and sheet is None and await self.members.must_ask_who_joins(interaction):
            if given(stats):
                raise Refusal("I can't tell which of your sheets joins. Name it with the sheet option.")
            await joining.ask_who_joins(self.table, self.members, interaction, None)
            return
        recruit = await self.members.recruit(interaction, interaction.user, name, sheet, stats)
        await self.table.play(interaction, moves.Join(recruit, stats))

    @app_commands.command()
    @app_commands.describe(
        name="Up to 40 characters",
        sheet="One of your sheets, a shared monster or a built-in opponent",
        count="How many copies, 1 to 100",
        side="Default: enemy, or player if a member controls it",
        player="The member who controls it",
        hidden=_HIDDEN,
        together="Copies share one initiative (default: true)",
    )
    @stat_options()
    async def add(
        self,
        interaction: Interaction,
        /,
        name: str | None = None,
        sheet: SheetToAdd | None = None,
        count: int = 1,
        side: Side | None = None,
        player: discord.Member | None = None,
        hidden: bool = False,
        together: bool = True,
        **stats: Setting | None,
    ) -> None:
        """Add an enemy, an ally or a member's character (GM)."""
        seat = await self._seat(interaction, player)
        built_in = await self.members.opponent(interaction, sheet, name)
        recruit = built_in or await self.members.recruit(interaction, player, name, sheet, stats)
        await self.table.play(interaction, moves.Add(recruit, stats, count, side, seat, hidden, together))

    @app_commands.command()
    @app_commands.describe(
        who=WHO,
        name="A new name, up to 40 characters",
        side="Its side (GM)",
        player="The member who controls it (GM)",
        hidden=f"{_HIDDEN} (GM)",
        fixed="Keep its initiative from round to round (GM)",
    )
    @stat_options()
    async def edit(
        self,
        interaction: Interaction,
        /,
        who: CombatantList | None = None,
        name: str | None = None,
        side: Side | None = None,
        player: discord.Member | None = None,
        hidden: bool | None = None,
        fixed: bool | None = None,
        **stats: Setting | None,
    ) -> None:
        """Change a combatant."""
        seat = await self._seat(interaction, player)
        await self.table.play(interaction, moves.Edit(who, stats, name, side, seat, hidden, fixed))

    @app_commands.command()
    @app_commands.describe(who=WHO_LIST)
    async def remove(self, interaction: Interaction, who: CombatantList) -> None:
        """Take a combatant out of the fight."""
        await self.table.play(interaction, moves.Remove(who))

    async def _seat(self, interaction: Interaction, player: discord.Member | None) -> int | None:
        if player is None:
            return None
        require_person(player)
        return await self.table.seat_player(interaction, player.id)
