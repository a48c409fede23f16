"""Makes simcord behave more like Discord, and collects what goes wrong. It relies on simcord's internals."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import discord
from simcord import BackendError, GuildHandle
from simcord.backend import Backend, errors
from simcord.enums import ChannelType
from simcord.http import FakeHTTPClient, FakeWebhookAdapter, router

from bot.demo.simcord_adapter.messages import Payload
from bot.demo.simcord_adapter.simulator import Simulator
from tests.harness.limits import limit_violations

INVITE_PERMISSIONS = 2252074691709952
SILENT = discord.MessageFlags.suppress_notifications.flag

_MESSAGES = re.compile(r"/channels/(\d+)/messages(/pins)?(?:/\d+)?")
_MENTION = re.compile(r"<@!?\d+>")
_CODE_BLOCK = re.compile("```.*?```")
_MALFORMED = {50006, 50035, 40060}  # empty message, invalid form body, answered twice
_NONCE_SECONDS = 120
_PIN_NOTICE = discord.MessageType.pins_add.value
_lenient_dispatch = router.dispatch


class _ErrorLog(logging.Handler):
    """Counts every ERROR log as a problem."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(logging.ERROR)
        self._problems = problems

    def emit(self, record: logging.LogRecord) -> None:
        self._problems.append(f"ERROR log from {record.name}: {self.format(record)}")


class StrictSimulator(Simulator):
    """A simulator that enforces more of Discord's rules, and records pings and the bot's mistakes."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.latency = 0.0  # seconds that each REST call takes
        self.pings: list[tuple[int, int]] = []  # channel and member; a silent mention is no ping
        self._problems: list[str] = []
        self._nonces: dict[tuple[str, str], tuple[float, Payload]] = {}
        self._interactions_checked = 0
        self._overlapping = False
        self.backend.subscribers.append(self._note_pings)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Watch the logs, and send the bot's requests through the strict checks, within this block."""
        log = _ErrorLog(self._problems)
        with ExitStack() as stack:
            logging.getLogger().addHandler(log)
            stack.callback(logging.getLogger().removeHandler, log)
            stack.enter_context(patch.object(router, "dispatch", self._dispatch))
            for transport in (FakeHTTPClient, FakeWebhookAdapter):
                stack.enter_context(patch.object(transport, "request", self._delayed(transport.request)))
            yield

    def invite(self, name: str) -> GuildHandle:
        """A new server, where the bot has only what its invite link asks for."""
        server = self.create_guild(name)
        role = server.roles[self.backend.bot_user.name]
        self.backend.edit_role(server.id, role.id, {"permissions": INVITE_PERMISSIONS})
        return server

    @contextmanager
    def altering_interactions(self, alter: Callable[[Payload], object]) -> Iterator[None]:
        """Within this block, let `alter` change each interaction's payload before the bot gets it."""
        emit = self.backend.emit

        def altered(event: str, payload: Payload) -> None:
            if event == "INTERACTION_CREATE":
                alter(payload)
            emit(event, payload)

        with patch.object(self.backend, "emit", altered):
            yield

    def sent_ago(self, seconds: float, *, expired: bool = False) -> AbstractContextManager[None]:
        """Within this block, interactions arrive dated that far back. `expired` ones can't be answered."""
        backend = self.backend

        def backdate(payload: Payload) -> None:
            record = backend.interactions.pop(int(payload["id"]))
            record.id -= int(seconds * 1_000) << 22
            payload["id"] = str(record.id)
            backend.interactions[record.id], backend.interaction_tokens[record.token] = record, record.id
            if expired:
                record.initial_response_deadline = backend.now_iso()

        return self.altering_interactions(backdate)

    def take_problems(self) -> list[str]:
        """What has gone wrong since the last call."""
        interactions = list(self.backend.interactions.values())
        for interaction in interactions[self._interactions_checked :]:
            if not interaction.responded or interaction.loading:
                self._problems.append(f"Unanswered interaction: {interaction}")
        self._interactions_checked = len(interactions)
        problems = list(self._problems)
        self._problems.clear()  # in place, since the log handler holds the same list
        return problems

    @property
    def disturbed(self) -> bool:
        """Whether actions overlap or faults are set, so that the channel may not be in order yet."""
        return self._overlapping or bool(self.backend.faults)

    async def at_once(self, actions: tuple[Awaitable[Any], ...], latency: float) -> list[Any]:
        """Deliver every action before the bot has seen any. simcord would refuse the overlap."""
        with patch.object(self, "_overlapping", True), patch.object(self, "latency", latency):
            return await asyncio.gather(*actions)

    def _begin_operation(self, label: str) -> None:
        if not self._overlapping:
            super()._begin_operation(label)

    def _record_error(self, error: BaseException) -> None:
        # The command tree's handler answers refusals and logs faults, and an ERROR log is a problem already.
        if not isinstance(error, discord.app_commands.AppCommandError):
            self._problems.append(f"Exception in the bot: {error!r}")

    def _note_pings(self, event: str, payload: Payload) -> None:
        # simcord also counts a mention that is edited in, which notifies nobody.
        if event == "MESSAGE_CREATE":
            message = self.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            if not message.flags & SILENT:
                self.pings += [(message.channel_id, member) for member in message.ping_user_ids]
                written = message.author_id == self.backend.bot_user.id and message.type != _PIN_NOTICE
                if written and not (message.ping_user_ids or message.is_ephemeral):
                    self._problems.append(f"A loud message that pings nobody: {message.content!r}")
            if message.mention_everyone or message.ping_role_ids:
                self._problems.append(f"A crowd was pinged: {message.content!r}")

    def _delayed(self, request: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        """Wrap a request function so that each call first waits for `latency`."""

        async def delayed(*arguments: Any, **options: Any) -> Any:
            await asyncio.sleep(self.latency)  # even 0 lets other tasks run, as a real request would
            return await request(*arguments, **options)

        return delayed

    def _dispatch(self, backend: Backend, method: str, path: str, **request: Any) -> Any:
        """Answer one request. As on Discord, a repeated nonce gets the first answer again."""
        body = request.get("json")
        if isinstance(body, dict):
            embeds = (body.get("data") or body).get("embeds")  # an interaction's callback wraps its message
            if _MENTION.search(_CODE_BLOCK.sub("", str(embeds))):
                self._problems.append(f"A mention in an embed, where it may show as a bare id: {embeds}")
        nonce = (path, str(body["nonce"])) if isinstance(body, dict) and body.get("enforce_nonce") else None
        if nonce in self._nonces and backend.clock.elapsed - self._nonces[nonce][0] < _NONCE_SECONDS:
            return self._nonces[nonce][1]
        try:
            answer = strict_dispatch(backend, method, path, **request)
        except BackendError as error:
            if error.code in _MALFORMED:  # a bug even if the bot carries on
                self._problems.append(f"Discord would reject {method} {path}: {error}")
            raise
        if nonce:
            self._nonces[nonce] = (backend.clock.elapsed, answer)
        return answer


def strict_dispatch(backend: Backend, method: str, path: str, **request: Any) -> Any:
    """simcord's router, with the limits, permissions and thread rules that it leaves out."""
    body, files = request.get("json"), request.get("files") or []
    if found := list(limit_violations(path, body, files)):
        raise errors.invalid_form_body("; ".join(found))
    match = _MESSAGES.fullmatch(path)
    if match is None or method == "GET":
        return _lenient_dispatch(backend, method, path, **request)

    channel = backend.get_channel(int(match[1]))
    if channel.type == ChannelType.PRIVATE_THREAD and backend.bot_user.id not in channel.thread_members:
        raise BackendError(403, 50001, "Missing Access")
    pinning = bool(match[2])
    needs = {"pin_messages": pinning, "attach_files": files, "embed_links": body and body.get("embeds")}
    needed = [permission for permission, used in needs.items() if used]
    backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id, *needed)
    if (thread := channel.thread_metadata) and thread.archived:
        if method != "POST":
            raise BackendError(400, 50083, "Thread is archived")
        if thread.locked:
            raise BackendError(403, 160005, "Thread is locked")
        backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
    with ExitStack() as stack:
        if pinning:  # checked above; simcord would ask for Manage Messages
            stack.enter_context(patch.object(backend, "require_permissions"))
        return _lenient_dispatch(backend, method, path, **request)
