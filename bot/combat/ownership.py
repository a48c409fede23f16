"""A sheet belongs to its player: whose changes to it last, and what its owner is told."""

from collections import deque
from collections.abc import Iterable

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, HeldSheet, OwnVersion, SheetLink, without_passing_changes
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import ChangesSetAside, Event, ForThisFight, SheetsTaken
from bot.combat.model.profiles.profile import Profile
from bot.combat.model.profiles.versions import differ_in_more_than_wear
from bot.combat.record import replace
from bot.combat.refusal import Refusal

RewritingMove = (
    moves.Edit | moves.Traits | moves.Wear | moves.TakeOff | moves.AddWeapon | moves.RemoveWeapon
    | moves.AddPower | moves.RemovePower | moves.SetResource | moves.RemoveResource | moves.DefineMode
)  # fmt: skip
"""The moves that can change more of a profile than its wounds and wear."""


def apply(draft: Draft, move: moves.Move) -> None:
    """Carry out a move. What it rewrites reaches a sheet only if the caller owns or shares that sheet."""
    if not isinstance(move, RewritingMove):
        move.apply(draft)
        return
    before, die, faces = (
        replace(draft.state, combatants=dict(draft.state.combatants)),
        draft.die,
        deque[int](),
    )

    def recording(sides: int) -> int:
        faces.append(die(sides))
        return faces[-1]

    draft.die = recording
    move.apply(draft)
    draft.die = die
    replayed = _played_on_own_versions(draft, before, move, faces)
    for old in before.combatants.values():
        _keep_own_versions(draft, old, replayed.combatants[old.id])


def sheets_leaving(before: Encounter, draft: Draft) -> dict[int, HeldSheet]:
    """The sheets that a step takes out of the fight, by id."""
    after = draft.state
    if not (after.ended or draft.releases or before.combatants.keys() - after.combatants.keys()):
        return {}
    had, has = held_sheets(before) | draft.releases, held_sheets(after)
    return {key: has.get(key, held) for key, held in had.items() if after.ended or key not in has}


def held_sheets(encounter: Encounter) -> dict[int, HeldSheet]:
    return {held.link.id: held for one in encounter.combatants.values() for held in one.held_sheets}


def notices(caller: Caller, entering: Iterable[HeldSheet], leaving: Iterable[HeldSheet]) -> list[Event]:
    """Tell the owners of sheets that someone else has brought in, and of those that leave changes behind."""
    taken = tuple(dict.fromkeys(x.link.owner for x in entering if not caller.owns(x.link.owner)))
    changed = tuple(dict.fromkeys(x.link.owner for x in leaving if x.has_passing_changes))
    events: list[Event] = [SheetsTaken(taken)] if taken else []
    return [*events, ChangesSetAside(changed)] if changed else events


def _played_on_own_versions(
    draft: Draft, before: Encounter, move: moves.Move, faces: deque[int]
) -> Encounter:
    """The fight with each sheet's own version, after the same move with the same dice if they allow it.

    An owner's `hp:+5` is thus added to their own maximum, and not to one that the GM has set for this fight.
    """
    if not any(one.own or (one.suit and one.suit.own) for one in before.combatants.values()):
        return before
    own = replace(before, combatants={who: _as_on_its_sheet(one) for who, one in before.combatants.items()})
    trial = Draft(
        own,
        draft.caller,
        lambda sides: min(sides, faces.popleft() if faces else draft.die(sides)),
        draft.next_id,
    )
    try:
        move.apply(trial)
    except Refusal:  # it is about something that the sheet doesn't have, such as a weapon from the GM
        return own
    return trial.state


def _as_on_its_sheet(one: Combatant) -> Combatant:
    suit = one.suit and one.suit.parted[0]
    if suit and (held := suit.held):
        suit = replace(suit, profile=held.written_back)
    return replace(one, profile=one.own_profile, stowed=(), suit=suit)


def _keep_own_versions(draft: Draft, old: Combatant, replayed: Combatant) -> None:
    new, caller = draft[old.id], draft.caller
    if new.sheet or new.awaited_sheet:
        trusted = _may_rewrite(caller, new.sheet) if new.sheet else caller.owns(new.seat)
        versions = (old.lasting_profile, new.lasting_profile, replayed.lasting_profile)
        draft.edit(old.id, own=_own_version(draft, old.id, old.own, *versions, trusted=trusted))
    if old.suit and new.suit and new.suit.sheet and replayed.suit:
        versions = (old.suit.profile.lasting, new.suit.profile.lasting, replayed.suit.profile.lasting)
        own = _own_version(
            draft, old.id, old.suit.own, *versions, trusted=_may_rewrite(caller, new.suit.sheet)
        )
        draft.edit(old.id, suit=replace(new.suit, own=own))


def _may_rewrite(caller: Caller, sheet: SheetLink) -> bool:
    return caller.owns(sheet.owner) or sheet.id in caller.shared


def _own_version(
    draft: Draft,
    who: int,
    own: OwnVersion | None,
    was: Profile,
    now: Profile,
    replayed: Profile,
    *,
    trusted: bool,
) -> OwnVersion | None:
    """A sheet's own version after a move that turned the profile in play from `was` into `now`."""
    if trusted:
        return None if own is None or replayed == now else OwnVersion(replayed, now)
    if was == now or not differ_in_more_than_wear(was, now):
        return own
    kept = without_passing_changes(was, own)
    if differ_in_more_than_wear(kept, now) and draft[who].links:
        draft.tell(ForThisFight(draft.snapshot(who)))
    return None if kept == now else OwnVersion(kept, now)
