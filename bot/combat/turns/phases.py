"""The two turn orders that go round the table in initiative order: classic phases and the action pool."""

from itertools import count

from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, Slot, Style
from bot.combat.turns.order import Moment, Timeline, next_slot_id, place_in_order


class Phases(Timeline):
    """The turn order with everyone's first action in phase 1, their second in phase 2, and so on."""

    direction = 1

    def place(self, combatant: Combatant) -> Moment:
        return place_in_order(combatant)

    def deal(self, draft: Draft, who: int, actions: int) -> None:
        draft.edit_round_state(who, slots=tuple(Slot(index, index + 1) for index in range(actions)))

    def grant(self, draft: Draft, who: int) -> None:
        combatant, now = draft[who], self.now(draft.state)
        slots = combatant.this_round.slots
        later = (Slot(next_slot_id(combatant), phase) for phase in count(slots[-1].at + 1 if slots else 1))
        draft.edit_round_state(who, slots=(*slots, next(x for x in later if self.moment(combatant, x) > now)))

    def winds_up(self, style: Style) -> bool:
        return True
