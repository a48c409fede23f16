"""The demo's browser page: simcord's preview, changed to behave as a Discord channel does."""

import asyncio
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any, ClassVar
from unittest.mock import patch

from aiohttp import web
from simcord import ChannelHandle, MemberActor, Preview, ResponseMessage
from simcord.backend.models import Message
from simcord.enums import ComponentType
from simcord.preview import _markdown, _snapshot
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.simcord_adapter.messages import Payload, simulator_of
from bot.demo.simcord_adapter.rewrites import REWRITES

_PNG_HEADER = struct.Struct(">16sII")  # how every PNG starts, then its width and height
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_TAKES_A_ROLE = (ComponentType.ROLE_SELECT, ComponentType.MENTIONABLE_SELECT)
_USER_ACTIONS = ("click", "select", "modal_submit", "run_command", "send_message")

_OUR_FILES = {
    f"/demo/{file.name}": file for file in (files("bot.demo.simcord_adapter") / "browser").iterdir()
}


class DemoPage(Preview):
    """The local web page on which a visitor plays as any of these members. Port 0 picks a free port."""

    def __init__(self, channel: ChannelHandle, members: Sequence[MemberActor], port: int) -> None:
        super().__init__(
            simulator_of(members[0]),
            channel,
            tuple(members),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        assert channel.guild is not None
        self._guild = channel.guild
        self._one_at_a_time = asyncio.Lock()
        self._server = DemoServer(self, port, self._one_at_a_time)
        self._published: dict[str, int] = {}  # a hash of the channel as each tab last received it

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Select no starting message, so that a browser tab opens and stays at the channel's end."""

    def _channel_digest(self) -> int:
        return hash(repr(self.env.backend.messages[self.channel.id]))

    def _publish(self, page: _Page, **details: Any) -> None:
        with _pins_and_embed_mentions():
            super()._publish(page, **details)
        self._published[page.id] = self._channel_digest()

    def _page_payload(self, page: _Page) -> Payload:
        """Build fresh state for a polling browser tab. simcord alone updates only the tab that acted."""
        if self._published[page.id] != self._channel_digest():
            self._publish(page)
        payload = super()._page_payload(page)
        payload["roles"] = self._roles()
        if first := payload["history"]["windowStartId"]:  # older pins appear only in the pins panel
            shown = range(int(first), int(payload["history"]["windowEndId"]) + 1)
            payload["timeline"] = [each for each in payload["timeline"] if int(each) in shown]
        for asset_id, asset in payload["assets"].items():
            if size := self._png_size(page, asset_id):
                asset["displayWidth"], asset["displayHeight"] = size
        return payload

    def _roles(self) -> list[Payload]:
        """Return the server's roles for the page's scripts, including @everyone, which simcord leaves out."""
        roles = self.env.backend.guilds[self._guild.id].roles.values()
        return [{"id": str(role.id), "name": role.name.removeprefix("@"), "kind": "role"} for role in roles]

    def _resolve_entity(self, page: _Page, value: str, kind: ComponentType | None = None) -> Any:
        """Accept @everyone as a role, which simcord doesn't."""
        if value == str(self._guild.id) and kind in _TAKES_A_ROLE:
            return self._guild.default_role
        return super()._resolve_entity(page, value, kind)

    def _png_size(self, page: _Page, asset_id: str) -> tuple[int, int] | None:
        """Return the width and height of an attached PNG picture, or None for any other file."""
        asset = page.assets.get(asset_id)
        if asset is None or asset.digest is None or asset.contentType != "image/png":
            return None
        data = self._blobs[asset.digest].data
        if len(data) < _PNG_HEADER.size or not data.startswith(_PNG_START):
            return None
        _, width, height = _PNG_HEADER.unpack_from(data)
        return width, height

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **options: Any
    ) -> tuple[str, bytes, str]:
        """Send a PNG unchanged. By itself, simcord starts a process for each picture, which is slow."""
        if self._png_size(self._get_page(context_id), asset_id):
            options["download"] = True
        return await super()._prepare_asset(context_id, asset_id, **options)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> Payload:
        """Queue the browser tabs' actions, as simcord rejects one during or just after another tab's."""
        async with self._one_at_a_time:
            page = self._get_page(context_id)
            if isinstance(body, Mapping):
                if body.get("kind") in _USER_ACTIONS:
                    await self._catch_up_with_the_clock()
                    page.window_end_id = None
                if not self._control_may_have_changed(body):
                    body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """Add right-click message commands to simcord's page. message.js sends them as button presses."""
        command = str(body.get("control_key")).partition(":component:app:")[2]
        if kind != "click" or not command:
            return super()._prepare_action(page, kind, body)
        stored = self._target_message(page, self._target_id(body.get("target_id"), page.viewer))
        message = ResponseMessage(self.env, stored)

        async def run(action: _Action, cursor: int) -> Payload:
            used = page.viewer.context_menu(self.channel, command, message)
            return await self._run_interaction_action(page, action, cursor, used)

        return run

    async def _catch_up_with_the_clock(self) -> None:
        """Advance simcord's clock to the real time, so that a new deadline isn't counted from the past.

        By itself, that clock moves only when a timer needs it to.
        """
        await self.env.advance_time(max(0, (datetime.now(UTC) - self.env.now()).total_seconds()))

    def _finish_action(
        self, page: _Page, action: _Action, settlement: str, cursor: int, *error: Any, **details: Any
    ) -> Payload:
        """Report an action as successful if the bot answered it, as Discord does.

        simcord calls it a failure if the bot raised an error, even one that it then explained to the user.
        """
        return super()._finish_action(page, action, settlement, self.env.error_cursor, *error, **details)

    def _control_may_have_changed(self, action: Mapping[str, Any]) -> bool:
        """Check whether the button or menu used is on an edited message, so may have been replaced."""
        return action.get("kind") in ("click", "select") and any(
            str(message.id) == action.get("target_id") and message.edited_timestamp
            for message in self.env.backend.messages[self.channel.id].values()
        )


@contextmanager
def _pins_and_embed_mentions() -> Iterator[None]:
    """Patch simcord while it builds the channel's contents for a browser tab.

    Left alone, it forgets pins older than 50 messages, and draws no mentions or small print in an embed.
    """
    original_window = _snapshot._history_window

    def with_pins(page: _Page, visible: list[Message]) -> tuple[Message | None, list[Message], Payload]:
        target, window, history = original_window(page, visible)
        shown = {message.id for message in window}
        return target, [message for message in visible if message.pinned or message.id in shown], history

    policies = _markdown._FIELD_POLICIES
    with (
        patch.object(_snapshot, "_history_window", with_pins),
        patch.dict(policies, embed_description=policies["message"], embed_field_value=policies["message"]),
    ):
        yield


class DemoServer(PreviewServer):
    """The demo's local-only web server. It serves simcord's files, rewritten, and ours under /demo/."""

    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys(_OUR_FILES, "")

    def __init__(self, page: Preview, port: int, acting: asyncio.Lock) -> None:
        super().__init__(page, port)
        self._acting = acting

    async def _state(self, request: web.Request) -> web.Response:
        """Hold back page updates while the bot is answering, as a half-changed message looks broken."""
        async with self._acting:
            response: web.Response = await super()._state(request)
        return response

    async def _static(self, request: web.Request) -> web.Response:
        if ours := _OUR_FILES.get(request.path):
            kind = "text/css" if ours.name.endswith(".css") else "application/javascript"
            text = ours.read_text("utf-8")
            return web.Response(text=text, content_type=kind, headers=self._SECURITY_HEADERS)
        response: web.Response = await super()._static(request)
        for old, new in REWRITES.get(request.path, {}).items():
            response.text = (response.text or "").replace(old, new)
        return response
