"""The /init commands for initiative, rounds and turns."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.model.combatant import Out
from bot.combat.notation.grants import Advantage
from bot.combat.refusal import Refusal
from bot.combat.rulebook import Losing
from cogs.support.base import TableCog
from cogs.support.options import ADVANTAGE, WHO, WHO_LIST, CombatantList, CombatantName


class TurnCommands(TableCog):
    @app_commands.command()
    @app_commands.describe(who=WHO, initiative="A total from the table, -20 to 99", advantage=ADVANTAGE)
    async def roll(
        self,
        interaction: Interaction,
        who: CombatantList | None = None,
        initiative: int | None = None,
        advantage: Advantage | None = None,
    ) -> None:
        """Roll or enter initiative for the coming round."""
        await self.table.play(interaction, moves.RollInitiative(who, initiative, advantage))

    @app_commands.command()
    async def begin(self, interaction: Interaction) -> None:
        """Begin the first or next round (GM)."""
        await self.table.play(interaction, moves.Begin())

    @app_commands.command(name="next")
    @app_commands.describe(actions="How many to spend, 1 to 30 (default: 1)")
    async def pass_turn(self, interaction: Interaction, actions: int = 1) -> None:
        """Spend an action on something the bot doesn't track, and pass the turn."""
        await self.table.play(interaction, moves.Next(actions))

    @app_commands.command()
    @app_commands.describe(who=WHO, hold="False ends the hold")
    async def hold(
        self, interaction: Interaction, who: CombatantList | None = None, hold: bool = True
    ) -> None:
        """Skip your remaining turns this round and keep the actions for reactions."""
        await self.table.play(interaction, moves.Hold(who, hold))

    @app_commands.command()
    @app_commands.describe(who=WHO_LIST, change="-1 docks an action and 1 grants one; -30 to 30")
    async def actions(self, interaction: Interaction, who: CombatantList, change: int) -> None:
        """Dock or grant actions in this round (GM)."""
        await self.table.play(interaction, moves.ChangeActions(who, change))

    @app_commands.command()
    @app_commands.describe(
        who=WHO_LIST, down="False marks it up again, or brings it back", how="It leaves the fight unbeaten"
    )
    async def down(
        self, interaction: Interaction, who: CombatantList, down: bool = True, how: Out | None = None
    ) -> None:
        """Mark a combatant down or up again (GM), or flee or surrender."""
        if how and not down:
            raise Refusal("To bring someone back, give down:False and leave out how.")
        await self.table.play(interaction, moves.Withdraw(who, how) if how else moves.Down(who, down))

    @app_commands.command()
    @app_commands.describe(
        who="Whose (default: yours, or for the GM the player who is up)", away="False brings you back"
    )
    async def away(
        self, interaction: Interaction, who: CombatantList | None = None, away: bool = True
    ) -> None:
        """Send a combatant's turns and prompts to the GM."""
        await self.table.play(interaction, moves.Away(who, away))

    @app_commands.command()
    @app_commands.describe(who=WHO_LIST, auto="False hands it back to its player or the GM")
    async def auto(self, interaction: Interaction, who: CombatantList, auto: bool = True) -> None:
        """Let the bot play combatants: they attack, defend, reload and move by themselves."""
        await self.table.play(interaction, moves.SetAuto(who, auto))

    @app_commands.command()
    @app_commands.describe(
        who=WHO_LIST,
        to="Whom it falls behind (default: whoever is up)",
        how="Go last, fall behind, or skip an action (default: the house rule)",
    )
    async def lose(
        self,
        interaction: Interaction,
        who: CombatantList,
        to: CombatantName | None = None,
        how: Losing | None = None,
    ) -> None:
        """Make a combatant lose initiative (GM)."""
        await self.table.play(interaction, moves.LoseInitiative(who, to, how))
