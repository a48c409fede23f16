"""Building the Discord client and connecting it to the table of fights and the cogs."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import cast

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.combat.refusal import Refusal
from bot.settings import Settings
from bot.store import meta
from bot.store.database import open_database
from bot.table.delivery.calls.discord_errors import ANY_FAILURE
from bot.table.interactions import INVITE_PERMISSIONS
from bot.table.members.members import Members
from bot.table.table import Table
from bot.views.help import welcome_post
from cogs import registry
from cogs.support.tree import Tree

log = logging.getLogger(__name__)


class Meleebot(commands.AutoShardedBot):
    """The Discord client. It holds the cogs, and the `Table` that runs all of its fights."""

    table: Table
    members: Members

    def __init__(self, settings: Settings, connector: aiohttp.BaseConnector | None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            shard_count=settings.shards,
            connector=connector,
        )
        self.settings = settings
        self.command_ids: dict[str, int] = {}  # by full name, such as "init next"
        self._shards_offline: set[int] = set()

    async def setup_hook(self) -> None:
        self.table = Table(self, await open_database(self.settings.database), self.settings)
        self.members = Members(self.table)
        cast(Tree, self.tree).answer_refusals_first()
        await self.add_cogs()
        ids = {command.name: command.id for command in await self._sync_commands()}
        self.command_ids = {
            command.qualified_name: ids[root]
            for command in self.tree.walk_commands()
            if isinstance(command, app_commands.Command)
            and (root := (command.root_parent or command).name) in ids
        }
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
        log.info("Invite the bot with %s", invite)

    async def add_cogs(self) -> None:
        """Register every command and listener with this bot."""
        await registry.add_cogs(cast("commands.Bot", self))  # a sharded bot isn't a `Bot`, but works as one

    async def on_ready(self) -> None:
        # This also runs after a new session, when the bot may have missed changes to servers and channels.
        self.table.maintenance.lost_channels.mark_all_doubtful()
        self._shards_offline.clear()
        self.table.timers.start()
        if self.sweep.is_running():
            await self.sweep()
        else:
            self.sweep.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_offline.add(shard_id)
        self.table.timers.pause()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._back_online(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._back_online(shard_id)

    def _back_online(self, shard_id: int) -> None:
        """Record that a shard has reconnected, and restart the timers if it was the last one offline."""
        if self._shards_offline == {shard_id}:
            self._shards_offline.clear()
            self.table.timers.start()
        self._shards_offline.discard(shard_id)

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        """Delete expired data, and send any messages that a crash or an outage left unsent."""
        try:
            # Servers in an outage are still listed, so only a real removal starts their retention period.
            await self.table.maintenance.sweep({guild.id for guild in self.guilds})
        except Exception:  # an uncaught error would stop the hourly loop for good
            log.exception("The sweep failed")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id and self.get_guild(interaction.guild_id) is None:
            await self.table.maintenance.guild_used(interaction.guild_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.table.maintenance.guild_changed(guild.id, present=True)
        writable = (
            x
            for x in (guild.system_channel, *guild.text_channels)
            if x and x.permissions_for(guild.me).send_messages
        )
        if channel := next(writable, None):
            try:
                await channel.send(**welcome_post(self.command_ids).sending())
            except ANY_FAILURE as error:
                log.warning("Server %s got no welcome: %s", guild.id, error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.table.maintenance.guild_changed(guild.id, present=False)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.table.maintenance.close_channel(channel.id)
        # discord.py reports the deletion of the channel's active threads, but not of its archived ones.
        await self.table.maintenance.lost_channels.search(channel.guild.id, deleted=channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.table.maintenance.close_channel(event.thread_id)

    async def close(self) -> None:
        self.sweep.cancel()
        table = getattr(self, "table", None)  # there is none if the login failed
        try:
            if table:
                table.forecasts.close()
                await table.timers.close()
                await table.maintenance.close()
                await table.database.close()
        finally:
            await super().close()

    async def _sync_commands(self) -> list[app_commands.AppCommand]:
        """Register the commands with Discord if they have changed, and return the registered commands.

        Discord allows few command creations a day, so unchanged commands are not sent again.
        """
        ours = self.tree.get_commands()
        payload = json.dumps([self.application_id, [command.to_dict(self.tree) for command in ours]])
        digest = hashlib.sha256(payload.encode()).hexdigest()
        if await self.table.database.read(meta.get, "commands") == digest:
            registered = await self.tree.fetch_commands()
            if {command.name for command in registered} == {command.name for command in ours}:
                return registered
        registered = await self.tree.sync()
        log.info("Registered %d commands", len(ours))
        with suppress(Refusal):  # on a full disk, the commands are registered again at the next start
            await self.table.database.write(meta.put, "commands", digest)
        return registered


def create_bot(settings: Settings, connector: aiohttp.BaseConnector | None = None) -> Meleebot:
    """Create the bot without connecting it. If no `connector` is given, discord.py makes its own."""
    return Meleebot(settings, connector)
