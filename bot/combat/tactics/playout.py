"""Plays a fight to its end with everyone on tactics. A forecast does this many times."""

from typing import Literal

from msgspec import Struct

from bot.combat.attacks import exchange
from bot.combat.dice import Die
from bot.combat.draft import Draft
from bot.combat.engine import camps, flow, rounds
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Damaged, Event
from bot.combat.record import replace
from bot.combat.tactics import playing, turns

MOST_ROUNDS = 30  # a fight that lasts longer is a draw

Winner = Literal["party", "enemies", "draw"]


class Playout(Struct, frozen=True):
    """The outcome of one simulated fight."""

    winner: Winner
    rounds: int  # from now, the running one included
    fallen: frozenset[int]  # all who were down at any time
    end: Encounter


class _SilentDraft(Draft):
    """A working copy of a simulated fight. It discards events, and records only who is defeated."""

    def __init__(self, encounter: Encounter, die: Die, next_id: int) -> None:
        super().__init__(encounter, playing.AS_GM, die, next_id)
        self.limits_dice = False
        self.fallen = {one.id for one in encounter.combatants.values() if one.down}
        self.someone_fell = True  # since the last check for a winner

    def tell(self, event: Event) -> None:
        if isinstance(event, Damaged) and event.fell:
            self.fallen.add(event.who.id)
            self.someone_fell = True


def on_tactics(encounter: Encounter) -> Encounter:
    """Return the fight with everyone revealed and bot-run, and a pause after each round to count rounds."""
    combatants = {who: replace(one, hidden=False, auto=True) for who, one in encounter.combatants.items()}
    house = replace(encounter.coming_house or encounter.house, pause=True)
    return replace(
        encounter,
        in_forecast=True,
        combatants=combatants,
        house=replace(encounter.house, pause=True),
        coming_house=house,
    )


def play_out(encounter: Encounter, die: Die, next_id: int) -> Playout:
    """Play a fight to its end. `encounter` must come from `on_tactics`, and is not modified."""
    draft = _SilentDraft(encounter, die, next_id)
    before = encounter.round - encounter.running
    flow.advance(draft)
    while (winner := _winner(draft)) is None:
        playing.end_lapsed_orders(draft)
        one, state = playing.first_played(draft.state), draft.state
        if (
            one
            and not (state.attack or state.save or state.check)
            and (plan := turns.routine_attack(state, one))
        ):
            exchange.begin(draft, one.id, plan)
        elif one:
            move = playing.next_move(draft.state, one)
            assert move is not None
            playing.make(draft, move)
        elif draft.state.round - before < MOST_ROUNDS:
            rounds.begin(draft)
        else:
            break
        flow.advance(draft)
    return Playout(winner or "draw", draft.state.round - before, frozenset(draft.fallen), draft.state)


def _winner(draft: _SilentDraft) -> Winner | None:
    if not draft.someone_fell:
        return None
    draft.someone_fell = False
    everyone = draft.state.combatants.values()
    party = any(not one.down for one in camps.members(everyone, "party"))
    enemies = any(not one.down for one in camps.members(everyone, "enemies"))
    if party == enemies:
        return None if party else "draw"
    return "party" if party else "enemies"
