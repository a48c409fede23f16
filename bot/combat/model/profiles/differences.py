"""What an edit did to a profile, as the old and new values that its reply shows."""

from bot.combat import dice
from bot.combat.model.profiles.profile import POOLS, STATS, Layer, Profile
from bot.combat.model.profiles.stat_options import Stats, given, typed_text
from bot.combat.rulebook import Setting

Values = dict[str, Setting]

_NONE = "none"
_SIDE_EFFECTS = ("locations", "tally")


def differences(old: Profile, new: Profile, stats: Stats) -> tuple[Values, Values]:
    """Return the new values of the given options and their side effects, and the old values that differ."""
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
