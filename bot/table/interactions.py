"""Reading from an interaction where it was sent, and with what permissions."""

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
    """The server and the channel."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Meleebot works in a server's channels, not in direct messages.")
    return interaction.guild_id, interaction.channel_id


def require_bot_in_server(interaction: Interaction) -> None:
    """Refuse a server that has the bot's commands but not the bot: its data would count as abandoned."""
    if interaction.guild_id is None:
        return
    client = interaction.client
    members_own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    # Once the client is ready it lists every server that the bot is in, even those in an outage.
    unlisted = client.is_ready() and client.get_guild(interaction.guild_id) is None
    if members_own_install or unlisted:
        raise NotInServer(discord.utils.oauth_url(interaction.application_id, permissions=INVITE_PERMISSIONS))


def manages(interaction: Interaction) -> bool:
    """Whether the member has Manage Server."""
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def in_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


def bot_permissions(interaction: Interaction) -> int:
    """The bot's permissions here, with `send_messages` standing for whichever this channel needs."""
    allowed = discord.Permissions(interaction.app_permissions.value)
    if allowed.administrator:
        return discord.Permissions.all().value
    sending = allowed.send_messages_in_threads if in_thread(interaction) else allowed.send_messages
    allowed.send_messages = sending and allowed.view_channel
    return allowed.value


def role_ids(interaction: discord.Interaction) -> tuple[int, ...]:
    """The member's roles. The first is the one that everyone has, whose id is the server's."""
    roles = interaction.user.roles if isinstance(interaction.user, discord.Member) else []
    return (interaction.guild_id or 0, *(role.id for role in roles))
