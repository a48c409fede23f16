"""Chooses the move for a combatant's turn: whom to attack, with what, and how to get within reach."""

from collections import Counter

from bot.combat import moves
from bot.combat.effects import holds
from bot.combat.equipment import firing
from bot.combat.maps import approach, areas, ranges
from bot.combat.model.battlemap import square_name, squares_between
from bot.combat.model.combatant import AttackPlan, Combatant, Plan
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.gear import NO_DAMAGE, UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.tactics import options
from bot.combat.tactics.options import Option

_OFF_THE_MAP = 1_000  # a distance in squares that is greater than any on a map


def choose_move(encounter: Encounter, one: Combatant) -> moves.Move:
    target = choose_target(encounter, one)
    if windup := one.this_round.windup:
        return _finish_windup(encounter, one, windup.plan, target)
    held, hindrance = one.effects and holds.hold_on(one), encounter.hindrance(one)
    if held and (hindrance.cannot_attack or "restrained" in one.conditions):
        return moves.BreakFree(one.id)
    if one.effects and "prone" in one.conditions and not hindrance.cannot_move:
        return moves.StandUp(one.id)
    for option in options.best_first(encounter, one, target) if target else ():
        victim = _victim_for(encounter, one, option, target) if target else None
        if victim and (move := _attack_or_prepare(encounter, one, victim, option)):
            return move
    return moves.BreakFree(one.id) if held else moves.Hold(one.id)


def _victim_for(encounter: Encounter, one: Combatant, option: Option, target: Combatant) -> Combatant | None:
    """Return whom to use an attack on. One that only causes a condition goes to someone who lacks that."""
    means = option.means
    if isinstance(means, Power) or not (means.on_hit and means.damage == NO_DAMAGE) or one.orders:
        return target
    power = one.fighting.power(means.on_hit)
    if power is None or power.deals_damage or power.condition not in target.conditions:
        return target
    others = (x for x in encounter.rows if one.opposes(x) and _is_targetable(x) and x.meets(means.only))
    return next((x for x in others if power.condition not in x.conditions), None)


def _attack_or_prepare(
    encounter: Encounter, one: Combatant, target: Combatant, option: Option
) -> moves.Move | None:
    """Return the attack, or the move needed to prepare it. Return None if the target can't be reached."""
    means = option.means
    if option.first is None and target.square and ranges.shortfall(encounter, one, means, target.square):
        way = approach.find(encounter, one, means, target.square)
        return moves.Go(square_name(way.square), one.id) if way else None
    if isinstance(means, Power) and target.square and areas.on_map(encounter, one, means):
        inside = [x for x in areas.caught(encounter, one, means, target.square) if not x.hidden]
        safe = all(map(one.opposes, inside))
        return moves.Cast(means.name, who=one.id, at=target.square, agreed=0) if safe else None
    if isinstance(means, Power):
        caught = tuple(x.id for x in options.targets_of(encounter, one, means, target))
        return moves.Cast(means.name, caught if caught[1:] else target.id, one.id)
    if option.first == "pick_up":
        return moves.PickUp(one.id)
    if option.first == "reload":
        return moves.Reload(one.id, means.name)
    unarmed = means is UNARMED
    return moves.Attack(
        target.id,
        one.id,
        None if unarmed else means.name,
        style=option.style,
        volley=option.volley,
        improvised=unarmed,
    )


def _finish_windup(encounter: Encounter, one: Combatant, plan: Plan, target: Combatant | None) -> moves.Move:
    """Return the move that finishes a multi-turn attack or power, re-aimed if needed, or else drops it."""
    if isinstance(plan, AttackPlan):
        able, may_reaim = firing.is_usable(one, plan.weapon, plan.shots), True
    else:
        able = one.fighting.can_pay_for(plan.power)
        may_reaim = plan.power.deals_damage and options.can_cast(encounter, one, plan.power)

    def reaches(other: Combatant) -> bool:
        means = plan.weapon if isinstance(plan, AttackPlan) else plan.power
        return not ranges.shortfall(encounter, one, means, other.square)

    aim = encounter.windup_targets(one)
    if able and aim and all(reaches(encounter.combatants[who]) for who in aim):
        return moves.Fire()
    return moves.Fire(target.id) if able and may_reaim and target and reaches(target) else moves.Abandon()


def choose_target(encounter: Encounter, one: Combatant) -> Combatant | None:
    """Choose the target that the player ordered, else the previous one, else the least attacked opponent."""
    everyone = encounter.combatants
    if one.orders and (ordered := everyone.get(one.orders.target)) and _is_targetable(ordered):
        return ordered
    last = everyone.get(one.last_target or 0)
    if last and _is_targetable(last) and one.opposes(last):
        return last
    in_sight = [other for other in everyone.values() if _is_targetable(other)]
    attackers = Counter(other.last_target for other in in_sight)

    def rank(other: Combatant) -> tuple[int, int, tuple[int, int]]:
        squares = squares_between(one.square, other.square) if one.square and other.square else _OFF_THE_MAP
        return attackers[other.id], squares, other.row

    return min(filter(one.opposes, in_sight), key=rank, default=None)


def _is_targetable(one: Combatant) -> bool:
    return not (one.down or one.hidden)
