"""Background work: catching up after a restart, deleting expired data, and shutting down."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.combat import moves
from bot.combat.model.waiting import open_questions
from bot.combat.refusal import Refusal
from bot.store import retention
from bot.store.fights import encounters
from bot.table.cache import FightCache, acting_gm_seat
from bot.table.delivery.gate import InteractionGate
from bot.table.delivery.publisher import Publisher
from bot.table.lost_channels import LostChannels
from bot.table.steps import Requester, StepRunner, now

log = logging.getLogger(__name__)

_CLOSING_POLLS, _POLL = 100, 0.05  # five seconds in all, well inside the ten that Docker gives


class Maintenance:
    """Does the upkeep that no command asks for, such as deleting old fights and resending lost messages."""

    def __init__(
        self,
        client: discord.Client,
        steps: StepRunner,
        fights: FightCache,
        publisher: Publisher,
        gate: InteractionGate,
        retention_days: int,
    ) -> None:
        self._steps = steps
        self._database = steps.database
        self._fights = fights
        self._publisher = publisher
        self._gate = gate
        self._retention_days = retention_days
        self.lost_channels = LostChannels(client, steps.database, self.close_channel)
        self._closing = False

    async def sweep(self, guild_ids: Collection[int]) -> None:
        """Delete expired data, send what a crash or an outage left unsent, and look for deleted channels."""
        with suppress(Refusal):  # the store has logged it, and fights must still be caught up
            await self._expire(guild_ids)
        with suppress(Refusal):
            await self._fights.forget_deleted()
        await self._catch_up(guild_ids)
        # The slow parts come last, so that no ping waits for them.
        with suppress(Refusal):
            await self._database.write_in_batches(retention.reclaim_space)
        await self._database.scrub()
        for guild_id in guild_ids:
            await self.lost_channels.search(guild_id)

    async def guild_used(self, guild_id: int) -> None:
        """Note a command from a server. If it seemed to have removed the bot, postpone deleting its data."""
        if not self._closing:
            with suppress(Refusal):
                await self._database.write(retention.restart_countdown, guild_id, now())

    async def guild_changed(self, guild_id: int, *, present: bool) -> None:
        """Start or stop the countdown to deleting a server's data."""
        with suppress(Refusal):  # the next sweep notes it
            if present:
                await self._database.write(retention.stop_countdown, guild_id)
            else:
                await self._database.write(retention.start_countdown, guild_id, now())

    async def close_channel(self, channel_id: int) -> None:
        """End a deleted channel's fight, so that its character sheets are saved and can join other fights."""
        fight = await self._fights.latest(channel_id)
        if fight is None:
            return
        with suppress(Refusal):  # it has ended already, or the disk is full and /sheet recall frees a sheet
            await self._steps.run_step(channel_id, Requester(None, bot_permissions=0), moves.End())
            log.info("Ended the fight in deleted channel %s", channel_id)
        fight.row.board_drawn = fight.row.revision
        self._publisher.outbox(fight).channel_deleted()
        await self._publisher.save_delivery(fight)

    async def vacate(self, guild_id: int, seat: int) -> None:
        """Redraw the fights of a member who deleted their data, and ask others to act in their place."""
        for channel_id in await self._fights.involving(guild_id, seat):
            if fight := await self._fights.latest(channel_id):
                fight.row.board_drawn = 0
                # Put the member back in a copy of the seats, to find which questions were theirs.
                seated = {**fight.seats.members, seat: 0}
                gm_seat = acting_gm_seat(fight.row, fight.state, seated)
                if any(
                    (x.seat if x.seat in seated else gm_seat) == seat for x in open_questions(fight.state)
                ):
                    self._publisher.outbox(fight).owe_ping_again()
                    self._publisher.ask_again(fight)
                self._publisher.wake(fight)

    async def close(self) -> None:
        """Wait briefly for the commands in progress. Messages still unsent go out at the next start."""
        self._closing = True
        self._gate.close()
        self.lost_channels.stop()
        for _ in range(_CLOSING_POLLS):
            if not (self._gate.busy or self._publisher.busy):
                break
            await asyncio.sleep(_POLL)
        await self._publisher.cancel()

    async def _expire(self, guild_ids: Collection[int]) -> None:
        await self._database.write_in_batches(retention.update_countdowns, guild_ids, now())
        await self._database.write_in_batches(retention.delete_expired, now(), self._retention_days)
        for guild_id in await self._database.read(retention.guilds_without_fights):
            if await self._database.write(retention.delete_unused_seats, guild_id, durable=False):
                self._fights.unseat(guild_id)

    async def _catch_up(self, guild_ids: Collection[int]) -> None:
        for channel_id in [] if self._closing else await self._database.read(encounters.unpublished_channels):
            fight = await self._fights.latest(channel_id)
            if self._closing:
                return
            if fight and fight.row.guild_id in guild_ids:
                self._publisher.ask_again(fight)
