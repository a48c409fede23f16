"""Refusing a profile that is past a limit or contradicts itself."""

from collections.abc import Sequence

from bot.combat import dice, limits
from bot.combat.fields import validate_fields
from bot.combat.model.profiles.powers import Power, Resource, resource_key
from bot.combat.model.profiles.profile import Layer, Location, Mode, Note, Profile, SuitChoice, Weapon
from bot.combat.model.profiles.skills import Skill, validate_skill
from bot.combat.names import clean_name
from bot.combat.notation.creatures import validate_requirements
from bot.combat.notation.times import validate_recovery
from bot.combat.refusal import Refusal, quote


def validate_profile(profile: Profile) -> Profile:
    """Return a character's stats unchanged. Refuse if any is out of range or conflicts with another."""
    validate_fields(profile)
    _check_body(profile)
    limits.at_most("armor layers", len(profile.lasting.armor), limits.LAYERS)
    _check_names("armor layers", profile.armor, limits.LAYERS + limits.EFFECTS)
    for layer in profile.armor:
        validate_fields(layer)
        _check_points(layer)
        _check_locations(layer.locations)
        limits.within("ar", layer.ar, 1, limits.BONUS)
        if layer.mega and layer.ar is not None:
            raise Refusal(f"{layer.name} is M.D.C. armor, which has no A.R.: every hit meets it.")
    limits.at_most("weapons", len(profile.lasting.weapons), limits.WEAPONS)
    _check_names("weapons", profile.weapons, limits.WEAPONS + limits.EFFECTS)
    for weapon in profile.weapons:
        _check_weapon(weapon, profile.weapons)
    _check_modes(profile)
    _check_resources(profile.resources)
    _check_names("powers", profile.powers, limits.POWERS)
    limits.at_most("sets of attacks in a Multiattack", len(profile.multiattack), limits.ROUTINES)
    limits.at_most("attacks in a Multiattack", max(map(len, profile.multiattack), default=0), limits.ACTIONS)
    _check_names("skills", list(map(validate_skill, profile.skills)), limits.SKILLS)
    _check_names("notes", profile.notes, limits.NOTES)
    for note in profile.notes:
        limits.within(f"The length of the note {quote(note.name)}", len(note.text), 1, limits.LIST_TEXT)
    return profile


def _check_body(profile: Profile) -> None:
    if profile.mdc and (profile.hp or profile.sdc):
        raise Refusal(
            "A body has S.D.C. and hit points, or M.D.C., not both. "
            "For a suit, give armor like “Suit 80 MDC”."
        )
    for name, pool in profile.pools.items():
        if pool.dice is None:
            limits.within(name, pool.maximum, 1, limits.AMOUNT)
        else:
            dice.parse(pool.dice)
    if min([profile.tally, *(pool.wounds for pool in profile.pools.values())]) < 0:
        raise Refusal("Wounds can't be negative.")
    if profile.locations and not profile.mdc:
        raise Refusal("Only armor or an M.D.C. body has locations.")
    _check_locations(profile.locations)


def _check_locations(locations: Sequence[Location]) -> None:
    _check_names("locations", locations, limits.LOCATIONS)
    for location in locations:
        _check_points(location)
        limits.within(f"The penalty to strike {location.name}", location.penalty, 0, limits.BONUS)


def _check_weapon(weapon: Weapon, carried: Sequence[Weapon]) -> None:
    dice.parse_damage(weapon.damage)  # `validated` skips empty text, and damage must not be empty
    validate_fields(weapon, "A weapon's")
    validate_requirements(weapon.only)
    if weapon.hurt_damage:
        dice.parse_damage(weapon.hurt_damage)
    limits.within(f"What {weapon.name} has fired", weapon.fired, 0, weapon.ammo or 0)
    limits.within(f"The spares that {weapon.name} has used", weapon.spares_used, 0, weapon.spares or 0)
    most_loose = weapon.ammo - 1 if weapon.ammo and weapon.spares_used else 0
    limits.within(f"The loose rounds of {weapon.name}", weapon.loose, 0, most_loose)
    if weapon.missile and (weapon.paired or not weapon.ranged):
        raise Refusal(f"{weapon.name} fires missiles, so it is ranged, and can't be paired.")
    holds = weapon.ammo
    if weapon.feeds_from is not None:
        if weapon.ammo is not None or weapon.spares is not None:
            raise Refusal(f"{weapon.name} feeds from another weapon, so it has no ammo or spares of its own.")
        holds = next((x.ammo for x in carried if x.name == weapon.feeds_from), None)
        if holds is None:
            raise Refusal(
                f"{weapon.name} feeds from {quote(weapon.feeds_from)}, which must have ammo itself."
            )
    if holds is None and (weapon.uses != 1 or weapon.spares is not None):
        raise Refusal(f"{weapon.name} holds no ammunition to use or reload. Give it ammo or feeds_from.")
    limits.within(f"What {weapon.name} uses", weapon.uses, 1, holds or 1)


def _check_modes(profile: Profile) -> None:
    if profile.modes and not profile.mdc:
        raise Refusal("Only an M.D.C. body has modes. /suit define removes them.")
    _check_names("modes", profile.modes, limits.MODES)
    for mode in profile.modes:
        validate_fields(mode)
    if profile.mode is not None and all(mode.name != profile.mode for mode in profile.modes):
        raise Refusal(f"The mode in force, {quote(profile.mode)}, isn't among its modes.")
    if profile.in_suit:
        _check_names("suits", [profile.in_suit], 1)


def _check_resources(resources: Sequence[Resource]) -> None:
    _check_names("resources", resources, limits.RESOURCES)
    for resource in resources:
        if not resource_key(resource.name):
            raise Refusal("A resource's name needs more than dots.")
        validate_recovery(resource.recovers)
        limits.within(f"The most {resource.name}", resource.maximum, 1, limits.AMOUNT)
        limits.within(f"What is left of {resource.name}", resource.left, 0, resource.maximum)
    if len({resource_key(x.name) for x in resources}) < len(resources):
        raise Refusal("Two resources have the same name but for its dots. Give each its own name.")


def _check_points(part: Layer | Location) -> None:
    limits.within(f"The points of {part.name}", part.maximum, 1, limits.AMOUNT)
    limits.within(f"The points left of {part.name}", part.points, 0, part.maximum)


def _check_names(
    what: str,
    things: Sequence[Layer | Location | Weapon | Resource | Power | Mode | Note | Skill | SuitChoice],
    limit: int,
) -> None:
    limits.at_most(what, len(things), limit)
    seen: set[str] = set()
    for thing in things:
        if clean_name(thing.name) != thing.name:
            raise Refusal(f"The name {quote(thing.name)} has a comma, stray spaces or invisible characters.")
        if thing.name.casefold() in seen:
            raise Refusal(f"Two {what} are called {quote(thing.name)}. Give each its own name.")
        seen.add(thing.name.casefold())
