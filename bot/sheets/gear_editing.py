"""Edits a sheet's armor, which keeps its position and wear, and removes its gear or changes its default."""

from collections.abc import Iterable

from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.profile import Layer, Location, Profile, Weapon
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.names import find_same_name
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets.sheet import Sheet


def with_default(sheet: Sheet, weapon: Weapon) -> Sheet:
    return _with_profile(sheet, gear.with_weapon(sheet.profile, weapon, default=True))


def with_layer(sheet: Sheet, layer: Layer, old: Layer | None) -> Sheet:
    """Return the sheet with a layer of armor added outermost, or replacing `old`."""
    profile = sheet.profile
    _require_unused(layer.name, (x.name for x in profile.armor if x != old))
    if old is None:
        return _with_profile(sheet, gear.put_on(profile, layer))
    layer = replace(layer, grants=layer.grants or old.grants)
    armor = tuple(wear.layer_worn_like(layer, old) if x == old else x for x in profile.armor)
    return _with_profile(sheet, replace(profile, armor=armor))


def with_layer_grants(sheet: Sheet, layer: Layer, grants: str) -> Sheet:
    armor = tuple(replace(x, grants=grants) if x == layer else x for x in sheet.profile.armor)
    return _with_profile(sheet, replace(sheet.profile, armor=armor))


def with_locations(sheet: Sheet, locations: tuple[Location, ...]) -> Sheet:
    """Return the sheet with these body parts, such as a robot's arms, keeping damage they already have."""
    profile = sheet.profile
    return _with_profile(
        sheet, replace(profile, locations=wear.locations_worn_like(locations, profile.locations))
    )


def without(sheet: Sheet, item: Weapon | Layer) -> Sheet:
    if isinstance(item, Weapon):
        return _with_profile(sheet, gear.without_weapon(sheet.profile, item))
    return _with_profile(sheet, gear.take_off(sheet.profile, item))


def _with_profile(sheet: Sheet, profile: Profile) -> Sheet:
    return replace(sheet, profile=validate_profile(profile))


def _require_unused(name: str, others: Iterable[str]) -> None:
    if taken := find_same_name(name, others):
        raise Refusal(f"It already has one called {quote(taken)}. Choose another name, or edit that one.")
