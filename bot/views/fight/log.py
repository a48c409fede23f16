"""Writes the history of a fight as a Markdown file."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.combat.model.events import Event, Rewound, RoundBegan
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Sight
from bot.views.narration import narrate
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.post import Post, Upload
from bot.views.wording.text import escape
from bot.views.wording.words import words_for

_MEGABYTES = 8  # some 50,000 ordinary steps, and within what Discord lets a bot upload

_SMALL_PRINT = "-# "
# An escape is matched whole, so that an escaped backslash isn't taken for the start of another.
_DISCORD_ONLY = re.compile(r"\\.|\u200b|&(?=#?\w+;)")
_FILE_REPLACEMENTS = {
    "\\:": ":",  # Discord's emoji codes
    "\\|": "|",  # Discord's spoilers
    "\u200b": "",  # added only to stop Discord's pings and links
    "&": "\\&",  # Markdown reads entities, and Discord doesn't
}

Steps = Iterable[tuple[bool, Sequence[Event]]]
"""For each step, whether it was undone and the events that the reader may know."""


def log_post(sight: Sight, channel: ChannelContext, steps: Steps) -> Post:
    """Build the reply to /init log. A log that is too long loses its beginning, and says so."""
    kept: deque[bytes] = deque()
    size = dropped = 0
    for line in _lines(sight, channel, steps):
        kept.append(f"{line}\n".encode())
        size += len(kept[-1])
        while size > _MEGABYTES * 1_000_000:
            size -= len(kept.popleft())
            dropped += 1
    content = "The fight so far, as you know it."
    heading = f"# {_to_markdown(escape(sight.name or 'Fight log'))}\n\n"
    if dropped:
        left_out = f"A log holds {_MEGABYTES} MB, so this leaves out the first {plural(dropped, 'line')}."
        content, heading = f"{content} {left_out}", f"{heading}{left_out}\n\n"
    return Post(content, uploads=(Upload("fight-log.md", b"".join([heading.encode(), *kept])),))


def _lines(sight: Sight, channel: ChannelContext, steps: Steps) -> Iterator[str]:
    words = words_for(sight.rule_set.procedure)
    nameless = replace(channel, members={})  # in a file, a mention would be a bare id
    yield from ("## Before the first round", "")
    for undone, events in steps:
        if undone:
            yield from _list_items(narrate(events, words, nameless, for_log=True), "*(undone)* ")
            continue
        for part in _split_by_round(events):
            if isinstance(part[0], RoundBegan):
                yield from ("", f"## Round {part[0].round}", "")
            yield from _list_items(narrate(part, words, nameless, for_log=True))


def _list_items(lines: Iterable[str], label: str = "") -> Iterator[str]:
    """Turn a message's lines into list items, indenting small print under the item before it."""
    for line in lines:
        indent = "  " if line.startswith(_SMALL_PRINT) else ""
        yield f"{indent}- {label}{_to_markdown(line.removeprefix(_SMALL_PRINT))}"


def _to_markdown(markdown: str) -> str:
    """Convert text that was escaped for Discord into ordinary Markdown."""
    return _DISCORD_ONLY.sub(lambda match: _FILE_REPLACEMENTS.get(match[0], match[0]), markdown)


def _split_by_round(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    """Split a list of events wherever a round begins."""
    start = 0
    for index, event in enumerate(events):
        if isinstance(event, Rewound):
            break  # the remaining events only recap what was undone or redone
        if index and isinstance(event, RoundBegan):
            yield events[start:index]
            start = index
    if events:
        yield events[start:]
