"""/party: scenes, and the time between fights."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.model.events import Resting
from bot.combat.rulebook import RuleSetName
from bot.views.fight.board import party_post
from cogs.support.base import TableCog, command_group
from cogs.support.options import RULE_SET_CHOICES, RULES


class Scenes(TableCog):
    """The /party commands."""

    party = command_group("party", "Play between the fights: cast, roll skills and pass time.")

    @party.command()
    @app_commands.describe(rules=RULES)
    @app_commands.choices(rules=RULE_SET_CHOICES)
    async def start(self, interaction: Interaction, rules: RuleSetName | None = None) -> None:
        """Open a scene with this channel's last party, and with you as its GM."""
        await self.table.start_scene(interaction, rules)

    @party.command()
    async def show(self, interaction: Interaction) -> None:
        """See the party's health, armor, resources and effects, in private."""
        sight, channel = await self.table.look(interaction)
        await self.table.answer(interaction, party_post(sight, channel, sight.camp("party")))

    @party.command()
    @app_commands.describe(
        time="Like 10 minutes, 8 hours or 3 days",
        rest="The party rests, so resources come back",
        care="The party rests under medical care, so wounds heal faster (Palladium)",
        meditate="The party rests and meditates, so P.P.E. and I.S.P. come back faster (Palladium)",
    )
    async def wait(
        self,
        interaction: Interaction,
        time: str,
        rest: bool = False,
        care: bool = False,
        meditate: bool = False,
    ) -> None:
        """Pass time: effects run down, wounds heal and resources come back (GM)."""
        asked: dict[Resting, bool] = {"rest": rest, "care": care, "meditate": meditate}
        await self.table.play(
            interaction, moves.Wait(time, tuple(way for way, given in asked.items() if given))
        )
