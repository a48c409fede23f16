"""The entry point to the rules: applies a move, then advances the fight until a person has to decide."""

from msgspec import Struct

from bot.combat import ownership
from bot.combat.caller import Caller
from bot.combat.dice import Die
from bot.combat.draft import Draft
from bot.combat.engine import flow
from bot.combat.model.combatant import HeldSheet
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Event
from bot.combat.model.profiles.profile import Profile
from bot.combat.moves import Move
from bot.combat.refusal import Refusal
from bot.combat.tactics import playing
from bot.combat.visibility.events import came_from_secret_options


class Outcome(Struct, frozen=True):
    """The result of one command, ready to be stored: the fight's new state and the events that happened."""

    encounter: Encounter
    events: list[Event]
    next_id: int
    rolled: bool  # dice were shown, so only the GM can undo it
    confidential: bool  # the command's options hold a secret
    claims: dict[int, Profile]  # the sheets that enter the fight, as they were read
    releases: dict[int, HeldSheet]  # the sheets that leave the fight


def decide(encounter: Encounter, move: Move, caller: Caller, die: Die, next_id: int) -> Outcome:
    """Carry out a command on a copy of the fight and return the result. Raise `Refusal` if not allowed."""
    if encounter.ended:
        raise Refusal("This fight has ended. /init start opens a new one, and the GM's /undo reopens it.")
    draft = Draft(encounter, caller, die, next_id)
    ownership.apply(draft, move)
    # An earlier group order stops at the dice limit instead, since a defender's answer must not be refused.
    draft.limits_dice = encounter.group_order is None
    flow.advance(draft)
    confidential = draft.meant_hidden or any(map(came_from_secret_options, draft.events))
    delegated = False
    for one in list(draft.state.combatants.values()):
        delegated |= one.auto or one.orders is not None
        if one.timeouts and caller.owns(one.seat):  # its player is back
            draft.edit(one.id, timeouts=0)
    if delegated:
        playing.play_on(draft)
    leaving = ownership.sheets_leaving(encounter, draft)
    if draft.claims or leaving:
        held = leaving | ownership.held_sheets(draft.state)
        draft.events += ownership.notices(caller, (held[key] for key in draft.claims), leaving.values())
    return Outcome(
        draft.state, draft.events, draft.next_id, draft.rolled, confidential, draft.claims, leaving
    )
