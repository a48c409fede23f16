"""Lists every cog, and adds them all to a bot."""

from discord.ext import commands

from cogs.components import ComponentRouter
from cogs.damage import DamageCommands
from cogs.effects import Effects
from cogs.equipment.armor import Armor
from cogs.equipment.gear import Gear
from cogs.equipment.powers import Powers
from cogs.equipment.resources import Resources
from cogs.equipment.suits import Suits
from cogs.fighting.attacks import Attacks
from cogs.fighting.automation import Automation
from cogs.fighting.maps import Maps
from cogs.fighting.reactions import Reactions, add_plain_reactions
from cogs.fighting.saves import Saves
from cogs.gateway_events import GatewayEvents
from cogs.general import General
from cogs.initiative import InitiativeCommands
from cogs.party import Scenes
from cogs.rules import Rules
from cogs.sheets import Sheets, read_stat_block
from cogs.skills import Skills

_COGS = (
    ComponentRouter, DamageCommands, Effects, Armor, Gear, Powers, Resources, Suits, Attacks, Automation,
    Maps, Reactions, Saves, GatewayEvents, General, InitiativeCommands, Rules, Sheets, Skills, Scenes,
)  # fmt: skip


async def add_cogs(bot: commands.Bot) -> None:
    """Register every command and listener with a bot."""
    for cog in _COGS:
        await bot.add_cog(cog(bot))
    add_plain_reactions(bot)
    bot.tree.add_command(read_stat_block)  # a cog can't hold a message command
