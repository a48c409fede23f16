"""A save from its call to its last roll."""

from collections.abc import Sequence

from bot.combat import dice
from bot.combat.attacks import unrolled_damage
from bot.combat.damage import dying, healing
from bot.combat.dice.damage_types import POISONS
from bot.combat.draft import Draft
from bot.combat.effects import poison
from bot.combat.model.combatant import Combatant, D20Roll, RollOptions
from bot.combat.model.encounter import PendingSave, Saver
from bot.combat.model.events import CouldNotSave, SaveCalled, Saved
from bot.combat.model.profiles.powers import Power
from bot.combat.record import replace
from bot.combat.saves import targets
from bot.combat.turns import actions

_TAKING_MOVEMENT = ("dex", "str")  # the saves that the fallen and the helpless fail without rolling


def call(draft: Draft, save: PendingSave) -> None:
    """Open a save, with its damage rolled once for all."""
    if save.stakes and save.stakes.damage:
        save = replace(save, damage=dice.parse_damage(save.stakes.damage).roll(draft.roll))
    if seen := tuple(draft[x.id].name for x in save.waiting if not draft[x.id].hidden):
        horror = draft[save.by] if save.reason == "horror" and save.by is not None else None
        draft.tell(
            SaveCalled(save.kind, save.reason, seen, (horror.group or horror.name) if horror else None)
        )
    draft.set(save=save)
    draft.new_cue()


def against_power(draft: Draft, savers: Sequence[Combatant], stakes: Power, by: int | None) -> PendingSave:
    """The save against a power, or with no caster against the GM's call. It isn't open yet."""
    cast = by is not None
    waiting = tuple(targets.saver(draft.state, one, stakes.save, stakes.against, cast=cast) for one in savers)
    return PendingSave(stakes.save, "power" if cast else "called", waiting, stakes, by=by)


def roll(draft: Draft, savers: Sequence[Saver], roll_options: RollOptions) -> None:
    """Take savers off the waiting list and roll for them all. Then carry out what follows for each."""
    save, results = _open_save(draft), []
    for saver in savers:
        withdraw(draft, saver.id)
        rolled = draft.roll_d20(roll_options, (save.kind, targets.bonus(draft[saver.id], save)))
        results.append(
            Saved(draft.snapshot(saver.id), save.kind, rolled, saver.against, rolled.total >= saver.against)
        )
        draft.tell(results[-1])
    by = save.by if save.by in draft.state.combatants else None
    for result in results:
        who, success = result.who.id, result.success
        if save.reason == "death":
            _death_save(draft, who, result.roll, success)
        elif save.reason == "horror" and not success:
            _horrify(draft, who, by)
        elif save.stakes:
            _carry_out(draft, who, save, success=success)


def carry_on(draft: Draft) -> bool:
    """Settle the save of everyone who needn't be asked. Returns whether the save is over."""
    save = _open_save(draft)
    for one in [draft[saver.id] for saver in save.waiting]:
        if not _still_matters(draft, save, one):
            withdraw(draft, one.id)
        elif save.kind in _TAKING_MOVEMENT and (one.down or draft.state.hindrance(one).disabled):
            withdraw(draft, one.id)
            draft.tell(CouldNotSave(draft.snapshot(one.id), save.kind))
            _carry_out(draft, one.id, save, success=False)
    waiting = _open_save(draft).waiting
    unasked = [saver for saver in waiting if not _is_asked(save, draft[saver.id])]
    roll(draft, unasked, RollOptions())
    if len(unasked) < len(waiting):
        return False
    draft.set(save=None)
    draft.new_cue()
    return True


def withdraw(draft: Draft, who: int) -> None:
    """Stop waiting for someone's roll."""
    if save := draft.state.save:
        draft.set(save=replace(save, waiting=tuple(x for x in save.waiting if x.id != who)))


def _open_save(draft: Draft) -> PendingSave:
    assert draft.state.save is not None
    return draft.state.save


def _still_matters(draft: Draft, save: PendingSave, one: Combatant) -> bool:
    """A saver can be healed, felled or killed while the save is open."""
    if save.reason == "death":
        return dying.must_save(draft.state, one)
    return not (one.profile.dead or (save.reason == "horror" and one.down))


def _is_asked(save: PendingSave, one: Combatant) -> bool:
    """Someone who is down is asked only for a death save. Any other is rolled for them."""
    return one.asked_seat is not None and one.react == "ask" and (save.reason == "death" or not one.down)


def _horrify(draft: Draft, who: int, horror: int | None) -> None:
    actions.knock_down(draft, who, horror, horrified=True)
    if horror is not None:
        draft.edit_round_state(who, frozen_by=(*draft[who].this_round.frozen_by, draft[horror].horror_key))


def _death_save(draft: Draft, who: int, rolled: D20Roll, success: bool) -> None:
    life = draft[who].profile.life
    if rolled.natural == 20 and life:
        healing.heal(draft, who, dice.parse(str(1 - life.left)).roll(draft.roll))
    elif success and rolled.natural != 1:
        dying.count(draft, who, successes=1)
    else:
        dying.count(draft, who, failures=2 if rolled.natural == 1 else 1)


def _carry_out(draft: Draft, who: int, save: PendingSave, *, success: bool) -> None:
    """Deal the save's damage, and on a failure the rest of what is at stake."""
    stakes = save.stakes
    assert stakes is not None
    # A GM who calls a save has ruled that the savers are exposed.
    sealed = draft[who].suit is not None and save.reason == "power"
    if save.damage and (stakes.half or not success):
        unrolled_damage.deal(
            draft,
            who,
            poison.typed_by_save(draft, save.damage, save.kind),
            half=success,
            by=save.by if save.by in draft.state.combatants else None,
            kept_out=POISONS if sealed else frozenset(),
        )
    if not success:
        poison.afflict(draft, who, stakes, sealed=sealed)
