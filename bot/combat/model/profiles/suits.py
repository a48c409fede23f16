"""Combines a pilot and a suit into one profile to fight with, and splits that profile up again."""

from functools import lru_cache

from msgspec import structs

from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import STATS, Layer, Profile
from bot.combat.notation.grants import DAMAGE, RESIST, read_grants, write_grants
from bot.combat.notation.lists import add_saves
from bot.combat.record import replace
from bot.combat.rulebook import DEFAULT, RULE_SETS

# Suits exist only under Palladium's rule sets, which all give the same number.
_ORDINARY_ACTIONS = RULE_SETS[DEFAULT].actions
_BONUSES = [name for name, stat in STATS.items() if stat.section == "bonus"]
_FROM_SUIT = [name for name, stat in STATS.items() if stat.from_suit]


def in_mode(profile: Profile) -> Profile:
    """Return the profile with the speed and scale of its current form (like Jet), but not its bonuses."""
    mode = profile.mode_in_force
    if mode is None:
        return profile
    return replace(
        profile, speed=mode.speed or profile.speed, scale=mode.scale or profile.scale, modes=(), mode=None
    )


def body_layer(name: str, suit: Profile) -> Layer:
    """Return a piloted suit's main body and parts, such as arms, as a layer of armor around the pilot."""
    assert suit.mdc is not None
    return Layer(name, suit.mdc.maximum, max(0, suit.mdc.left), mega=True, locations=suit.locations)


def with_body(suit: Profile, body: Layer) -> Profile:
    """Copy the damage on an armor layer made by `body_layer` back to the suit, and return the suit."""
    assert suit.mdc is not None
    return replace(suit, mdc=replace(suit.mdc, wounds=body.maximum - body.points), locations=body.locations)


def piloted(pilot: Profile, name: str, suit: Profile, *, stands_in: bool) -> Profile:
    """Return the combined profile of a pilot in a suit. The suit's armor lies over its main body."""
    pilot, suit = in_mode(pilot), in_mode(suit)
    base = Profile(actions=0) if stands_in else pilot
    actions = pilot.actions
    if suit.actions:
        actions = suit.actions + (_ORDINARY_ACTIONS if base.actions is None else base.actions)
    wards = _count_wards(pilot)
    stats = {stat: _add_bonuses(getattr(base, stat), getattr(suit, stat)) for stat in _BONUSES}
    stats |= {stat: getattr(suit, stat) for stat in _FROM_SUIT}
    armor = (*pilot.armor[:wards], *suit.armor, body_layer(name, suit), *pilot.armor[wards:])
    return structs.replace(
        pilot,
        actions=actions,
        armor=armor,
        weapons=suit.weapons,
        grants=", ".join(filter(None, (passed_on(base.grants), suit.grants))),
        saves=add_saves(pilot.saves, suit.saves),
        horror=max(pilot.horror or 0, suit.horror or 0) or None,
        dc=pilot.dc or suit.dc,
        powers=pilot.powers
        + tuple([_at_suits_level(x, suit) for x in suit.powers if not pilot.power(x.name)]),
        resources=pilot.resources + tuple([x for x in suit.resources if not pilot.resource(x.name)]),
        notes=pilot.notes + suit.notes,
        **stats,
    )


def with_wear_of(own: Profile, fighting: Profile) -> Profile:
    """Return `own` with the health, armor and weapons of `fighting`. Its other stats are unchanged."""
    return replace(
        own,
        hp=fighting.hp,
        sdc=fighting.sdc,
        mdc=fighting.mdc,
        tally=fighting.tally,
        temp_hp=fighting.temp_hp,
        locations=fighting.locations,
        armor=fighting.armor,
        weapons=fighting.weapons,
    )


def separated(pilot: Profile, suit: Profile, fighting: Profile) -> tuple[Profile, Profile]:
    """Split a profile made by `piloted` back into pilot and suit. It must still have the same layers."""
    wards, body, layers = _count_wards(pilot), body_index(pilot, suit), fighting.armor
    own = replace(fighting, armor=(*layers[:wards], *layers[body + 1 :]), weapons=pilot.weapons)
    suit = replace(suit, armor=layers[wards:body], weapons=fighting.weapons)
    return with_wear_of(pilot, own), with_body(suit, layers[body])


def body_index(pilot: Profile, suit: Profile) -> int:
    """Return the index of the suit's main body in the armor of the profile that `piloted` makes."""
    return _count_wards(pilot) + len(suit.armor)


def _count_wards(profile: Profile) -> int:
    """Count the armor layers conjured by powers, such as a force field. They are always the outermost."""
    return sum(layer.power is not None for layer in profile.armor)


def _add_bonuses(own: int | None, other: int | None) -> int | None:
    """Add two optional bonuses. The sum is None only if both are None."""
    return None if own is None and other is None else (own or 0) + (other or 0)


@lru_cache(maxsize=512)
def passed_on(grants: str) -> str:
    """Return those of a pilot's own modifiers that count in a suit: all but damage and resistances."""
    return write_grants(x for x in read_grants(grants) if x.target not in (DAMAGE, RESIST))


def _at_suits_level(power: Power, suit: Profile) -> Power:
    """Fix the amounts of a suit's power at the suit's own level, if it has one."""
    return power.at_level(suit.level) if suit.level > 1 and not power.slot else power
