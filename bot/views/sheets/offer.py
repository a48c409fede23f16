"""Offering a sheet's owner the changes that lasted for one fight only."""

import dataclasses

from bot.sheets.sheet import Sheet
from bot.views.sheets.changes import change_lines
from bot.views.ui.components import PRIMARY, ComponentMaker, in_rows
from bot.views.ui.post import Post
from bot.views.wording.text import CONTENT, fit_lines


def with_offer(card: Post, sheet: Sheet, changed: Sheet, ids: tuple[int, int], *, in_fight: bool) -> Post:
    """Add the one-fight changes to a sheet's card, with Keep and Drop. `ids` is (sheet id, offer id)."""
    controls = ComponentMaker(*ids)
    keep, drop = (
        controls.button("keep_changes", "Keep these changes", PRIMARY),
        controls.button("drop_changes", "Drop them"),
    )
    lines = [
        *filter(None, [card.content]),
        "**These changes lasted for one fight, and aren't on the sheet.**"
        + (" You can keep them once it has left its present fight." if in_fight else ""),
        *(f"- {line}" for line in change_lines(sheet, changed)),
    ]
    rows = in_rows([drop] if in_fight else [keep, drop]) + card.rows
    return dataclasses.replace(card, content=fit_lines(lines, CONTENT), rows=rows)
