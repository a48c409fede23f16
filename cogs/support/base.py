"""The base class and helpers that give every cog access to the table and the members."""

from typing import Protocol, cast

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.combat.refusal import Refusal
from bot.table.members.members import Members
from bot.table.table import Table


class _Bot(Protocol):
    """The parts of the bot that cogs use. Cogs can't import the real class, since it imports them."""

    table: Table
    members: Members
    command_ids: dict[str, int]


class TableCog(commands.Cog):
    """A cog with shortcuts to the bot's `Table` (all its fights) and `Members` (users' saved sheets)."""

    def __init__(self, bot: commands.Bot) -> None:
        self.table = cast(_Bot, bot).table
        self.members = cast(_Bot, bot).members


def table_of(interaction: Interaction) -> Table:
    """Return the bot's `Table`, which runs all its fights, for code outside a cog."""
    return cast(_Bot, interaction.client).table


def members_of(interaction: Interaction) -> Members:
    """Return the bot's `Members`, which manages users' saved sheets, for code outside a cog."""
    return cast(_Bot, interaction.client).members


def command_ids(interaction: Interaction) -> dict[str, int]:
    """Return Discord's id for each command, keyed by the command's full name."""
    return cast(_Bot, interaction.client).command_ids


def command_group(name: str, description: str) -> app_commands.Group:
    """Create a group of commands that Discord offers only in servers."""
    in_servers = app_commands.AppCommandContext(guild=True)
    return app_commands.Group(
        name=name, description=description, guild_only=True, allowed_contexts=in_servers
    )


def require_person(member: discord.Member) -> None:
    """Raise an error for the user to see if this member is a bot account."""
    if member.bot:
        raise Refusal("A bot can't take part in a fight. Choose a person.")
