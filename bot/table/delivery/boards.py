"""Keeping each fight's pinned board up to date, after the reply and within Discord's rate limits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from weakref import WeakKeyDictionary

import discord

from bot.combat.caller import PUBLIC
from bot.combat.visibility.sight import see
from bot.table.cache import LoadedFight
from bot.table.delivery.calls import discord_errors
from bot.table.delivery.calls.rate_limit import RateLimit
from bot.table.delivery.calls.retries import nonce
from bot.table.delivery.channel_access import NO_PINS, PIN_REFUSED
from bot.table.delivery.outbox import Outbox
from bot.views.fight.board import board_post
from bot.views.ui.post import Post

log = logging.getLogger(__name__)

_OLD = timedelta(hours=1)
_OLD_INTERVAL = 2.0  # Discord allows fewer edits to an old message


@dataclass
class _BoardState:
    """In-memory facts about one fight's board, the pinned message that shows the whole fight."""

    in_doubt: bool  # an earlier send may have arrived, so the same nonce could return an old picture
    to_move: bool = False
    updated_at: float | None = None


class Boards:
    """Posts, edits and pins each fight's board, the message that shows the whole fight."""

    def __init__(
        self,
        client: discord.Client,
        interval: float,
        rate_limit: RateLimit,
        save_delivery: Callable[[LoadedFight], Awaitable[None]],
        outbox: Callable[[LoadedFight], Outbox],
    ) -> None:
        self._client = client
        self._interval = interval
        self._save_delivery = save_delivery
        self._outbox = outbox
        self._states: WeakKeyDictionary[LoadedFight, _BoardState] = WeakKeyDictionary()
        self._rate_limit = rate_limit

    def move(self, fight: LoadedFight) -> None:
        """Make the next `catch_up` post the pinned overview as a new message, and delete the old one."""
        self._state(fight).to_move = True

    def needs_new_message(self, fight: LoadedFight) -> bool:
        """Check whether `catch_up` is expected to post a new pinned overview instead of editing the old."""
        return fight.permissions.send_messages and (fight.row.board_id is None or self._state(fight).to_move)

    async def catch_up(self, fight: LoadedFight) -> bool:
        """Redraw the fight's pinned overview if it is out of date, and return whether it was."""
        row, state = fight.row, self._state(fight)
        if not (row.board_drawn < row.revision or state.to_move) or not fight.permissions.send_messages:
            return False
        await self._wait_interval(fight)
        await self._rate_limit.before_board()
        revision, post = row.revision, board_post(see(fight.state, PUBLIC), fight.channel_context)
        channel = self._client.get_partial_messageable(row.channel_id)
        state.updated_at = asyncio.get_running_loop().time()
        if state.to_move or not await self._edit(channel, fight, post):
            await self._send(channel, fight, post)
        if row.board_id is None:  # the nonce fetched a board that has since been deleted
            return True
        row.board_drawn = revision
        await self._pin(channel, fight)
        await self._save_delivery(fight)
        return True

    def _state(self, fight: LoadedFight) -> _BoardState:
        return self._states.setdefault(fight, _BoardState(in_doubt=fight.from_disk))

    async def _wait_interval(self, fight: LoadedFight) -> None:
        interval, board_id, updated_at = self._interval, fight.row.board_id, self._state(fight).updated_at
        if not interval or updated_at is None:
            return
        if board_id and discord.utils.utcnow() - discord.utils.snowflake_time(board_id) > _OLD:
            interval = max(interval, _OLD_INTERVAL)
        if (wait := updated_at + interval - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(wait)

    async def _edit(self, channel: discord.PartialMessageable, fight: LoadedFight, post: Post) -> bool:
        """Edit the pinned overview in place. Return False if it is gone, or if its thread is archived."""
        if fight.row.board_id is None:
            return False
        try:
            await channel.get_partial_message(fight.row.board_id).edit(**post.editing())
        except discord.HTTPException as problem:
            if problem.code == discord_errors.UNKNOWN_MESSAGE:
                fight.row.board_id = None
            elif problem.code != discord_errors.THREAD_ARCHIVED:
                raise
            await self._rate_limit.before_board()  # the failed edit counted towards the rate limit
            return False
        return True

    async def _send(self, channel: discord.PartialMessageable, fight: LoadedFight, post: Post) -> None:
        row, state = fight.row, self._state(fight)
        old, doubtful, state.in_doubt = row.board_id, state.in_doubt, True
        message = await channel.send(**post.sending(), nonce=nonce(fight, "board", row.board_serial))
        row.board_id, row.board_serial, row.pinned = message.id, row.board_serial + 1, False
        state.to_move = state.in_doubt = False
        await self._save_delivery(fight)
        self._outbox(fight).other_landed(message.id)
        if old:
            with suppress(*discord_errors.ANY_FAILURE):  # at worst an outdated board stays in the scrollback
                await self._rate_limit.before_board()
                await channel.get_partial_message(old).delete()
        if doubtful:
            await self._rate_limit.before_board()
            await self._edit(channel, fight, post)

    async def _pin(self, channel: discord.PartialMessageable, fight: LoadedFight) -> None:
        row, wanted = fight.row, not fight.state.ended
        if row.pinned == wanted or row.board_id is None:
            return
        in_voice = isinstance(
            self._client.get_channel(row.channel_id), discord.VoiceChannel | discord.StageChannel
        )
        if in_voice or not fight.permissions.pin_messages:
            if wanted:
                (NO_PINS if in_voice else PIN_REFUSED).mark_met(fight)
            return
        board = channel.get_partial_message(row.board_id)
        try:
            await self._rate_limit.before_board()
            await (board.pin() if wanted else board.unpin())
            if wanted:
                self._outbox(fight).refresh()  # Discord posts a notice of each pin
        except discord_errors.ANY_FAILURE as problem:
            log.info(
                "Couldn't pin or unpin in channel %s: %s", row.channel_id, discord_errors.describe(problem)
            )
            if discord_errors.is_temporary(problem):
                return  # until the next step
            if wanted and discord_errors.code(problem) != discord_errors.UNKNOWN_MESSAGE:
                PIN_REFUSED.mark_met(fight)
        row.pinned = wanted  # even if refused: a full pin list won't empty by asking again
