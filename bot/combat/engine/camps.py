"""The two camps of a fight: when one is beaten, and what the party takes into the next fight."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.combat.model.combatant import Combatant, SheetLink
from bot.combat.model.profiles.profile import Profile
from bot.combat.record import replace

Camp = Literal["party", "enemies"]  # the party is the players and their allies
CAMPS: tuple[Camp, ...] = ("enemies", "party")


def members(combatants: Iterable[Combatant], camp: Camp) -> list[Combatant]:
    """Return the combatants on one side: the party (players and allies) or the enemies."""
    return [one for one in combatants if (one.side == "enemy") == (camp == "enemies")]


def beaten(combatants: Sequence[Combatant]) -> Camp | None:
    """Return the side (party or enemies) whose members are all defeated, if any. If both, the enemies."""
    for camp in CAMPS:
        if (side := members(combatants, camp)) and all(one.down for one in side):
            return camp
    return None


def carried_over(one: Combatant, sheet_profile: Profile | None) -> Combatant:
    """Return a party member ready for the next fight, updated from its sheet's current profile.

    The sheet may have rested or been repaired since the last fight. With no sheet, the member is unchanged.
    """
    if sheet_profile is None:
        return replace(one, profile=one.lasting_profile, sheet=None, down=one.fallen)
    down = one.fallen if sheet_profile == one.lasting_profile else sheet_profile.spent
    return replace(one, profile=sheet_profile, down=down)


def awaiting_sheet(one: Combatant, sheet: SheetLink) -> Combatant:
    """Return a placeholder with no stats for a party member, until its player shows the new GM its sheet."""
    return Combatant(
        one.id, one.name, one.side, Profile(), sheet.owner, hidden=one.hidden, awaited_sheet=sheet.id
    )
