"""The chart turn order, which spreads a combatant's actions over the counts from its initiative down."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from bot.combat.draft import Draft
from bot.combat.model.combatant import AFTER_REMAINDER, REMAINDER, Combatant, Side, Slot, Style
from bot.combat.model.encounter import Encounter
from bot.combat.record import replace
from bot.combat.rulebook import Losing, Steps
from bot.combat.turns.order import SortKey, Timeline, next_slot_id


def _slot_gap(initiative: int, actions: int, steps: Steps | None, side: Side) -> int:
    """Return the initiative gap between a combatant's actions (initiative / actions), in half points.

    If `steps` is `nearest`, a fraction from two fifths to three fifths is rounded to a half.
    """
    actions = max(1, actions)
    whole, over = divmod(initiative, actions)
    if steps == "favor_players" and side == "enemy":
        return max(2, 2 * (whole + (over > 0)))
    if steps != "nearest" or 5 * over < 2 * actions:
        return max(2, 2 * whole)
    if 5 * over <= 3 * actions:
        return max(2, 2 * whole + 1)
    return max(2, 2 * (whole + 1))


def _slot_count(origin: int, half_counts: int, index: int) -> int:
    """Return the initiative number on which action `index` comes, if the first comes on `origin`."""
    return max(REMAINDER, origin - index * half_counts // 2)


@lru_cache(maxsize=1_024)
def _slots_for_round(origin: int, half_counts: int, actions: int) -> tuple[Slot, ...]:
    """Schedule a round's actions down from initiative `origin`. Those below 1 go at the end, in rotation."""
    laps, counts = count(), (_slot_count(origin, half_counts, index) for index in range(actions))
    return tuple(Slot(index, at, 0 if at else next(laps)) for index, at in enumerate(counts))


class Chart(Timeline):
    """The turn order that counts down initiative. Four actions at initiative 20 come on 20, 15, 10 and 5."""

    direction = -1

    def tie_key(self, combatant: Combatant) -> SortKey:
        return combatant.tie_order

    def deal(self, draft: Draft, who: int, actions: int) -> None:
        origin = draft[who].initiative or 0
        half_counts = _slot_gap(origin, actions, draft.house.steps, draft[who].side)
        draft.edit_round_state(
            who, origin=origin, stride=half_counts, slots=_slots_for_round(origin, half_counts, actions)
        )

    def grant(self, draft: Draft, who: int) -> None:
        combatant, now = draft[who], self.current_key(draft.state)
        this_round = combatant.this_round
        lowest = min((slot.at for slot in this_round.slots if slot.at >= REMAINDER), default=math.inf)
        later_laps = [
            slot.lap + 1 for slot in this_round.slots if slot.at == REMAINDER and slot.state != "erased"
        ]
        free_lap = max([_current_lap(draft), *later_laps])
        counts = (
            _slot_count(this_round.origin, this_round.stride, index)
            for index in range(max(0, this_round.origin))
        )
        places = [(at, 0) for at in counts if REMAINDER < at < lowest]
        places += [(REMAINDER, free_lap), (REMAINDER, free_lap + 1)]
        slots = (Slot(next_slot_id(combatant), at, lap) for at, lap in places)
        last = Slot(next_slot_id(combatant), AFTER_REMAINDER, _last_lap(draft.state) + 1)
        granted = next((slot for slot in slots if self.slot_key(combatant, slot) > now), last)
        _store_slots(draft, who, [granted])

    def slot_to_pay(self, slots: list[Slot]) -> Slot:
        first = slots[0]
        if first.at != REMAINDER or first.passed:
            return first
        # A combatant uses one slot in r on each lap, so a cost takes the slot of its last lap.
        return [slot for slot in slots if slot.at == REMAINDER][-1]

    def winds_up(self, style: Style) -> bool:
        return style in ("aimed", "called", "aimed_called")

    def respread(self, draft: Draft, who: int) -> None:
        turn = draft.state.turn
        if turn and turn.at != AFTER_REMAINDER:
            self._spread(
                draft, who, draft[who].turns, min(draft[who].initiative or 0, turn.at), _current_lap(draft)
            )

    def lose_initiative(self, draft: Draft, who: int, how: Losing, cause: int | None) -> Losing | None:
        turns = draft[who].turns
        if not turns:
            return None
        if how == "skip":
            _store_slots(draft, who, [replace(turns[0], state="erased")])
        elif how == "behind" and cause is not None:
            return self._fall_behind(draft, who, cause)
        else:
            _store_slots(draft, who, [replace(turns[0], at=AFTER_REMAINDER, lap=_last_lap(draft.state) + 1)])
        return how

    def _fall_behind(self, draft: Draft, who: int, cause: int) -> Losing | None:
        """Move a combatant's remaining actions after combatant `cause`'s next turn. None if none moved."""
        turn, own_slots = draft.state.turn, draft[who].turns
        cause_slots = [x for x in draft[cause].turns if not (turn and (cause, x.id) == (turn.who, turn.slot))]
        if cause_slots and self.slot_key(draft[who], own_slots[0]) > self.slot_key(
            draft[cause], cause_slots[0]
        ):
            return None
        numbered = [slot for slot in own_slots if slot.at != AFTER_REMAINDER]
        self._spread(
            draft, who, numbered, cause_slots[0].at - 1 if cause_slots else REMAINDER, _current_lap(draft)
        )
        return None if draft[who].turns == own_slots else "behind"

    def _spread(self, draft: Draft, who: int, slots: list[Slot], origin: int, lap: int) -> None:
        """Space these actions down from initiative `origin`. Those below 1 go last, from rotation `lap`."""
        half_counts = _slot_gap(origin, len(slots), draft.house.steps, draft[who].side)
        later_laps = [
            x.lap + 1 for x in draft[who].this_round.slots if x.at == REMAINDER and x.state == "spent"
        ]
        laps = count(max([lap, *later_laps]))
        counts = (_slot_count(origin, half_counts, index) for index in count())
        spread = [
            replace(x, at=at, lap=0 if at else next(laps)) for x, at in zip(slots, counts, strict=False)
        ]
        draft.edit_round_state(who, origin=origin, stride=half_counts)
        _store_slots(draft, who, spread)


def _store_slots(draft: Draft, who: int, changed: Iterable[Slot]) -> None:
    """Add or replace a combatant's scheduled actions, keeping them in order of play."""
    slots = {slot.id: slot for slot in (*draft[who].this_round.slots, *changed)}
    draft.edit_round_state(
        who, slots=tuple(sorted(slots.values(), key=lambda slot: (-slot.at, slot.lap, slot.id)))
    )


def _current_lap(draft: Draft) -> int:
    """Return the number of the current rotation through actions that fell below initiative 1, or 0."""
    turn = draft.state.turn
    return turn.lap if turn and turn.at == REMAINDER else 0


def _last_lap(encounter: Encounter) -> int:
    """Return the last position in the queue of actions postponed to the very end of the round, or 0."""
    slots = (slot for combatant in encounter.combatants.values() for slot in combatant.this_round.slots)
    return max((slot.lap for slot in slots if slot.at == AFTER_REMAINDER), default=0)
