"""What doesn't fit a message goes into a text file beside it, so that nothing is hidden."""

import re
from collections.abc import Sequence

import discord

from bot.views.ui.post import Post, Upload
from bot.views.wording.text import ACCENT, DESCRIPTION, fit_lines

_OUR_MARKUP = re.compile(r"\\(.)|\*\*|\u200b")


def card(lines: Sequence[str], file_name: str, content: str = "") -> Post:
    """Show the lines in an embed. If some don't fit, also attach them all as a text file."""
    shown = fit_lines(lines, DESCRIPTION)
    uploads = () if shown == "\n".join(lines) else (text_file(file_name, lines),)
    return Post(content, (discord.Embed(description=shown, colour=ACCENT),), uploads=uploads)


def text_file(name: str, lines: Sequence[str]) -> Upload:
    """Turn lines of our markdown into a plain text file."""
    plain = _OUR_MARKUP.sub(lambda match: match[1] or "", "\n".join(lines))
    return Upload(name, f"{plain}\n".encode())
