"""Which of its weapons a combatant uses when none is named, and dropping them."""

from collections.abc import Callable

from bot.combat import limits
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.record import replace


def is_gunner(profile: Profile) -> bool:
    """Whether it has a weapon that makes the choice matter from turn to turn, and so gets a menu of them."""
    return any(x.ammo is not None or x.missile or x.actions > 1 for x in profile.weapons)


def at_hand(one: Combatant) -> list[Weapon]:
    """The weapons that it hasn't dropped, the one in hand first."""
    weapons = [weapon for weapon in one.outermost.weapons if not weapon.dropped]
    return sorted(weapons, key=lambda weapon: weapon.name != one.in_hand) if one.in_hand else weapons


def in_hand(one: Combatant) -> Weapon:
    """What it attacks with when no weapon is named."""
    weapons = at_hand(one)
    return weapons[0] if weapons else UNARMED


def volley_size(one: Combatant, weapon: Weapon) -> int:
    """How many missiles it fires when no number is given: as many as last time, while the rack allows."""
    wanted = one.volley if weapon.name == one.in_hand else 1
    left = ammunition.shots_left(one.outermost, weapon)
    return max(1, min(wanted, limits.VOLLEY if left is None else left))


def to_counter(one: Combatant) -> Weapon:
    """What it strikes back with."""
    return _ready(one, lambda weapon: not weapon.missile) or UNARMED


def paired(one: Combatant) -> Weapon | None:
    return _ready(one, lambda weapon: weapon.paired and not weapon.ranged)


def gun(one: Combatant) -> Weapon | None:
    """A ranged weapon, but no missile, that it can fire at once."""
    return _ready(one, lambda weapon: weapon.ranged and not weapon.missile)


def missile(one: Combatant) -> Weapon | None:
    return _ready(one, lambda weapon: weapon.missile)


def first_dropped(profile: Profile) -> Weapon | None:
    return next((x for x in profile.weapons if x.dropped and not x.feeds_from), None)


def with_dropped(profile: Profile, weapon: Weapon, dropped: bool) -> Profile:
    """The profile with that weapon dropped or picked up, together with all its fire modes."""
    name = weapon.feeds_from or weapon.name
    weapons = (replace(x, dropped=dropped) if name in (x.name, x.feeds_from) else x for x in profile.weapons)
    return replace(profile, weapons=tuple(weapons))


def _ready(one: Combatant, suits: Callable[[Weapon], bool]) -> Weapon | None:
    """The first that suits and that a reaction can use: it is loaded, and takes one action."""
    for weapon in at_hand(one):
        if weapon.actions == 1 and suits(weapon) and ammunition.has_enough(one.outermost, weapon):
            return weapon
    return None
