"""/orders and /forecast, in which the bot does the playing."""

from discord import Interaction, app_commands

from bot.combat import moves
from bot.combat.model.combatant import Style
from bot.combat.model.profiles.profile import ReactSetting
from bot.combat.names import same_name
from cogs.support.base import TableCog
from cogs.support.options import WHO, CombatantList, OrdersTarget, PowerName, WeaponOrPower


class Automation(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        target="Whom to attack, or none to withdraw your orders",
        weapon="A weapon, or a power that deals damage (default: the best that spends nothing limited)",
        style="A special attack, made whenever you have the actions for it",
        react="How to defend: ask means when it is worth an action (default: your own setting)",
        rounds="How many rounds they last, 1 to 100 (default: 1)",
        who=WHO,
        volley="How many missiles to fire at a time (default: 1)",
        first="A power to use before attacking, such as a ward",
    )
    async def orders(
        self,
        interaction: Interaction,
        target: OrdersTarget,
        weapon: WeaponOrPower | None = None,
        style: Style | None = None,
        react: ReactSetting | None = None,
        rounds: int = 1,
        who: CombatantList | None = None,
        volley: int | None = None,
        first: PowerName | None = None,
    ) -> None:
        """Post a whole round at once, in private. The bot plays it for you."""
        given = moves.GiveOrders(target, who, weapon, style, react, rounds, volley, first)
        await self.table.play(interaction, moves.ClearOrders(who) if same_name(target, "none") else given)

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        fights="How many times to play it, 1 to 10,000 (default: until it is sure within 5 points)",
        aim="The party's chance that you want, in percent. I find how many enemies give it",
    )
    async def forecast(
        self, interaction: Interaction, fights: int | None = None, aim: int | None = None
    ) -> None:
        """GM: play this fight many times, and see in private how it is likely to go."""
        await self.table.forecasts.answer(interaction, fights, aim)
