"""What play leaves on a profile (wounds, worn armor, spent ammunition): clearing it and carrying it over."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.combat.model.profiles.ammunition import restocked
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Layer, Location, Mode, Profile, Weapon
from bot.combat.names import namesake
from bot.combat.record import replace

_Named = TypeVar("_Named", Layer, Location, Weapon, Power, Resource, Mode)


def rested(profile: Profile) -> Profile:
    """The body made whole, and its resources refilled. Armor stays as it is."""
    for name, pool in profile.pools.items():
        profile = profile.with_pool(name, replace(pool, wounds=0))
    locations = tuple(replace(location, points=location.maximum) for location in profile.locations)
    resources = tuple(replace(resource, left=resource.maximum) for resource in profile.resources)
    return replace(profile, tally=0, locations=locations, resources=resources)


def whole(profile: Profile) -> Profile:
    """The profile at full health, with whole armor and full ammunition and resources."""
    return replace(restocked(rested(profile)), armor=tuple(map(mended, profile.armor)), slain=False)


def counterpart(item: _Named, among: Iterable[_Named]) -> _Named | None:
    """The one of these that has the same name."""
    by_name = {other.name: other for other in among}
    return by_name.get(namesake(item.name, by_name) or "")


def layer_worn_like(new: Layer, old: Layer) -> Layer:
    """Destroyed armor stays destroyed. Wear doesn't carry over between S.D.C. and M.D.C."""
    if new.mega != old.mega:
        return new
    points = old.points and _left(new.maximum, old.maximum, old.points)
    locations = locations_worn_like(new.locations, old.locations)
    return replace(
        new, points=points, ruined=old.ruined, locations=locations, grants=new.grants or old.grants
    )


def locations_worn_like(new: Sequence[Location], old: Sequence[Location]) -> tuple[Location, ...]:
    worn = []
    for location in new:
        was = counterpart(location, old) or location
        worn.append(replace(location, points=was.points and _left(location.maximum, was.maximum, was.points)))
    return tuple(worn)


def weapon_used_like(new: Weapon, old: Weapon, *, running: bool = False) -> Weapon:
    """The new weapon, with what the old one has spent.

    As with a pool, a lower maximum keeps what was left. In a `running` round it keeps what was spent instead,
    since that would be a free reload.
    """
    if running:
        fired, used = min(old.fired, new.ammo or 0), min(old.spares_used, new.spares or 0)
    else:
        fired, used = _spent(new.ammo, old.ammo, old.fired), _spent(new.spares, old.spares, old.spares_used)
    loose = min(old.loose, new.ammo - 1) if used and new.ammo else 0
    return replace(new, fired=fired, spares_used=used, loose=loose)


def resource_spent_like(new: Resource, old: Resource) -> Resource:
    return replace(new, left=_left(new.maximum, old.maximum, old.left))


def _left(maximum: int, old_maximum: int, old_left: int) -> int:
    """As with a pool, a higher maximum keeps what was lost, and a lower one keeps what was left."""
    return min(maximum, old_left + max(0, maximum - old_maximum))


def _spent(full: int | None, old_full: int | None, old_spent: int) -> int:
    return 0 if full is None or old_full is None else full - _left(full, old_full, old_full - old_spent)


def mended(layer: Layer) -> Layer:
    """The layer as good as new, even if it was destroyed."""
    locations = tuple(replace(location, points=location.maximum) for location in layer.locations)
    return replace(layer, points=layer.maximum, ruined=False, locations=locations)
