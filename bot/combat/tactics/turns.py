"""Chooses the move for a combatant's turn: the legal one that is worth the most for its actions."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.combat import limits, moves
from bot.combat.damage import wounds
from bot.combat.effects import holds
from bot.combat.equipment import firing
from bot.combat.maps import areas, ranges
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import AttackPlan, Combatant, Plan
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.gear import NO_DAMAGE, UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.modifiers import has_grants
from bot.combat.record import replace
from bot.combat.tactics import estimates, options, targeting, uses, worth
from bot.combat.tactics.options import Option
from bot.combat.tactics.outlook import Outlook, as_known, fighter
from bot.combat.tactics.uses import Use

_FREE = 0.001  # the cost of what takes no action, so that it is done first
_SPENDING = 0.8  # what uses up points or missiles counts for less, so that a free attack wins a near tie
_POINTS_ALONE = 0.5  # the cost, in actions, of what takes none but uses up points


class _Scored(NamedTuple):
    per_action: float
    use: Use  # with only the targets that it will take


def choose_move(encounter: Encounter, one: Combatant) -> moves.Move:
    target = targeting.choose_target(encounter, one)
    if windup := one.this_round.windup:
        return _finish_windup(encounter, one, windup.plan, target)
    held, hindrance = one.effects and holds.hold_on(one), encounter.hindrance(one)
    if held and (hindrance.cannot_attack or "restrained" in one.conditions):
        return moves.BreakFree(one.id)
    if one.effects and "prone" in one.conditions and not hindrance.cannot_move:
        return moves.StandUp(one.id)
    move = target and (_opening(encounter, one, target) or _best_move(encounter, one, target))
    return move or (moves.BreakFree(one.id) if held else moves.Hold(one.id))


def _opening(encounter: Encounter, one: Combatant, target: Combatant) -> moves.Move | None:
    """Return the move for the power that orders say to begin with, whatever it seems to be worth."""
    found = [
        use for x in options.opening(encounter, one) for use in uses.of_option(encounter, one, x, target)
    ]
    if not found:
        return None
    power = found[0].option.means
    if isinstance(power, Power) and not (power.is_hostile or power.heal or found[0].aim):
        return _move_for(one, found[0]._replace(targets=found[0].targets[: found[0].most]))  # oneself first
    outlook = Outlook(encounter, one)
    return _move_for(one, max((_score(outlook, use) for use in found), key=lambda x: x.per_action).use)


def _best_move(encounter: Encounter, one: Combatant, target: Combatant) -> moves.Move | None:
    available = options.available(encounter, one)
    found = [use for option in available for use in uses.of_option(encounter, one, option, target)]
    if len(found) == 1 and _is_beyond_doubt(encounter, one, found[0].option.means, found[0].targets[0]):
        return _move_for(one, found[0])
    outlook = Outlook(encounter, one)
    best = _best_of(outlook, found)
    if not (one.orders or (best and best.per_action > 0)):
        best = _on_someone_else(outlook, available, target) or best
    if best is None:
        return None
    means = best.use.option.means
    cover = (
        _may_seek_cover(encounter, means)
        and not best.use.way
        and uses.into_cover(encounter, one, means, target)
    )
    if cover and worth.of_cover(outlook, one) / (cover.actions or _FREE) > best.per_action:
        return moves.Go(square_name(cover.square), one.id)
    return _move_for(one, best.use)


def _on_someone_else(outlook: Outlook, available: Sequence[Option], target: Combatant) -> _Scored | None:
    """Return a use on the nearest other opponent that can be hurt, for when the target can't be just now."""
    encounter, one = outlook.encounter, outlook.one
    # With a bite that will work again next round, walking off would only mean walking back.
    stays = (
        any(
            estimates.harm(strike, outlook.fighter(target).guard) > 0
            for strike, _ in outlook.fighter(one).attacks
        )
        and uses.squares_apart(one, target) <= 1
    )
    others = [x for x in uses.nearest(encounter, one, target) if x.id != target.id and not x.down]
    for other in others[: limits.TARGETS]:
        found = [
            use
            for x in available
            for use in uses.of_option(encounter, one, x, other)
            if not (stays and use.way)
        ]
        if (best := _best_of(outlook, found)) and best.per_action > 0:
            return best
    return None


def _may_seek_cover(encounter: Encounter, means: Weapon | Power) -> bool:
    return bool(encounter.map and encounter.map.cover) and (isinstance(means, Power) or means.ranged)


def _is_beyond_doubt(encounter: Encounter, one: Combatant, means: Weapon | Power, target: Combatant) -> bool:
    """Check quickly that a combatant's only option is an attack that can hurt, with no cover to weigh."""
    if isinstance(means, Power) or _may_seek_cover(encounter, means):
        return False
    if encounter.is_secret(target) and one.opposes(target):
        shown = encounter.shown_by(target)
        may_resist = bool(shown.mega or shown.resists or target.effects)
    else:
        may_resist = (
            bool(target.profile.resist) or has_grants(target) or wounds.is_mega_material(target.profile)
        )
    if not may_resist:
        return True
    guard = fighter(encounter, as_known(encounter, one, target)).guard
    return estimates.damage_to(estimates.strike_of(encounter, one, means), guard) > 0


def routine_attack(encounter: Encounter, one: Combatant) -> AttackPlan | None:
    """Return the attack that `choose_move` would come to, if it is just one more swing of an only weapon.

    Most of a forecast's turns are like that, and it saves a quarter of its time by not choosing anew.
    """
    profile, target = one.profile, encounter.combatants.get(one.last_target or 0)
    if not (target and len(profile.weapons) == 1 and targeting.is_targetable(target) and one.opposes(target)):
        return None
    weapon = profile.weapons[0]
    if (
        one.effects
        or one.orders
        or one.suit
        or one.this_round.windup
        or profile.powers
        or profile.multiattack
        or target.effects
    ):
        return None
    if weapon.ammo is not None or weapon.missile or weapon.dropped or weapon.per_round or weapon.only:
        return None
    if encounter.map and (
        ranges.shortfall(encounter, one, weapon, target.square)
        or ranges.is_long_range(encounter, one, weapon, target)
    ):
        return None
    is_routine = (
        weapon.actions == 1
        and weapon.damage != NO_DAMAGE
        and _is_beyond_doubt(encounter, one, weapon, target)
    )
    return AttackPlan((target.id,), weapon) if is_routine else None


def _best_of(outlook: Outlook, found: Sequence[Use]) -> _Scored | None:
    """Return the use that does the most for each action. A style that was ordered comes before any other."""
    scored = [_score(outlook, use) for use in found]
    scored = [x for x in scored if x.per_action > 0 or _is_an_attack(x.use.option)]
    # A bite may beat a breath for each action, yet lose to it once the weaker claws are counted in.
    weapons = {x.use.option.means: x.per_action for x in sorted(scored, key=lambda x: x.per_action)}
    routine = sorted(
        (
            each
            for x, each in weapons.items()
            if isinstance(x, Weapon)
            for _ in range(x.per_round or len(outlook.one.left))
        ),
        reverse=True,
    )

    def rank(one: _Scored) -> tuple[bool, float]:
        option = one.use.option
        instead = sum(routine[: option.cost]) if isinstance(option.means, Power) else 0
        return option.style != "normal", one.per_action * (
            routine[0] * option.cost / instead if instead > 0 else 1
        )

    return max(scored, key=rank, default=None)


def _is_an_attack(option: Option) -> bool:
    """Check whether an option may be used although it seems useless, since that spends nothing."""
    return isinstance(option.means, Weapon) or (option.means.deals_damage and not option.means.cost)


def _score(outlook: Outlook, use: Use) -> _Scored:
    one, means, way = outlook.one, use.option.means, use.way
    there = replace(one, square=way.square) if way else one

    def worth_on(target: Combatant) -> float:
        known = outlook.known[target.id]
        if isinstance(means, Power):
            return worth.of_power(outlook, there, means, known)
        return worth.of_weapon(outlook, there, means, known, use.option.volley or 1)

    worths = {target.id: worth_on(target) for target in use.targets}
    ordered = one.orders.target if one.orders else None
    first, *others = sorted(use.targets, key=lambda x: (x.id != ordered, -worths[x.id]))[: use.most]
    targets = [first, *(x for x in others if worths[x.id] > 0)]
    spends = means.cost if isinstance(means, Power) else means.missile
    cost = use.option.cost + options.preparation_cost(one, use.option)
    cost = (cost or _POINTS_ALONE) / _SPENDING if spends else cost
    if way:
        cost += (
            way.actions if way.arrives else len(one.this_round.slots) + way.actions
        ) / targeting.ATTACKS_AFTER_A_MOVE
    return _Scored(sum(worths[x.id] for x in targets) / (cost or _FREE), use._replace(targets=targets))


def _move_for(one: Combatant, use: Use) -> moves.Move:
    """Return the move that makes a use, or that has to come before it."""
    option, means, targets = use.option, use.option.means, tuple(x.id for x in use.targets)
    if use.way:
        return moves.Go(square_name(use.way.square), one.id)
    if isinstance(means, Power):
        named = None if use.aim else targets if targets[1:] else targets[0]
        return moves.Cast(means.name, named, one.id, level=means.slot, at=use.aim, agreed=0)
    if option.first == "pick_up":
        return moves.PickUp(one.id)
    if option.first == "reload":
        return moves.Reload(one.id, means.name)
    unarmed = means is UNARMED
    return moves.Attack(
        targets[0],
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
        if areas.on_map(encounter, one, plan.power):
            aims = filter(None, [plan.aim, target.square if target else None])
            aim = next((x for x in aims if uses.caught_safely(encounter, one, plan.power, x)), None)
            return (
                moves.Cast(plan.power.name, who=one.id, at=aim, agreed=0) if able and aim else moves.Abandon()
            )

    def reaches(other: Combatant) -> bool:
        means = plan.weapon if isinstance(plan, AttackPlan) else plan.power
        return not ranges.shortfall(encounter, one, means, other.square)

    aimed_at = encounter.windup_targets(one)
    if able and aimed_at and all(reaches(encounter.combatants[who]) for who in aimed_at):
        return moves.Fire()
    return moves.Fire(target.id) if able and may_reaim and target and reaches(target) else moves.Abandon()
