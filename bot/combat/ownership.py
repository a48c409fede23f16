"""Decides which changes in a fight are saved to a player's sheet, and what the sheet's owner is told."""

from collections.abc import Iterable
from contextlib import suppress

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, HeldSheet, OwnVersion, SheetLink, without_fight_only_changes
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import ChangesSetAside, Event, ForThisFight, SheetsTaken
from bot.combat.model.profiles.pools import is_relative
from bot.combat.model.profiles.profile import POOLS, Profile
from bot.combat.model.profiles.stat_options import typed_text
from bot.combat.model.profiles.versions import differ_in_more_than_wear, with_changes
from bot.combat.record import replace
from bot.combat.refusal import Refusal

RewritingMove = (
    moves.Edit | moves.Traits | moves.Wear | moves.TakeOff | moves.AddWeapon | moves.RemoveWeapon
    | moves.AddPower | moves.RemovePower | moves.SetResource | moves.RemoveResource | moves.DefineMode
    | moves.SetSkills | moves.RemoveSkill | moves.ReviseSheet
)  # fmt: skip
"""The moves that can change more of a profile than its wounds and wear."""


def apply(draft: Draft, move: moves.Move) -> None:
    """Carry out a command. Its edits are saved to a sheet only if that is the user's or shared with them."""
    if not isinstance(move, RewritingMove):
        move.apply(draft)
        return
    before = list(draft.state.combatants.values())
    move.apply(draft)
    for old in before:
        _keep_own_versions(draft, old, _is_relative(move))


def sheets_leaving(before: Encounter, draft: Draft) -> dict[int, HeldSheet]:
    """Return the character sheets that the current command takes out of the fight, by id."""
    after = draft.state
    if not (after.ended or draft.releases or before.combatants.keys() - after.combatants.keys()):
        return {}
    had, has = held_sheets(before) | draft.releases, held_sheets(after)
    return {key: has.get(key, held) for key, held in had.items() if after.ended or key not in has}


def held_sheets(encounter: Encounter) -> dict[int, HeldSheet]:
    return {held.link.id: held for one in encounter.combatants.values() for held in one.held_sheets}


def notices(caller: Caller, entering: Iterable[HeldSheet], leaving: Iterable[HeldSheet]) -> list[Event]:
    """Return events that tell owners when others brought their sheet in, or it left with unsaved edits."""
    taken = tuple(dict.fromkeys(x.link.owner for x in entering if not caller.owns(x.link.owner)))
    changed = tuple(dict.fromkeys(x.link.owner for x in leaving if x.has_fight_only_changes))
    events: list[Event] = [SheetsTaken(taken)] if taken else []
    return [*events, ChangesSetAside(changed)] if changed else events


def _is_relative(move: moves.Move) -> bool:
    """Check whether a command adjusts a maximum, like `hp:+5`, instead of setting it, like `hp:20`."""
    if isinstance(move, moves.Edit):
        return any(is_relative(typed_text(move.stats, pool) or "") for pool in POOLS)
    return isinstance(move, moves.SetResource) and is_relative(move.maximum or "")


def _keep_own_versions(draft: Draft, old: Combatant, relative: bool) -> None:
    """After an edit, update the stats that will be saved to the sheets of a combatant and its suit."""
    new, caller = draft[old.id], draft.caller

    def updated(own: OwnVersion | None, was: Profile, now: Profile, *, trusted: bool) -> OwnVersion | None:
        if was == now or (trusted and own is None) or not differ_in_more_than_wear(was, now):
            return own
        kept = unchanged = without_fight_only_changes(was, own)
        if trusted:
            with suppress(Refusal):  # the change depends on something that the sheet doesn't have
                kept = with_changes(unchanged, was, now, relative)
        if kept == unchanged and differ_in_more_than_wear(kept, now) and new.links:
            draft.tell(ForThisFight(draft.snapshot(old.id)))
        return None if kept == now else OwnVersion(kept, now)

    if new.sheet or new.awaited_sheet:
        trusted = _may_rewrite(caller, new.sheet) if new.sheet else caller.owns(new.seat)
        draft.edit(old.id, own=updated(old.own, old.lasting_profile, new.lasting_profile, trusted=trusted))
    if old.suit and new.suit and new.suit.sheet:
        trusted = _may_rewrite(caller, new.suit.sheet)
        own = updated(old.suit.own, old.suit.profile.lasting, new.suit.profile.lasting, trusted=trusted)
        draft.edit(old.id, suit=replace(new.suit, own=own))


def _may_rewrite(caller: Caller, sheet: SheetLink) -> bool:
    return caller.owns(sheet.owner) or sheet.id in caller.shared
