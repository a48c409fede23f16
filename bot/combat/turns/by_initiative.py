"""The two turn orders that go round the table in initiative order: classic phases and the action pool."""

from collections.abc import Iterator
from itertools import count

from bot.combat.draft import Draft
from bot.combat.model.combatant import SIDE_RANK, Combatant, Slot, Style
from bot.combat.model.encounter import Encounter, Turn
from bot.combat.turns.order import SortKey, Timeline, TurnOrder, next_slot_id


class Phases(Timeline):
    """The turn order with everyone's first action in phase 1, their second in phase 2, and so on."""

    direction = 1

    def tie_key(self, combatant: Combatant) -> SortKey:
        return _initiative_key(combatant)

    def deal(self, draft: Draft, who: int, actions: int) -> None:
        draft.edit_round_state(who, slots=tuple(Slot(index, index + 1) for index in range(actions)))

    def grant(self, draft: Draft, who: int) -> None:
        combatant, now = draft[who], self.current_key(draft.state)
        slots = combatant.this_round.slots
        later = (Slot(next_slot_id(combatant), phase) for phase in count(slots[-1].at + 1 if slots else 1))
        draft.edit_round_state(
            who, slots=(*slots, next(x for x in later if self.slot_key(combatant, x) > now))
        )

    def winds_up(self, style: Style) -> bool:
        return True


class ActionPool(TurnOrder):
    """The turn order that goes round and round the table until nobody has an action left."""

    def deal(self, draft: Draft, who: int, actions: int) -> None:
        draft.edit_round_state(who, slots=tuple(Slot(index) for index in range(actions)))

    def arrive_late(self, draft: Draft, who: int) -> None:
        if turn := draft.state.turn:
            self._skip_to(draft, turn, [who])

    def grant(self, draft: Draft, who: int) -> None:
        draft.edit_round_state(who, slots=(*draft[who].this_round.slots, Slot(next_slot_id(draft[who]))))

    def upcoming(self, encounter: Encounter) -> Iterator[tuple[SortKey, Turn]]:
        for combatant in encounter.taking_turns():
            for lap, slot in enumerate(combatant.left[:2], combatant.this_round.laps):
                yield (lap, *_initiative_key(combatant)), Turn(combatant.id, slot.id, lap=lap)

    def first(self, encounter: Encounter) -> Turn | None:
        for one in sorted(encounter.taking_turns(), key=lambda x: (x.this_round.laps, _initiative_key(x))):
            if left := one.left:
                return Turn(one.id, left[0].id, lap=one.this_round.laps)
        return None

    def reach(self, draft: Draft, turn: Turn) -> None:
        self._skip_to(draft, turn, list(draft.state.combatants))
        if draft[turn.who].this_round.standing_dodge:
            draft.edit_round_state(turn.who, standing_dodge=None)

    def winds_up(self, style: Style) -> bool:
        return False

    def _skip_to(self, draft: Draft, turn: Turn, ids: list[int]) -> None:
        """Mark these combatants' turns before `turn` as gone, so one who returns gains no extra turns."""
        place = _initiative_key(draft[turn.who])
        for one in [draft.state.combatants[who] for who in ids]:
            if one.this_round.laps <= turn.lap:
                laps = turn.lap + (_initiative_key(one) < place)
                if one.this_round.laps < laps:
                    draft.edit_round_state(one.id, laps=laps)


def _initiative_key(combatant: Combatant) -> SortKey:
    """Return a sort key that puts the highest initiative first, and anyone who lost initiative last."""
    this_round = combatant.this_round
    return (
        this_round.late,
        -(combatant.initiative or 0),
        -this_round.tiebreak,
        SIDE_RANK[combatant.side],
        combatant.id,
    )
