"""A simulated channel as plain text, for a terminal."""

import re
from collections.abc import Mapping
from textwrap import indent

from bot.demo.account import Account
from bot.demo.messages import Message
from bot.demo.simcord_adapter.simulator import Simulator

_MENTION = re.compile(r"<@(\d+)>")
_LINK = re.compile(r"\[([^]]*)]\([^)]*\)")
# An escaped character, which is kept; a line's small-print, heading or quote prefix; or emphasis.
_MARKUP = re.compile(r"\\(.)|^(?:-#|#+|>) |[*`]|~~|__", re.MULTILINE)


def transcript(reader: Account, captions: Mapping[int, str]) -> str:
    """Return every public message as plain text, oldest first, each under its caption or a heading."""
    public = [message for message in reader.newest_first() if not message.private]
    entries = []
    for message in reversed(public):
        heading = captions.get(message.id) or _heading(message)
        body = indent(_body(reader.env, message), "    ")
        entries.append(f"{heading}\n{body}")
    return "\n\n".join(entries)


def _heading(message: Message) -> str:
    """Return the heading for a message that has no caption."""
    if message.is_board:
        return "The board (edited in place, so this is how it ended)"
    return "Meleebot"


def _body(env: Simulator, message: Message) -> str:
    """Return a message's text, followed by descriptions of its pictures, menus and buttons."""
    lines = [_plain(env, message.text)]
    lines += [f"(picture: {description})" for description in message.file_descriptions]
    if message.options:
        lines.append(f"[{' | '.join(message.options)} ▾]")
    if message.buttons:
        lines.append(" ".join(f"[{label}]" for label in message.buttons))
    return "\n".join(lines)


def _plain(env: Simulator, markdown: str) -> str:
    """Turn Discord's markdown into plain text, with names in place of mentions."""
    named = _MENTION.sub(lambda mention: f"@{env.user_name(int(mention[1]))}", markdown)
    unlinked = _LINK.sub(r"\1", named)
    return _MARKUP.sub(lambda markup: markup[1] or "", unlinked)
