"""Finds the combatant and the item that a panel control refers to, if the viewer may know them."""

from dataclasses import dataclass
from typing import Self

from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.powers import Resource
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import Sight
from bot.views.panel import menus
from bot.views.panel.items import Item, find_item
from bot.views.ui.controls import Control
from bot.views.ui.press import read_id, unreadable


@dataclass(frozen=True)
class PanelSubject:
    """The combatant, and any item of its gear, that a button or menu refers to. See `actions.detail`."""

    who: int
    item_key: int

    @classmethod
    def of(cls, control: Control) -> Self:
        who, _, item_key = control.detail.rpartition("_")[2].partition("x")
        return cls(read_id(who), read_id(item_key or "0"))

    def controlled(self, sight: Sight) -> Combatant:
        """Return the combatant if the viewer controls it. All failures look alike, to hide who exists."""
        for one in menus.controlled(sight):
            if one.id == self.who:
                return one
        raise Refusal("That combatant is no longer in sight, or you don't control it.")

    def known(self, sight: Sight) -> Combatant:
        """Return the combatant if the viewer controls it and may see its numbers. Otherwise refuse."""
        if sight.is_secret(one := self.controlled(sight)):
            raise Refusal(f"Only the GM sees the numbers of {one.name}.")
        return one

    def item(self, sight: Sight) -> Item:
        one = self.known(sight)
        if item := find_item(one, self.item_key):
            return item
        raise Refusal(f"{one.name} no longer has that weapon, power or resource.")

    def resource(self, sight: Sight) -> Resource | None:
        """Return the resource that a form edits, or None if the form is for a new one."""
        if not self.item_key:
            return None
        if isinstance(item := self.item(sight), Resource):
            return item
        raise unreadable()


def require_open(sight: Sight) -> None:
    if sight.ended:
        raise Refusal("This fight has ended. /init start opens a new one.")
