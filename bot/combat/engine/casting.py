"""Runs a power from its payment, through each gate (a strike, a dodge or a save), to its result."""

from contextlib import suppress
from functools import lru_cache

from bot.combat import dice, limits, saves
from bot.combat.attacks import exchange, unrolled_damage
from bot.combat.draft import Draft
from bot.combat.effects import concentration, lasting
from bot.combat.equipment import firing
from bot.combat.fields import validate_fields
from bot.combat.maps import areas
from bot.combat.model.combatant import AttackPlan, Combatant, PendingCast, Plan, Square
from bot.combat.model.encounter import PendingSave, SaveReason
from bot.combat.model.events import NotForThem, OnHitFailed, PowerUsed
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile
from bot.combat.notation.amounts import read_duration, read_healing
from bot.combat.powers import paying, poison, power_results
from bot.combat.record import replace
from bot.combat.refusal import Refusal


def begin(draft: Draft, caster: int, cast: PendingCast) -> None:
    """Pay for a power and use it, or start casting it if it takes several turns."""
    paying.require_available(draft, draft[caster], cast.power)
    require_castable(draft, cast)
    goes_off = exchange.pay(draft, caster, cast)
    one = draft[caster]
    draft.edit(caster, has_cast=one.has_cast or not one.hidden)
    if one.orders and one.orders.first == cast.power.name:
        draft.edit(caster, orders=replace(one.orders, first=None))
    running = draft.state.running  # outside a round, nothing limits how often a power is used
    if running and not cast.cost:
        draft.edit_round_state(caster, free_powers_used=(*one.this_round.free_powers_used, cast.power.name))
        if not one.hidden:
            draft.new_cue()  # the turn goes on, with a new menu
    if goes_off:
        if (
            running
            and one.is_in_multiattack(cast.power.name)
            and cast.power.resolution not in ("strike", "dodge")
        ):
            firing.count_attack(draft, caster, cast.power.name)
        _set_off(draft, caster, cast)


def start_on_hit(draft: Draft) -> None:
    """Use the first power that a weapon's hit has queued, if it can still be paid for and do anything."""
    cast, *later = draft.state.on_hits
    draft.set(on_hits=tuple(later))
    caster, targets = draft.state.combatants.get(cast.caster or 0), draft.state.still_targetable(cast.targets)
    if not (caster and targets) or caster.is_recharging(cast.power):
        return
    power = paying.as_cast_by(draft.state, caster.fighting, cast.power)
    cast = replace(cast, power=power, targets=tuple(dict.fromkeys(targets)))
    try:
        paying.require_available(draft, caster, power)
        require_castable(draft, cast)
    except Refusal:  # the hit has landed, so whoever answered last can't be refused
        draft.tell(OnHitFailed(draft.snapshot(caster.id), power.name))
    else:
        _set_off(draft, caster.id, cast)


def require_castable(draft: Draft, cast: PendingCast) -> None:
    """Refuse a power now if it would cause an error later, when its targets defend or save."""
    power = cast.power
    try:
        _check_amounts(power)
    except Refusal as refusal:
        raise Refusal(f"At its caster's level, {power.name} is past a limit. {refusal}") from None
    if power.save:
        saves.savers(draft, cast)
    for target in cast.targets if power.lasts else ():
        lasting.require_room(draft[target], power.name)
    if power.heal:
        count = sum(amount.count for amount, _ in read_healing(power.heal))
        limits.at_most("dice of healing", count * len(cast.targets), limits.COMMAND_DICE)


def is_within_limits(power: Power) -> bool:
    """Check that a power's amounts, at its caster's level, can still be rolled."""
    try:
        _check_amounts(power)
    except Refusal:
        return False
    return True


@lru_cache(maxsize=512)
def _check_amounts(power: Power) -> None:
    """Refuse a power whose amounts have grown past a limit at its caster's level."""
    validate_fields(power, "A power's")
    if power.armor:
        gear.put_on(Profile(), gear.read_ward(power.armor))
    if power.by == "weapon":
        gear.conjured_weapon(power)


def _set_off(draft: Draft, caster: int, cast: PendingCast) -> None:
    power = cast.power
    paid = paying.pay(draft, caster, power)
    others = (
        ()
        if cast.targets == (caster,) and not cast.aim
        else tuple(draft[target].name for target in cast.targets)
    )
    draft.tell(
        PowerUsed(
            draft.snapshot(caster), power.name, others, power.cost, paid, _dodge_needs(power),
            after_hit=cast.after_hit is not None, aim=cast.aim,
        )
    )  # fmt: skip
    if read_duration(power.duration).concentration:
        concentration.end(draft, caster)
    if cast.aim:
        cast = _spread(draft, draft[caster], cast, cast.aim)
    if targets := tuple(who for who in cast.targets if _can_affect(draft, cast, who)):
        open_first_gate(draft, replace(cast, targets=targets))


def _spread(draft: Draft, caster: Combatant, cast: PendingCast, aim: Square) -> PendingCast:
    """Mark an area on the map, and return the cast with the hidden combatants whom it catches as well."""
    assert draft.state.map
    draft.rolled = True  # or being allowed to undo it would tell a player that nobody was hiding there
    if not caster.hidden:
        squares = sorted(areas.squares_of(draft.state, caster, cast.power, aim))
        draft.set(map=replace(draft.state.map, area=tuple(squares), mover=None, route=()))
    targets = list(cast.targets)
    for one in areas.caught(draft.state, caster, cast.power, aim):
        if one.hidden and one.id != caster.id:
            with suppress(Refusal):  # a refusal would give it away
                require_castable(draft, replace(cast, targets=(one.id,)))
                targets.append(one.id)
    return replace(cast, targets=tuple(targets))


def _can_affect(draft: Draft, cast: PendingCast, who: int) -> bool:
    """Check that a target is of the right kind for a power and not past it, or else report why not."""
    one, power = draft[who], cast.power
    if cast.immunity in one.immune_to or not one.meets(power.only):
        draft.tell(NotForThem(draft.snapshot(who), power.name, "" if one.meets(power.only) else power.only))
        return False
    if power.immune_after == "facing":
        draft.edit(who, immune_to=(*one.immune_to, cast.immunity))
    return True


def open_first_gate(draft: Draft, cast: PendingCast) -> None:
    """Start a power that is paid for. Each target's number to save is fixed now, whenever it is rolled."""
    if cast.power.save:
        cast = replace(cast, needs={x.id: x.against for x in saves.savers(draft, cast)})
    _open_gate(draft, cast)


def _open_gate(draft: Draft, cast: PendingCast) -> None:
    """Start a power's next roll: its attack or its targets' save. With neither, it takes effect at once."""
    draft.set(cast=cast)
    power = cast.power
    gate = power.gates[cast.gate] if power.gates else None
    if gate == "save":
        _call_save(draft, cast)
    elif gate is None or (gate == "strike" and cast.after_hit):
        damage = _roll_damage(draft, cast)
        for target in cast.targets:
            unrolled_damage.land_power(draft, target, damage)
    else:
        assert cast.caster is not None
        plan = AttackPlan(
            cast.targets, gear.as_weapon(power), roll_options=cast.roll_options, against=_dodge_needs(power)
        )
        exchange.launch(draft, cast.caster, plan)


def _call_save(draft: Draft, cast: PendingCast) -> None:
    power, waiting = cast.power, saves.savers(draft, cast)
    if cast.caster is not None and not power_results.got_in(cast):
        waiting = [x for x in waiting if not poison.is_sealed_from(draft, x.id, power)]
    if waiting:
        reason: SaveReason = "called" if cast.caster is None else "power"
        about, damage = power_results.threats(draft.state, power), _roll_damage(draft, cast)
        saves.call(draft, PendingSave(power.save, reason, tuple(waiting), damage, cast.caster, about))


def _dodge_needs(power: Power) -> int | None:
    return max(1, (power.against or 0) + power.bonus) if power.by == "dodge" else None


def next_gate(draft: Draft) -> bool:
    """Move a power on to its next roll, such as the save after a hit. Return whether there was one."""
    if (cast := draft.state.cast) is None:
        return False
    targets = tuple(who for who in cast.through if who in draft.state.combatants)
    if targets:
        _open_gate(draft, replace(cast, targets=targets, gate=cast.gate + 1, through=()))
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
    if cast.gate or not cast.power.deals_damage:
        return None
    return dice.parse_damage(cast.power.damage).roll(draft.roll_unlimited if cast.after_hit else draft.roll)
