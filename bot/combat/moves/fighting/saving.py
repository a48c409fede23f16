"""Calling for a save, and rolling one."""

from collections.abc import Sequence

from bot.combat import limits, names, saves
from bot.combat.draft import Draft
from bot.combat.engine import casting
from bot.combat.model.combatant import PendingCast, RollOptions
from bot.combat.model.encounter import PendingSave
from bot.combat.model.events import Saved
from bot.combat.model.options import Options, validate_power, with_options
from bot.combat.model.profiles.powers import Power
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name, Names
from bot.combat.moves.roster import check_damage_unit
from bot.combat.notation.amounts import read_duration
from bot.combat.notation.lists import check_save_number, save_kind
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote


class WhoRolls(Refusal):
    """An error that asks the GM whose save or check to roll. A button press shows it as a menu."""

    def __init__(self, draft: Draft, ids: Sequence[int]) -> None:
        super().__init__(f"Say who rolls: {names.list_names([draft[x].name for x in ids])}.")
        self.ids = ids


class CallSave(Move, frozen=True):
    """The GM's call for a saving throw, against damage or a condition or just to see who succeeds."""

    who: Names
    options: Options  # the same options as for a power that is resolved by a save

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "call for a save")
        access.require_no_question(draft.state)
        if self.options.get("against") == 0:  # for a power, that takes the number away
            raise Refusal(f"The number to reach must be from 1 to {limits.BONUS}, not 0.")
        typed = with_options(Power(""), self.options)
        if not typed.save:
            raise Refusal("Give the kind of save, like magic or dex.")
        if typed.duration and not typed.condition:
            raise Refusal("A duration needs a condition that lasts for it.")
        kind = save_kind(typed.save)
        power = validate_power(replace(typed, name=(typed.condition or kind).capitalize()))
        if power != power.at_level(1) or read_duration(power.duration).concentration:
            raise Refusal(
                "A save that you call has no caster, so it can't depend on a level or on concentration."
            )
        check_damage_unit(draft, power.damage or None)
        savers = access.targets(draft, self.who)
        if all(one.profile.dead for one in savers):
            raise Refusal(f"{savers[0].name} is dead, and has nothing to save against.")
        cast = PendingCast(power, tuple(one.id for one in savers))
        casting.require_castable(draft, cast)
        casting.open_first_gate(draft, cast)


class RollSave(Move, frozen=True):
    """Roll the pending saving throw for the named combatants, or else for all of the user's own."""

    who: Name | None = None
    roll_options: RollOptions = RollOptions()
    everyone: bool = False  # roll for every saver that the caller may roll for

    def apply(self, draft: Draft) -> None:
        if draft.state.save is None:
            raise Refusal("No save is waiting for a roll. To roll one anyway, give its kind.")
        access.check_roll_options(draft, self.roll_options)
        waiting = draft.state.save.waiting
        ids = asked_to_roll(draft, "save", [x.id for x in waiting], self.who, everyone=self.everyone)
        savers = [saver for saver in waiting if saver.id in ids]
        if len(savers) > 1 and self.roll_options.entered is not None:
            raise Refusal("One entered roll answers for one combatant. Name it with who.")
        saves.roll(draft, savers, self.roll_options)


class RollOwnSave(Move, frozen=True):
    """Roll a save that nobody has called for. If that kind is being asked of them, answer the call."""

    who: Name | None
    kind: str
    against: int | None = None
    roll_options: RollOptions = RollOptions()

    def apply(self, draft: Draft) -> None:
        access.check_roll_options(draft, self.roll_options)
        check_save_number(self.against)
        kind, chosen, called = save_kind(self.kind), access.controlled(draft, self.who), draft.state.save
        if called and called.kind == kind and any(x.id == one.id for x in called.waiting for one in chosen):
            if self.against is not None:
                raise Refusal("That save has been called for, and has its number. Leave out against.")
            RollSave(self.who, self.roll_options).apply(draft)
            return
        if len(chosen) > 1 and self.roll_options.entered is not None:
            raise Refusal("One entered roll answers for one combatant. Name it with who.")
        for one in chosen:
            against = saves.number_to_reach(
                draft.state, Power("", save=kind, against=self.against), one.fighting
            )
            if against is None:
                raise Refusal(f"A {quote(kind)} save has no usual number to reach. Give one as against.")
            rolled = saves.bonuses(draft.state, one, PendingSave(kind, "called", ())).roll(
                draft, self.roll_options
            )
            draft.tell(Saved(draft.snapshot(one.id), kind, rolled, against, rolled.total >= against))


def asked_to_roll(
    draft: Draft, what: str, waiting: Sequence[int], who: Name | None, *, everyone: bool
) -> list[int]:
    """Return those of `waiting` for whom the user now rolls. `what` is “save” or “check”."""
    caller, asked = draft.caller, names.list_names([draft[x].name for x in waiting])
    if who is not None:
        named = {one.id for one in access.controlled(draft, who)}
        if chosen := [x for x in waiting if x in named]:
            return chosen
        raise Refusal(f"This {what} is waiting for {asked}.")
    own = [x for x in waiting if caller.owns(draft[x].seat)]
    if not (own or caller.commands):
        raise Refusal(f"This {what} is waiting for {asked}, not for you.")
    # A double click by a GM who also plays must not go on to roll for another player.
    plays = any(caller.owns(one.seat) for one in draft.state.combatants.values())
    if not (own or everyone) and (len(waiting) > 1 or plays):
        raise WhoRolls(draft, waiting)
    return own or list(waiting)
