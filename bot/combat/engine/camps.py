"""The two camps of a fight: when one is beaten, and what the party takes into the next fight."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.combat.model.combatant import Combatant, SheetLink
from bot.combat.model.profiles.profile import Profile
from bot.combat.record import replace

Camp = Literal["party", "enemies"]  # the party is the players and their allies
CAMPS: tuple[Camp, ...] = ("enemies", "party")


def members(combatants: Iterable[Combatant], camp: Camp) -> list[Combatant]:
    """Those of the combatants who are in that camp."""
    return [one for one in combatants if (one.side == "enemy") == (camp == "enemies")]


def beaten(combatants: Sequence[Combatant]) -> Camp | None:
    """The camp that has members and none of them standing. If that is both, the enemies."""
    for camp in CAMPS:
        if (side := members(combatants, camp)) and all(one.down for one in side):
            return camp
    return None


def carried_over(one: Combatant, sheet_profile: Profile | None) -> Combatant:
    """A member of the last fight's party as it enters the next, given what its sheet says by now.

    One whose sheet is gone comes as it was left. A sheet may have rested or been repaired since.
    """
    if sheet_profile is None:
        return replace(one, profile=one.lasting_profile, sheet=None)
    down = one.down if sheet_profile == one.lasting_profile else sheet_profile.spent
    return replace(one, profile=sheet_profile, down=down)


def blank_until_brought(one: Combatant, sheet: SheetLink) -> Combatant:
    """The same under a GM who may not read its sheet: only its name, until its owner brings the rest."""
    return Combatant(
        one.id, one.name, one.side, Profile(), sheet.owner, hidden=one.hidden, awaited_sheet=sheet.id
    )
