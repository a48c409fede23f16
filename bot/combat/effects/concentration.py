"""Keeps track of the one power that a caster is concentrating on, and ends it on all of its targets."""

from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.model.combatant import Combatant, Effect
from bot.combat.model.encounter import Encounter, PendingSave, Saver

_LOWEST_SAVE = 10


def kept_up(encounter: Encounter, caster: int) -> list[tuple[int, Effect]]:
    """Return the id of each bearer of the power that a caster is concentrating on, with its effect."""
    return [
        (one.id, effect)
        for one in encounter.combatants.values()
        if one.effects
        for effect in one.effects
        if effect.kept_up_by == caster
    ]


def end(draft: Draft, caster: int) -> None:
    for who, effect in kept_up(draft.state, caster):
        lasting.remove_effect(draft, who, effect, "not_kept_up")


def end_if_lapsed(draft: Draft, one: Combatant) -> None:
    """End any of a combatant's effects whose caster is gone, down, helpless or stunned."""
    for effect in draft[one.id].effects:
        if effect.kept_up_by is not None:
            caster = draft.state.combatants.get(effect.kept_up_by)
            if (
                not caster
                or caster.down
                or draft.state.hindrance(caster).disabled
                or "stunned" in caster.conditions
            ):
                lasting.remove_effect(draft, one.id, effect, "not_kept_up")


def queue_save(draft: Draft, who: int, damage: int) -> None:
    """Have a caster who was hurt save to keep concentrating, in a game that asks for that."""
    kind = draft.state.rule_set.game.concentration_save
    if kind and (effects := kept_up(draft.state, who)):
        saver = Saver(who, max(_LOWEST_SAVE, damage // 2))
        save = PendingSave(kind, "concentration", (saver,), effect=effects[0][1].name)
        draft.set(queued_saves=(*draft.state.queued_saves, save))
