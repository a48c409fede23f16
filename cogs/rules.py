"""/rules."""

from discord import Interaction, app_commands

from bot.combat.fields import Setting, stats_of
from bot.combat.model.profiles.stat_options import given
from bot.combat.rulebook import (
    House,
)
from cogs.support.base import TableCog, command_group
from cogs.support.stats import declared_options


class Rules(TableCog):
    rules = command_group("rules", "See or change this fight's house rules.")

    @rules.command()
    async def show(self, interaction: Interaction) -> None:
        """Explain the house rules in force."""
        await self.table.show_rules(interaction)

    @rules.command(name="set")
    @app_commands.describe(save="Make these the server's default for this rule set (Manage Server)")
    @declared_options(stats_of(House))
    async def amend(
        self, interaction: Interaction, /, *, save: bool = False, **rules: Setting | None
    ) -> None:
        """Change house rules (GM)."""
        await self.table.set_rules(interaction, given(rules), save)
