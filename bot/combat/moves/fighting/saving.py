"""Calling for a save, and rolling one."""

from bot.combat import limits, names, saves
from bot.combat.draft import Draft
from bot.combat.engine import casting
from bot.combat.model.combatant import PendingCast, RollOptions
from bot.combat.model.encounter import PendingSave, Saver
from bot.combat.model.options import Options, validate_power, with_options
from bot.combat.model.profiles.powers import Power
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name, Names
from bot.combat.moves.roster import check_damage_unit
from bot.combat.notation.amounts import read_duration
from bot.combat.notation.lists import save_kind
from bot.combat.record import replace
from bot.combat.refusal import Refusal


class WhichSaver(Refusal):
    """An error that asks the GM whose saving throw to roll. A button press shows it as a menu."""

    def __init__(self, draft: Draft, ids: list[int]) -> None:
        super().__init__(f"Say who saves: {names.list_names([draft[x].name for x in ids])}.")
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
            raise Refusal("No save is waiting for a roll. The GM calls for one with /save call.")
        access.check_roll_options(draft, self.roll_options)
        savers = self._savers(draft, draft.state.save)
        if len(savers) > 1 and self.roll_options.entered is not None:
            raise Refusal("One entered roll answers for one combatant. Name it with who.")
        saves.roll(draft, savers, self.roll_options)

    def _savers(self, draft: Draft, save: PendingSave) -> list[Saver]:
        caller, asked = draft.caller, names.list_names([draft[x.id].name for x in save.waiting])
        if self.who is not None:
            named = {one.id for one in access.controlled(draft, self.who)}
            if chosen := [x for x in save.waiting if x.id in named]:
                return chosen
            raise Refusal(f"This save is waiting for {asked}.")
        own = [x for x in save.waiting if caller.owns(draft[x.id].seat)]
        if not (own or caller.commands):
            raise Refusal(f"This save is waiting for {asked}, not for you.")
        # A double click by a GM who also plays must not go on to roll for another player.
        plays = any(caller.owns(one.seat) for one in draft.state.combatants.values())
        if not (own or self.everyone) and (len(save.waiting) > 1 or plays):
            raise WhichSaver(draft, [x.id for x in save.waiting])
        return own or list(save.waiting)
