"""Lists the weapons and powers that tactics may use in a turn."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.combat import dice, limits, saves
from bot.combat.attacks import exchange, procedure_of
from bot.combat.attacks.exchange import check_plan
from bot.combat.effects import concentration
from bot.combat.engine import casting
from bot.combat.model import styles
from bot.combat.model.combatant import AttackPlan, Combatant, Style
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.model.reactions import UNDODGEABLE
from bot.combat.notation.amounts import read_duration
from bot.combat.powers import paying
from bot.combat.refusal import Refusal

Preparation = Literal["reload", "pick_up"]

_ATTACKS_AFTER_PICKING_UP = 3  # the action spent on picking up is spread over this many attacks


class Option(NamedTuple):
    """One weapon or power, as it would be used."""

    means: Weapon | Power
    cost: int
    style: Style = "normal"
    volley: int | None = None
    first: Preparation | None = None  # what has to be done before the weapon can be used


def available(encounter: Encounter, one: Combatant) -> list[Option]:
    """Return the options that a combatant could use, or get ready, in this turn."""
    ready = (option for option in allowed(encounter, one) if _is_ready(one, option.means))
    return [option for option in ready if option.first or _can_pay(encounter, one, option)]


def opening(encounter: Encounter, one: Combatant) -> list[Option]:
    """Return the power that orders say to use before attacking, if it can be used in this turn."""
    first = one.orders.first if one.orders else None
    named = [x for x in _power_options(encounter, one) if x.means.name == first] if first else []
    return [x for x in named if _is_ready(one, x.means) and _can_pay(encounter, one, x)]


def allowed(encounter: Encounter, one: Combatant) -> list[Option]:
    """Return the options that the bot may pick. If a player ordered a weapon or power, only that one."""
    named = one.orders.weapon if one.orders else None
    spares = _spares(encounter, one) and named is None
    options = [
        option
        for weapon in one.outermost.weapons
        if named in (None, weapon.name) and not (spares and weapon.missile)
        for option in _weapon_options(encounter, one, weapon)
    ]
    if not (options or named):
        options += _weapon_options(encounter, one, UNARMED)
    options = [] if encounter.hindrance(one).cannot_attack else options
    for option in _power_options(encounter, one) if one.profile.powers or one.suit else ():
        power = option.means
        assert isinstance(power, Power)
        off_orders = one.orders and not power.deals_damage  # orders are to attack
        if named != power.name and power.is_hostile and (power.heal or power.armor):
            continue  # it would help whom it harms
        if named == power.name or not (
            named or off_orders or (spares and power.cost) or _would_end_another(encounter, one, power)
        ):
            options.append(option)
    return options


def _spares(encounter: Encounter, one: Combatant) -> bool:
    """Check whether a combatant's missiles and points are for a player to spend."""
    return one.has_player and not encounter.in_forecast


def _power_options(encounter: Encounter, one: Combatant) -> Iterator[Option]:
    """Yield the powers that a combatant can pay for, each with the lowest slot that it has left."""
    profile, cannot_attack = one.fighting, encounter.hindrance(one).cannot_attack
    for known in profile.castable:
        power = paying.as_cast_by(encounter, profile, known, paying.lowest_slot(profile, known))
        if (
            casting.is_within_limits(power)
            and can_cast(encounter, one, power)
            and not (cannot_attack and power.is_attack)
        ):
            yield Option(power, power.actions)


def _would_end_another(encounter: Encounter, one: Combatant, power: Power) -> bool:
    if not read_duration(power.duration).concentration:
        return False
    return any(not encounter.combatants[who].hidden for who, _ in concentration.kept_up(encounter, one.id))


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
    wanted = (one.orders.volley if one.orders else None) or (1 if _spares(encounter, one) else UNDODGEABLE)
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


def preparation_cost(one: Combatant, option: Option) -> float:
    """Return the action cost of reloading or picking up a weapon, spread over the attacks that follow."""
    if option.first is None or isinstance(option.means, Power):
        return 0
    if option.first == "pick_up":
        return 1 / _ATTACKS_AFTER_PICKING_UP
    holder = ammunition.source(one.outermost, option.means)
    return option.means.uses * (option.volley or 1) / holder.ammo if holder and holder.ammo else 0
