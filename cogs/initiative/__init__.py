"""/init. Cogs can't share a command group, so its parts are mixins of a single cog."""

from discord import app_commands
from discord.ext import commands

from cogs.initiative.roster import RosterCommands
from cogs.initiative.running import RunningCommands
from cogs.initiative.turns import TurnCommands


@app_commands.guild_only()
class InitiativeCommands(RunningCommands, RosterCommands, TurnCommands, commands.GroupCog, group_name="init"):
    """Run this channel's fight."""
