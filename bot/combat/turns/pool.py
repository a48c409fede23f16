"""The action pool: round and round in initiative order, among those with actions left."""

from collections.abc import Iterator

from bot.combat.draft import Draft
from bot.combat.model.combatant import Slot, Style
from bot.combat.model.encounter import Encounter, Turn
from bot.combat.turns.order import Moment, TurnOrder, next_slot_id, place_in_order


class ActionPool(TurnOrder):
    """The turn order that cycles through everyone who has actions left. Its slots have no fixed time."""

    def deal(self, draft: Draft, who: int, actions: int) -> None:
        draft.edit_round_state(who, slots=tuple(Slot(index) for index in range(actions)))

    def arrive_late(self, draft: Draft, who: int) -> None:
        if turn := draft.state.turn:
            self._skip_to(draft, turn, [who])

    def grant(self, draft: Draft, who: int) -> None:
        draft.edit_round_state(who, slots=(*draft[who].this_round.slots, Slot(next_slot_id(draft[who]))))

    def upcoming(self, encounter: Encounter) -> Iterator[tuple[Moment, Turn]]:
        for combatant in encounter.taking_turns():
            for lap, slot in enumerate(combatant.left[:2], combatant.this_round.laps):
                yield (lap, *place_in_order(combatant)), Turn(combatant.id, slot.id, lap=lap)

    def first(self, encounter: Encounter) -> Turn | None:
        for one in sorted(encounter.taking_turns(), key=lambda x: (x.this_round.laps, place_in_order(x))):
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
        """Count the laps that these combatants missed, so that one who returns gains no extra turns."""
        place = place_in_order(draft[turn.who])
        for one in [draft.state.combatants[who] for who in ids]:
            if one.this_round.laps <= turn.lap:
                laps = turn.lap + (place_in_order(one) < place)
                if one.this_round.laps < laps:
                    draft.edit_round_state(one.id, laps=laps)
