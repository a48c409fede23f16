"""Changing who runs a fight. The change is always announced and logged, and undo skips it."""

from dataclasses import replace
from sqlite3 import Connection

from bot.combat import limits
from bot.combat.model.events import CoGmChanged, Event, HandedOver
from bot.combat.moves.access import require_gm
from bot.combat.refusal import Refusal
from bot.store.fights import encounters, history
from bot.store.fights.encounters import EncounterRow
from bot.store.fights.history import Step
from bot.table.delivery.wording import CommittedStep
from bot.table.steps import StepContext, StepRunner


async def change(steps: StepRunner, context: StepContext, seat: int, share: bool | None) -> CommittedStep:
    """Make a member (`seat`) the GM if `share` is None, or else add (True) or remove (False) a co-GM."""
    if share is None:
        row = _with_new_gm(context, seat)
    else:
        row = _with_co_gm(context, seat) if share else _without_co_gm(context, seat)
    events: list[Event] = [HandedOver(seat) if share is None else CoGmChanged(seat, share)]

    def store(conn: Connection, row: EncounterRow) -> None:
        history.commit(conn, row, Step(context.caller.seat, events))
        encounters.save_co_gms(conn, row)

    await steps.commit(context, row, context.fight.state, store)
    return CommittedStep(context.fight, context.caller, events)


def _with_new_gm(context: StepContext, seat: int) -> EncounterRow:
    fight = context.fight
    _require_authority(context, "hand the fight over")
    if seat == fight.row.gm_seat:
        raise Refusal("That member is already the GM.")
    return replace(fight.row, gm_seat=seat, co_gm_seats=tuple(x for x in fight.co_gms if x != seat))


def _with_co_gm(context: StepContext, seat: int) -> EncounterRow:
    """Add a co-GM. They see secrets, so only the GM may; a server manager must first take over publicly."""
    fight = context.fight
    if not context.caller.owns(fight.row.gm_seat):
        hint = " Take over first, with /init gm and no share option." if _has_authority(context) else ""
        raise Refusal(f"Only the GM can add a co-GM.{hint}")
    if seat in fight.row.gm_seats:
        raise Refusal(f"That member is already {'the GM' if seat == fight.row.gm_seat else 'a co-GM'}.")
    limits.at_most("co-GMs", len(fight.co_gms) + 1, limits.CO_GMS)
    return replace(fight.row, co_gm_seats=(*fight.co_gms, seat))


def _without_co_gm(context: StepContext, seat: int) -> EncounterRow:
    fight = context.fight
    if not context.caller.owns(seat):
        _require_authority(context, "remove a co-GM")
    if seat not in fight.co_gms:
        raise Refusal("That member isn't a co-GM. To hand the fight over, leave out share.")
    return replace(fight.row, co_gm_seats=tuple(x for x in fight.co_gms if x != seat))


def _has_authority(context: StepContext) -> bool:
    """Check whether the member may change the GMs. A co-GM may only once the GM's data is deleted."""
    caller, fight = context.caller, context.fight
    gm_is_gone = fight.row.gm_seat not in fight.seats.members
    return caller.owns(fight.row.gm_seat) or caller.manager or (caller.gm and gm_is_gone)


def _require_authority(context: StepContext, action: str) -> None:
    require_gm(context.caller, action)
    if not _has_authority(context):
        raise Refusal(f"A co-GM can't {action}. Ask the GM.")
