"""Says which power or weapon a card's control is for. These words are posted, so none may be renamed."""

from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, Self, get_args

from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.views.panel.actions import encode_detail
from bot.views.ui.controls import Control
from bot.views.ui.press import one_of, read_id, unreadable

CardKind = Literal["power", "weapon"]
CardPlace = Literal["panel", "sheet"]  # also the verb of the controls on that place's own pages


class CardAddress(NamedTuple):
    """Identifies a card. A member has at most one set of unsaved changes for each address."""

    place: CardPlace
    scope: int  # the id of the fight, the sheet or the preview
    who: int  # the combatant's id, or the sheet's number in its preview
    kind: CardKind
    key: int = 0  # of the power or weapon, or 0 for a new one

    @classmethod
    def read(cls, control: Control) -> tuple[Self, str]:
        """Return the address in a card's control, and the action that the control asks for."""
        parts = control.detail.split("_")
        if len(parts) != 4:
            raise unreadable()
        action, place, kind, subject = parts
        who, _, key = subject.partition("x")
        where, what = one_of(place, get_args(CardPlace)), one_of(kind, get_args(CardKind))
        return cls(where, control.scope, read_id(who), what, read_id(key or "0")), action

    def action(self, name: str) -> str:
        """Return the word for one of the card's actions that a control's detail begins with."""
        return f"{name}_{self.place}_{self.kind}"

    def control(self, action: str, cue: int = 0) -> Control:
        return Control("card", self.scope, cue, encode_detail(self.action(action), self.who, self.key))

    def outside(self, action: str, key: int = 0) -> Control:
        """Return a control of the panel or the sheet that the card was opened from."""
        return Control(self.place, self.scope, 0, encode_detail(action, self.who, key))

    def __str__(self) -> str:
        return ":".join(map(str, self))


OpenCard = Callable[[CardAddress], Awaitable[None]]
"""Answers the interaction at hand by showing a card."""


def kind_of(item: Power | Weapon) -> CardKind:
    return "power" if isinstance(item, Power) else "weapon"
