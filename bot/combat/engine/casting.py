"""Paying for a power, and setting it off as a save, as an attack, or at once."""

from bot.combat import dice, limits
from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.effects import lasting, poison, power_results
from bot.combat.model.combatant import AttackPlan, Combatant
from bot.combat.model.events import PowerUsed
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.saves import rolling


def begin(draft: Draft, caster: int, plan: AttackPlan) -> None:
    """Use the plan's power, or wind it up. All that could stop it is refused before anything is spent."""
    power, targets = plan.power, [draft[target] for target in plan.targets]
    assert power is not None
    paid = _after_paying(draft, draft[caster], power)
    save = rolling.against_power(draft, targets, power, caster) if power.save else None
    for target in targets if power.lasts else ():
        lasting.require_room(target, power.name)
    if power.heal:  # it is rolled for each target, perhaps in a later step that can't be refused
        limits.at_most("dice of healing", dice.parse(power.heal).count * len(targets), limits.COMMAND_DICE)
    goes_off = exchange.pay(draft, caster, plan)
    draft.edit(caster, has_cast=draft[caster].has_cast or not draft[caster].hidden)
    if not goes_off:
        return
    if paid:
        profile = draft[caster].profile
        resources = tuple(paid if x.name == paid.name else x for x in profile.resources)
        draft.edit(caster, profile=replace(profile, resources=resources))
    others = () if plan.targets == (caster,) else tuple(draft[target].name for target in plan.targets)
    draft.tell(PowerUsed(draft.snapshot(caster), power.name, others, power.cost, paid))
    if save:
        exposed = {one.id for one in poison.exposed(draft, power, targets)}
        if waiting := tuple(saver for saver in save.waiting if saver.id in exposed):
            rolling.call(draft, replace(save, waiting=waiting))
    elif power.is_attack:
        exchange.launch(draft, caster, plan)
    else:
        for target in targets:
            power_results.bestow(draft, target.id, power)


def fire(draft: Draft, who: int, plan: AttackPlan) -> None:
    """Pay the last action of a wind-up, and set off its attack or its power."""
    draft.edit_round_state(who, windup=None)
    (begin if plan.power else exchange.begin)(draft, who, replace(plan, cost=1))


def _after_paying(draft: Draft, caster: Combatant, power: Power) -> Resource | None:
    """The resource that pays for the power, as it will be afterwards. None if the power is free."""
    if not power.cost:
        return None
    resource = caster.profile.resource(power.resource)
    if resource and resource.left >= power.cost:
        return replace(resource, left=resource.left - power.cost)
    if draft.state.is_secret(caster) and not draft.caller.knows(caster.seat):
        raise Refusal(f"{caster.name} can't use that now. Ask the GM.")
    has = f"has {resource.left:,} left" if resource else "has none. Give it some with /resource set"
    raise Refusal(f"{power.name} costs {power.cost:,} {power.resource}, and {caster.name} {has}.")
