"""Sending the messages in a fight's outbox, through an interaction's token or as channel messages."""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import discord

from bot.combat.caller import PUBLIC
from bot.combat.model.encounter import Encounter
from bot.combat.model.waiting import is_quiet, open_questions
from bot.combat.visibility.sight import see
from bot.table.cache import LoadedFight
from bot.table.delivery.calls import discord_errors
from bot.table.delivery.calls.rate_limit import RateLimit
from bot.table.delivery.calls.retries import nonce
from bot.table.delivery.channel_access import (
    GIVE_UP_AFTER,
    SHUT_OUT,
    Access,
    Obstacle,
    ReplyToken,
    note_forbidden,
)
from bot.table.delivery.outbox import Outbox, Posted, UnsentResult
from bot.table.long_work import LongWork
from bot.views.fight.live import LiveMessage, live_message, live_picture
from bot.views.fight.picture_uploads import start_drawing
from bot.views.fight.record import record_post
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.post import Post

log = logging.getLogger(__name__)

_QUIET_RETRY = 1.0  # seconds after which discord.py silently repeats a call that got a 5xx


class Sender:
    """Sends a fight's messages one at a time: warnings, then commands' results, then the turn prompt."""

    def __init__(self, client: discord.Client, rate_limit: RateLimit, long_work: LongWork) -> None:
        self._client = client
        self._rate_limit = rate_limit
        self._long_work = long_work
        # A nonce from before a restart could fetch a live message that has since been spent, or after a
        # restore the record of another step with the same number.
        self._run_id = secrets.token_hex(4)

    async def send_next(self, fight: LoadedFight, outbox: Outbox, access: Access) -> bool:
        """Send the next pending message, and return whether there was one. Raise if it needs a retry."""
        if warning := access.next_warning(fight):
            await _warn(fight, outbox, *warning)
            return True
        live_due = outbox.live_owed and not outbox.live_must_wait
        if live_due and not outbox.results and _needs_no_message(fight, outbox):
            with outbox.sending_live(fight.state) as snapshot:
                outbox.live_landed(None if is_quiet(fight.state) else outbox.live, snapshot)
            return True
        token = access.token_for_sending(fight)
        if not (outbox.results or live_due) or not (token or access.may_send(fight)):
            return False
        if token is None:
            await self._rate_limit.before_message()  # first, since what is owed may change meanwhile
        result = outbox.results[0] if outbox.results else None
        try:
            if result:
                await self._send_record(fight, outbox, token, result)
            elif not (outbox.live_must_wait or is_quiet(fight.state)):
                await self._send_live(fight, outbox, token)
        except discord_errors.ANY_FAILURE as problem:
            _recover(fight, outbox, access, token, result, problem)
        return True

    async def _send_record(
        self, fight: LoadedFight, outbox: Outbox, token: ReplyToken | None, result: UnsentResult
    ) -> None:
        wording = partial(
            record_post, see(fight.state, PUBLIC), fight.channel_context, result.events, result.note
        )
        post = await self._long_work.run(fight.row.guild_id, wording)
        message = await self._send(fight, token, post, nonce(fight, "record", self._run_id, result.revision))
        outbox.remove(result)
        outbox.record_landed(result.revision, message, post.content)

    async def _send_live(self, fight: LoadedFight, outbox: Outbox, token: ReplyToken | None) -> None:
        with outbox.sending_live(fight.state) as snapshot:
            live = _live_message(fight, outbox, snapshot.state)
            what = (self._run_id, snapshot.revision, snapshot.refreshes, fight.row.live_id)
            post = _with_picture(live)
            loop = asyncio.get_running_loop()
            set_off = loop.time()
            try:
                message = await self._send(fight, token, post, nonce(fight, "live", what))
            except discord.HTTPException as problem:
                if not (post.uploads and problem.status in (400, 413)):
                    raise
                message = await self._send(fight, token, live.text, nonce(fight, "live", what))
            if token and loop.time() - set_off >= _QUIET_RETRY:
                outbox.note_uncertain_send()  # a follow-up has no nonce, so both tries may have landed
            outbox.live_landed(message, snapshot)

    async def _send(self, fight: LoadedFight, token: ReplyToken | None, post: Post, key: str) -> Posted:
        if token:
            return Posted(await token.follow_up(post, public=True), token)
        channel = self._client.get_partial_messageable(fight.row.channel_id)
        async with asyncio.timeout(GIVE_UP_AFTER):  # every later ping of the fight waits behind this
            return Posted((await channel.send(**post.sending(), nonce=key)).id)


def draw_during_reply(fight: LoadedFight) -> None:
    """Draw the next turn prompt's picture while a reply is in transit. Call it just before replying."""

    def draw() -> None:
        with suppress(Exception):  # `_with_picture` gets the same error later, and logs it
            if is_quiet(fight.state) or not fight.channel_context.can_attach:
                return
            if picture := live_picture(see(fight.state, PUBLIC)):
                start_drawing(picture)

    # Unlike `call_soon`, this comes after the task in which aiohttp writes the reply.
    asyncio.get_running_loop().call_later(0, draw)


def members_asked(state: Encounter, channel: ChannelContext) -> Iterator[int]:
    """Return the ids of the members whose answers the fight is waiting for."""
    return filter(None, (channel.member(question.seat) for question in open_questions(state)))


def _live_message(fight: LoadedFight, outbox: Outbox, state: Encounter) -> LiveMessage:
    channel = fight.channel_context
    highlight = outbox.to_highlight(members_asked(state, channel))
    return live_message(see(state, PUBLIC), channel, outbox.latest_events, outbox.to_ping, highlight)


def _needs_no_message(fight: LoadedFight, outbox: Outbox) -> bool:
    """Check whether to skip a new prompt: nobody is asked, or a lookalike would hint at a secret move."""
    if is_quiet(fight.state):
        return True
    shown = outbox.state_on_show
    if shown is None or outbox.live is None:
        return False
    return _live_message(fight, outbox, shown).looks_like(_live_message(fight, outbox, fight.state))


def _with_picture(live: LiveMessage) -> Post:
    try:
        return live.with_picture()
    except Exception:  # the ping matters more
        log.exception("The live message's picture couldn't be drawn")
        return live.text


def _recover(
    fight: LoadedFight,
    outbox: Outbox,
    access: Access,
    token: ReplyToken | None,
    result: UnsentResult | None,
    problem: Exception,
) -> None:
    """After a failed send, switch between follow-up and channel message, or drop the message, or raise."""
    temporary = discord_errors.is_temporary(problem)
    if temporary and result is None:
        outbox.note_uncertain_send()
    if discord_errors.code(problem) == discord_errors.UNKNOWN_CHANNEL:
        outbox.clear_results()
        raise problem
    if token and (access.may_send(fight) or not token.usable):
        access.stop_following_up()  # a channel message has a nonce, so it is the safer one to repeat
    elif not token and isinstance(problem, discord.Forbidden):
        access.forbidden = True
        note_forbidden(fight, problem)
    elif temporary or result is None:
        raise problem
    else:
        outbox.remove(result)  # or it would block every message behind it
    log.warning("A message in channel %s failed: %s", fight.row.channel_id, discord_errors.describe(problem))


async def _warn(fight: LoadedFight, outbox: Outbox, obstacle: Obstacle, token: ReplyToken) -> None:
    public = obstacle is SHUT_OUT  # anyone in a thread can let the bot in
    try:
        message_id = await token.follow_up(obstacle.post, public=public)
    except discord.HTTPException as problem:
        if discord_errors.is_temporary(problem):
            raise
        if not token.usable:
            return  # the next step brings another
    else:
        if public:
            outbox.other_landed(message_id)
    fight.row.warned |= obstacle.told
