"""Ending the hold of an entangle, from either side."""

from bot.combat.draft import Draft
from bot.combat.effects import holds, lasting
from bot.combat.model.combatant import RollOptions
from bot.combat.model.events import Struggled
from bot.combat.modifiers import modifiers
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name
from bot.combat.refusal import Refusal
from bot.combat.turns import actions


class BreakFree(Move, frozen=True):
    """Spend an action to escape being entangled, with a dodge roll against the entangling roll."""

    who: Name | None = None
    roll_options: RollOptions = RollOptions()

    def apply(self, draft: Draft) -> None:
        one = access.actor(draft, self.who)
        access.check_roll_options(draft, self.roll_options)
        hold = holds.on(one)
        if hold is None:
            raise Refusal(f"Nobody is holding {one.name}. Any other effect ends with /effect remove.")
        actions.spend_if_running(draft, one.id, "Breaking free")
        roll = draft.roll_d20(self.roll_options, *modifiers(draft.state, one, "dodge").bonuses)
        draft.tell(Struggled(draft.snapshot(one.id), roll, hold.escape, roll.total >= hold.escape))
        if roll.total >= hold.escape:
            lasting.take_off(draft, one.id, hold, "removed")


class LetGo(Move, frozen=True):
    """Release anyone whom the combatant has entangled. This is free, and allowed at any time."""

    who: Name | None = None

    def apply(self, draft: Draft) -> None:
        chosen = access.controlled(draft, self.who)
        for one in chosen:
            holds.release(draft, one.id)
        if not draft.events:
            raise Refusal(f"{chosen[0].name} isn't holding anyone.")
