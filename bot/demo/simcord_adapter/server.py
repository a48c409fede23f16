"""Serves the files of the demo's page: simcord's with our changes, and our own under /demo/."""

import asyncio
from importlib.resources import files
from typing import ClassVar

from aiohttp import web
from simcord import Preview
from simcord.preview._server import PreviewServer

from bot.demo.simcord_adapter.rewrites import REWRITES

_OURS = {f"/demo/{file.name}": file for file in (files("bot.demo.simcord_adapter") / "browser").iterdir()}


class DemoServer(PreviewServer):
    """The demo's local-only web server. It serves simcord's files, rewritten, and ours under /demo/."""

    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys(_OURS, "")

    def __init__(self, page: Preview, port: int, acting: asyncio.Lock) -> None:
        super().__init__(page, port)
        self._acting = acting

    async def _state(self, request: web.Request) -> web.Response:
        """Delay updates while the bot answers a tab, because a half-changed message would look broken."""
        async with self._acting:
            response: web.Response = await super()._state(request)
        return response

    async def _static(self, request: web.Request) -> web.Response:
        if ours := _OURS.get(request.path):
            kind = "text/css" if ours.name.endswith(".css") else "application/javascript"
            text = ours.read_text("utf-8")
            return web.Response(text=text, content_type=kind, headers=self._SECURITY_HEADERS)
        response: web.Response = await super()._static(request)
        for old, new in REWRITES.get(request.path, {}).items():
            response.text = (response.text or "").replace(old, new)
        return response
