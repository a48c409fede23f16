"""What is left in a weapon, firing it and filling it."""

from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.record import replace


def source(profile: Profile, weapon: Weapon) -> Weapon | None:
    """The carried weapon that holds this one's ammunition, as it is now. None if it needs none."""
    if weapon.ammo is None and weapon.feeds_from is None:
        return None
    name = weapon.feeds_from or weapon.name
    return next((x for x in profile.weapons if x.name == name and x.ammo is not None), None)


def left(profile: Profile, weapon: Weapon) -> int | None:
    """The ammunition that it can draw on, or None if it needs none."""
    holder = source(profile, weapon)
    return None if holder is None or holder.ammo is None else holder.ammo - holder.fired


def shots_left(profile: Profile, weapon: Weapon) -> int | None:
    """How many attacks, or missiles, that is enough for."""
    rounds = left(profile, weapon)
    return None if rounds is None else rounds // weapon.uses


def has_enough(profile: Profile, weapon: Weapon, shots: int = 1) -> bool:
    available = shots_left(profile, weapon) if weapon.ammo or weapon.feeds_from else None
    return available is None or available >= shots


def spares_left(weapon: Weapon) -> int | None:
    """None is no limit."""
    return None if weapon.spares is None else weapon.spares - weapon.spares_used


def reserve(holder: Weapon) -> int | None:
    """The rounds that it has and that aren't loaded. None is no limit."""
    spares = spares_left(holder)
    return None if spares is None else spares * (holder.ammo or 0) + holder.loose


def drawn(holder: Weapon) -> int:
    """How many rounds have been taken from its reserve."""
    return holder.spares_used * (holder.ammo or 0) - holder.loose


def with_reserve(holder: Weapon, rounds: int) -> Weapon:
    """The weapon with so many rounds in reserve, or as many as its spares hold."""
    if holder.spares is None or holder.ammo is None:
        return replace(holder, spares_used=0, loose=0)
    whole, loose = divmod(max(0, min(rounds, holder.spares * holder.ammo)), holder.ammo)
    return replace(holder, spares_used=holder.spares - whole, loose=loose)


def can_reload(profile: Profile, weapon: Weapon) -> bool:
    """Whether it has room for more, and rounds in reserve to fill it from."""
    holder = source(profile, weapon)
    return holder is not None and holder.fired > 0 and reserve(holder) != 0 and not holder.dropped


def after_firing(profile: Profile, weapon: Weapon, shots: int) -> Profile:
    """The profile after so many shots, which it must have."""
    holder = source(profile, weapon)
    return _with(profile, replace(holder, fired=holder.fired + shots * weapon.uses)) if holder else profile


def reloaded(profile: Profile, holder: Weapon) -> Profile:
    """The profile with that weapon topped up from its reserve. What was still in it stays in it."""
    rounds = reserve(holder)
    loaded = holder.fired if rounds is None else min(holder.fired, rounds)
    return _with(profile, with_reserve(replace(holder, fired=holder.fired - loaded), (rounds or 0) - loaded))


def restocked(profile: Profile, only: Weapon | None = None) -> Profile:
    """The profile with every weapon, or only that one, full and with all its spares."""
    weapons = (
        replace(x, fired=0, spares_used=0, loose=0) if only in (None, x) else x for x in profile.weapons
    )
    return replace(profile, weapons=tuple(weapons))


def _with(profile: Profile, changed: Weapon) -> Profile:
    return replace(profile, weapons=tuple(changed if x.name == changed.name else x for x in profile.weapons))
