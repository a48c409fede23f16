"""The move that tactics make for whoever is up."""

from bot.combat import moves
from bot.combat.effects import holds
from bot.combat.equipment import firing
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import AttackPlan, Combatant, Plan
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.tactics import approach, options, targeting
from bot.combat.tactics.options import Option


def choose(encounter: Encounter, one: Combatant) -> moves.Move:
    target = targeting.choose(encounter, one)
    if windup := one.this_round.windup:
        return _finish_windup(encounter, one, windup.plan, target)
    if one.effects and holds.on(one):
        return moves.BreakFree(one.id)
    for option in options.best_first(encounter, one, target) if target else ():
        if target and (move := _attack_or_prepare(encounter, one, target, option)):
            return move
    return moves.Hold(one.id)


def _attack_or_prepare(
    encounter: Encounter, one: Combatant, target: Combatant, option: Option
) -> moves.Move | None:
    """Return the attack, or the move needed to prepare it. Return None if the target can't be reached."""
    means = option.means
    if isinstance(means, Power):
        return moves.Cast(means.name, target.id, one.id)
    if option.first == "pick_up":
        return moves.PickUp(one.id)
    if option.first == "reload":
        return moves.Reload(one.id, means.name)
    if option.is_melee and approach.is_needed(encounter, one, target):
        square = approach.next_square(encounter, one, target)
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
    """Return the move that fires a wind-up, at a new target if necessary, or abandons it if it can't fire."""
    if isinstance(plan, AttackPlan):
        able, ranged, may_reaim = firing.is_usable(one, plan.weapon, plan.shots), plan.weapon.ranged, True
    else:
        able, ranged = one.profile.can_pay_for(plan.power), True
        may_reaim = bool(plan.power.damage) and options.can_cast(encounter, one, plan.power)

    def reaches(other: Combatant) -> bool:
        return ranged or not approach.is_needed(encounter, one, other)

    aim = encounter.aim_of(one)
    if able and aim and all(reaches(encounter.combatants[who]) for who in aim):
        return moves.Fire()
    return moves.Fire(target.id) if able and may_reaim and target and reaches(target) else moves.Abandon()
