"""Counts, spends and reloads the ammunition of weapons."""

from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.record import replace


def source(profile: Profile, weapon: Weapon) -> Weapon | None:
    """Return the carried weapon whose ammunition this weapon fires, or None if it needs no ammunition."""
    if weapon.ammo is None and weapon.feeds_from is None:
        return None
    name = weapon.feeds_from or weapon.name
    return next((x for x in profile.weapons if x.name == name and x.ammo is not None), None)


def left(profile: Profile, weapon: Weapon) -> int | None:
    """Return how much loaded ammunition the weapon can fire, or None if it needs no ammunition."""
    holder = source(profile, weapon)
    return None if holder is None or holder.ammo is None else holder.ammo - holder.fired


def shots_left(profile: Profile, weapon: Weapon) -> int | None:
    """Return how many attacks or missiles the weapon can fire before reloading. None means no limit."""
    rounds = left(profile, weapon)
    return None if rounds is None else rounds // weapon.uses


def has_enough(profile: Profile, weapon: Weapon, shots: int = 1) -> bool:
    available = shots_left(profile, weapon) if weapon.ammo or weapon.feeds_from else None
    return available is None or available >= shots


def spares_left(weapon: Weapon) -> int | None:
    """Return how many spare loads the weapon has left. None means no limit."""
    return None if weapon.spares is None else weapon.spares - weapon.spares_used


def reserve(holder: Weapon) -> int | None:
    """Return how much ammunition the weapon has in reserve, not yet loaded. None means no limit."""
    spares = spares_left(holder)
    return None if spares is None else spares * (holder.ammo or 0) + holder.loose


def reserve_used(holder: Weapon) -> int:
    """Return how much ammunition has been taken from the weapon's reserve."""
    return holder.spares_used * (holder.ammo or 0) - holder.loose


def with_reserve(holder: Weapon, rounds: int) -> Weapon:
    """Return the weapon with this much ammunition in reserve, up to the most that its spares can hold."""
    if holder.spares is None or holder.ammo is None:
        return replace(holder, spares_used=0, loose=0)
    whole, loose = divmod(max(0, min(rounds, holder.spares * holder.ammo)), holder.ammo)
    return replace(holder, spares_used=holder.spares - whole, loose=loose)


def can_reload(profile: Profile, weapon: Weapon) -> bool:
    """Check whether the weapon has room for more ammunition, has some in reserve, and isn't dropped."""
    holder = source(profile, weapon)
    return holder is not None and holder.fired > 0 and reserve(holder) != 0 and not holder.dropped


def after_firing(profile: Profile, weapon: Weapon, shots: int) -> Profile:
    """Return the profile after the weapon fires these shots. The caller checks that it has enough."""
    holder = source(profile, weapon)
    return (
        _with_weapon(profile, replace(holder, fired=holder.fired + shots * weapon.uses))
        if holder
        else profile
    )


def reloaded(profile: Profile, holder: Weapon) -> Profile:
    """Return the profile with the weapon topped up from its reserve. No loaded ammunition is lost."""
    rounds = reserve(holder)
    loaded = holder.fired if rounds is None else min(holder.fired, rounds)
    return _with_weapon(
        profile, with_reserve(replace(holder, fired=holder.fired - loaded), (rounds or 0) - loaded)
    )


def restocked(profile: Profile, only: Weapon | None = None) -> Profile:
    """Return the profile with full ammunition and spares in every weapon, or just in `only`."""
    weapons = (
        replace(x, fired=0, spares_used=0, loose=0) if only in (None, x) else x for x in profile.weapons
    )
    return replace(profile, weapons=tuple(weapons))


def _with_weapon(profile: Profile, changed: Weapon) -> Profile:
    return replace(profile, weapons=tuple(changed if x.name == changed.name else x for x in profile.weapons))
