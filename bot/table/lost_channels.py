"""Finding the open fights whose channels were deleted without Discord reporting it.

Discord doesn't report archived threads that are deleted with their channel, or anything deleted while the bot
was off. Only its error "unknown channel" counts as proof, because discord.py's cache also lacks archived
threads and channels that the bot may not see.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.store.database import Database
from bot.store.fights import encounters
from bot.table.delivery.calls import discord_errors
from bot.table.steps import now

log = logging.getLogger(__name__)

_GAP = 1.0  # seconds between two calls, which fits beside the 45 a second of pings and boards
_WAIT_AFTER_REFUSAL = 24 * 60 * 60  # repeating a 403 gets the host's address banned


class LostChannels:
    """Asks Discord, usually once, whether each uncached channel with an open fight still exists."""

    def __init__(
        self, client: discord.Client, database: Database, on_gone: Callable[[int], Awaitable[None]]
    ) -> None:
        self._client = client
        self._database = database
        self._on_gone = on_gone
        self._parents: dict[int, int | None] = {}  # each channel known to exist, and its parent
        self._refused_at: dict[int, float] = {}
        self._turn = asyncio.Lock()
        self._next_call = 0.0
        self._stopped = False

    def mark_all_doubtful(self) -> None:
        """Forget which channels were found to exist, as any may have been deleted while disconnected."""
        self._parents.clear()

    def stop(self) -> None:
        self._stopped = True

    async def search(self, guild_id: int, deleted: int | None = None) -> None:
        """End a server's fights whose channels are gone. `deleted` is a channel already known to be gone."""
        if self._stopped:
            return
        for channel_id in await self._database.read(encounters.open_channels, guild_id):
            try:
                gone = await self._is_gone(guild_id, channel_id, deleted)
            except discord_errors.ANY_FAILURE as problem:
                log.info("Couldn't look up channel %s: %s", channel_id, discord_errors.describe(problem))
                return  # an outage: the next sweep tries again
            if self._stopped:
                return
            if gone:
                self._parents.pop(channel_id, None)
                self._refused_at.pop(channel_id, None)
                await self._on_gone(channel_id)

    async def _is_gone(self, guild_id: int, channel_id: int, deleted: int | None) -> bool:
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable or guild.get_channel_or_thread(channel_id):
            return False
        if not await self._exists(channel_id):
            return True
        parent_id = self._parents.get(channel_id)
        if parent_id is None or guild.get_channel(parent_id):
            return False
        # Discord may go on answering for a thread for a while after its channel is deleted.
        return parent_id == deleted or not await self._exists(parent_id)

    async def _exists(self, channel_id: int) -> bool:
        """Check whether a channel exists. It is assumed to exist unless Discord says that it is unknown."""
        if self._skips_lookup(channel_id):
            return True
        async with self._turn:
            loop = asyncio.get_running_loop()
            await asyncio.sleep(max(self._next_call - loop.time(), 0))
            if self._skips_lookup(channel_id):  # another search may have looked it up meanwhile
                return True
            self._next_call = loop.time() + _GAP
            try:
                channel = await self._client.fetch_channel(channel_id)
            except discord.HTTPException as problem:
                if problem.code == discord_errors.UNKNOWN_CHANNEL:
                    return False
                if not discord_errors.is_temporary(problem):
                    self._refused_at[channel_id] = now()
                    return True
                raise
        self._parents[channel_id] = channel.parent_id if isinstance(channel, discord.Thread) else None
        return True

    def _skips_lookup(self, channel_id: int) -> bool:
        lately_refused = now() - self._refused_at.get(channel_id, 0) < _WAIT_AFTER_REFUSAL
        return self._stopped or lately_refused or channel_id in self._parents
