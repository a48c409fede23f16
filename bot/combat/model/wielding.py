"""Chooses the weapon that a combatant uses when none is named, and tracks dropped weapons."""

from collections.abc import Callable

from bot.combat import limits
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.record import replace


def needs_weapon_menu(profile: Profile) -> bool:
    """Check whether any weapon differs from the others in more than damage, and so needs a menu."""
    return any(
        x.ammo is not None or x.missile or x.actions > 1 or x.grants or x.on_hit or x.per_round or x.power
        for x in profile.weapons
    )


def carried_weapons(one: Combatant) -> list[Weapon]:
    """Return the weapons that the combatant hasn't dropped, starting with the weapon in hand."""
    weapons = [weapon for weapon in one.outermost.weapons if not weapon.dropped]
    return sorted(weapons, key=lambda weapon: weapon.name != one.in_hand) if weapons[1:] else weapons


def in_hand(one: Combatant) -> Weapon:
    """Return the weapon that the combatant is holding: the one that it chose or attacked with last."""
    weapons = carried_weapons(one)
    return weapons[0] if weapons else UNARMED


def next_weapon(one: Combatant) -> Weapon:
    """Return the weapon that the combatant attacks with when none is named.

    That is the one in hand, unless it has made all its attacks for the round, as a bite has before the claws.
    """
    held = in_hand(one)
    if one.has_attacks_left(held):
        return held
    others = [x for x in carried_weapons(one) if one.has_attacks_left(x) and x.actions <= len(one.spendable)]
    return min(others, key=lambda x: (bool(x.only), x.ranged != held.ranged, x.actions), default=held)


def volley_size(one: Combatant, weapon: Weapon) -> int:
    """Return how many missiles to fire by default: as many as last time, if that many are left."""
    wanted = one.volley if weapon.name == one.in_hand else 1
    left = ammunition.shots_left(one.outermost, weapon)
    return max(1, min(wanted, limits.VOLLEY if left is None else left))


def counter_weapon(one: Combatant) -> Weapon:
    """Return the weapon that the combatant uses for a counterattack."""
    return _first_ready(one, lambda weapon: not weapon.missile) or UNARMED


def paired_weapon(one: Combatant) -> Weapon | None:
    return _first_ready(one, lambda weapon: weapon.paired and not weapon.ranged)


def ready_gun(one: Combatant) -> Weapon | None:
    """Return a loaded ranged weapon, other than a missile, that the combatant can fire in one action."""
    return _first_ready(one, lambda weapon: weapon.ranged and not weapon.missile)


def ready_missile(one: Combatant) -> Weapon | None:
    return _first_ready(one, lambda weapon: weapon.missile)


def first_dropped(profile: Profile) -> Weapon | None:
    return next((x for x in profile.weapons if x.dropped and not x.feeds_from), None)


def with_dropped(profile: Profile, weapon: Weapon, dropped: bool) -> Profile:
    """Return the profile with a weapon, and any that share its ammunition, marked as dropped or not."""
    name = weapon.feeds_from or weapon.name
    weapons = (replace(x, dropped=dropped) if name in (x.name, x.feeds_from) else x for x in profile.weapons)
    return replace(profile, weapons=tuple(weapons))


def _first_ready(one: Combatant, matches: Callable[[Weapon], bool]) -> Weapon | None:
    """Return the first matching weapon that a reaction can use: it is loaded and takes one action."""
    for weapon in carried_weapons(one):
        quick = weapon.actions == 1 and not weapon.only and one.has_attacks_left(weapon)
        if quick and matches(weapon) and ammunition.has_enough(one.outermost, weapon):
            return weapon
    return None
