"""Builds the fields of a turn's forms, and fills them in again after a refusal.

A refused form's answers are written into the refusal message and read back from it, so nothing is stored.
"""

import re
from collections.abc import Mapping, Sequence

import discord

from bot.views.wording.text import ACCENT, DESCRIPTION, clip, escape, unescape

Field = discord.ui.Label[discord.ui.Modal]

_LONGEST_TITLE = 45
_ANSWER_LINE = re.compile(r"^\*\*(\w+):\*\* (.+)$", re.MULTILINE)
_SEPARATOR = ", "  # separates a menu's picks, which is safe because no name has a comma


def form(custom_id: str, title: str, fields: Sequence[Field]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(title, _LONGEST_TITLE), custom_id=custom_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()  # so discord.py keeps no copy: the submission is routed by its custom_id alone
    return modal


def menu_field(
    custom_id: str,
    title: str,
    options: list[discord.SelectOption],
    note: str | None = None,
    *,
    required: bool = False,
    several: bool = False,
) -> Field:
    """Build a menu field. With `several`, any number of its options may be picked."""
    most = len(options) if several else 1
    menu: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
        custom_id=custom_id, options=options, min_values=int(required), max_values=most, required=required
    )
    return discord.ui.Label(text=title, description=note, component=menu)


def text_field(custom_id: str, title: str, hint: str, longest: int, *, required: bool = False) -> Field:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=custom_id, placeholder=hint, max_length=longest, required=required
    )
    return discord.ui.Label(text=title, component=box)


def answers_embed(fields: Sequence[Field], answers: Mapping[str, str]) -> discord.Embed:
    """Quote each filled-in field. `answers` is keyed by custom_id, with a menu's picks joined by commas."""
    lines = []
    for field in fields:
        shown = ""
        if isinstance(box := field.component, discord.ui.TextInput):
            shown = answers.get(box.custom_id, "").strip()
        elif isinstance(menu := field.component, discord.ui.Select):
            picked = answers.get(menu.custom_id, "").split(",")
            shown = _SEPARATOR.join(option.label for option in menu.options if option.value in picked)
        if shown:
            lines.append(f"**{field.text}:** {escape(shown)}")
    return discord.Embed(title="Your choices", description=clip("\n".join(lines), DESCRIPTION), colour=ACCENT)


def fill_in(fields: Sequence[Field], embeds: Sequence[discord.Embed]) -> None:
    """Fill in the fields from an `answers_embed`, skipping any answer that is no longer offered."""
    kept = {
        title: unescape(shown) for x in embeds for title, shown in _ANSWER_LINE.findall(x.description or "")
    }
    for field in fields:
        shown = kept.get(field.text, "")
        if isinstance(box := field.component, discord.ui.TextInput):
            box.default = shown[: box.max_length] or None
        elif isinstance(menu := field.component, discord.ui.Select):
            picked = shown.split(_SEPARATOR) if menu.max_values > 1 else [shown]
            for option in menu.options:
                option.default = option.label in picked
