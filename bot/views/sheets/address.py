"""Identifies the sheet that a control is for, and builds controls that carry this address."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle, SelectOption

from bot.views.panel.actions import SheetAction, detail
from bot.views.ui.components import PLAIN, ComponentMaker, Rows
from bot.views.ui.post import Component


class SheetAddress(NamedTuple):
    """Where a sheet is: `scope` is a saved sheet's id, or a preview's id if `number` (from 1) is set."""

    scope: int
    number: int = 0

    @property
    def in_preview(self) -> bool:
        return self.number > 0

    @property
    def position(self) -> int:
        return self.number - 1

    def button(self, action: SheetAction, label: str, style: ButtonStyle = PLAIN, item: int = 0) -> Component:
        return ComponentMaker(self.scope).button("sheet", label, style, detail(action, self.number, item))

    def item_menu(self, placeholder: str, options: Sequence[SelectOption], row: int) -> Rows:
        return ComponentMaker(self.scope, row).menu(
            "sheet", placeholder, options, detail("item", self.number)
        )
