"""Builds the replies to /sheet share and the lists of who shares what. The mentions in them ping nobody."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.sheets.sheet import Sheet
from bot.views.ui.post import Post
from bot.views.wording.text import CONTENT, bold, escape, fit_lines, series

_TEMPLATE_RIGHTS = "see, copy and add {} to fights"
_CHARACTER_RIGHTS = "see, copy and change {} between fights"


class SharedEntry(NamedTuple):
    """A list entry for a sheet that someone else shares with the member."""

    label: str
    npc: bool
    owner_id: int


def shared_post(sheet: Sheet | None, whom: str) -> Post:
    """Confirm that a sheet is now shared. `sheet` is None if all the member's sheets are."""
    if sheet is None:
        what = "All your sheets, and any that you make later, are"
        rights = f"{_TEMPLATE_RIGHTS.format('your monsters')}, and {_CHARACTER_RIGHTS.format('the rest')}"
    else:
        what = f"{bold(sheet.name)} is"
        rights = (_TEMPLATE_RIGHTS if sheet.npc else _CHARACTER_RIGHTS).format("it")
    return Post(
        f"{what} now shared with {whom}. They can {rights}.\n"
        "I haven't told them; `/sheet list` will. The same command with `shared:False` ends it."
    )


def already_shared_post(sheet: Sheet | None, whom: str) -> Post:
    return Post(f"{f'{bold(sheet.name)} is' if sheet else 'All your sheets are'} already shared with {whom}.")


def withdrawn_post(sheet: Sheet | None, whom: str, others: Sequence[str], *, was_all: bool) -> Post:
    """Confirm that a sheet (or, for None, every sheet) is no longer shared. `others` still have access."""
    what = f"{bold(sheet.name)} is" if sheet else "Your sheets are"
    lines = [f"{what} no longer shared with {whom}. Copies that they have made stay theirs."]
    if sheet and was_all:
        lines.append("Your other sheets still are, but those that you make later won't be.")
    if others:
        lines.append(f"You still share {'it' if sheet else 'sheets'} with {series(others)}.")
    return Post("\n".join(lines))


def marked_as_shared(post: Post, owner_id: int) -> Post:
    """Add a line to a reply that says whose shared sheet it shows."""
    lines = [f"This sheet is <@{owner_id}>'s, and is shared with you.", *post.content.splitlines()]
    return replace(post, content=fit_lines(lines, CONTENT))


def shared_list(entries: Sequence[SharedEntry], total: int) -> str:
    """List shared sheets. This is for message content, as a mention in an embed can show as a bare id."""
    lines = [f"{bold(x.label)}{' (monster)' if x.npc else ''} · <@{x.owner_id}>'s" for x in entries]
    return fit_lines([f"**Shared with you ({total:,})**", *lines], CONTENT) if entries else ""


def share_lines(
    given: Mapping[str, Sequence[str] | None], received: Mapping[int, Sequence[str]]
) -> list[str]:
    """Return a line for everyone whom the member shares sheets with, and everyone who shares with them."""
    return [
        *(
            f"You share with {whom}: {'all your sheets' if names is None else _names(names)}."
            for whom, names in given.items()
        ),
        *(f"<@{owner_id}> shares with you: {_names(names)}." for owner_id, names in received.items()),
    ]


def _names(names: Sequence[str]) -> str:
    return series([escape(name) for name in names])
