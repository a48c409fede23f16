"""Estimates the damage of an attack, in S.D.C., from what is known of its target.

It counts the chance to hit, natural armor, resistances and M.D.C., but not how the target might defend.
"""

from functools import lru_cache

from bot.combat import dice, saves
from bot.combat.attacks import odds
from bot.combat.damage import wounds
from bot.combat.dice import MEGA, Unit
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.modifiers import RollTerms, modifiers
from bot.combat.notation.lists import read_resistances, read_saves


def of_weapon(encounter: Encounter, one: Combatant, weapon: Weapon, target: Profile, shots: int = 1) -> float:
    bonus = modifiers(encounter, one, "strike", weapon=weapon).average
    needed = odds.lowest_hit(encounter.house, ranged=weapon.ranged)
    unit = _unit(encounter, weapon.damage)
    if target.natural_ar is not None and unit != "md":
        needed = max(needed, target.natural_ar + encounter.rule_set.game.beats_armor_by)
    hitting_faces = min(19, max(1, 21 + bonus - needed))
    return hitting_faces / 20 * _damage(weapon.damage, unit, target.resist, _is_mega(target), shots)


def of_power(encounter: Encounter, one: Combatant, power: Power, target: Profile) -> float:
    if power.is_attack:
        return of_weapon(encounter, one, gear.as_weapon(power), target)
    saved = 0.0
    if power.save:
        against, own = (
            saves.number_to_reach(encounter, power, target),
            read_saves(target.saves).get(power.save),
        )
        if against is None:
            return 0
        saved = float(odds.chance_to_reach(RollTerms(own.bonus if own else 0), against))
    damage = _damage(power.damage, _unit(encounter, power.damage), target.resist, _is_mega(target), 1)
    return damage * (1 - saved + (saved / 2 if power.half else 0))


def _unit(encounter: Encounter, damage: str) -> Unit | None:
    """Return `md` (mega-damage) or `sdc` (ordinary) for dice like `2D6 MD`. None in a game with neither."""
    return encounter.house.unit and (dice.parse_damage(damage).unit or encounter.house.unit)


def _is_mega(target: Profile) -> bool:
    """Check whether the target's body, or any armor that it has left, is mega-damage (M.D.C.) material."""
    return target.mdc is not None or any(layer.mega and layer.points for layer in target.armor)


@lru_cache(maxsize=1_024)
def _damage(text: str, unit: Unit | None, resist: str, mega: bool, shots: int) -> float:
    """Estimate average damage from two fixed rolls: for a d6, every die showing 3, then every die 4.

    The result is the mean for ordinary dice, and close enough for dice that explode or are dropped.
    """
    total = 0
    for die in (_lower_middle, _upper_middle):
        rolled = dice.parse_damage(text).roll(die)
        body = read_resistances(resist).values()
        amount = wounds.apply_resistances(wounds.Harm(rolled, max(0, rolled.total)), body, body).amount
        force = amount * shots * (MEGA if unit == "md" else 1)
        total += force // MEGA * MEGA if mega and unit else force
    return total / 2


def _lower_middle(sides: int) -> int:
    return (sides + 1) // 2


def _upper_middle(sides: int) -> int:
    return sides // 2 + 1
