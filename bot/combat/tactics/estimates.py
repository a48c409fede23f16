"""Estimates the harm that an attack does, as a share of what its target can still take.

Amounts are in S.D.C., so a point of mega-damage counts as a hundred.
"""

from functools import lru_cache
from typing import NamedTuple

from bot.combat import dice
from bot.combat.attacks import odds, weapon_damage
from bot.combat.damage import wounds
from bot.combat.dice import MEGA, Unit
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.modifiers import Modifiers, in_force, modifiers, resistances
from bot.combat.notation.amounts import read_each_round
from bot.combat.notation.grants import DAMAGE, EACH_ROUND
from bot.combat.notation.lists import Resist

_A_CONDITION = 0.15  # as a threat, a hit that may paralyze or grapple counts as this much more harm
_COVER = 3  # about what Palladium's cover takes off a ranged strike
_ROUNDS_OF_TICKS = 2  # how many rounds of burning or of regeneration are counted in advance
_NEVER = 999  # a total that no roll reaches


class Strike(NamedTuple):
    """One attack, as far as its harm depends on the attacker."""

    damage: tuple[str, ...]  # the dice, and any bonuses to them
    unit: Unit | None
    bonus: int | None  # None for a power with no attack roll
    needed: int
    ranged: bool
    shots: int = 1
    magic: bool = False
    hinders: bool = False


class Guard(NamedTuple):
    """All that stands between a combatant and going down."""

    body: float
    armor: int
    through_armor: int  # the lowest total that gets past it
    through_hide: int  # the lowest total that beats natural armor
    mega: bool
    parry: int | None  # the bonus of a free defence against melee, if it has one
    exposed: tuple[int, int]  # what its attackers add to their rolls, in melee and at range
    resists: tuple[Resist, ...]


def strike_of(encounter: Encounter, one: Combatant, means: Weapon | Power, shots: int = 1) -> Strike:
    """Describe an attack with a weapon, or with a power at its caster's level."""
    weapon = gear.as_weapon(means) if isinstance(means, Power) else means
    unit = encounter.house.unit and (dice.parse_damage(weapon.damage).unit or encounter.house.unit)
    bonus = round(modifiers(encounter, one, "strike", weapon=weapon).average)
    strike = Strike(
        (weapon.damage,), unit, bonus, odds.lowest_hit(encounter.house, ranged=weapon.ranged), weapon.ranged
    )
    if isinstance(means, Power):
        return strike._replace(
            bonus=bonus if means.is_attack else None, magic=means.is_magic, hinders=means.lasts
        )
    added = [str(x.value) for _, x in in_force(encounter, one, DAMAGE, weapon=weapon, ranged=weapon.ranged)]
    added = [x for x in added if (dice.parse_damage(x).unit or "sdc") == (unit or "sdc")]
    damage = (weapon_damage.damage_now(encounter, one, weapon), *added)
    return strike._replace(damage=damage, shots=shots, hinders=bool(weapon.on_hit))


def guard_of(encounter: Encounter, one: Combatant) -> Guard:
    profile, game, hindrance = one.fighting, encounter.rule_set.game, encounter.hindrance(one)
    pools = [x for name, x in profile.pools.items() if game.damage_capacity or name != "sdc"]
    body: float = (sum(max(0, x.left) for x in pools) + profile.temp_hp) * (MEGA if profile.mdc else 1)
    for _, modifier in in_force(encounter, one, EACH_ROUND):
        tick = read_each_round(str(modifier.value))
        body += _ROUNDS_OF_TICKS * middling(tick.amount) * (1 if tick.heals else -1)
    layers = [layer for layer in profile.armor if layer.points]
    parries = game.free_parry and profile.trained and profile.react != "never" and not hindrance.disabled
    return Guard(
        max(body, 1) if pools else _NEVER,
        sum(layer.points * (MEGA if layer.mega else 1) for layer in layers),
        max([_NEVER if layer.ar is None else layer.ar + 1 for layer in layers], default=0),
        0 if profile.natural_ar is None else profile.natural_ar + game.beats_armor_by,
        wounds.is_mega_material(profile),
        round(modifiers(encounter, one, "parry").average) if parries else None,
        (
            _exposure(encounter, one, ranged=False),
            _exposure(encounter, one, ranged=True) - _COVER * hindrance.covered,
        ),
        tuple(resistances(one, inside=False)),
    )


def _exposure(encounter: Encounter, one: Combatant, *, ranged: bool) -> int:
    found = Modifiers([], [], [])
    found.add(in_force(encounter, one, "attackers", ranged=ranged))
    return round(found.average)


@lru_cache(maxsize=4_096)
def harm(strike: Strike, guard: Guard, defence: int | None = None) -> float:
    """Estimate an attack that is yet to be rolled, against a `defence` with this bonus or else a free one."""
    wounding, landing = chances(strike, guard, defence)
    per_wound, per_hit = _stakes(strike, guard)
    return max(wounding * per_wound, landing * per_hit)


def harm_once_rolled(strike: Strike, guard: Guard, total: int) -> float:
    """Estimate an attack that will land with this total, unless it is defended."""
    (wounding, landing), (per_wound, per_hit) = chances(strike, guard), _stakes(strike, guard)
    to_land, to_wound = _totals_needed(strike, guard)
    # A hit counts towards whichever end comes first: the body's, or that of armor and body together.
    if wounding * per_wound >= landing * per_hit:
        return per_wound * (total >= to_wound)
    return per_hit * (total >= to_land)


def chances(strike: Strike, guard: Guard, defence: int | None = None) -> tuple[float, float]:
    """Return the chance that an attack reaches the body, and that it lands on the body or the armor."""
    if strike.bonus is None:
        return float(strike.unit is None or not guard.armor), 1  # only d20's armor lets such damage by
    if defence is None and not strike.ranged:
        defence = guard.parry
    bonus, (to_land, to_wound) = strike.bonus + guard.exposed[strike.ranged], _totals_needed(strike, guard)
    return _chance_to_land(bonus, to_wound, defence), _chance_to_land(bonus, to_land, defence)


def _totals_needed(strike: Strike, guard: Guard) -> tuple[int, int]:
    if strike.unit == "md":  # it ignores every rating, and so always meets the armor
        return strike.needed, _NEVER if guard.armor else strike.needed
    to_land = max(strike.needed, guard.through_hide)
    return to_land, max(to_land, guard.through_armor)


@lru_cache(maxsize=1_024)
def _chance_to_land(bonus: int, needed: int, defence: int | None) -> float:
    totals = [natural + bonus for natural in range(2, 21) if natural + bonus >= needed]
    if defence is None:
        return max(len(totals), needed < _NEVER) / 20
    return max(sum(min(19, max(0, total - defence - 1)) for total in totals), 19 * (needed < _NEVER)) / 400


def _stakes(strike: Strike, guard: Guard) -> tuple[float, float]:
    """Return one hit's share of the body, and its share of the armor and the body together."""
    damage = damage_to(strike, guard)

    def share_of(points: float) -> float:
        share = damage / (points + damage / 2)  # on average, half of the last hit is wasted
        return min(share, 1 + share / 1_000) + _A_CONDITION * strike.hinders

    return share_of(guard.body), share_of(guard.body + guard.armor)


def damage_to(strike: Strike, guard: Guard | None = None) -> float:
    """Return a hit's average damage, after the resistances of any guard."""
    resists, mega = (guard.resists, guard.mega) if guard else ((), False)
    return _damage(strike.damage, strike.unit, resists, mega, strike.shots, strike.magic)


@lru_cache(maxsize=1_024)
def _damage(
    amounts: tuple[str, ...],
    unit: Unit | None,
    resists: tuple[Resist, ...],
    mega: bool,
    shots: int,
    magic: bool,
) -> float:
    total = 0
    for die in (_lower_middle, upper_middle):
        force = 0
        for text in amounts:
            rolled = dice.parse_damage(text).roll(die)
            hit = wounds.Harm(dice.as_magic(rolled) if magic else rolled, max(0, rolled.total))
            force += (
                wounds.apply_resistances(hit, resists, resists).amount * shots * (MEGA if unit == "md" else 1)
            )
        total += force // MEGA * MEGA if mega and unit else force
    return total / 2


def middling(amount: dice.Dice | dice.TypedDice) -> float:
    """Average two fixed rolls: for a d6, every die showing 3, and then every die 4.

    That is the mean for ordinary dice, and close enough for dice that explode or are dropped.
    """
    return (amount.roll(_lower_middle).total + amount.roll(upper_middle).total) / 2


def _lower_middle(sides: int) -> int:
    return (sides + 1) // 2


def upper_middle(sides: int) -> int:
    return sides // 2 + 1
