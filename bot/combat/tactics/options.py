"""What a combatant could attack with, and which of those tactics take."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.combat import dice, limits, saves
from bot.combat.attacks import exchange, procedure_of
from bot.combat.attacks.plan_checks import check_plan
from bot.combat.model import styles
from bot.combat.model.combatant import AttackPlan, Combatant, Style
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.model.reactions import UNDODGEABLE
from bot.combat.refusal import Refusal
from bot.combat.tactics import worth
from bot.combat.visibility.profiles import known_to

Chore = Literal["reload", "pick_up"]

_ATTACKS_AFTER_PICKING_UP = 3  # over which the action that it takes is spread


class Option(NamedTuple):
    """One way to attack."""

    means: Weapon | Power
    cost: int
    style: Style = "normal"
    volley: int | None = None
    first: Chore | None = None  # what has to be done before it can be used

    @property
    def is_melee(self) -> bool:
        return isinstance(self.means, Weapon) and not self.means.ranged


def best_first(encounter: Encounter, one: Combatant, target: Combatant) -> list[Option]:
    """Those that it can pay for now, by expected damage for each action. Its own order settles ties.

    Any in the style of its orders come first.
    """
    options = [x for x in allowed(encounter, one) if x.first or _can_pay(encounter, one, x)]
    if len(options) < 2:
        return options
    known = known_to(encounter, one, target)

    def per_action(option: Option) -> float:
        if isinstance(option.means, Power):
            return worth.of_power(encounter, one, option.means, known) / option.cost
        expected = worth.of_weapon(encounter, one, option.means, known, option.volley or 1)
        return expected / (option.cost + _share_of_chore(one, option.means, option))

    return sorted(options, key=lambda option: (option.style != "normal", per_action(option)), reverse=True)


def allowed(encounter: Encounter, one: Combatant) -> list[Option]:
    """What its orders name, or else all that it has and may spend. Empty if what they name is used up."""
    named = one.orders.weapon if one.orders else None
    spares = one.has_player and named is None  # what is limited is for its player to spend
    held = encounter.hindrance(one).held
    options = [
        option
        for weapon in one.outermost.weapons
        if named in (None, weapon.name) and not (spares and weapon.missile)
        for option in _with_weapon(encounter, one, weapon)
    ]
    if not (options or named):
        options += _with_weapon(encounter, one, UNARMED)
    options += [
        Option(power, power.actions)
        for power in one.profile.powers
        if power.damage and named in (None, power.name) and not (spares and power.cost)
        if (named or not (power.heal or power.armor)) and can_cast(encounter, one, power)
    ]
    return [x for x in options if isinstance(x.means, Power) and not x.means.is_attack] if held else options


def _with_weapon(encounter: Encounter, one: Combatant, weapon: Weapon) -> Iterator[Option]:
    """The one option that a weapon gives, unless it is empty for good."""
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
    """Whether the last rounds can still be used, which saves the action of reloading for now."""
    profile, holder = one.outermost, weapon.feeds_from or weapon.name
    if one.orders and one.orders.weapon:
        return False
    modes = (x for x in profile.weapons if holder in (x.name, x.feeds_from))
    return any(ammunition.has_enough(profile, x) for x in modes)


def _volley(encounter: Encounter, one: Combatant, weapon: Weapon) -> int | None:
    """As ordered, or the smallest that can't be dodged. The whole rack at once would end most fights."""
    if not weapon.missile or procedure_of(encounter).blind:
        return None
    wanted = (one.orders.volley if one.orders else None) or (1 if one.has_player else UNDODGEABLE)
    most_dice = limits.COMMAND_DICE // max(1, dice.parse_damage(weapon.damage).count)
    return min(wanted, most_dice, ammunition.shots_left(one.outermost, weapon) or wanted)


def _style(encounter: Encounter, one: Combatant, weapon: Weapon, volley: int | None) -> Style:
    """That of its orders, where this weapon and its actions allow."""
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
    if option.cost == 1:
        return True
    style: Style = "aimed" if isinstance(option.means, Power) else option.style
    return (
        len(one.turns if exchange.winds_up(encounter, style, option.cost) else one.spendable) >= option.cost
    )


def can_cast(encounter: Encounter, one: Combatant, power: Power) -> bool:
    """A save with no number would be refused or not by what the target secretly has."""
    has_number = not power.save or saves.number_to_reach(encounter, power, Profile()) is not None
    return has_number and one.profile.can_pay_for(power)


def _share_of_chore(one: Combatant, weapon: Weapon, option: Option) -> float:
    """The part of an action that each attack to come bears."""
    if option.first == "pick_up":
        return 1 / _ATTACKS_AFTER_PICKING_UP
    holder = ammunition.source(one.outermost, weapon)
    return weapon.uses * (option.volley or 1) / holder.ammo if option.first and holder and holder.ammo else 0
