"""What every move has in common."""

from msgspec import Struct

from bot.combat.draft import Draft
from bot.combat.engine.camps import Camp

Name = str | int
"""A reference to a combatant: typed text, or the id that a button or menu carried."""
Names = Name | tuple[int | Camp, ...]
"""A reference to one or more combatants. A menu may also offer a whole camp."""


class Move(Struct, frozen=True):
    """Something that a caller asks of an encounter."""

    def apply(self, draft: Draft) -> None:
        """Carry out the move on the draft, or raise a `Refusal`."""
        raise NotImplementedError
