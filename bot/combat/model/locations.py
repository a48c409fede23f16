"""Finding the locations that a called shot or a block would meet."""

import re

from bot.combat.model import wielding
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import suits
from bot.combat.model.profiles.profile import Location, Profile, Weapon
from bot.combat.names import fold_name, same_name

# `Arms (2)`, `left forearm` and `arm, right`, but not `arm cannon` or `armor`
_ARM = re.compile(r"\b(?:fore)?arms?\b[\W\d]*(?:left|right|each|[lr])?[\W\d]*$", re.IGNORECASE)
_BODY_PARTS = ("head", "arm", "hand", "fist", "leg", "foot", "tail", "wing", "claw", "horn", "eye")


def penalty(profile: Profile, name: str) -> int:
    """Return the penalty to aim at a body part, like `head`, as given by the outermost layer that has it."""
    worn = (location for layer in profile.armor if layer.points for location in layer.locations)
    return next((x.penalty for x in (*worn, *profile.locations) if same_name(x.name, name)), 0)


def targeted_weapon(one: Combatant, name: str) -> Weapon | None:
    """Return the target's weapon that a called shot is aimed at, or None if it is aimed at a body part.

    `railgun` and `gun` both mean a Rail Gun, and `weapon` means the weapon in hand.
    """
    profile = one.fighting
    worn = (location for layer in profile.armor if layer.points for location in layer.locations)
    if any(same_name(location.name, name) for location in (*worn, *profile.locations)):
        return None
    wanted = _letters(name)
    if wanted.removesuffix("s") in _BODY_PARTS:  # even if it attacks with a Tail or an Open Hand
        return None
    held = wielding.carried_weapons(one)
    spellings = ((x, (_letters(x.name), _letters(x.name.split()[-1]), "weapon")) for x in held)
    return next((weapon for weapon, names in spellings if wanted in names), None)


def _letters(name: str) -> str:
    return fold_name(name).replace(" ", "").replace("-", "")


def intact_arms(locations: tuple[Location, ...]) -> list[Location]:
    return [location for location in locations if location.points and _ARM.search(location.name)]


def blocking_layer(one: Combatant) -> int | None:
    """Return the index of the armor whose arm can block missiles: the outermost layer, or else the suit."""
    layers = one.fighting.armor
    places = [index for index, layer in enumerate(layers) if layer.points][:1]
    places += [suits.body_index(one.profile, one.suit.profile)] if one.suit else []
    return next((index for index in places if intact_arms(layers[index].locations)), None)


def can_block(one: Combatant) -> bool:
    """Check whether the combatant has an arm to block missiles with. A pilot's own arms don't count."""
    return blocking_layer(one) is not None or (not one.suit and bool(intact_arms(one.profile.locations)))
