"""Reading where an interaction was sent from, and which permissions apply there."""

import discord
from discord import Interaction

from bot.combat.refusal import Refusal
from bot.views.notices import NotInServer

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


def place(interaction: Interaction) -> tuple[int, int]:
    """Return the ids of the interaction's server and channel. Refuse a direct message."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Meleebot works in a server's channels, not in direct messages.")
    return interaction.guild_id, interaction.channel_id


def require_bot_in_server(interaction: Interaction) -> None:
    """Refuse a server that has the bot's commands but not the bot, as cleanup would delete its data."""
    if interaction.guild_id is None:
        return
    client = interaction.client
    members_own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    # Once the client is ready it lists every server that the bot is in, even those in an outage.
    unlisted = client.is_ready() and client.get_guild(interaction.guild_id) is None
    if members_own_install or unlisted:
        raise NotInServer(discord.utils.oauth_url(interaction.application_id, permissions=INVITE_PERMISSIONS))


def manages(interaction: Interaction) -> bool:
    """Check whether the member has the Manage Server permission."""
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def in_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


def bot_permissions(interaction: Interaction) -> int:
    """Return the bot's permission bits. `send_messages` is set if it can post in this channel or thread."""
    allowed = discord.Permissions(interaction.app_permissions.value)
    if allowed.administrator:
        return discord.Permissions.all().value
    sending = allowed.send_messages_in_threads if in_thread(interaction) else allowed.send_messages
    allowed.send_messages = sending and allowed.view_channel
    return allowed.value


def role_ids(interaction: discord.Interaction) -> tuple[int, ...]:
    """Return the ids of the member's roles, starting with @everyone, whose id is the server's id."""
    roles = interaction.user.roles if isinstance(interaction.user, discord.Member) else []
    return (interaction.guild_id or 0, *(role.id for role in roles))
