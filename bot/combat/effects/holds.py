"""Starts and ends holds, in which one combatant keeps another entangled or grappled."""

from bot.combat import limits
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.model.combatant import Combatant, Effect
from bot.combat.model.encounter import Encounter
from bot.combat.model.profiles.profile import Weapon


def begin(draft: Draft, holder: int, held: int, escape: int) -> None:
    name = f"Held by {draft[holder].name}"[: limits.NAME].strip()
    lasting.add_effect(draft, held, Effect(name, condition="entangled", holder=holder, escape=escape))


def hold_on(one: Combatant) -> Effect | None:
    """Return the first of a combatant's effects that it can break free of, if any."""
    return next((effect for effect in one.effects if effect.holder is not None or effect.escape), None)


def held_by(encounter: Encounter, holder: int) -> list[tuple[int, Effect]]:
    """Return the id of each combatant that `holder` is grappling, with the effect that records it."""
    return [
        (x.id, effect)
        for x in encounter.combatants.values()
        if x.effects
        for effect in x.effects
        if effect.holder == holder
    ]


def release(draft: Draft, holder: int) -> None:
    for held, effect in held_by(draft.state, holder):
        lasting.remove_effect(draft, held, effect, "removed")


def release_to_attack(draft: Draft, holder: int, targets: tuple[int, ...], weapon: Weapon | None) -> None:
    """End the holds that a combatant can't keep while it attacks these targets.

    An entangling hold ends with any attack. A grapple ends with an attack on someone else, unless a weapon's
    hit began it. Then it ends only when that weapon is needed: a second claw can hold a second victim.
    """
    for held, effect in held_by(draft.state, holder):
        ends = effect.condition == "entangled" or not (held in targets or effect.held_with)
        if weapon and effect.held_with == weapon.name and held not in targets:
            in_use = [who for who, other in held_by(draft.state, holder) if other.held_with == weapon.name]
            ends = len({*in_use, *targets}) > (weapon.per_round or 1)
        if ends:
            lasting.remove_effect(draft, held, effect, "removed")


def end_if_lapsed(draft: Draft, one: Combatant) -> None:
    """Free a combatant from any grappler who is defeated, helpless or no longer in the fight."""
    for effect in one.effects:
        if effect.holder is not None:
            holder = draft.state.combatants.get(effect.holder)
            if holder is None or holder.down or draft.state.hindrance(holder).disabled:
                lasting.remove_effect(draft, one.id, effect, "removed")
