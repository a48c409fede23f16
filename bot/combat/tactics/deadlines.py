"""Works out when an open question is due a reminder or an automatic answer. Callers supply the time."""

from collections.abc import Container, Iterable

from bot.combat.model.encounter import Encounter
from bot.combat.model.waiting import open_questions
from bot.combat.record import Record, replace

_MINUTE = 60


class Deadline(Record, frozen=True):
    """The timer for someone's pending turn, reaction or save. `cue`, the prompt's id, is never reused."""

    cue: int
    combatant_id: int | None  # None between rounds
    kind: str
    seat: int | None  # of the player who is asked; None for a GM, who is never played for
    since: float  # seconds since 1970
    remind_at: float | None = None  # None once the reminder has been given
    act_at: float | None = None
    reminded: bool = False
    unheard: bool = False  # the timer started before the ping was delivered, which may have been late

    @property
    def due(self) -> float | None:
        """Return the time of the next reminder or automatic answer, if there is one."""
        return min((at for at in (self.remind_at, self.act_at) if at is not None), default=None)


def for_questions(
    encounter: Encounter, players: Container[int], running: Iterable[Deadline], now: float
) -> tuple[Deadline, ...]:
    """Return a timer for each decision the fight awaits. Running ones are kept unless a setting changed."""
    earlier = {(x.cue, x.combatant_id, x.kind, x.seat): x for x in running}
    deadlines = []
    for question in open_questions(encounter):
        seat = question.seat if question.seat is not None and question.seat in players else None
        key = (encounter.cue, question.combatant_id, question.kind, seat)
        kept = earlier.get(key)
        unchanged = kept is not None and _scheduled(encounter, kept) == kept
        deadlines.append(kept if kept and unchanged else _scheduled(encounter, Deadline(*key, now)))
    return tuple(deadlines)


def restarted(encounter: Encounter, deadline: Deadline, now: float) -> Deadline:
    """Return the timer restarted from `now`, as if the player had just been asked to act."""
    return _scheduled(encounter, replace(deadline, since=now, reminded=False))


def after_reminder(deadline: Deadline) -> Deadline:
    return replace(deadline, remind_at=None, reminded=True)


def next_due(deadlines: Iterable[Deadline]) -> float | None:
    return min((x.due for x in deadlines if x.due is not None), default=None)


def _scheduled(encounter: Encounter, deadline: Deadline) -> Deadline:
    house = encounter.house
    acts = house.act_after if deadline.seat is not None else 0
    reminds = house.remind_after and not deadline.reminded and not 0 < acts <= house.remind_after
    return replace(
        deadline,
        remind_at=deadline.since + house.remind_after * _MINUTE if reminds else None,
        act_at=deadline.since + acts * _MINUTE if acts else None,
    )
