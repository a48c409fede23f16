"""The interface of every turn order, and the code shared by the orders that give each slot a fixed time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, Slot, Style
from bot.combat.model.encounter import Encounter, Turn
from bot.combat.record import replace
from bot.combat.rulebook import Losing

SortKey = tuple[int, ...]  # sorting by these keys gives the order of play


class TurnOrder(ABC):
    """A way of deciding whose turn is next, and which of a combatant's actions is spent first."""

    @abstractmethod
    def deal(self, draft: Draft, who: int, actions: int) -> None:
        """Give a combatant its actions for a round."""

    @abstractmethod
    def arrive_late(self, draft: Draft, who: int) -> None:
        """Make a combatant who joins mid-round miss the turns that have already gone by."""

    @abstractmethod
    def grant(self, draft: Draft, who: int) -> None:
        """Give a combatant one extra action, after its other actions."""

    @abstractmethod
    def upcoming(self, encounter: Encounter) -> Iterator[tuple[SortKey, Turn]]:
        """Yield the upcoming turns, unsorted, with their sort keys. Include each combatant's next two."""

    @abstractmethod
    def first(self, encounter: Encounter) -> Turn | None:
        """Return the earliest upcoming turn. This runs at every turn, so it avoids listing the others."""

    @abstractmethod
    def reach(self, draft: Draft, turn: Turn) -> None:
        """Advance play to this turn, so that everything before it counts as passed."""

    @abstractmethod
    def winds_up(self, style: Style) -> bool:
        """Check whether an attack in this style pays its actions over several turns, instead of at once."""

    def has_action_for(self, combatant: Combatant, turn: Turn) -> bool:
        """Check whether the combatant still has the action that this turn is for."""
        return bool(combatant.turns)

    def slot_to_pay(self, slots: list[Slot]) -> Slot:
        """Choose which of a combatant's unspent actions to spend next. `slots` must not be empty."""
        return slots[0]

    def respread(self, draft: Draft, who: int) -> None:
        """Reschedule a combatant's actions when its initiative changes mid-round. Only `Chart` needs to."""
        return

    def lose_initiative(self, draft: Draft, who: int, how: Losing, cause: int | None) -> Losing | None:
        """Put a combatant last for the rest of the round. Return the penalty, or None if nothing moved."""
        draft.edit_round_state(
            who, late=1 + max(other.this_round.late for other in draft.state.combatants.values())
        )
        return "last"


class Timeline(TurnOrder):
    """A turn order in which each action is scheduled for a fixed point in the round, and can be missed."""

    direction: int  # 1 if play runs up the slots' numbers, and -1 if down

    def count_key(self, slot: Slot | Turn) -> SortKey:
        """Return the sort key of an action's initiative number or phase, which combatants may share."""
        return self.direction * slot.at, slot.lap

    @abstractmethod
    def tie_key(self, combatant: Combatant) -> SortKey:
        """Return the sort key that orders combatants who act on the same initiative number or phase."""

    def slot_key(self, combatant: Combatant, slot: Slot | Turn) -> SortKey:
        """Return the sort key that places one of a combatant's actions in the order of play."""
        return self.count_key(slot) + self.tie_key(combatant)

    def current_key(self, encounter: Encounter) -> SortKey:
        """Return the sort key of the current turn, or an empty key if there is no turn."""
        turn, up = encounter.turn, encounter.up
        if turn is None:
            return ()
        # An open attack holds the turn even after whoever was up has been removed.
        return self.slot_key(up, turn) if up else self.count_key(turn)

    def arrive_late(self, draft: Draft, who: int) -> None:
        self._pass_before(draft, draft[who], self.current_key(draft.state))

    def upcoming(self, encounter: Encounter) -> Iterator[tuple[SortKey, Turn]]:
        for combatant in encounter.taking_turns():
            for slot in combatant.turns[:2]:
                yield self.slot_key(combatant, slot), Turn(combatant.id, slot.id, slot.at, slot.lap)

    def first(self, encounter: Encounter) -> Turn | None:
        found: tuple[SortKey, Combatant, Slot] | None = None
        for one in encounter.taking_turns():
            for slot in one.this_round.slots:
                if slot.state == "left" and not slot.passed:
                    count_key = (self.direction * slot.at, slot.lap)
                    if (
                        not found
                        or count_key < found[0]
                        or (count_key == found[0] and self.tie_key(one) < self.tie_key(found[1]))
                    ):
                        found = count_key, one, slot
                    break
        return Turn(found[1].id, found[2].id, found[2].at, found[2].lap) if found else None

    def reach(self, draft: Draft, turn: Turn) -> None:
        count, now = self.direction * turn.at, self.slot_key(draft[turn.who], turn)
        for one in list(draft.state.combatants.values()):
            for slot in one.this_round.slots:
                if not slot.passed:
                    if self.direction * slot.at <= count:  # for most, nothing has come due
                        self._pass_before(draft, one, now)
                    break
            if (dodge := one.this_round.standing_dodge) and not one.this_round.holding:
                due = {slot.id for slot in draft[one.id].this_round.slots if slot.passed}
                if dodge.slot in (due | {turn.slot} if one.id == turn.who else due):
                    draft.edit_round_state(one.id, standing_dodge=None)

    def has_action_for(self, combatant: Combatant, turn: Turn) -> bool:
        for slot in combatant.this_round.slots:
            if slot.id == turn.slot:
                return slot.state == "left" and not slot.passed and (slot.at, slot.lap) == (turn.at, turn.lap)
        return False

    def _pass_before(self, draft: Draft, combatant: Combatant, now: SortKey) -> None:
        """Mark actions before `now` as past. Unspent ones are lost, unless being saved for defence."""
        slots = list(combatant.this_round.slots)
        changed, place = False, self.tie_key(combatant)
        for index, slot in enumerate(slots):
            if slot.passed:
                continue
            if (self.direction * slot.at, slot.lap, *place) >= now:
                break
            lost = slot.state == "left" and (combatant.down or combatant.active)
            slots[index], changed = replace(slot, passed=True, state="lost" if lost else slot.state), True
        if changed:
            draft.edit_round_state(combatant.id, slots=tuple(slots))


def next_slot_id(combatant: Combatant) -> int:
    return 1 + max((slot.id for slot in combatant.this_round.slots), default=-1)
