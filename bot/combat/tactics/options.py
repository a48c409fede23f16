"""Lists the ways in which a combatant could attack, and ranks them for tactics."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.combat import dice, limits, saves
from bot.combat.attacks import exchange, procedure_of
from bot.combat.attacks.exchange import check_plan
from bot.combat.engine import casting
from bot.combat.maps import ranges
from bot.combat.model import styles
from bot.combat.model.battlemap import squares_between
from bot.combat.model.combatant import AttackPlan, Combatant, Style
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.model.reactions import UNDODGEABLE
from bot.combat.notation.distances import SELF, Area, read_targets
from bot.combat.powers import paying
from bot.combat.refusal import Refusal
from bot.combat.tactics import worth

Preparation = Literal["reload", "pick_up"]

_ATTACKS_AFTER_PICKING_UP = 3  # the action spent on picking up is spread over this many attacks
_METRES_FOR_EACH_TARGET = {"radius": 1.524, "cube": 1.524, "cone": 3.048, "line": 9.144}  # 5, 10 and 30 ft
_FREE = 0.001  # the cost of a power that takes no action, so that it is used first


class Option(NamedTuple):
    """One way to attack."""

    means: Weapon | Power
    cost: int
    style: Style = "normal"
    volley: int | None = None
    first: Preparation | None = None  # what has to be done before the weapon can be used


def best_first(encounter: Encounter, one: Combatant, target: Combatant) -> list[Option]:
    """Return the affordable attacks, sorted by expected damage per action, highest first.

    An attack style that the player ordered in advance comes first. Ties keep the combatant's own order.
    """
    ready = (
        option
        for option in allowed(encounter, one)
        if _is_ready(one, option.means) and target.meets(option.means.only)
    )
    options = [option for option in ready if option.first or _can_pay(encounter, one, option)]
    if len(options) < 2:
        return options
    known = worth.known(encounter, one, target)

    def per_action(option: Option) -> float:
        if isinstance(option.means, Power):
            caught = (
                worth.known(encounter, one, x) for x in targets_of(encounter, one, option.means, target)
            )
            return sum(worth.of_power(encounter, one, option.means, x) for x in caught) / (
                option.cost or _FREE
            )
        expected = worth.of_weapon(encounter, one, option.means, known, option.volley or 1)
        return expected / (option.cost + _preparation_cost(one, option.means, option))

    ranked = sorted(options, key=lambda option: (option.style != "normal", per_action(option)), reverse=True)
    best = ranked[0].means
    if isinstance(best, Weapon) and best.per_round:
        # A bite may beat a breath for each action, yet lose to it once the weaker claws are counted in.
        weapons = [(x, x.means.per_round) for x in ranked if isinstance(x.means, Weapon) and x.cost == 1]
        for option in (x for x in ranked if isinstance(x.means, Power) and x.cost > 1):
            instead = [per_action(x) for x, most in weapons for _ in range(most or option.cost)]
            if per_action(option) * option.cost > sum(instead[: option.cost]):
                return [option, *(x for x in ranked if x is not option)]
    return ranked


def targets_of(encounter: Encounter, one: Combatant, power: Power, target: Combatant) -> list[Combatant]:
    """Return a power's first target, and the opponents nearest to it that the power can also take."""
    allowed = read_targets(power.targets) if power.targets else 1
    most = _caught_by(allowed) if isinstance(allowed, Area) else allowed or 1
    if most == 1:
        return [target]

    def distance(other: Combatant) -> int:
        return squares_between(target.square, other.square) if target.square and other.square else 0

    others = [x for x in encounter.rows if x.id != target.id and one.opposes(x) and not (x.down or x.hidden)]
    others = [x for x in others if not ranges.shortfall(encounter, one, power, x.square)]
    return [target, *sorted(others, key=distance)[: min(most, limits.TARGETS) - 1]]


def _caught_by(area: Area) -> int:
    """Guess how many opponents an area catches, from its size alone."""
    return math.ceil(round(area.size.metres / _METRES_FOR_EACH_TARGET[area.shape], 2))


def allowed(encounter: Encounter, one: Combatant) -> list[Option]:
    """Return the attacks that the bot may pick. If a player ordered a weapon or power, only that one."""
    named = one.orders.weapon if one.orders else None
    spares = one.has_player and named is None  # only a player spends their missiles and points
    held = encounter.hindrance(one).cannot_attack
    options = [
        option
        for weapon in one.outermost.weapons
        if named in (None, weapon.name) and not (spares and weapon.missile)
        for option in _weapon_options(encounter, one, weapon)
    ]
    if not (options or named):
        options += _weapon_options(encounter, one, UNARMED)
    for power in _harmful_powers(encounter, one) if one.profile.powers or one.suit else ():
        wanted = named == power.name or not (named or power.heal or power.armor or (spares and power.cost))
        if wanted and can_cast(encounter, one, power):
            options.append(Option(power, power.actions))
    return [x for x in options if isinstance(x.means, Power) and not x.means.is_attack] if held else options


def _harmful_powers(encounter: Encounter, one: Combatant) -> list[Power]:
    """Return the powers that deal damage to others, as the combatant would cast them."""
    profile = one.fighting
    harmful = (power for power in profile.castable if power.deals_damage and power.targets != SELF)
    cast = [paying.as_cast_by(encounter, profile, power) for power in harmful]
    return [power for power in cast if casting.is_within_limits(power)]


def _is_ready(one: Combatant, means: Weapon | Power) -> bool:
    """Check that a weapon or power doesn't have to wait for a later round."""
    return one.is_ready(means) if isinstance(means, Power) else one.has_attacks_left(means)


def _weapon_options(encounter: Encounter, one: Combatant, weapon: Weapon) -> Iterator[Option]:
    """Yield the attack option for a weapon, or nothing if the weapon can't fire and shouldn't be reloaded."""
    profile, volley = one.outermost, _volley(encounter, one, weapon)
    style = _style(encounter, one, weapon, volley)
    option = Option(weapon, styles.cost(style, encounter.house, weapon.actions), style, volley)
    if weapon.dropped:
        yield option._replace(first="pick_up")
    elif ammunition.has_enough(profile, weapon):
        yield option
    elif ammunition.can_reload(profile, weapon) and not _another_mode_fires(one, weapon):
        yield option._replace(first="reload")


def _another_mode_fires(one: Combatant, weapon: Weapon) -> bool:
    """Check whether a weapon that shares this one's ammunition can still fire, so reloading can wait."""
    profile, holder = one.outermost, weapon.feeds_from or weapon.name
    if one.orders and one.orders.weapon:
        return False
    modes = (x for x in profile.weapons if holder in (x.name, x.feeds_from))
    return any(ammunition.has_enough(profile, x) for x in modes)


def _volley(encounter: Encounter, one: Combatant, weapon: Weapon) -> int | None:
    """Return how many missiles to fire: as ordered, or else a few, since firing all would end most fights."""
    if not weapon.missile or procedure_of(encounter).blind:
        return None
    wanted = (one.orders.volley if one.orders else None) or (1 if one.has_player else UNDODGEABLE)
    most_dice = limits.COMMAND_DICE // max(1, dice.parse_damage(weapon.damage).count)
    return min(wanted, most_dice, ammunition.shots_left(one.outermost, weapon) or wanted)


def _style(encounter: Encounter, one: Combatant, weapon: Weapon, volley: int | None) -> Style:
    """Return the attack style that the player ordered, if weapon and actions allow it, or else `normal`."""
    style = one.orders.style if one.orders else None
    if style is None:
        return "normal"
    plan = AttackPlan((0,), weapon, style, volley=volley or 0)
    try:
        check_plan(encounter.house, plan)
    except Refusal:
        return "normal"
    styled = Option(weapon, styles.cost(style, encounter.house, weapon.actions), style)
    possible = _can_pay(encounter, one, styled) and ammunition.has_enough(one.outermost, weapon, plan.shots)
    return style if possible else "normal"


def _can_pay(encounter: Encounter, one: Combatant, option: Option) -> bool:
    if option.cost <= 1:
        return True
    style: Style = "aimed" if isinstance(option.means, Power) else option.style
    return (
        len(one.turns if exchange.winds_up(encounter, style, option.cost) else one.spendable) >= option.cost
    )


def can_cast(encounter: Encounter, one: Combatant, power: Power) -> bool:
    """Check whether a power is affordable, and any save's difficulty is known without the target's stats."""
    has_number = not power.save or saves.number_to_reach(encounter, power, Profile()) is not None
    return has_number and one.fighting.can_pay_for(power)


def _preparation_cost(one: Combatant, weapon: Weapon, option: Option) -> float:
    """Return the action cost of reloading or picking up a weapon, spread over the attacks that follow."""
    if option.first == "pick_up":
        return 1 / _ATTACKS_AFTER_PICKING_UP
    holder = ammunition.source(one.outermost, weapon)
    return weapon.uses * (option.volley or 1) / holder.ammo if option.first and holder and holder.ammo else 0
