"""Deleting old live messages and striking through undone records. Pings never wait for this work."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.table.cache import LoadedFight
from bot.table.delivery.calls import discord_errors
from bot.table.delivery.calls.rate_limit import RateLimit
from bot.table.delivery.channel_access import Access, ReplyToken
from bot.table.delivery.outbox import LostSummary, Outbox, Posted
from bot.views.fight.live import more_control
from bot.views.fight.record import struck_through
from bot.views.fight.summary import HEADLINE

log = logging.getLogger(__name__)

_SEARCHED = 50  # messages, in a search for stray live messages or for a summary


class Tidier:
    """Edits and deletes old messages, by interaction token if possible, or else as low-priority calls."""

    def __init__(self, client: discord.Client, rate_limit: RateLimit) -> None:
        self._client = client
        self._rate_limit = rate_limit

    async def tidy_next(self, fight: LoadedFight, outbox: Outbox, access: Access) -> None:
        """Do one of the fight's pending message deletions, edits or searches. Raise if it needs a retry."""
        in_reach = fight.permissions.view_channel and not access.forbidden
        if outbox.spent:
            spent = outbox.spent[0]
            await self._change(
                fight, spent, in_reach, lambda token: token.delete(spent.id), lambda message: message.delete()
            )
            outbox.mark_deleted(spent)
        elif strike := outbox.next_strike():
            record, text, struck = strike
            content = struck_through(text) if struck else text
            await self._change(
                fight,
                record,
                in_reach,
                lambda token: token.set_content(record.id, content),
                lambda message: message.edit(content=content),
            )
        elif lost := outbox.lost_summary:
            outbox.searched_for_summary(lost, await self._find_summary(fight, lost) if in_reach else None)
        else:
            checked = outbox.uncertain_sends
            outbox.searched_for_strays(
                await self._find_strays(fight, outbox.live) if in_reach else [], checked
            )

    async def _change(
        self,
        fight: LoadedFight,
        message: Posted,
        in_reach: bool,
        by_token: Callable[[ReplyToken], Awaitable[object]],
        in_channel: Callable[[discord.PartialMessage], Awaitable[object]],
    ) -> None:
        """Edit or delete a message. If Discord won't allow it, the message stays as it is."""
        try:
            if message.token and message.token.usable:
                try:
                    await by_token(message.token)
                    return
                except discord.HTTPException as problem:
                    if problem.code == discord_errors.UNKNOWN_MESSAGE:
                        return
            if in_reach:
                await self._rate_limit.before_board()
                channel = self._client.get_partial_messageable(fight.row.channel_id)
                await in_channel(channel.get_partial_message(message.id))
        except discord.HTTPException as problem:
            _raise_if_temporary(fight, problem)

    async def _find_strays(self, fight: LoadedFight, live: Posted | None) -> list[int]:
        """Return the ids of the fight's old turn prompts that a crash or a lost response left behind."""
        ours = await self._our_messages(fight, before=live.id if live else None)
        return [message.id for message in ours if _is_live(fight, message)]

    async def _find_summary(self, fight: LoadedFight, lost: LostSummary) -> tuple[Posted, str] | None:
        """Search the channel for the end-of-fight summary, and return its message and text."""
        ours = await self._our_messages(fight, before=None)
        if fight.state.ended:  # it has ended again meanwhile, so the newest summary is correct
            return None
        summaries = (x for x in ours if x.id > (lost.below or 0) and f"\n{HEADLINE}" in x.content)
        return next(((Posted(message.id), message.content) for message in summaries), None)

    async def _our_messages(self, fight: LoadedFight, before: int | None) -> list[discord.Message]:
        """Return the bot's recent messages in the channel, newest first, or none if it may not read them."""
        if not fight.permissions.read_message_history:
            return []
        await self._rate_limit.before_board()
        channel = self._client.get_partial_messageable(fight.row.channel_id)
        history = channel.history(limit=_SEARCHED, before=discord.Object(before) if before else None)
        try:
            return [message async for message in history if message.author == self._client.user]
        except discord.HTTPException as problem:
            _raise_if_temporary(fight, problem)
            return []


def _is_live(fight: LoadedFight, message: discord.Message) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return str(more_control(fight.row.id)) in {child.custom_id for row in rows for child in row.children}


def _raise_if_temporary(fight: LoadedFight, problem: discord.HTTPException) -> None:
    if discord_errors.is_temporary(problem):
        raise problem
    log.info("Couldn't tidy channel %s: %s", fight.row.channel_id, discord_errors.describe(problem))
