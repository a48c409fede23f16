"""Listens for gateway events that tell whether interactions are stale, and where the bot may post."""

import discord
from discord.ext import commands

from cogs.support.base import TableCog


class GatewayEvents(TableCog):
    """Tracks shard reconnects, to spot stale interactions, and resumes posting when added to a thread."""

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.table.gate.shard_dropped(shard_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.table.gate.shard_caught_up(shard_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        if fight := await self.table.fights.latest(thread.id):
            self.table.publisher.wake(fight)
