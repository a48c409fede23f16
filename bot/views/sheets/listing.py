"""Builds the pages of /sheet list."""

from collections.abc import Collection, Sequence

import discord

from bot.sheets.sheet import Sheet
from bot.views.sharing import SharedEntry, shared_list
from bot.views.sheets.card import own_words, title
from bot.views.ui.controls import Control
from bot.views.ui.post import Post
from bot.views.wording import stat_lines
from bot.views.wording.text import ACCENT, fit_lines

_PAGE = 15
_SHARED_PAGE = 10
_LIST_LINE = 260

_Button = discord.ui.Button[discord.ui.View]


def sheet_list_post(
    sheets: Sequence[Sheet],
    active: str | None,
    fighting: Collection[str],
    page: int,
    shared: Sequence[SharedEntry] = (),
) -> Post:
    """Build a page of /sheet list. Pages count from 0."""
    if not (sheets or shared):
        return Post("You have no sheets in this server. Make one with `/sheet create` or `/sheet paste`.")
    last = max((len(sheets) - 1) // _PAGE, (len(shared) - 1) // _SHARED_PAGE)
    page = max(0, min(page, last))
    lines = [
        _list_line(sheet, sheet.name == active, sheet.name in fighting)
        for sheet in sheets[page * _PAGE : (page + 1) * _PAGE]
    ]
    embed = discord.Embed(title=f"Your sheets ({len(sheets)})", description="\n".join(lines), colour=ACCENT)
    content = shared_list(shared[page * _SHARED_PAGE : (page + 1) * _SHARED_PAGE], len(shared))
    if not last:
        return Post(content, (embed,))
    embed.set_footer(text=f"Page {page + 1} of {last + 1}")
    page_buttons = tuple(
        _Button(label=label, custom_id=str(Control("sheets", detail=str(to))), disabled=to == page)
        for label, to in (("Previous", max(0, page - 1)), ("Next", min(last, page + 1)))
    )
    return Post(content, (embed,), (page_buttons,))


def _list_line(sheet: Sheet, active: bool, fighting: bool) -> str:
    """Describe a sheet in one line. Its health is left out during a fight, when it is out of date."""
    state = ["in a fight"] if fighting else stat_lines.pools(sheet.profile, own_words(sheet.profile))
    return fit_lines([title(sheet, active), *state], _LIST_LINE, " · ")
