"""/map and /move."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.model.battlemap import Terrain
from bot.combat.model.profiles.profile import Scale
from bot.combat.refusal import Refusal
from cogs.support import displays
from cogs.support.base import TableCog, command_group
from cogs.support.options import WHO, WHO_LIST, CombatantList, CombatantName


class Maps(TableCog):
    battlemap = command_group("map", "Lay out or look at the battle map.")

    @battlemap.command()
    @app_commands.describe(
        width="Squares across, 1 to 52",
        height="Squares down, 1 to 52",
        scale="The size of a square, from 0.2 m to 20 km (default: human, 2 m or 5 ft)",
    )
    async def new(self, interaction: Interaction, width: int, height: int, scale: Scale = "human") -> None:
        """Lay out an empty map, in place of any other (GM)."""
        await self.table.play(interaction, moves.NewMap(width, height, scale))

    @battlemap.command()
    async def remove(self, interaction: Interaction) -> None:
        """Put the map away (GM)."""
        await self.table.play(interaction, moves.RemoveMap())

    @battlemap.command()
    @app_commands.describe(
        area="A square or a rectangle, like C4 or C4:F6",
        kind="How hard it is to enter; open clears it",
        actions="What entering extreme terrain takes, 1 to 30 (default: 2)",
        cover="Whether it gives cover to those who stand behind it",
    )
    async def terrain(
        self,
        interaction: Interaction,
        area: str,
        kind: Terrain | None = None,
        actions: int | None = None,
        cover: bool | None = None,
    ) -> None:
        """Paint terrain or cover (GM)."""
        await self.table.play(interaction, moves.LayTerrain(area, kind, actions, cover))

    @battlemap.command()
    @app_commands.describe(who=WHO_LIST, square="Like C4")
    async def place(self, interaction: Interaction, who: CombatantList, square: str) -> None:
        """Put a combatant on a square. A player may place their own once."""
        await self.table.play(interaction, moves.Place(who, square))

    @battlemap.command()
    @app_commands.describe(who="Whose reach to shade (default: yours, or for the GM whoever is up)")
    async def show(self, interaction: Interaction, who: CombatantName | None = None) -> None:
        """See the whole map and where a combatant can reach, in private."""
        try:
            mover = await self.table.subject(interaction, who)
        except Refusal:
            if who is not None:
                raise
            mover = None  # an onlooker, or the GM between rounds, still gets the map
        await displays.show_map(self.table, interaction, await self.table.look(interaction), mover)

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(to="A square, like F7", who=WHO)
    async def move(self, interaction: Interaction, to: str, who: CombatantName | None = None) -> None:
        """Move to a square by the cheapest route, and pay the actions."""
        await self.table.play(interaction, moves.Go(to, who))
