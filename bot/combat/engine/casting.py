"""Runs a power from its payment, through each gate (an attack roll or a save), to its result."""

from bot.combat import dice, limits, saves
from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.effects import lasting, poison
from bot.combat.model.combatant import AttackPlan, Combatant, PendingCast, Plan
from bot.combat.model.encounter import PendingSave, SaveReason
from bot.combat.model.events import PowerUsed
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.record import replace
from bot.combat.refusal import Refusal


def begin(draft: Draft, caster: int, cast: PendingCast) -> None:
    """Pay for a power and use it, or start casting it if it takes several turns."""
    power = cast.power
    paid = _after_paying(draft, draft[caster], power)
    require_castable(draft, cast)
    goes_off = exchange.pay(draft, caster, cast)
    draft.edit(caster, has_cast=draft[caster].has_cast or not draft[caster].hidden)
    if not goes_off:
        return
    if paid:
        profile = draft[caster].profile
        resources = tuple(paid if x.name == paid.name else x for x in profile.resources)
        draft.edit(caster, profile=replace(profile, resources=resources))
    others = () if cast.targets == (caster,) else tuple(draft[target].name for target in cast.targets)
    draft.tell(PowerUsed(draft.snapshot(caster), power.name, others, power.cost, paid))
    if "save" in power.gates[1:]:
        cast = replace(cast, needs={x.id: x.against for x in saves.savers(draft, cast)})
    open_gate(draft, cast)


def require_castable(draft: Draft, cast: PendingCast) -> None:
    """Refuse a power now if it would cause an error later, when its targets defend or save."""
    power = cast.power
    if power.save:
        saves.savers(draft, cast)
    for target in cast.targets if power.lasts else ():
        lasting.require_room(draft[target], power.name)
    if power.heal:
        limits.at_most(
            "dice of healing", dice.parse(power.heal).count * len(cast.targets), limits.COMMAND_DICE
        )


def open_gate(draft: Draft, cast: PendingCast) -> None:
    """Start a power's next roll: its attack or its targets' save. With neither, it takes effect at once."""
    draft.set(cast=cast)
    power = cast.power
    match power.gates[cast.gate] if power.gates else None:
        case "strike":
            assert cast.caster is not None
            plan = AttackPlan(cast.targets, gear.as_weapon(power), roll_options=cast.roll_options)
            exchange.launch(draft, cast.caster, plan)
        case "save":
            reason: SaveReason = "called" if cast.caster is None else "power"
            waiting = saves.savers(draft, cast)
            if reason == "power":
                waiting = [x for x in waiting if not poison.is_sealed_from(draft, x.id, power)]
            if waiting:
                saves.call(
                    draft,
                    PendingSave(power.save, reason, tuple(waiting), _roll_damage(draft, cast), cast.caster),
                )
        case None:
            damage = _roll_damage(draft, cast)
            for target in cast.targets:
                saves.apply_cast(draft, target, damage)


def next_gate(draft: Draft) -> bool:
    """Move a power on to its next roll, such as the save after a hit. Return whether there was one."""
    if (cast := draft.state.cast) is None:
        return False
    targets = tuple(who for who in cast.through if who in draft.state.combatants)
    if targets:
        open_gate(draft, replace(cast, targets=targets, gate=cast.gate + 1, through=()))
    else:
        draft.set(cast=None)
    return bool(targets)


def fire(draft: Draft, who: int, plan: Plan) -> None:
    """Spend the last action of a multi-turn attack or power, and carry it out."""
    draft.edit_round_state(who, windup=None)
    if isinstance(plan, PendingCast):
        begin(draft, who, replace(plan, cost=1))
    else:
        exchange.begin(draft, who, replace(plan, cost=1))


def _roll_damage(draft: Draft, cast: PendingCast) -> dice.Rolled | None:
    """Roll a power's damage once for all targets, or return None if past its first attack roll or save."""
    return (
        dice.parse_damage(cast.power.damage).roll(draft.roll) if cast.power.damage and not cast.gate else None
    )


def _after_paying(draft: Draft, caster: Combatant, power: Power) -> Resource | None:
    """Return the caster's resource (like mana) minus the power's cost, or None if free. Refuse if too low."""
    if not power.cost:
        return None
    resource = caster.profile.resource(power.resource)
    if resource and resource.left >= power.cost:
        return replace(resource, left=resource.left - power.cost)
    if draft.state.is_secret(caster) and not draft.caller.sees_secrets_of(caster.seat):
        raise Refusal(f"{caster.name} can't use that now. Ask the GM.")
    has = f"has {resource.left:,} left" if resource else "has none. Give it some with /resource set"
    raise Refusal(f"{power.name} costs {power.cost:,} {power.resource}, and {caster.name} {has}.")
