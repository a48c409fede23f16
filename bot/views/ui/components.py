"""Builds buttons, menus and menu options, and lays them out in rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.combat.engine import camps
from bot.combat.engine.camps import Camp
from bot.combat.model.combatant import Combatant
from bot.views.ui.controls import Control, Verb
from bot.views.ui.post import Component

ROWS = 5
ROW_WIDTH = 5
PHONE_ROW = 4  # a phone wraps a longer row, leaving one button on a line of its own
_PHONE_WIDTH = 312  # pixels beside a message's avatar, on a screen of 390
MENU_OPTIONS = 25
PRIMARY = discord.ButtonStyle.primary
PLAIN = discord.ButtonStyle.secondary
DANGER = discord.ButtonStyle.danger

Button = discord.ui.Button[discord.ui.View]
Rows = tuple[tuple[Component, ...], ...]
_CAMP_LABELS: dict[Camp, str] = {"party": "The party", "enemies": "The enemies"}


@dataclass(frozen=True)
class ComponentMaker:
    """Makes buttons and menus whose custom_id names a fight or sheet (`scope`) and a prompt (`cue`)."""

    scope: int
    cue: int = 0

    def custom_id(self, verb: Verb, detail: str = "") -> str:
        return str(Control(verb, self.scope, self.cue, detail))

    def button(self, verb: Verb, label: str, style: discord.ButtonStyle = PLAIN, detail: str = "") -> Button:
        return discord.ui.Button(label=label, style=style, custom_id=self.custom_id(verb, detail))

    def menu(
        self, verb: Verb, placeholder: str, options: Sequence[discord.SelectOption], detail: str = ""
    ) -> Rows:
        """Return a menu as one row, or no rows if it has no options, since Discord refuses that."""
        if not options:
            return ()
        menu: Component = discord.ui.Select(
            custom_id=self.custom_id(verb, detail),
            placeholder=placeholder,
            options=list(options[:MENU_OPTIONS]),
        )
        return ((menu,),)


def in_rows(buttons: Sequence[Component], width: int = ROW_WIDTH) -> Rows:
    """Split buttons into rows of `width`, by default as many as Discord allows."""
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))


def in_phone_rows(buttons: Sequence[Button], most: int) -> Rows:
    """Split buttons into at most `most` rows, each as wide as a phone if that leaves enough of them."""
    rows: list[list[Component]] = []
    spare = 0.0
    for button in buttons:
        width = 35 + 7.1 * len(button.label or "")  # about what Discord gives it, with the gap after it
        if width > spare or len(rows[-1]) == ROW_WIDTH:
            rows.append([])
            spare = _PHONE_WIDTH + 6
        rows[-1].append(button)
        spare -= width
    return tuple(map(tuple, rows)) if len(rows) <= most else in_rows(buttons)


def camp_options(among: Sequence[Combatant], room: int) -> list[discord.SelectOption]:
    """Return up to `room` menu options for picking a whole side, if it has several of these combatants."""
    return [
        discord.SelectOption(label=label, value=camp)
        for camp, label in _CAMP_LABELS.items()
        if len(camps.members(among, camp)) > 1
    ][: max(0, room)]
