"""simcord's servers, channels and messages, in real time and with no bot inside."""

import asyncio
import time
from datetime import UTC, datetime
from typing import Any

import discord

from bot.demo.simcord_adapter.messages import Payload
from tests.harness.strict import StrictSimulator
from tests.wire.waiting import PATIENCE


class UnansweredError(Exception):
    """The bot's process ended before it answered."""


class _WallClock:
    @property
    def elapsed(self) -> float:
        return time.monotonic()

    def now(self) -> datetime:
        return datetime.now(UTC)


class WireDiscord(StrictSimulator):
    """A member's action returns as soon as its reply has arrived, and any number may overlap."""

    def __init__(self) -> None:
        super().__init__(discord.Client(intents=discord.Intents.none()))  # a placeholder, never started
        self.backend.clock = _WallClock()
        self.delivered_at: dict[int, float] = {}  # by interaction id, on `time.perf_counter`
        self.application: Payload = {}  # what the Developer Portal would set, over simcord's defaults
        self._waiting: dict[int, asyncio.Future[None]] = {}

    def answer(self, method: str, path: str, **request: Any) -> Any:
        """Carry out one REST call, and wake whoever was waiting for it."""
        if (method, path) == ("PATCH", "/applications/@me"):  # which simcord lacks
            self.application |= request["json"]
            method, path = "GET", "/oauth2/applications/@me"
        answer = self._dispatch(self.backend, method, path, **request)
        if path == "/oauth2/applications/@me":
            answer |= self.application
        self.backend.transcript.clear()  # nothing reads these, and they would grow for a whole soak
        self.backend.http_requests.clear()
        if path.startswith(("/interactions/", "/webhooks/")):
            record = self.backend.interactions[self.backend.interaction_tokens[path.split("/")[3]]]
            if not record.loading and (waiting := self._waiting.pop(record.id, None)) and not waiting.done():
                waiting.set_result(None)
        return answer

    def abandon(self) -> None:
        """Fail every action that is still waiting for its reply."""
        while self._waiting:
            if not (waiting := self._waiting.popitem()[1]).done():
                waiting.set_exception(UnansweredError())

    def _begin_operation(self, label: str) -> None:
        pass

    async def _settle_internal(self, **options: Payload) -> None:
        # simcord calls this straight after it has emitted an interaction, so that one is the newest.
        record = next(reversed(self.backend.interactions.values()))
        # A starved test machine may miss the three seconds. `Wire.reply_seconds` is for judging lateness.
        record.initial_response_deadline = None
        self.delivered_at[record.id] = time.perf_counter()
        self._waiting[record.id] = asyncio.get_running_loop().create_future()
        await asyncio.wait_for(self._waiting[record.id], PATIENCE)
