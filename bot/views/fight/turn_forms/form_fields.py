"""Builds the fields of a turn's forms, and fills them in again after a refusal.

A refused form's answers are written into the refusal message and read back from it, so nothing is stored.
"""

from collections.abc import Sequence

import discord

from bot.views.wording.text import clip

Field = discord.ui.Label[discord.ui.Modal]

_TITLE = 45


def form(custom_id: str, title: str, fields: Sequence[Field]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(title, _TITLE), custom_id=custom_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()  # so discord.py keeps no copy: the submission is routed by its custom_id alone
    return modal


def menu_field(
    custom_id: str, title: str, options: list[discord.SelectOption], note: str | None = None
) -> Field:
    """Build a menu field that may be left empty."""
    menu: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
        custom_id=custom_id, options=options, min_values=0, required=False
    )
    return discord.ui.Label(text=title, description=note, component=menu)


def text_field(custom_id: str, title: str, hint: str, longest: int, *, required: bool = False) -> Field:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=custom_id, placeholder=hint, max_length=longest, required=required
    )
    return discord.ui.Label(text=title, component=box)
