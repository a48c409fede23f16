"""What every move has in common."""

from msgspec import Struct

from bot.combat.draft import Draft
from bot.combat.engine.camps import Camp

Name = str | int
"""A reference to a combatant: typed text, or the id that a button or menu carried."""
Names = Name | tuple[int | Camp, ...]
"""A reference to one or more combatants. A menu may also offer a whole camp."""


class Move(Struct, frozen=True):
    """The base class of requests to change a fight, such as attacking, healing or ending a turn."""

    def apply(self, draft: Draft) -> None:
        """Carry out the request on a working copy of the fight, or raise `Refusal` if it isn't allowed."""
        raise NotImplementedError
