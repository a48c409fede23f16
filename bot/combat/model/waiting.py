"""What a fight is waiting for, and whom it is asking."""

from typing import Literal, NamedTuple, assert_never

from msgspec import Struct

from bot.combat.model.checks import PendingCheck
from bot.combat.model.encounter import Encounter, PendingAttack, PendingSave
from bot.combat.model.reactions import Stage


class PendingTurn(Struct, frozen=True):
    """The fight is waiting for a combatant to take its turn."""


class PendingRound(Struct, frozen=True):
    """The fight is between rounds, and is waiting for the GM to begin the next."""


Waiting = PendingAttack | PendingSave | PendingCheck | PendingTurn | PendingRound
"""Every match on this ends in `assert_never`, so mypy lists the places that a new kind of wait must reach."""


_TURN, _ROUND = PendingTurn(), PendingRound()


class Question(NamedTuple):
    """One decision that the fight needs from one person: a turn, a reaction, a save or starting a round."""

    combatant_id: int | None  # None between rounds
    kind: Stage | Literal["save", "check", "turn", "break"]
    seat: int | None  # who answers; None is the GM


def waiting_for(encounter: Encounter) -> Waiting | None:
    """Return what the fight awaits. Before round 1 and after the end, that is a save, a check or None."""
    if pending := encounter.save or encounter.check:
        return pending
    if encounter.ended or not encounter.round:
        return None
    return encounter.attack or (_TURN if encounter.up else _ROUND)


def open_questions(encounter: Encounter) -> list[Question]:
    """Return every decision that the fight is waiting for, each with the person who must make it."""
    match waiting := waiting_for(encounter):
        case PendingAttack():
            return [Question(x.id, x.stage, encounter.combatants[x.id].asked_seat) for x in waiting.waiting]
        case PendingSave():
            return [Question(x.id, "save", encounter.combatants[x.id].asked_seat) for x in waiting.waiting]
        case PendingCheck():
            return [Question(who, "check", encounter.combatants[who].asked_seat) for who in waiting.waiting]
        case PendingTurn():
            assert encounter.up is not None
            return [Question(encounter.up.id, "turn", encounter.up.asked_seat)]
        case PendingRound():
            return [Question(None, "break", None)]
        case None:
            return []
        case _:
            assert_never(waiting)


def asked_out_of_turn(encounter: Encounter) -> list[int]:
    """Return the ids of the combatants who must react, save or roll a check before the turn can go on."""
    return [
        x.combatant_id for x in open_questions(encounter) if x.combatant_id is not None and x.kind != "turn"
    ]


def is_quiet(encounter: Encounter) -> bool:
    """Check whether there is nothing to prompt for: the fight is over, or a scene asks nobody anything."""
    return encounter.ended or (encounter.scene and waiting_for(encounter) is None)
