"""The /init commands that start, show, hand over and end a fight."""

import discord
from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.rulebook import RuleSetName
from cogs.support import displays
from cogs.support.base import TableCog, require_person
from cogs.support.options import RULE_SET_CHOICES, RULES


class RunningCommands(TableCog):
    @app_commands.command()
    @app_commands.describe(
        rules=RULES,
        name="A title for the board, up to 40 characters",
        keep_party="Bring back the last fight's players and allies, as they were left",
    )
    @app_commands.choices(rules=RULE_SET_CHOICES)
    async def start(
        self,
        interaction: Interaction,
        rules: RuleSetName | None = None,
        name: str | None = None,
        keep_party: bool = False,
    ) -> None:
        """Open a fight in this channel, with you as its GM."""
        await self.table.start(interaction, rules, name, keep_party)

    @app_commands.command()
    @app_commands.describe(repost="Move the board and the live message to the bottom of the channel instead")
    async def show(self, interaction: Interaction, repost: bool = False) -> None:
        """See your own view of the fight, in private."""
        if repost:
            await self.table.repost(interaction)
        else:
            await displays.show_view(self.table, interaction)

    @app_commands.command()
    @app_commands.describe(
        member="The new GM", share="True makes them a co-GM instead, who sees the secrets. False ends that"
    )
    async def gm(self, interaction: Interaction, member: discord.Member, share: bool | None = None) -> None:
        """Hand the fight over to another GM, or share it with a co-GM."""
        require_person(member)
        await self.table.change_gm(interaction, member.id, share)

    @app_commands.command()
    async def log(self, interaction: Interaction) -> None:
        """Get the fight so far as a Markdown file, in private."""
        await self.table.send_log(interaction)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get the state of the fight as a JSON file, in private (GM)."""
        await self.table.export(interaction)

    @app_commands.command()
    @app_commands.describe(
        rest="Heal the party's bodies first",
        scene="Remove the enemies, and carry on as a scene with the party's effects",
    )
    async def end(self, interaction: Interaction, rest: bool = False, scene: bool = False) -> None:
        """End the fight and write wounds, wear and gear back to sheets (GM)."""
        await self.table.play(interaction, moves.End(rest, scene))
