"""Edits one weapon or layer of armor on a sheet. The item keeps its position, wear and ammunition."""

from collections.abc import Iterable

from bot.combat.dice import Die
from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.profile import Layer, Location, Profile, Weapon
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.moves import AddWeapon
from bot.combat.names import clean_name, find_same_name
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets.editing import with_move_played
from bot.sheets.sheet import Sheet


def with_weapon(sheet: Sheet, typed: AddWeapon, old: Weapon | None, die: Die) -> Sheet:
    """Return the sheet with a weapon added or replacing `old`. Weapons sharing its ammo follow a rename."""
    profile, name = sheet.profile, clean_name(typed.name)
    if old:
        _require_unused(name, (x.name for x in profile.weapons if x != old))
        renamed = (replace(x, name=name) if x == old else x for x in profile.weapons)
        weapons = (replace(x, feeds_from=name) if x.feeds_from == old.name else x for x in renamed)
        profile = replace(profile, weapons=tuple(weapons))
    # The channel's rules aren't applied, since a sheet may have weapons for any rule set.
    return with_move_played(replace(sheet, profile=profile), typed, None, die)[0]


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
