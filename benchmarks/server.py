"""A stand-in for Discord that checks nothing and keeps no message, so that it isn't what gets measured."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Literal, NamedTuple

from aiohttp import web
from msgspec import json

from benchmarks import payloads
from benchmarks.payloads import ChannelIds, Payload
from bot.views.fight.live import more_control
from bot.views.forecast.posts import UNDER_WAY
from bot.views.ui.controls import read_control
from tests.wire.launcher import HOST
from tests.wire.waiting import PATIENCE

_DEFERRALS, _UPDATE = (5, 6), 7
_EPHEMERAL = 64
_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _ACK = 0, 1, 2, 10, 11
# Without these, discord.py allows itself one request at a time on each route.
_HEADERS = {"X-RateLimit-Limit": "5", "X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "1"}


_Kind = Literal["reply", "live", "board", "other"]


class TimedCall(NamedTuple):
    at: float
    kind: _Kind
    channel_id: int
    capped: bool  # it counts towards Discord's cap, as calls through an interaction's token don't
    size: int  # of its body, in bytes


class TimedReply(NamedTuple):
    seconds: float  # from sending the interaction to having read the whole reply
    message: Payload


class TimedStepMessages(NamedTuple):
    reply: TimedReply
    live: TimedReply
    pictured: bool


class _Asked(NamedTuple):
    at: float
    channel_id: int
    source_id: int | None  # the message whose control was used
    answer: asyncio.Future[TimedReply]
    follow_up: asyncio.Future[TimedStepMessages] | None
    private: bool  # if it is deferred, the answer is the edit of its reply, and no message to the channel


class Server:
    def __init__(self, places: Iterable[ChannelIds]) -> None:
        self.port = 0
        self.calls: list[TimedCall] = []
        self.early_figures: list[float] = []  # when a forecast that was still playing showed its odds
        self.identified = asyncio.Event()
        self._channels: defaultdict[int, list[int]] = defaultdict(list)
        for place in places:
            self._channels[place.guild_id].append(place.channel_id)
        self._asked: dict[str, _Asked] = {}  # by token
        self._deferred: dict[int, _Asked] = {}  # by channel
        self._awaiting_live: dict[int, _Asked] = {}  # by channel
        self._commands: list[Payload] = []
        self._socket = web.WebSocketResponse()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        runner = web.ServerRunner(web.Server(self._handle, access_log=None))
        await runner.setup()
        await web.TCPSite(runner, HOST, 0).start()
        self.port = runner.addresses[0][1]
        try:
            yield
        finally:
            await runner.cleanup()

    async def ask(
        self, interaction: Payload, patience: float = PATIENCE, *, private: bool = False
    ) -> TimedReply:
        """Send an interaction, and wait for its reply."""
        asked = await self._send(interaction, None, private)
        return await asyncio.wait_for(asked.answer, patience)

    async def step(self, interaction: Payload) -> TimedStepMessages:
        """Send an interaction, and wait for its reply and then for the channel's next live message."""
        follow_up: asyncio.Future[TimedStepMessages] = asyncio.get_running_loop().create_future()
        asked = await self._send(interaction, follow_up, private=False)
        try:
            return await asyncio.wait_for(follow_up, PATIENCE)
        except TimeoutError as error:
            error.add_note(f"No live message followed the reply: {asked.answer}")
            raise

    async def quiet(self, seconds: float) -> None:
        """Wait until the bot has made no call for that long."""
        wait = seconds
        while wait > 0:
            await asyncio.sleep(wait)
            wait = self.calls[-1].at + seconds - time.perf_counter()

    async def _send(
        self, interaction: Payload, follow_up: asyncio.Future[TimedStepMessages] | None, private: bool
    ) -> _Asked:
        frame, answer = _event("INTERACTION_CREATE", interaction), asyncio.get_running_loop().create_future()
        source_id = int(interaction["message"]["id"]) if "message" in interaction else None
        asked = self._asked[interaction["token"]] = _Asked(
            time.perf_counter(), int(interaction["channel"]["id"]), source_id, answer, follow_up, private
        )
        await self._socket.send_str(frame)
        return asked

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.headers.get("Upgrade") == "websocket":
            return await self._gateway(request)
        body = await request.content.read()  # `request.read` takes only a megabyte
        now = time.perf_counter()
        pictured = request.content_type.startswith("multipart/")
        # The JSON is the first part of an upload, and is one line.
        sent = json.decode(body.split(b"\r\n\r\n", 1)[1].split(b"\r\n", 1)[0] if pictured else body or b"{}")
        path = request.path.split("/")[3:]
        kind: _Kind = "other"
        channel_id, capped = 0, path[0] not in ("interactions", "webhooks")
        if not capped:
            channel_id = payloads.channel_of(path[2])
        elif path[0] == "channels":
            channel_id = int(path[1])
        match request.method, path:
            case _, ["interactions", _, token, "callback"]:
                kind, response = "reply", self._reply(now, token, sent)
            case "POST", ["webhooks", _, _] | ["channels", _, "messages"]:
                message = payloads.message(channel_id, payloads.snowflake(), sent)
                kind = "live" if _is_live(message) else "board" if _is_board(message) else "other"
                self._posted(now, kind, message, pictured)
                if not capped:
                    self._finish_private(now, path[2], message)
                response = _respond(message)
            case "PATCH", ["webhooks", _, token, *_]:
                message = payloads.message(channel_id, payloads.snowflake(), sent)
                self._edited(now, token, message | {"attachments": sent.get("attachments", [])})
                response = _respond(message)
            case "PATCH", ["channels", _, "messages", message_id]:
                message = payloads.message(channel_id, int(message_id), sent)
                kind, response = "board" if _is_board(message) else "other", _respond(message)
            case "GET", ["channels", _, "messages"]:
                response = _respond([])
            case _, ["channels" | "webhooks", *_]:
                response = web.Response(status=204, headers=_HEADERS)
            case _:
                response = self._log_in(path[0], sent)
        self.calls.append(TimedCall(now, kind, channel_id, capped, len(body)))
        return response

    def _reply(self, now: float, token: str, sent: Payload) -> web.Response:
        asked = self._asked.pop(token)
        message_id = (sent["type"] == _UPDATE and asked.source_id) or payloads.snowflake()
        message = payloads.message(asked.channel_id, message_id, sent.get("data", {}))
        if sent["type"] in _DEFERRALS and asked.private:
            self._asked[token] = asked
        elif sent["type"] in _DEFERRALS:  # "thinking" is no reply: the clock runs until the channel is told
            self._deferred[asked.channel_id] = asked
        else:
            self._answered(now, asked, message)
        interaction = {"id": str(payloads.snowflake()), "response_message_id": str(message_id)}
        return _respond({"interaction": interaction, "resource": {"type": sent["type"], "message": message}})

    def _edited(self, now: float, token: str, message: Payload) -> None:
        if not message["content"].startswith(UNDER_WAY):
            self._finish_private(now, token, message)
        elif "%" in message["content"]:
            self.early_figures.append(now)

    def _finish_private(self, now: float, token: str, message: Payload) -> None:
        if asked := self._asked.pop(token, None):
            self._answered(now, asked, message)

    def _posted(self, now: float, kind: _Kind, message: Payload, pictured: bool) -> None:
        channel_id = int(message["channel_id"])
        if kind == "board" or message["flags"] & _EPHEMERAL:
            return
        if asked := self._deferred.pop(channel_id, None):
            self._answered(now, asked, message)
        if kind == "live" and (asked := self._awaiting_live.pop(channel_id, None)) and asked.follow_up:
            live = TimedReply(now - asked.at, message)
            asked.follow_up.set_result(TimedStepMessages(asked.answer.result(), live, pictured))

    def _answered(self, now: float, asked: _Asked, message: Payload) -> None:
        asked.answer.set_result(TimedReply(now - asked.at, message))
        if asked.follow_up:
            self._awaiting_live[asked.channel_id] = asked

    def _log_in(self, resource: str, commands: list[Payload]) -> web.Response:
        if resource == "applications":
            self._commands = list(map(payloads.registered, commands)) or self._commands
            return _respond(self._commands)
        return _respond(payloads.user(payloads.BOT_ID) if resource == "users" else payloads.application())

    async def _gateway(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = self._socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if (operation := frame.json()["op"]) == _HEARTBEAT:
                await socket.send_json({"op": _ACK})
            elif operation == _IDENTIFY:
                ready = payloads.ready(list(self._channels), f"ws://{HOST}:{self.port}/gateway")
                await socket.send_str(_event("READY", ready))
                for guild_id, channel_ids in self._channels.items():
                    await socket.send_str(_event("GUILD_CREATE", payloads.guild(guild_id, channel_ids)))
                self.identified.set()
        return socket


def _is_live(message: Payload) -> bool:
    controls = (read_control(x["custom_id"]) for row in message["components"] for x in row["components"])
    return any(control and control == more_control(control.scope) for control in controls)


def _is_board(message: Payload) -> bool:
    return bool(message["content"].startswith("Run by"))


def _event(name: str, data: Payload) -> str:
    return json.encode({"op": _DISPATCH, "t": name, "s": 1, "d": data}).decode()


def _respond(body: object) -> web.Response:
    return web.Response(body=json.encode(body), content_type="application/json", headers=_HEADERS)
