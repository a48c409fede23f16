"""Rolls a weapon's damage with its bearer's bonuses, and queues the power that the weapon brings on a hit."""

from collections.abc import Callable, Iterable

from bot.combat import dice
from bot.combat.damage import wounds
from bot.combat.dice import Dice, Die, Rolled, TypedDice
from bot.combat.dice.damage_types import BODILY_TYPES
from bot.combat.dice.rolled import TypedPart
from bot.combat.draft import Draft
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, PendingCast
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Part
from bot.combat.model.profiles.gear import NO_DAMAGE
from bot.combat.model.profiles.profile import Weapon
from bot.combat.modifiers import in_force
from bot.combat.notation.grants import DAMAGE
from bot.combat.powers import poison
from bot.combat.record import replace


def roll(draft: Draft, attacker: Combatant, weapon: Weapon, die: Die) -> Rolled:
    """Roll a weapon's damage with `die`, and add the bonuses to it."""
    rolled = dice.parse_damage(damage_now(draft.state, attacker, weapon)).roll(die)
    return _with_bonuses(draft.state, attacker, weapon, rolled, lambda x: x.roll(draft.roll_unlimited))


def best(encounter: Encounter, attacker: Combatant, weapon: Weapon) -> Rolled:
    """Return damage that no roll for this weapon and its bonuses can beat."""
    rolled = dice.parse_damage(damage_now(encounter, attacker, weapon)).best
    return _with_bonuses(encounter, attacker, weapon, rolled, lambda x: x.best)


def damage_now(encounter: Encounter, attacker: Combatant, weapon: Weapon) -> str:
    """Return a weapon's own damage, which for some creatures is different while they are badly hurt."""
    if weapon.hurt_damage and health.band(attacker, encounter.rule_set) == "badly hurt":
        return weapon.hurt_damage
    return weapon.damage


def only_brings_a_power(encounter: Encounter, attacker: int, weapon: Weapon) -> bool:
    """Check whether an attack has no damage of its own, like a grab or a ray that slows."""
    casting = encounter.cast is not None and encounter.cast.caster == attacker
    return weapon.damage == NO_DAMAGE and (casting or bool(weapon.on_hit))


def queue_on_hit(draft: Draft, attacker: int, weapon: Weapon, target: int, parts: Iterable[Part]) -> None:
    """Queue the weapon's `on_hit` power, if it has one. `parts` tells what the hit's damage reached."""
    power = draft[attacker].fighting.power(weapon.on_hit) if weapon.on_hit else None
    if power is None:
        return
    # With no damage to carry it in, a poison needs only the hit, as a spit or a spore cloud does.
    got_in = wounds.body_damage(parts) > 0 or weapon.damage == NO_DAMAGE
    if not got_in and poison.poison_in(draft.state, power.at_level(1)):
        return
    queue = draft.state.on_hits
    if queue and queue[-1].caster == attacker:  # one use covers all the targets of an attack
        draft.set(on_hits=(*queue[:-1], replace(queue[-1], targets=(*queue[-1].targets, target))))
    else:
        draft.set(on_hits=(*queue, PendingCast(power, (target,), attacker, after_hit=weapon)))


def _with_bonuses(
    encounter: Encounter,
    attacker: Combatant,
    weapon: Weapon,
    rolled: Rolled,
    result_of: Callable[[Dice | TypedDice], Rolled],
) -> Rolled:
    """Add each bonus to damage that is in the weapon's unit. A power's own damage gets none."""
    if (cast := encounter.cast) and cast.caster == attacker.id:
        return dice.as_magic(rolled) if cast.power.is_magic else rolled
    unit = encounter.house.unit and (rolled.unit or encounter.house.unit)
    for name, modifier in in_force(encounter, attacker, DAMAGE, weapon=weapon, ranged=weapon.ranged):
        bonus = dice.parse_damage(str(modifier.value))
        if (bonus.unit or "sdc") == (unit or "sdc"):
            rolled = _add(rolled, name, result_of(bonus), has_dice=bonus.count > 0)
    return rolled


def _add(rolled: Rolled, name: str, bonus: Rolled, *, has_dice: bool) -> Rolled:
    """Add one bonus to a roll. A bonus that names no type has the type of the weapon's own damage."""
    own = min(rolled.parts, key=lambda part: part.is_direct or bool(part.words & BODILY_TYPES))
    parts = [
        TypedPart(x.type or own.type, *((x.dice, x.flat) if has_dice else (0, x.dice + x.flat)))
        for x in bonus.parts
    ]
    return Rolled(
        f"{rolled.expression} + {bonus.expression}".replace("+ -", "- "),
        f"{rolled.working} + {bonus.working}".replace("+ - ", "- "),
        rolled.dice + sum(part.dice for part in parts),
        rolled.flat + sum(part.flat for part in parts),
        rolled.unit,
        (*rolled.parts, *parts) if rolled.types or bonus.types else (),
        (*rolled.boosts, name),
    )
