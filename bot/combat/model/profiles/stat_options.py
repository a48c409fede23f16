"""Lists and applies the options that set a profile's stats, and reports the values that they changed."""

from collections.abc import Mapping
from typing import get_args

from bot.combat import dice, limits
from bot.combat.dice import Die
from bot.combat.fields import Section, Setting, Stat
from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.pools import with_pools
from bot.combat.model.profiles.profile import POOLS, STATS, Layer, Profile
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.record import replace, with_values

Stats = Mapping[str, Setting | None]
"""Values as they were typed, by the name of their option. None is an option that was left out."""

# These set no single field of a profile, so `with_stats` has code for each.
_COMPOUND = {
    "initiative": Stat(
        "round", "initiative", "An initiative total from the table, -20 to 99", public=True, kind=int
    ),
    "hp": Stat("body", "{hp}", "Most hit points: a number or dice, or a change like +5", kind=str),
    "sdc": Stat("body", "S.D.C.", "Most S.D.C. of the body: a number, dice, or like +5", kind=str),
    "mdc": Stat("body", "M.D.C.", "Most M.D.C. of the body: a number, dice, or like +5", kind=str),
    "damage": Stat("gear", "damage", "Damage of the default weapon, like 2D6+3", kind=str),
    "ranged": Stat("gear", "ranged", "Whether the default weapon is ranged", kind=bool),
    "armor": Stat("gear", "armor", "A preset, or like Vest 30 AR 12 or Suit 80 MDC", kind=str),
}
OPTIONS = dict(
    sorted((STATS | _COMPOUND).items(), key=lambda option: get_args(Section).index(option[1].section))
)
"""Every option that sets a stat, in the order in which commands offer them."""


def given(stats: Stats) -> dict[str, Setting]:
    """Return the options that were filled in."""
    return {option: value for option, value in stats.items() if value is not None}


def typed_text(stats: Stats, option: str) -> str | None:
    """Return the text typed for an option such as `hp`, or None if the option was left out."""
    return None if (value := stats.get(option)) is None else str(value)


def entered_initiative(stats: Stats) -> int | None:
    """Return the total typed in the `initiative` option, or None. It isn't one of the saved stats."""
    return None if (value := stats.get("initiative")) is None else int(value)


def check_initiative(initiative: int | None) -> None:
    limits.within("Initiative", initiative, limits.LOWEST_INITIATIVE, limits.HIGHEST_INITIATIVE)


def with_stats(profile: Profile, stats: Stats, *, one_suit: bool = False, die: Die | None = None) -> Profile:
    """Return the profile with all options but `initiative` set. With no `die`, `hp:3D6` stays unrolled."""
    check_initiative(entered_initiative(stats))
    profile = with_values(
        profile,
        {name: _stored_value(profile, name, value) for name, value in given(stats).items() if name in STATS},
    )
    pools = {name: text for name in POOLS if (text := typed_text(stats, name)) is not None}
    profile = _with_default_weapon(with_pools(profile, pools, die), stats)
    if (armor := typed_text(stats, "armor")) is not None:
        layer = gear.read_armor(armor)
        if old := wear.find_counterpart(
            layer, profile.armor
        ):  # this text has no way to name locations or modifiers
            layer = replace(layer, locations=wear.fully_repaired(old).locations, grants=old.grants)
        profile = gear.put_on(profile, layer, one_suit=one_suit)
    return validate_profile(profile)


def _stored_value(old: Profile, name: str, value: Setting) -> Setting | None:
    if edit := STATS[name].edit:
        return edit(getattr(old, name), str(value))
    if validate := STATS[name].validate:
        return validate(str(value))
    return None if STATS[name].zero_clears and value == 0 else value


def _with_default_weapon(profile: Profile, stats: Stats) -> Profile:
    damage, ranged = typed_text(stats, "damage"), stats.get("ranged")
    # Setting `ranged` to False must not give a weapon to an unarmed character.
    changes_range = ranged is not None and bool(ranged or profile.weapons)
    if damage is None and not changes_range:
        return profile
    weapon = gear.default_weapon(profile)
    if damage is not None:
        weapon = gear.with_damage(weapon, damage)
    weapon = replace(
        weapon,
        name=weapon.name or gear.DEFAULT_WEAPON,
        ranged=weapon.ranged if ranged is None else bool(ranged),
    )
    return gear.with_weapon(profile, weapon, default=True)


Values = dict[str, Setting]

_NONE = "none"
_SIDE_EFFECTS = ("locations", "tally")


def differences(old: Profile, new: Profile, stats: Stats) -> tuple[Values, Values]:
    """Return (new values, old values that differ) for the typed stats and any that changed as a result."""
    before, after = _option_values(old), _option_values(new)
    names = [name for name in given(stats) if name != "initiative"]
    names += [name for name in _SIDE_EFFECTS if before.get(name) != after.get(name)]
    changes = {name: after.get(name, _NONE) for name in names}
    was = {name: before[name] for name in names if before.get(name, changes[name]) != changes[name]}
    for name in POOLS:
        typed, pool = typed_text(stats, name), new.pools.get(name)
        if typed and pool and pool.dice is None and dice.parse(typed).random:
            changes[name] = f"{changes[name]} ({dice.parse(typed).bare})"
    return changes, was


def _option_values(profile: Profile) -> Values:
    """Return every value that the profile has, by the name of its option."""
    values: Values = {name: value for name in STATS if (value := getattr(profile, name)) not in (None, "")}
    for name, pool in profile.pools.items():
        values[name] = pool.dice or f"{pool.left:,}/{pool.maximum:,}".replace("-", "−")
    if profile.weapons:
        values |= {"damage": profile.weapons[0].damage, "ranged": profile.weapons[0].ranged}
    if profile.armor:
        values["armor"] = " over ".join(map(_layer_text, profile.armor))
    if profile.locations:
        values["locations"] = ", ".join(location.name for location in profile.locations)
    if profile.tally:
        values["tally"] = profile.tally
    return values


def _layer_text(layer: Layer) -> str:
    """Write a layer as it would be typed in the `armor` option."""
    return (
        f"{layer.name} {layer.points:,}{' MDC' if layer.mega else ''}{f' AR {layer.ar}' if layer.ar else ''}"
    )
