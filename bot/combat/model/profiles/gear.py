"""Putting on, repairing and taking off armor and weapons, and reading armor from text."""

import re

from bot.combat import dice, limits
from bot.combat.dice import Die
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Layer, Location, Profile, Weapon
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.model.profiles.wear import find_counterpart, fully_repaired, layer_worn_like
from bot.combat.names import clean_name, find, find_same_name, tidy
from bot.combat.notation.distances import TOUCH, is_distant
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote

PRESETS = {"leather": (14, 30), "chain": (16, 60), "plate": (18, 80)}  # rating, points
UNARMED = Weapon("", "1D4")
NO_DAMAGE = "0"  # the damage of an attack that only brings a power, such as a grab
DEFAULT_WEAPON = "Attack"  # what the `damage` stat is called until it gets a name

_PRESET_NAME = re.compile(rf"({'|'.join(PRESETS)})(?:[ -]?mail)?(?: armou?r)?")
_LONGEST_ARMOR = 120
_POINTS = r"[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}"
_RATING = re.compile(r"(?<![\w.])A\.?[RC]\.?\s*[:=]?\s*([0-9]{1,4})\b", re.IGNORECASE)
_UNIT = re.compile(r"(?<![^\W\d])(?:(M\.?D\.?C?)|S\.?D\.?C|points?|pts)\.?(?![^\W\d])", re.IGNORECASE)
_NAME_THEN_POINTS = re.compile(rf"(.*?)(?:^|[\s(:,;=])({_POINTS})[\s),;.]*")
_TERM = rf"(?:[0-9]*d[0-9]+(?: ?[x×] ?[0-9]+)?|{_POINTS})"
_WARD_POINTS = re.compile(
    rf"(?<![\w,+-])(?=[0-9,]*+(?:d[0-9]| ?[a-z.]* ?\+))"
    rf"{_TERM}(?:(?: ?[ms]\.?d\.?c?\.?)? ?\+ ?{_TERM})*(?![\w,])",
    re.IGNORECASE,
)
_PENALTY = r"\s*\(?[-−–]\s*([0-9]{1,3})\)?"
_LOCATION = re.compile(rf"\s*([^,;]+?)[\s:=]+(?:-\s+)?({_POINTS})(?:{_PENALTY})?\s*(?:[,;]|$)")


def new_layer(
    name: str, points: int | None, ar: int | None = None, mega: bool = False, locations: str | None = None
) -> Layer:
    """Return an undamaged piece of armor. A standard name like `chain` supplies any numbers not given."""
    name = clean_name(name)
    if preset := _preset(name):
        ar = preset[0] if ar is None and not mega else ar
        points = preset[1] if points is None else points
    if points is None:
        raise Refusal(f"Give the points of {quote(name)}, or name a preset: {', '.join(PRESETS)}.")
    return Layer(name, points, points, ar, mega, read_locations(locations) if locations else ())


def _preset(name: str) -> tuple[int, int] | None:
    """Return the armor rating and points of standard armor named like `chain` or `plate armour`, or None."""
    match = _PRESET_NAME.fullmatch(name.casefold())
    return PRESETS[match[1]] if match else None


def read_armor(text: str) -> Layer:
    """Parse armor from a standard name like `chain`, or from text like `Vest 30 AR 12` or `Suit 80 MDC`."""
    limits.at_most("characters of armor", len(text), _LONGEST_ARMOR)
    rest = tidy(text)
    ratings = _RATING.findall(rest)
    rest = _RATING.sub(" ", rest)
    mega = any(unit[1] for unit in _UNIT.finditer(rest))
    rest = _UNIT.sub(" ", rest)
    match = _NAME_THEN_POINTS.fullmatch(rest)
    name = (match[1] if match else rest).strip(" (),:;=")
    if len(ratings) > 1 or not (match or _preset(name)):
        raise Refusal(
            f"I can't read the armor {quote(text)}. Give a name and its points, like “Vest 30 AR 12”, "
            f"or a preset: {', '.join(PRESETS)}."
        )
    points = int(match[2].replace(",", "")) if match else None
    return new_layer(name or "Armor", points, int(ratings[0]) if ratings else None, mega)


def read_ward(text: str, die: Die | None = None) -> Layer:
    """Parse the armor that a power gives, whose points may be dice or a sum, like `Husk 20 + 1D6 MDC`.

    With no `die`, the dice count at their highest.
    """

    def rolled(found: re.Match[str]) -> str:
        amount = dice.parse(_UNIT.sub(" ", found[0]))
        limits.at_most("dice in a power's armor", amount.count, limits.EFFECT_DICE)
        unit = " MDC" if any(unit[1] for unit in _UNIT.finditer(found[0])) else ""
        return f"{max(1, amount.roll(die).total if die else amount.highest)}{unit}"

    limits.at_most("characters of armor", len(text), _LONGEST_ARMOR)
    return read_armor(_WARD_POINTS.sub(rolled, text))


def read_locations(text: str) -> tuple[Location, ...]:
    """Read text like `head 50 -3, arms 35`, where -3 is the penalty to strike the head."""
    limits.at_most("characters of locations", len(text), limits.LOCATIONS * (limits.NAME + 20))
    text, position, found = tidy(text), 0, []
    while position < len(text):
        match = _LOCATION.match(text, position)
        if match is None:
            raise Refusal(f"I can't read the location {quote(text[position:])}. Write “head 50, arms 35”.")
        points = int(match[2].replace(",", ""))
        found.append(Location(clean_name(match[1]), points, points, int(match[3] or 0)))
        position = match.end()
    return tuple(found)


def with_locations(old: tuple[Location, ...], text: str) -> tuple[Location, ...]:
    """Change or add body parts from text like `head 50 -3`. A part keeps its penalty if none is given."""
    typed = read_locations(text)
    changed = (
        replace(new, penalty=new.penalty or x.penalty) if (new := find_counterpart(x, typed)) else x
        for x in old
    )
    return (*changed, *(x for x in typed if not find_counterpart(x, old)))


def put_on(profile: Profile, layer: Layer, *, one_suit: bool = False, corrects: bool = False) -> Profile:
    """Return the profile with armor put on, replacing any of that name. Only conjured armor goes over it.

    With `one_suit` it also replaces the armor being worn. With `corrects`, or if only the rating differs, the
    layer is an edit of the old one, so it keeps the old one's place and damage.
    """
    old = find_counterpart(layer, profile.armor)
    if old and (corrects or (old.points and old.maximum == layer.maximum and old.ar != layer.ar)):
        corrected = replace(layer_worn_like(layer, old), power=old.power)
        return validate_profile(
            replace(profile, armor=tuple(corrected if x == old else x for x in profile.armor))
        )
    replaced = (old, outermost_intact_layer(profile) if one_suit else None)
    kept = (worn for worn in profile.armor if worn not in replaced)
    armor = sorted((layer, *kept), key=lambda worn: worn.power is None)
    return validate_profile(replace(profile, armor=tuple(armor)))


def outermost_intact_layer(profile: Profile) -> Layer | None:
    """Return the outermost armor that isn't destroyed, for rules that allow wearing only one piece."""
    return min(profile.armor, key=lambda layer: not layer.points, default=None)


def find_layer(profile: Profile, name: str) -> Layer:
    return find(name, ((layer.name, layer) for layer in profile.armor), "armor")


def take_off(profile: Profile, layer: Layer) -> Profile:
    return replace(profile, armor=tuple(worn for worn in profile.armor if worn != layer))


def repair(profile: Profile, name: str | None, points: int | None) -> Profile:
    """Return the profile with the named armor, or all, repaired. A full repair includes parts like arms."""
    limits.within("points", points, 1, limits.AMOUNT)
    chosen = [find_layer(profile, name)] if name else list(profile.armor)
    if not chosen:
        raise Refusal("There is no armor to repair. Put some on with /armor wear.")
    mendable = [layer for layer in chosen if not layer.ruined]
    if not mendable:
        raise Refusal(f"{chosen[0].name} was destroyed and can't be repaired. Replace it with /armor wear.")
    if points is not None and len(mendable) > 1:
        raise Refusal(f"Name the layer that gets those points: {', '.join(x.name for x in mendable)}.")
    return replace(
        profile,
        armor=tuple(_repaired(x, points) if any(x is y for y in mendable) else x for x in profile.armor),
    )


def _repaired(layer: Layer, points: int | None) -> Layer:
    if points is not None:
        return replace(layer, points=min(layer.maximum, layer.points + points))
    return fully_repaired(layer)


def new_weapon(name: str, damage: str, ranged: bool = False, blunt: bool = False, bonus: int = 0) -> Weapon:
    """Return a weapon made from typed values, after checking its name and dice."""
    return Weapon(clean_name(name), str(dice.parse_damage(damage)), ranged, blunt=blunt, bonus=bonus)


def with_damage(weapon: Weapon, damage: str) -> Weapon:
    """Return the weapon with new damage dice. It keeps its unit, such as M.D., unless they name one."""
    return replace(weapon, damage=in_unit_of(weapon.damage, damage), hurt_damage="")


def in_unit_of(old: str, damage: str) -> str:
    """Return `damage` with the unit of `old` if it names none: `3D6` replacing `2D6 M.D.` is `3D6 M.D.`."""
    new = dice.parse_damage(damage)
    unit = new.unit or dice.parse_damage(old).unit
    return str(dice.parse_damage(f"{new.bare} {dice.UNIT_NAMES[unit]}" if unit else new.bare))


def with_weapon(profile: Profile, weapon: Weapon, *, default: bool = False) -> Profile:
    """Return the profile with a weapon added. A weapon of the same name is replaced in its position."""
    replaced = find_same_name(weapon.name, (held.name for held in profile.weapons))
    weapons = [weapon if held.name == replaced else held for held in profile.weapons]
    weapons = [
        replace(x, feeds_from=weapon.name, dropped=weapon.dropped)
        if replaced and x.feeds_from == replaced
        else x
        for x in weapons
    ]
    if weapon not in weapons:
        weapons.append(weapon)
    if default:
        weapons.sort(key=lambda held: held != weapon)
    return validate_profile(replace(profile, weapons=tuple(weapons)))


def find_weapon(profile: Profile, name: str) -> Weapon:
    return find(name, ((weapon.name, weapon) for weapon in profile.weapons), "weapon")


def without_weapon(profile: Profile, weapon: Weapon) -> Profile:
    """Return the profile without the weapon or any fire modes (such as a burst) that share its ammunition."""
    kept = (held for held in profile.weapons if weapon.name not in (held.name, held.feeds_from))
    return without_in_multiattack(replace(profile, weapons=tuple(kept)), weapon.name)


def without_in_multiattack(profile: Profile, name: str) -> Profile:
    """Return the profile with a weapon or power taken out of each set of attacks in its Multiattack."""
    routines = (tuple(x for x in routine if x != name) for routine in profile.multiattack)
    return replace(profile, multiattack=tuple(filter(None, dict.fromkeys(routines))))


def default_weapon(profile: Profile) -> Weapon:
    """Return the profile's first weapon, or the unarmed attack if it has no weapons."""
    return profile.weapons[0] if profile.weapons else UNARMED


def as_weapon(power: Power) -> Weapon:
    """Return a weapon that represents the power in an attack. It is ranged, unless it needs a touch."""
    reach = "" if power.area else power.range  # an area's range is that of its centre
    return Weapon(
        power.name, power.damage or NO_DAMAGE, ranged=reach != TOUCH, bonus=power.bonus, range=reach
    )


def conjured_weapon(power: Power) -> Weapon:
    """Return the weapon that a power with `by:weapon` gives. It is magic if the power is."""
    damage = dice.parse_damage(power.damage)
    if power.is_magic and dice.MAGIC not in damage.bare.split():
        parts = damage.parts if isinstance(damage, dice.TypedDice) else ((damage, ""),)
        marked = " + ".join(f"{amount.bare} {dice.MAGIC} {kind}" for amount, kind in parts)
        damage = dice.parse_damage(in_unit_of(power.damage, marked))
    return Weapon(
        power.name,
        str(damage),
        is_distant(power.range),
        bonus=power.bonus,
        range=power.range,
        power=power.name,
    )
