"""Entering and leaving suits, and their modes."""

from bot.combat import names
from bot.combat.attacks import procedure_of
from bot.combat.draft import Draft
from bot.combat.equipment import piloting
from bot.combat.model.combatant import Combatant, Suit
from bot.combat.model.events import ModeChanged, ModeDefined
from bot.combat.model.options import Options, with_options
from bot.combat.model.profiles import wear
from bot.combat.model.profiles.profile import Mode, Profile
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.model.profiles.stat_options import typed_text
from bot.combat.moves import access
from bot.combat.moves.equipment.gear import find_on_each
from bot.combat.moves.move import Move, Name
from bot.combat.moves.roster import check_grants
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.combat.turns import actions


class EnterSuit(Move, frozen=True):
    """Climb into a suit (power armor or a vehicle). During a round this takes an action."""

    who: Name | None
    suit: Suit
    owner: int  # the seat whose sheet it is from

    def apply(self, draft: Draft) -> None:
        procedure_of(draft.state).refuse_unused("suit")
        for one in access.actors(draft, self.who):
            if one.suit:
                raise Refusal(f"{one.name} is already in {one.suit.name}. Get out first, with /suit leave.")
            if one.down:
                raise Refusal(f"{one.name} is down, and can't climb into anything.")
            access.require_free(draft.state, one, "enter a suit")
            suit = self._suit_to_enter(one)
            require_enterable(suit)
            self._require_empty(draft)
            actions.spend_if_running(draft, one.id, "Entering a suit")
            # A sheet can name only a suit of its own owner.
            piloting.enter(
                draft, one.id, suit, lasting=one.sheet is not None and one.sheet.owner == self.owner
            )

    def _suit_to_enter(self, one: Combatant) -> Suit:
        """Return the suit to enter. A stock suit that this pilot left earlier comes back with its damage."""
        parked = (x for x in one.parked if x.name == self.suit.name and self.suit.sheet is None)
        copy = next(parked, None)
        if copy and copy.profile.spent:
            raise Refusal(f"{one.name}'s {copy.name} is wrecked, and stays so for this fight.")
        return replace(copy or self.suit, stands_in=self.suit.stands_in)

    def _require_empty(self, draft: Draft) -> None:
        for other in draft.state.rows:
            if self.suit.sheet in other.links:
                whose = "Someone" if other.hidden else other.name
                why = "It fights here by itself" if other.sheet == self.suit.sheet else f"{whose} is in it"
                raise Refusal(
                    f"{self.suit.name} is occupied. {why}. Only a monster's sheet gives each a copy."
                )


class LeaveSuit(Move, frozen=True):
    """Climb out of a suit (power armor or a vehicle). During a round this takes an action."""

    who: Name | None = None

    def apply(self, draft: Draft) -> None:
        for one, _ in find_on_each(draft, self.who, _require_suit, access.actors):
            actions.spend_if_running(draft, one.id, "Leaving a suit")
            piloting.leave(draft, one.id, "left")


class ChangeMode(Move, frozen=True):
    """Transform a suit into another of its forms. It is free, but during a round only on the pilot's turn."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        for one, mode in find_on_each(draft, self.who, lambda x: self._mode(draft, x), access.actors):
            _set_outermost(draft, one, replace(one.outermost, mode=mode.name))
            draft.edit(one.id, crossing=None)
            draft.tell(ModeChanged(draft.snapshot(one.id), mode.name, mode))
            if actions.is_up(draft, one.id) and not one.hidden:
                draft.new_cue()

    def _mode(self, draft: Draft, one: Combatant) -> Mode:
        profile = one.outermost
        if not profile.modes:
            raise Refusal(f"{one.name} has no modes to change between. /suit define gives a suit some.")
        try:
            mode = _find_mode(profile, self.name)
        except Refusal:
            if draft.state.is_secret(one) and not draft.caller.sees_secrets_of(one.seat):
                raise Refusal(f"No mode of {one.name} goes by {quote(self.name)}. Ask the GM.") from None
            raise
        if mode == profile.mode_in_force:
            raise Refusal(f"{one.name} is already in {mode.name} mode.")
        return mode


class DefineMode(Move, frozen=True):
    """Add, change or remove a form (like Jet) that a combatant's suit, or else the combatant, can take."""

    who: Name | None
    name: str
    options: Options
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        check_grants(draft, typed_text(self.options, "grants"))
        for one in access.controlled(draft, self.who):
            profile, who = one.outermost, draft.snapshot(one.id)
            if profile.mdc is None:
                raise Refusal(f"{one.name} has no M.D.C., so it isn't a suit. Give it mdc first.")
            if self.remove:
                mode = _find_mode(profile, self.name)
                modes = [other for other in profile.modes if other != mode]
                draft.tell(ModeDefined(who, "removed", mode))
            else:
                blank = Mode(names.clean_name(self.name))
                mode = with_options(wear.find_counterpart(blank, profile.modes) or blank, self.options)
                modes = [mode if names.same_name(x.name, mode.name) else x for x in profile.modes]
                draft.tell(ModeDefined(who, "replaced" if mode in modes else "added", mode))
                modes += [] if mode in modes else [mode]
            in_force = names.find_same_name(profile.mode, (x.name for x in modes)) if profile.mode else None
            _set_outermost(draft, one, validate_profile(replace(profile, modes=tuple(modes), mode=in_force)))


def require_enterable(suit: Suit) -> None:
    """Refuse a suit that has no M.D.C. or is wrecked."""
    if suit.profile.mdc is None:
        raise Refusal(f"{suit.name} has no M.D.C., so it isn't a suit. Give it mdc with /sheet edit.")
    if suit.profile.spent:
        raise Refusal(f"{suit.name} is wrecked. /armor repair on its sheet mends it.")


def _set_outermost(draft: Draft, one: Combatant, profile: Profile) -> None:
    if one.suit:
        draft.edit(one.id, suit=replace(one.suit, profile=profile))
    else:
        draft.edit(one.id, profile=profile)


def _find_mode(profile: Profile, name: str) -> Mode:
    return names.find(name, ((mode.name, mode) for mode in profile.modes), "mode")


def _require_suit(one: Combatant) -> Suit:
    if one.suit is None:
        raise Refusal(f"{one.name} isn't in a suit. For armor, use /armor remove.")
    return one.suit
