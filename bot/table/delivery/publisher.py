"""Replying to a committed step, and starting the background tasks that send the messages after it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

import discord

from bot.combat.caller import PUBLIC
from bot.combat.model.waiting import is_quiet
from bot.combat.refusal import Refusal
from bot.combat.visibility.events import see_events
from bot.store.database import Database
from bot.store.fights import encounters
from bot.table.cache import LoadedFight
from bot.table.delivery.boards import Boards
from bot.table.delivery.calls.rate_limit import RateLimit
from bot.table.delivery.calls.retries import RetryingTasks
from bot.table.delivery.channel_access import SHUT_OUT, Access, note_forbidden, permission_warning
from bot.table.delivery.menus import PromptMenus
from bot.table.delivery.outbox import Outbox, Posted, UnsentResult
from bot.table.delivery.replies import Responder
from bot.table.delivery.sender import Sender, draw_during_reply, members_asked
from bot.table.delivery.tidying import Tidier
from bot.table.delivery.wording import CommittedStep, StepWording
from bot.table.long_work import LongWork
from bot.views import notices
from bot.views.ui.post import Post

_ENDED_KEPT = 100  # fights


class Publisher:
    """Runs the background tasks that send each fight's messages, delete old ones and update its board."""

    def __init__(
        self,
        client: discord.Client,
        database: Database,
        long_work: LongWork,
        board_interval: float,
        on_channel_gone: Callable[[LoadedFight], Awaitable[None]],
    ) -> None:
        self._database = database
        self._long_work = long_work
        self._wording_locks: WeakKeyDictionary[LoadedFight, asyncio.Lock] = WeakKeyDictionary()
        self._outboxes: WeakKeyDictionary[LoadedFight, Outbox] = WeakKeyDictionary()
        self._accesses: WeakKeyDictionary[LoadedFight, Access] = WeakKeyDictionary()
        # This keeps ended fights in memory, because their outboxes know the records that an undo strikes.
        self._lately_ended: deque[LoadedFight] = deque(maxlen=_ENDED_KEPT)
        rate_limit = RateLimit()
        self.menus = PromptMenus(rate_limit, self.outbox)
        self._sender = Sender(client, rate_limit, long_work)
        self._tidier = Tidier(client, rate_limit)
        self._boards = Boards(client, board_interval, rate_limit, self.save_delivery, self.outbox)
        self._message_tasks = RetryingTasks(self._send_next, on_channel_gone)
        self._tidying_tasks = RetryingTasks(self._tidy_next, on_channel_gone)
        self._board_tasks = RetryingTasks(self._draw_board, on_channel_gone)

    @property
    def busy(self) -> bool:
        """Whether anything is being sent at this moment."""
        return self._message_tasks.busy or self._tidying_tasks.busy or self._board_tasks.busy

    async def cancel(self) -> None:
        """Stop sending. The database records what is still unsent, so the next start sends it."""
        for tasks in (self._board_tasks, self._message_tasks, self._tidying_tasks):
            await tasks.cancel()

    def outbox(self, fight: LoadedFight) -> Outbox:
        """Return the tracker of the fight's unsent messages. It lasts as long as the fight is in memory."""
        if fight not in self._outboxes:
            self._outboxes[fight] = Outbox(fight.row, from_disk=fight.from_disk)
            self._ping_all_asked(fight)  # a step may come before the restart's catching up does
        return self._outboxes[fight]

    async def post_step(self, responder: Responder, step: CommittedStep, *, in_thread: bool) -> None:
        """Reply with the result of a stored command, and start sending the next turn prompt.

        Don't await between releasing the channel's lock and this call, or a later step could be posted first.
        """
        fight, outbox, access = step.fight, self.outbox(step.fight), self._access(step.fight)
        wording, run = StepWording(step), partial(self._long_work.run, fight.row.guild_id)
        here = responder.channel_id == fight.row.channel_id
        warning = permission_warning(fight, in_thread) if here else ""
        if not here and fight.row.cue_due == fight.row.revision:
            outbox.ping([responder.token.member_id])  # from elsewhere, they won't see the prompt otherwise
        record = reply = None
        shows_itself = responder.from_public_menu  # the next live message is answer enough
        async with self._wording_lock(fight):
            result = await run(wording.result)
            if not here or step.confidential or responder.deferred or not result.events:
                reply = await run(partial(wording.private_reply, warning))
            elif responder.from_private_message:  # a public reply would quote that private message
                reply = Post(f"Done.\n{warning}") if warning else None
                shows_itself = not (responder.answers_question or responder.deferred)
            else:
                result = result._replace(note=f"{result.note}\n{warning}".strip())
                record = await run(partial(wording.record, result))
        self._note_step(step, result)
        access.try_again(fight)
        access.stop_following_up()
        draw_during_reply(fight)
        if record and not responder.deferred:  # slow wording may have caused a deferral meanwhile
            answered = await self._reply_with_record(responder, fight, result, record)
        else:
            outbox.queue(result)
            if access.may_send(fight) and (
                step.confidential or responder.deferred or not responder.in_public
            ):
                self._message_tasks.wake(fight)  # it needn't wait for a token that it wouldn't use
            answered = await _reply_in_private(responder, reply, or_nothing=shows_itself)
        if here and answered:
            access.keep_token(fight, responder.token, in_public=responder.in_public and not step.confidential)
        if not (access.may_send(fight) or access.token):
            outbox.clear_results()
        self._wake(fight)
        if warning:
            await self.save_delivery(fight)

    def post_automatic_step(self, step: CommittedStep) -> None:
        """Post a change that has no interaction to answer, such as a player running out of time."""
        result = UnsentResult(step.fight.row.revision, see_events(step.events, PUBLIC), step.note)
        self._note_step(step, result)
        self.outbox(step.fight).queue(result)
        self.wake(step.fight)

    async def remind(self, fight: LoadedFight, members: Iterable[int]) -> None:
        """Ping these members again, by reposting the turn prompt."""
        self.outbox(fight).owe_ping_again()
        self.outbox(fight).ping(members)
        await self.save_delivery(fight)
        self.wake(fight)

    async def post_public_reply(self, responder: Responder, fight: LoadedFight, post: Post) -> None:
        """Send a public reply that doesn't change the fight, then repost the turn prompt below it."""
        outbox = self.outbox(fight)
        with outbox.replying():
            message_id = await responder.send(post, public=True)
        if message_id:
            outbox.other_landed(message_id)
            self._access(fight).keep_token(fight, responder.token, in_public=responder.in_public)
        self._message_tasks.wake(fight)

    def wake(self, fight: LoadedFight) -> None:
        """Start sending the fight's pending messages in the background, even if an earlier send got a 403."""
        self._access(fight).try_again(fight)
        self._wake(fight)

    def ask_again(self, fight: LoadedFight) -> None:
        """Start sending pending messages. An unsent ping goes to all who must act, in case none got it."""
        self._ping_all_asked(fight)
        self.wake(fight)

    async def repost(self, responder: Responder, fight: LoadedFight) -> None:
        """Repost the pinned board and the turn prompt, and tell the member which of them to expect."""
        answer = notices.reposting_post(
            live=not is_quiet(fight.state),
            may_view=fight.permissions.view_channel,
            may_send=fight.permissions.send_messages,
            shut_out=SHUT_OUT.was_met(fight),
        )
        self._boards.move(fight)
        self.outbox(fight).refresh()
        access = self._access(fight)
        if await responder.send(answer) is not None and not access.token:
            access.keep_token(
                fight, responder.token, in_public=False
            )  # in case nothing else reaches the channel
        self.wake(fight)

    async def save_delivery(self, fight: LoadedFight) -> None:
        """Store what has reached Discord, so that a restart sends only the rest."""
        row = replace(fight.row)
        if not self.outbox(fight).settled:
            row.live_drawn = 0
        with suppress(Refusal):  # if the write fails, the worst result is a repeated ping
            await self._database.write(encounters.save_delivery, row, durable=False)

    def _note_step(self, step: CommittedStep, result: UnsentResult) -> None:
        """Pass a command's events to the outbox, and any old messages that an undo or a redo must edit."""
        outbox = self.outbox(step.fight)
        outbox.step_committed(result)
        if rewind := step.rewind:
            outbox.strike(rewind.revisions, struck=rewind.undone)
            if rewind.state_before.ended:
                outbox.end_undone(rewind.revisions[-1])
        if step.fight.state.ended:
            self._lately_ended.append(step.fight)

    @asynccontextmanager
    async def _wording_lock(self, fight: LoadedFight) -> AsyncIterator[None]:
        """Make a fight's later messages wait while the text of one command's result is being built."""
        with self.outbox(fight).replying():
            async with self._wording_locks.setdefault(fight, asyncio.Lock()):
                yield

    async def _reply_with_record(
        self, responder: Responder, fight: LoadedFight, result: UnsentResult, post: Post
    ) -> bool:
        """Post a command's result, in place of the clicked prompt if possible. Return whether it arrived."""
        outbox = self.outbox(fight)
        pressed = None if post.notify else outbox.take_live(responder.source_id)  # an edit pings nobody
        with outbox.replying():
            message_id = await responder.send(post, public=True, in_place=pressed is not None)
        if message_id is None:
            outbox.queue(result)
            if pressed:
                outbox.note_uncertain_send()
            return False
        outbox.record_landed(result.revision, pressed or Posted(message_id, responder.token), post.content)
        return True

    async def _send_next(self, fight: LoadedFight) -> bool:
        outbox, warned = self.outbox(fight), fight.row.warned
        if not await self._sender.send_next(fight, outbox, self._access(fight)):
            return False
        if outbox.needs_tidying:
            self._tidying_tasks.wake(fight)
        # With only a quick deletion to come, one save after that will do.
        soon = outbox.spent and all(message.token for message in outbox.spent)
        if not (outbox.live_owed or soon) or fight.row.warned != warned:
            await self.save_delivery(fight)
        return True

    async def _tidy_next(self, fight: LoadedFight) -> bool:
        outbox = self.outbox(fight)
        if not outbox.needs_tidying:
            return False
        await self._tidier.tidy_next(fight, outbox, self._access(fight))
        if not outbox.needs_tidying:
            await self.save_delivery(fight)
        return True

    async def _draw_board(self, fight: LoadedFight) -> bool:
        outbox = self.outbox(fight)
        try:
            with outbox.posting_board() if self._boards.needs_new_message(fight) else nullcontext():
                return await self._boards.catch_up(fight)
        except discord.Forbidden as problem:
            note_forbidden(fight, problem)
            raise
        finally:
            access = self._access(fight)
            if (outbox.live_owed and not outbox.ping_owed) or access.next_warning(fight):
                self._message_tasks.wake(fight)

    def _ping_all_asked(self, fight: LoadedFight) -> None:
        if (outbox := self.outbox(fight)).ping_owed:
            outbox.ping(members_asked(fight.state, fight.channel_context))

    def _access(self, fight: LoadedFight) -> Access:
        return self._accesses.setdefault(fight, Access())

    def _wake(self, fight: LoadedFight) -> None:
        # A new board goes first, so that the live message needn't be sent again below it.
        if self._boards.needs_new_message(fight):
            self._board_tasks.wake(fight)
        self._message_tasks.wake(fight)
        self._board_tasks.wake(fight)
        if self.outbox(fight).needs_tidying:
            self._tidying_tasks.wake(fight)


async def _reply_in_private(responder: Responder, reply: Post | None, *, or_nothing: bool) -> bool:
    """Reply so that only the member who acted sees it, and return whether the reply arrived."""
    if reply is None and or_nothing:
        return await responder.say_nothing()
    return await responder.send(reply or Post("Done."), in_place=responder.answers_question) is not None
