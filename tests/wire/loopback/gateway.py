"""Discord's gateway for one shard: a session that can be dropped, and resumed with what it missed."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web
from simcord.backend import Backend, serializers
from simcord.backend.cdn import CDN_BASE

from bot.demo.simcord_adapter.messages import Payload

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_UNKNOWN_ERROR = 4000  # a close code after which a client resumes
_SUBSCRIBED = ("INTERACTION_", "GUILD_CREATE", "GUILD_DELETE", "GUILD_ROLE_", "CHANNEL_", "THREAD_")


class Gateway:
    def __init__(self, backend: Backend) -> None:
        self.logins = 0
        self.resumes = 0
        self.refusals = 0  # how many of the next connections get a 503
        self.open = asyncio.Event()  # clear it, and a client that connects is kept waiting
        self.open.set()
        self._backend = backend
        self._host = ""
        self._session: list[str] = []  # every event so far; the first has sequence number 1
        self._socket: web.WebSocketResponse | None = None
        self._outgoing: asyncio.Queue[str] = asyncio.Queue()
        backend.subscribers.append(self._forward)

    async def drop(self) -> None:
        if self._socket is not None:
            await self._socket.close(code=_UNKNOWN_ERROR)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        await self.open.wait()
        if self.refusals:
            self.refusals -= 1
            return web.Response(status=503)
        socket, outgoing = web.WebSocketResponse(), asyncio.Queue[str]()
        await socket.prepare(request)
        self._host = request.host
        outgoing.put_nowait(json.dumps({"op": _HELLO, "d": {"heartbeat_interval": 41_250}}))
        sending = asyncio.create_task(_send_all(outgoing, socket))
        try:
            async for frame in socket:
                message = frame.json()
                if message["op"] == _HEARTBEAT:
                    outgoing.put_nowait(json.dumps({"op": _HEARTBEAT_ACK}))
                elif message["op"] == _IDENTIFY:
                    self._socket, self._outgoing = socket, outgoing
                    self._identify()
                elif message["op"] == _RESUME:
                    self._socket, self._outgoing = socket, outgoing
                    self._resume(message["d"]["seq"])
        finally:
            sending.cancel()
        return socket

    def _identify(self) -> None:
        backend, self._session = self._backend, []
        self.logins += 1
        ready = {
            "v": 10,
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in backend.guilds],
            "session_id": f"session-{self.logins}",
            "resume_gateway_url": f"ws://{self._host}/gateway",
            "shard": [0, 1],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        self._emit("READY", ready)
        for guild in backend.guilds.values():
            self._emit(
                "GUILD_CREATE", serializers.guild_create_payload(backend, guild) | {"unavailable": False}
            )

    def _resume(self, last_seen: int) -> None:
        self.resumes += 1
        for missed in self._session[last_seen:]:
            self._outgoing.put_nowait(missed)
        self._emit("RESUMED", {})

    def _forward(self, event: str, payload: Payload) -> None:
        if self.logins and event.startswith(_SUBSCRIBED):
            self._emit(event, payload)

    def _emit(self, event: str, payload: Payload) -> None:
        text = json.dumps({"op": _DISPATCH, "t": event, "s": len(self._session) + 1, "d": payload})
        self._session.append(text.replace(CDN_BASE, f"http://{self._host}/cdn"))
        self._outgoing.put_nowait(self._session[-1])


async def _send_all(outgoing: asyncio.Queue[str], socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):  # a resume replays whatever didn't get through
        while True:
            await socket.send_str(await outgoing.get())
