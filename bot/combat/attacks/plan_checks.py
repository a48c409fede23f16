"""Refuses an attack whose weapon, style and options don't go together."""

from collections.abc import Iterable

from bot.combat import dice, limits
from bot.combat.model.combatant import AttackPlan
from bot.combat.model.styles import STYLE_RULES
from bot.combat.refusal import Refusal
from bot.combat.rulebook import House


def check_plan(house: House, plan: AttackPlan) -> None:
    weapon = plan.weapon
    if STYLE_RULES[plan.style].called != bool(plan.location):
        raise Refusal("A called shot needs both a location and the style called or aimed_called.")
    if plan.range and not weapon.ranged:
        raise Refusal("Only a ranged attack has a range. Leave it out, or give ranged:True.")
    if plan.volley or plan.blast:
        _check_volley(plan)
        check_dice([plan])
    if plan.style == "twin" and not weapon.paired:
        raise Refusal("A twin strike needs a paired weapon. Give one with /weapon add paired:True.")
    if plan.style == "twin" and len(plan.targets) > 2:
        raise Refusal("A twin strike has one target or two.")
    if plan.style == "death_blow":
        if weapon.ranged:
            raise Refusal("A death blow is struck up close, so not with a ranged weapon.")
        if (dice.parse_damage(weapon.damage).unit or house.unit) == "md":
            raise Refusal("A death blow deals S.D.C. damage only, and that weapon deals M.D.")


def check_dice(plans: Iterable[AttackPlan]) -> None:
    """Refuse volleys and twin strikes with too many dice now, since they can't be refused once they hit."""
    count = sum(x.shots * dice.parse_damage(x.weapon.damage).count for x in plans if not x.rolls_damage_once)
    limits.at_most("dice for missiles or blades in one command", count, limits.COMMAND_DICE)


def _check_volley(plan: AttackPlan) -> None:
    if not (plan.weapon.missile and plan.weapon.ranged):
        raise Refusal("Only missiles have a volley or a blast. Give some with /weapon add missile:True.")
    if len(plan.targets) > 1:
        raise Refusal("A volley has one target. Name those around it in blast.")
    if STYLE_RULES[plan.style].by_hand:
        raise Refusal("That style is for hand to hand, not for missiles.")
    limits.at_most("combatants in a blast", len(plan.blast), limits.TARGETS)
