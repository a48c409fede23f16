"""Answering a GM's request for a forecast, without delaying any fight."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from discord import Interaction

from bot.combat import limits
from bot.combat.forecast.request import list_assumptions, require_forecastable
from bot.combat.forecast.results import Forecast, Odds
from bot.combat.refusal import Refusal
from bot.table.delivery.replies import Responder
from bot.table.forecast.worker_process import WorkerError, WorkerProcess
from bot.table.interactions import place
from bot.table.queries import Queries
from bot.views.forecast.posts import WAITING, forecast_post, progress_post
from bot.views.forecast.wording import ForecastRequest
from bot.worker.messages import Finished, ForecastJob

log = logging.getLogger(__name__)

_WORKERS = 2  # the most forecasts that play at once, across all servers
_QUEUE = 10  # the most forecasts that may wait for a worker
_RESTARTING = "Meleebot is restarting, so the forecast was dropped. Try again in a moment."


class Forecasts:
    """Queues forecasts (many simulated runs of a fight). Each server may have one; few run at once."""

    def __init__(self, queries: Queries, seed: int | None) -> None:
        self._queries = queries
        self._seed = seed
        self._guilds: set[int] = set()
        self._free_workers = asyncio.Semaphore(_WORKERS)
        self._workers: set[WorkerProcess] = set()
        self._closing = False

    async def answer(
        self, interaction: Interaction, fights: int | None = None, aim: int | None = None
    ) -> None:
        """Simulate this channel's fight many times, and send the odds in a new private message."""
        guild_id, channel_id = place(interaction)
        fight = await self._queries.fights.require(channel_id)
        # A state is immutable, so the fight can continue during the forecast without a lock.
        job = ForecastJob(
            fight.state, fight.row.next_id, fights, limits.FORECAST_SECONDS, self._seed, aim and aim / 100
        )
        require_forecastable(job.encounter, self._queries.caller(interaction, fight), fights, aim)
        if guild_id in self._guilds:
            raise Refusal("A forecast is already running in this server. Try again in a few seconds.")
        if len(self._guilds) >= _WORKERS + _QUEUE:
            raise Refusal("Too many servers are waiting for a forecast. Try again in a minute.")
        responder = self._queries.gate.responder(interaction)
        self._guilds.add(guild_id)
        try:
            if self._free_workers.locked():
                await responder.show_progress(WAITING)
            async with self._free_workers:
                forecast = await self._play(job, responder)
        finally:
            self._guilds.remove(guild_id)
        question = ForecastRequest(fights, aim, fight.row.id)
        await responder.send(
            await asyncio.to_thread(forecast_post, forecast, question, list_assumptions(job.encounter))
        )

    def close(self) -> None:
        """Kill the simulation processes for shutdown. Each waiting GM is told that the bot is restarting."""
        self._closing = True
        for worker in self._workers:
            worker.kill()

    async def _play(self, job: ForecastJob, responder: Responder) -> Forecast:
        async def show_progress(odds: Odds) -> None:
            await responder.show_progress(progress_post(odds))

        responder.defer()
        if self._closing:
            raise Refusal(_RESTARTING)
        try:
            finished = await self._run_worker(job, show_progress)
        except WorkerError as error:
            if self._closing:
                raise Refusal(_RESTARTING) from error
            log.error("The worker of a forecast in channel %s failed. %s", responder.channel_id, error)
            raise Refusal(
                "The forecast failed: the process that plays it didn't start, stopped or hung. "
                "The fight is untouched, so try again, and tell the bot's host if it keeps happening."
            ) from error
        if finished.forecast is None:
            raise Refusal(
                f"Not one fight was finished within the limit of {job.seconds:g} seconds. "
                "Try it with fewer combatants."
            )
        return finished.forecast

    async def _run_worker(self, job: ForecastJob, on_progress: Callable[[Odds], Awaitable[None]]) -> Finished:
        worker = WorkerProcess()
        self._workers.add(worker)
        try:
            return await worker.play(job, on_progress)
        finally:
            self._workers.remove(worker)
