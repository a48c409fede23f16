"""Escapes text that members typed, and fits text within Discord's limits."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

CONTENT = 2_000
DESCRIPTION = 4_096
OPTION = 100
ACCENT = 0x5865F2  # the stripe beside an embed

_MARKUP = re.compile(
    r"""[\\*_~|`<>\[\]]
    | :(?=[\w+-]+:)                              # an emoji code
    | (?:^|(?<=^\ ))[#+-]                        # a heading, small print or a bullet
    | (?:(?<=^\d)|(?<=^\d\d))[.)](?=\ |$)        # a numbered list
    """,
    re.VERBOSE,
)
# A backslash stops neither a ping nor an autolink, so these are split by a zero-width space.
_PING_OR_LINK = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)|\.(?=(?:gg|com|new|gift)/)", re.IGNORECASE)
_REVERSING = re.compile(r"[\u202a-\u202e\u2066-\u2069]")  # these reverse the direction of the text after them


@lru_cache(maxsize=1_024)  # a reply repeats the same few names
def escape(text: str) -> str:
    """Escape user input as one line that Discord shows literally. The result is at most twice as long."""
    line = re.sub(r"\s+", " ", _REVERSING.sub("", text))
    return _PING_OR_LINK.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", line))


def unescape(markdown: str) -> str:
    """Undo `escape`, giving back the plain line."""
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u200b", "")


def bold(text: str) -> str:
    """Escape user input and put it in bold."""
    return f"**{escape(text)}**"


def signed(number: int) -> str:
    """Write a number with its sign, like `+2`, using a real minus sign."""
    return f"{number:+,}".replace("-", "−")


def figure(number: int) -> str:
    """Write a number with commas, like `1,200`, using a real minus sign."""
    return f"{number:,}".replace("-", "−")


def clip(text: str, limit: int) -> str:
    """Shorten text to `limit` characters, without leaving half of a backslash escape at the end."""
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def series(items: Sequence[str], most: int = 8) -> str:
    """Join items as `A, B and C`, or as `A, B and 5 more` if there are more than `most`."""
    shown = [*items[:most], f"{len(items) - most} more"] if len(items) > most else list(items)
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def fit_lines(lines: Sequence[str], limit: int, separator: str = "\n") -> str:
    """Join as many whole lines as fit in `limit` characters, and say how many were left out."""
    if len(whole := separator.join(lines)) <= limit:
        return whole
    room = limit - len(f"{separator}+{len(lines)} more")
    first, *_ = pack(lines, room, separator)
    left_out = len(lines) - len(first)
    return separator.join([*first, f"+{left_out} more"] if left_out else first)


def pack(lines: Iterable[str], limit: int, separator: str = "\n") -> list[list[str]]:
    """Split lines into pages that each fit in `limit` characters once joined."""
    pages: list[list[str]] = []
    used = limit
    for line in (clip(line, limit) for line in lines):
        used += len(separator) + len(line)
        if used > limit:
            pages.append([])
            used = len(line)
        pages[-1].append(line)
    return pages
