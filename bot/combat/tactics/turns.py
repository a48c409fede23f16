"""Chooses the move for a combatant's turn: whom to attack, with what, and how to get within reach."""

from collections import Counter

from bot.combat import moves
from bot.combat.effects import holds
from bot.combat.engine import movement
from bot.combat.equipment import firing
from bot.combat.model.battlemap import BLOCKED, BattleMap, square_name, squares_between
from bot.combat.model.combatant import AttackPlan, Combatant, Plan, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.gear import NO_DAMAGE, UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.record import replace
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
    if isinstance(means, Power):
        caught = tuple(x.id for x in options.targets_of(encounter, one, means, target))
        return moves.Cast(means.name, caught if caught[1:] else target.id, one.id)
    if option.first == "pick_up":
        return moves.PickUp(one.id)
    if option.first == "reload":
        return moves.Reload(one.id, means.name)
    if option.is_melee and _must_approach(encounter, one, target):
        square = None if encounter.hindrance(one).cannot_move else _next_square(encounter, one, target)
        return moves.Go(square_name(square), one.id) if square else None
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
        able, ranged, may_reaim = firing.is_usable(one, plan.weapon, plan.shots), plan.weapon.ranged, True
    else:
        able, ranged = one.fighting.can_pay_for(plan.power), True
        may_reaim = plan.power.deals_damage and options.can_cast(encounter, one, plan.power)

    def reaches(other: Combatant) -> bool:
        return ranged or not _must_approach(encounter, one, other)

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


def _must_approach(encounter: Encounter, one: Combatant, target: Combatant) -> bool:
    """Check whether a melee attacker must move to reach its target. Anyone off the map can reach anyone."""
    return bool(
        encounter.map and one.square and target.square and squares_between(one.square, target.square) > 1
    )


def _next_square(encounter: Encounter, one: Combatant, target: Combatant) -> Square | None:
    """Return the square to move to: beside the target, or as close as actions allow. None if it can't."""
    grid, profile = encounter.map, one.fighting
    if grid is None or one.square is None or target.square is None:
        return None
    gap = movement.size_gap(grid, profile)
    goals = _squares_beside(encounter, grid, target.square)
    if gap < -1 or not goals:
        return None
    if gap > 1:  # any square is one action away
        return min(goals, key=lambda square: squares_between(square, one.square or square))
    routes = movement.search(
        grid, replace(profile, scale=grid.scale) if gap < 0 else profile, one.square, goals
    )
    costs = routes.actions
    goal = next((square for square in goals if square in costs), None)
    if goal is None:
        return None
    steps = routes.to(goal)[1:]
    if gap < 0:  # it crosses one square at a time
        return steps[0]
    budget = len(one.spendable) + movement.has_free_move(encounter.house, grid, one)
    return next((square for square in reversed(steps) if costs[square] <= budget), None)


def _squares_beside(encounter: Encounter, grid: BattleMap, square: Square) -> list[Square]:
    """Return the passable squares next to a square. If any of them are empty, return only those."""
    column, row = square
    around = [
        (x, y)
        for y in range(max(0, row - 1), min(grid.height, row + 2))
        for x in range(max(0, column - 1), min(grid.width, column + 2))
        if (x, y) != square and grid.cell((x, y)) != BLOCKED
    ]
    taken = {x.square for x in encounter.combatants.values() if not (x.down or x.hidden)}
    return [each for each in around if each not in taken] or around
