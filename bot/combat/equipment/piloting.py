"""Moves a pilot into a suit and out again, and claims or releases the suit's sheet."""

from typing import Literal

from bot.combat import limits
from bot.combat.dice import MEGA, Dice, TypedDice
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant, Suit
from bot.combat.model.events import ArmorChanged, OnFoot, SuitChanged, SuitProblem
from bot.combat.model.profiles import suits
from bot.combat.model.profiles.pools import roll_pools
from bot.combat.model.profiles.profile import SuitChoice, Weapon
from bot.combat.record import replace
from bot.combat.turns import actions


def claim_suit(draft: Draft, suit: Suit) -> Suit:
    """Reserve a suit's sheet for this fight, and return the suit with any dice for its health rolled."""
    if suit.sheet:
        draft.claims[suit.sheet.id] = suit.profile
    return replace(suit, profile=roll_pools(suit.profile, draft.roll))


def suit_up(draft: Draft, who: int, suit: Suit | SuitProblem | None) -> str | None:
    """Put a joining combatant in its suit, if the suit is usable. Return the suit's name if so."""
    if not isinstance(suit, Suit) or _suit_problem(draft, suit):
        return None
    draft.edit(who, suit=claim_suit(draft, suit))
    return suit.name


def tell_if_on_foot(draft: Draft, who: int, suit: Suit | SuitProblem | None) -> None:
    """Report why a joining combatant couldn't be put in its suit, if that happened."""
    one = draft[who]
    why = _suit_problem(draft, suit) if isinstance(suit, Suit) else suit
    name = suit.name if isinstance(suit, Suit) else one.profile.in_suit and one.profile.in_suit.name
    if why == "not_brought":  # the suit's owner hasn't shown it to this GM
        name = None
    if why and one.suit is None:
        draft.tell(OnFoot(draft.snapshot(who), name or "their suit", why))


def enter(draft: Draft, who: int, suit: Suit, *, lasting: bool) -> None:
    """Put a combatant in a suit. With `lasting`, the pilot's sheet remembers the suit for later fights."""
    before, suit = draft[who], claim_suit(draft, suit)
    choice = SuitChoice(suit.name, suit.stands_in) if lasting else None
    parked = tuple(other for other in before.parked if other.name != suit.name)
    draft.edit(who, suit=suit, parked=parked, profile=replace(before.profile, in_suit=choice))
    _record_change(draft, before, suit, "entered")


def leave(draft: Draft, who: int, how: Literal["left", "wrecked"]) -> None:
    """Take a pilot out of a suit. Its damage stays on its sheet, or without one lasts only this fight."""
    take_own_weapons(draft, who)
    before = draft[who]
    suit = before.suit
    assert suit is not None
    if held := suit.held:
        draft.releases[held.link.id] = held
    parked = before.parked if suit.sheet else (*before.parked, suit)
    draft.edit(who, suit=None, parked=parked, profile=replace(before.profile, in_suit=None))
    _record_change(draft, before, suit, how)


def mend(draft: Draft, who: int, amount: Dice | TypedDice) -> None:
    """Restore M.D.C. to the main body of a pilot's suit, if it has lost any."""
    suit = draft[who].suit
    if suit and suit.profile.mdc and suit.profile.mdc.wounds:
        rolled = amount.roll(draft.roll_unlimited)
        points = max(0, rolled.total // (MEGA if rolled.unit == "sdc" else 1))
        body = replace(suit.profile.mdc, wounds=max(0, suit.profile.mdc.wounds - points))
        suit = replace(suit, profile=replace(suit.profile, mdc=body))
        draft.edit(who, suit=suit)
        draft.tell(
            ArmorChanged(draft.snapshot(who), "mended", suit.name, suits.body_layer(suit.name, suit.profile))
        )


def mark_pilots_weapon(draft: Draft, who: int, weapon: Weapon) -> None:
    """Mark a weapon as the player's if their suit has no saved sheet, so it isn't lost with the suit."""
    one = draft[who]
    if not (one.suit and one.suit.sheet is None and one.has_player):
        return
    if weapon.feeds_from in (None, *one.suit.pilots_weapons):  # a fire mode goes with its gun
        draft.edit(who, suit=replace(one.suit, pilots_weapons=(*one.suit.pilots_weapons, weapon.name)))
        limits.at_most("weapons", len(draft[who].lasting_profile.weapons), limits.WEAPONS)


def take_own_weapons(draft: Draft, who: int) -> None:
    """Move the pilot's own weapons out of the suit."""
    one = draft[who]
    if one.suit and one.suit.pilots_weapons:
        suit, weapons = one.suit.without_pilots_weapons
        draft.edit(who, suit=suit, profile=replace(one.profile, weapons=(*one.profile.weapons, *weapons)))


def _record_change(
    draft: Draft, before: Combatant, suit: Suit, how: Literal["entered", "left", "wrecked"]
) -> None:
    who = before.id
    draft.edit(who, in_hand=None, crossing=None)
    had, has = actions.own_actions(draft.state, before), actions.own_actions(draft.state, draft[who])
    if draft.state.running:
        draft.edit_round_state(who, deferred=before.this_round.deferred + has - had)
    had, has = had + actions.from_gear(draft.state, before), has + actions.from_gear(draft.state, draft[who])
    body = suits.body_layer(suit.name, suit.profile)
    draft.tell(
        SuitChanged(
            draft.snapshot(who), how, suit.name, body, None if has == had else min(has, limits.ACTIONS)
        )
    )
    windup = before.this_round.windup
    if windup and windup.power is None:  # the weapon being wound up is no longer in hand
        actions.end_windup(draft, who, "broken")


def _suit_problem(draft: Draft, suit: Suit) -> SuitProblem | None:
    if not draft.state.rule_set.game.damage_capacity:
        return "other_rules"
    if suit.profile.mdc is None:
        return "missing"
    if suit.profile.spent:
        return "wrecked"
    return "in_use" if any(suit.sheet in one.links for one in draft.state.combatants.values()) else None
