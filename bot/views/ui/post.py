"""Defines a message that is ready to send or to edit in, and attaches text that is too long for one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from bot.views.wording.text import ACCENT, DESCRIPTION, fit_lines

Component = discord.ui.Item[discord.ui.View]
_OUR_MARKUP = re.compile(r"\\(.)|\*\*|\u200b")


@dataclass(frozen=True)
class Upload:
    """A file that goes with a message."""

    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Post:
    """Everything that one Discord message holds."""

    content: str = ""
    embeds: tuple[discord.Embed, ...] = ()
    rows: tuple[tuple[Component, ...], ...] = ()
    uploads: tuple[Upload, ...] = ()
    notify: tuple[int, ...] = ()  # the only members who may be pinged; if empty, it is sent silently
    highlight: tuple[int, ...] = ()  # members who get a mention badge but no sound in a silent message

    def sending(self) -> dict[str, Any]:
        """Return the keyword arguments for sending this post with discord.py."""
        arguments = self.editing()
        arguments["files"] = arguments.pop("attachments")
        arguments["silent"] = not self.notify  # or it would alert everyone who follows the channel
        return {name: value for name, value in arguments.items() if value}

    def editing(self) -> dict[str, Any]:
        """Return the keyword arguments for replacing a whole message with this post."""
        # A message pings all of its allowed mentions or none, and nobody should be pinged twice.
        users = [discord.Object(member) for member in self.notify or self.highlight]
        return {
            "content": self.content or None,
            "embeds": list(self.embeds),
            "view": self._view(),
            "attachments": [discord.File(BytesIO(x.data), x.name, description=x.alt) for x in self.uploads],
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users or False
            ),
        }

    def _view(self) -> discord.ui.View | None:
        if not self.rows:
            return None
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for component in row:
                component.row = number
                view.add_item(component)
        view.stop()  # so discord.py keeps no copy: clicks are routed by their custom_id alone
        return view


def card(lines: Sequence[str], file_name: str, content: str = "") -> Post:
    """Show the lines in an embed. If some don't fit, also attach them all as a text file."""
    shown = fit_lines(lines, DESCRIPTION)
    uploads = () if shown == "\n".join(lines) else (text_file(file_name, lines),)
    return Post(content, (discord.Embed(description=shown, colour=ACCENT),), uploads=uploads)


def text_file(name: str, lines: Sequence[str]) -> Upload:
    """Turn lines of our markdown into a plain text file."""
    plain = _OUR_MARKUP.sub(lambda match: match[1] or "", "\n".join(lines))
    return Upload(name, f"{plain}\n".encode())
