"""Estimates the damage of an attack, in S.D.C., from what is known of its target.

It counts the chance to hit, natural armor, resistances and M.D.C., but not how the target might defend.
"""

from functools import lru_cache
from typing import NamedTuple

from bot.combat import dice, saves
from bot.combat.attacks import odds, weapon_damage
from bot.combat.damage import wounds
from bot.combat.dice import MEGA, Unit
from bot.combat.engine import casting
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.modifiers import RollTerms, in_force, modifiers, resistances
from bot.combat.notation.grants import DAMAGE
from bot.combat.notation.lists import Resist, read_saves
from bot.combat.powers import paying
from bot.combat.visibility.sight import known_to

_WITH_A_CONDITION = 2  # a hit that may also paralyze or grapple is worth about two plain ones


class Known(NamedTuple):
    """What an attacker's side knows of its target."""

    profile: Profile
    resistances: tuple[Resist, ...]


def known(encounter: Encounter, one: Combatant, target: Combatant) -> Known:
    profile = known_to(encounter, one, target)
    is_secret = encounter.is_secret(target) and one.opposes(target)
    return Known(profile, () if is_secret else tuple(resistances(target, inside=False)))


def of_weapon(encounter: Encounter, one: Combatant, weapon: Weapon, target: Known, shots: int = 1) -> float:
    """Estimate an attack with a weapon, counting bonuses to its damage and any power that its hit brings."""
    unit = _unit(encounter, weapon.damage)
    bonuses = [str(x.value) for _, x in in_force(encounter, one, DAMAGE, weapon=weapon, ranged=weapon.ranged)]
    amounts = [weapon_damage.damage_now(encounter, one, weapon)]
    amounts += [bonus for bonus in bonuses if (dice.parse_damage(bonus).unit or "sdc") == (unit or "sdc")]
    damage = sum([_damage(x, unit, target.resistances, _is_mega(target.profile), shots) for x in amounts])
    if weapon.on_hit and (power := one.fighting.power(weapon.on_hit)) and one.fighting.can_pay_for(power):
        power = paying.as_cast_by(encounter, one.fighting, power)
        if power.deals_damage and casting.is_within_limits(power):
            damage += _once_it_lands(encounter, power, target)
        damage *= _WITH_A_CONDITION if power.condition else 1
    return _chance_to_hit(encounter, one, weapon, target.profile, unit) * damage


def of_power(encounter: Encounter, one: Combatant, power: Power, target: Known) -> float:
    """Estimate a power against one of its targets."""
    damage = _once_it_lands(encounter, power, target)
    if not power.is_attack:
        return damage
    unit = _unit(encounter, power.damage)
    return damage * _chance_to_hit(encounter, one, gear.as_weapon(power), target.profile, unit)


def _chance_to_hit(
    encounter: Encounter, one: Combatant, weapon: Weapon, target: Profile, unit: Unit | None
) -> float:
    bonus = modifiers(encounter, one, "strike", weapon=weapon).average
    needed = odds.lowest_hit(encounter.house, ranged=weapon.ranged)
    if target.natural_ar is not None and unit != "md":
        needed = max(needed, target.natural_ar + encounter.rule_set.game.beats_armor_by)
    return min(19, max(1, 21 + bonus - needed)) / 20


def _once_it_lands(encounter: Encounter, power: Power, target: Known) -> float:
    """Estimate a power's damage after any strike has hit, allowing for a save against that damage."""
    saved = 0.0
    if power.resolution == "save":
        against = saves.number_to_reach(encounter, power, target.profile)
        if against is None:
            return 0
        own = read_saves(target.profile.saves).get(power.save)
        saved = float(odds.chance_to_reach(RollTerms(own.bonus if own else 0), against))
    unit, mega = _unit(encounter, power.damage), _is_mega(target.profile)
    damage = _damage(power.damage, unit, target.resistances, mega, 1, power.is_magic)
    return damage * (1 - saved + (saved / 2 if power.half else 0))


def _unit(encounter: Encounter, damage: str) -> Unit | None:
    """Return `md` (mega-damage) or `sdc` (ordinary) for dice like `2D6 MD`. None in a game with neither."""
    return encounter.house.unit and (dice.parse_damage(damage).unit or encounter.house.unit)


def _is_mega(target: Profile) -> bool:
    """Check whether the target's body, or any armor that it has left, is mega-damage (M.D.C.) material."""
    return target.mdc is not None or any(layer.mega and layer.points for layer in target.armor)


@lru_cache(maxsize=1_024)
def _damage(
    text: str, unit: Unit | None, resists: tuple[Resist, ...], mega: bool, shots: int, magic: bool = False
) -> float:
    """Estimate average damage from two fixed rolls: for a d6, every die showing 3, then every die 4.

    The result is the mean for ordinary dice, and close enough for dice that explode or are dropped.
    """
    total = 0
    for die in (_lower_middle, _upper_middle):
        rolled = dice.parse_damage(text).roll(die)
        harm = wounds.Harm(dice.as_magic(rolled) if magic else rolled, max(0, rolled.total))
        amount = wounds.apply_resistances(harm, resists, resists).amount
        force = amount * shots * (MEGA if unit == "md" else 1)
        total += force // MEGA * MEGA if mega and unit else force
    return total / 2


def _lower_middle(sides: int) -> int:
    return (sides + 1) // 2


def _upper_middle(sides: int) -> int:
    return sides // 2 + 1
