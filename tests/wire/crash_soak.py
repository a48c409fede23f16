"""One long fight whose bot is killed at random moments, checked against a ledger that the table keeps."""

import asyncio
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from bot.demo.account import Account
from bot.demo.simcord_adapter.messages import Message, Payload, Reply
from tests.wire import disk
from tests.wire.loopback.world import UnansweredError
from tests.wire.process import BotProcess
from tests.wire.waiting import until
from tests.wire.wire import Wire

_HP = 900_000
_SETTINGS = {"MELEEBOT_BOARD_INTERVAL": "0.05", "MELEEBOT_LOGIN_BACKOFF": "0"}
_LONGEST_PLAY, _LONGEST_CATCH_UP = 0.4, 0.25  # seconds before a kill
_KILLS_WHILE_CATCHING_UP = 0.25  # their share
_LATENCY = 0.003
_EPHEMERAL = 64
_PIN_NOTICE = 6
_STALE = "The fight has moved on"  # the one refusal that honest play can meet


class _SoakAction(NamedTuple):
    member_id: int
    damage: int = 0  # to the dummy. Amounts vary, so a lost step and a doubled one can't cancel out
    undo: bool = False
    pings_before: int | None = None  # for a press: how many had been sent until then


class CrashSoak:
    def __init__(self, wire: Wire, seed: int) -> None:
        self.tally: Counter[str] = Counter()
        self._wire = wire
        self._channel = wire.new_channel()
        self._random = Random(seed)
        self._authors: list[int] = []
        self._damage: list[int] = []  # of each step that undo can reach
        self._unanswered: _SoakAction | None = None
        self._latest: _SoakAction | None = None
        self._records: dict[int, str] = {}
        wire.discord.backend.subscribers.append(self._note_record)

    async def run(self, kills: int) -> None:
        """Raises AssertionError at the first thing that a crash lost, doubled or jammed."""
        self._wire.rest.latency = _LATENCY
        bot = await self._wire.start(**_SETTINGS)
        await self._channel.spar(_HP)
        await self._channel.gm.run("init add", name="Dummy", side="ally", hp=str(_HP), actions=1)
        self._authors = disk.authors(self._wire.database)
        while self.tally["kills"] < kills:
            await self._play_until_killed(bot)
            bot = await self._wire.start(**_SETTINGS)
            while self.tally["kills"] < kills and self._random.random() < _KILLS_WHILE_CATCHING_UP:
                await self._kill(bot, within=_LONGEST_CATCH_UP)
                self.tally["kills while catching up"] += 1
                bot = await self._wire.start(**_SETTINGS)
            await self._check()
        assert await bot.stop() == 0, bot.log

    def _note_record(self, event: str, payload: Payload) -> None:
        """Remember each record as it appears, since the bot might delete it before anyone looks."""
        public = event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and not payload.get("flags", 0) & _EPHEMERAL
        if public and payload["type"] != _PIN_NOTICE and not payload["components"]:
            self._records[int(payload["id"])] = payload["content"]

    async def _play_until_killed(self, bot: BotProcess) -> None:
        playing = asyncio.create_task(self._play())
        try:
            await self._kill(bot, within=_LONGEST_PLAY)
        finally:
            playing.cancel()
            with suppress(asyncio.CancelledError, UnansweredError):
                await playing

    async def _kill(self, bot: BotProcess, within: float) -> None:
        await asyncio.sleep(self._random.uniform(0, within))
        await bot.kill()
        self.tally["kills"] += 1
        assert " ERROR " not in bot.log, bot.log
        assert disk.integrity(self._wire.database) == ["ok"]

    async def _play(self) -> None:
        gm = self._channel.gm
        while True:
            match self._random.choices(("press", "damage", "undo", "delete"), (12, 4, 2, 1))[0]:
                case "press":
                    await self._press()
                case "damage":
                    amount = self._random.randint(1, 99)
                    order = gm.run("damage", who="Dummy", amount=str(amount))
                    await self._take(_SoakAction(gm.member.id, amount), order)
                case "undo" if self._damage:
                    await self._take(_SoakAction(gm.member.id, undo=True), gm.run("undo"))
                case "delete" if boards := self._channel.boards:
                    self._wire.discord.backend.delete_message(self._channel.channel.id, boards[-1].id)
                    self.tally["boards deleted"] += 1
            await asyncio.sleep(self._random.uniform(0, 0.01))

    async def _press(self) -> None:
        """Whoever the live message mentions uses one of its controls."""
        live = await until(lambda: self._channel.live)  # which may be one that is about to be deleted
        account = self._asked_by(live)
        labels = [x for x in ("Next round", "Pass", "Parry", "Dodge", "Take it") if x in live.buttons]
        label = self._random.choice(labels + [x for x in ("Ash", "Bryn") if x in live.options])
        use = account.press if label in labels else account.choose
        press = _SoakAction(account.member.id, pings_before=len(self._wire.discord.pings))
        await self._take(press, use(label, live))

    def _asked_by(self, live: Message) -> Account:
        channel = self._channel
        return next((x for x in (channel.ash, channel.bryn) if x.member.mention in live.content), channel.gm)

    async def _take(self, step: _SoakAction, action: Awaitable[Reply]) -> None:
        self._unanswered = step
        reply = await action
        self._unanswered = None
        if _STALE not in reply.text:
            self._enter(step)
            self.tally["acknowledged steps"] += 1

    def _enter(self, step: _SoakAction) -> None:
        self._authors.append(step.member_id)
        self._latest = step
        if step.undo:
            self._damage.pop()
        else:
            self._damage.append(step.damage)

    async def _check(self) -> None:
        channel, database = self._channel, self._wire.database
        stored = disk.authors(database)
        if self._unanswered:  # it may be there or not, but never in part
            kept = len(stored) > len(self._authors)
            self.tally["unanswered steps kept" if kept else "unanswered steps dropped"] += 1
            if kept:
                self._enter(self._unanswered)
            self._unanswered = None
        assert stored == self._authors
        report = await channel.report()
        hp = {each["name"]: each["hp"] for each in report["combatants"]}
        assert hp["Dummy"] == _HP - sum(self._damage)

        await self._wire.published()
        self._check_messages()
        facts = [f"{points:,}/" for points in hp.values()]
        facts += [f"Round {report['round']}", f"▶ **{report['up']}**"] if report["up"] else ["Break before"]
        if channel.boards:  # one deleted after its last edit is only missed at the next
            assert all(map(channel.board_shows, facts)), f"Expected {facts} on one board: {channel.boards}"
        await self._press()
        assert len(self._authors) == len(stored) + 1, f"The live message is stale: {channel.live}"
        await self._wire.published()
        assert len(channel.boards) == 1
        await until(channel.has_one_live_message)  # a new board's pin notice buries it for a moment
        self._check_messages()

    def _check_messages(self) -> None:
        channel, latest = self._channel, self._latest
        messages = channel.messages
        assert channel.has_one_live_message(), f"Expected one live message, and last: {messages[-6:]}"
        deleted = [self._records[x] for x in self._records.keys() - {each.id for each in messages}]
        assert not deleted, f"Records were deleted: {deleted}"
        self.tally["records"] = len(self._records)
        asked = self._asked_by(messages[-1]).member.id
        if latest and latest.pings_before is not None and asked != latest.member_id:
            assert (channel.channel.id, asked) in self._wire.discord.pings[latest.pings_before :], "No ping"
            self.tally["pings checked"] += 1
