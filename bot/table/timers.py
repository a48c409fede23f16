"""Reminding silent players and answering for them. One alarm serves the deadlines of all fights."""

import asyncio
import logging

from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.tactics import deadlines
from bot.combat.tactics.deadlines import Deadline
from bot.combat.tactics.playing import TimeOut
from bot.store.fights import encounters
from bot.table.cache import LoadedFight
from bot.table.delivery.publisher import Publisher
from bot.table.steps import Requester, StepContext, StepRunner, now

log = logging.getLogger(__name__)

_RETRY = 60  # seconds before a deadline that failed is handled again
_BOT = Requester(None)


class Timers:
    """Reminds or acts for slow players. It sleeps until the next stored deadline, keeping none in memory."""

    def __init__(self, steps: StepRunner, publisher: Publisher) -> None:
        self._steps = steps
        self._database = steps.database
        self._publisher = publisher
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        self._running = False
        self._answerable_since = 0.0  # a deadline that passed before this time is restarted

    def start(self) -> None:
        """Start handling deadlines, now that the bot is online."""
        if not self._running:
            self._running, self._answerable_since = True, now()
            self._ring()

    def pause(self) -> None:
        """Stop handling deadlines while the bot is offline, since players can't answer then."""
        self._running = False
        self._cancel_alarm()

    async def close(self) -> None:
        """Stop handling deadlines, and wait for any that is being handled."""
        self.pause()
        await asyncio.gather(*self._tasks)

    def expect(self, due: float) -> None:
        """Make sure that the alarm rings no later than the time `due`."""
        if self._running and (self._alarm is None or due < self._alarm_at):
            self._cancel_alarm()
            self._alarm_at = due
            self._alarm = asyncio.get_running_loop().call_later(max(0, due - now()), self._ring)

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _ring(self) -> None:
        self._alarm = None
        task = asyncio.create_task(self._handle_and_set_alarm())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _handle_and_set_alarm(self) -> None:
        try:
            failed = await self._handle_passed()
            due = await self._database.read(encounters.earliest_deadline)
        except Refusal:  # the store has logged it
            failed, due = True, now()
        if failed:  # a player's answer may have failed for the same reason
            self._answerable_since = now()
        if due is not None:
            self.expect(max(due, now() + _RETRY) if failed else due)

    async def _handle_passed(self) -> bool:
        """Handle every deadline that has passed. Return True if any of them failed."""
        failed = False
        async with self._one_at_a_time:
            for channel_id in await self._database.read(encounters.channels_due_by, now()):
                if not self._running:
                    break
                try:
                    # Under the fight's lock, a click has either replaced the deadline, or will be stale.
                    async with self._steps.locked(channel_id, _BOT) as context:
                        await self._handle_fight(context)
                except Exception:  # one fight's trouble must not stop the others' clocks
                    log.exception("A deadline in channel %s couldn't be dealt with", channel_id)
                    failed = True
        return failed

    async def _handle_fight(self, context: StepContext) -> None:
        fight, moment = context.fight, now()
        passed = [x for x in fight.row.deadlines if x.due is not None and x.due <= moment]
        # Nobody is timed out of a question that they couldn't answer or never saw, or whose player has left.
        unanswerable = any(
            x.unheard or (x.due is not None and x.due <= self._answerable_since) for x in passed
        )
        unheard = self._publisher.outbox(fight).ping_owed
        vacant = any(x.seat is not None and x.seat not in fight.seats.members for x in passed)
        expired = tuple(x.combatant_id or 0 for x in passed if x.act_at is not None and x.act_at <= moment)
        if not passed:
            return
        if unanswerable or vacant or unheard:
            await self._restart(fight, passed, moment)
        elif expired:
            self._publisher.post_automatic_step(await self._steps.play(context, TimeOut(expired)))
        else:
            await self._store(fight, {x: deadlines.after_reminder(x) for x in passed})
            members = (fight.channel_context.member(x.seat) for x in passed)
            await self._publisher.remind(fight, filter(None, members))

    async def _restart(self, fight: LoadedFight, passed: list[Deadline], moment: float) -> None:
        outbox, fresh = self._publisher.outbox(fight), {}
        for deadline in passed:
            seat = deadline.seat if deadline.seat in fight.seats.members else None
            as_it_is = replace(deadline, seat=seat, unheard=outbox.ping_owed)
            fresh[deadline] = deadlines.restarted(fight.state, as_it_is, moment)
        await self._store(fight, fresh)
        outbox.refresh()  # for its countdown
        if not outbox.ping_owed:  # an unsent ping has its own retries, and a 403 must not be repeated
            self._publisher.wake(fight)

    async def _store(self, fight: LoadedFight, changed: dict[Deadline, Deadline]) -> None:
        stored = tuple(changed.get(deadline, deadline) for deadline in fight.row.deadlines)
        await self._database.write(encounters.save_deadlines, fight.row.id, stored)
        fight.row.deadlines = stored
