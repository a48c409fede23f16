"""The fight as a whole: starting it, its house rules, and ending it."""

from collections.abc import Mapping, Sequence

from msgspec import field

from bot.combat import rulebook
from bot.combat.damage import wounds
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.equipment import piloting
from bot.combat.equipment.piloting import suit_up, tell_if_on_foot
from bot.combat.fields import Setting
from bot.combat.model.combatant import Combatant, DeathSaves, OwnVersion, RoundState, Suit
from bot.combat.model.events import Ended, Joined, RulesChanged, SheetInvited, Started, StaysDead, SuitProblem
from bot.combat.model.profiles import wear
from bot.combat.model.profiles.pools import roll_pools
from bot.combat.moves import access
from bot.combat.moves.move import Move
from bot.combat.moves.outfitting import fit_to_rules
from bot.combat.names import clean_title
from bot.combat.record import replace, with_values
from bot.combat.refusal import Refusal


class Start(Move, frozen=True):
    """Start a fight on an empty `Encounter`, bringing in any party kept from the last fight."""

    name: str | None = None
    party: Sequence[Combatant] = ()
    left_out: tuple[str, ...] = ()
    suits: Mapping[int, Suit | SuitProblem] = field(default_factory=dict)  # by the pilot's id in `party`

    def apply(self, draft: Draft) -> None:
        draft.set(name=clean_title(self.name) if self.name else None)
        draft.tell(Started(draft.state.rules, draft.state.name, self.left_out))
        batches: dict[int, int] = {}  # maps each old batch to the new id of its first member
        ids = {one.id: draft.new_id() for one in self.party}
        for one in self.party:
            if one.sheet:
                draft.claims[one.sheet.id] = one.profile
            who, (profile, stowed) = ids[one.id], fit_to_rules(draft, one.name, one.profile)
            effects = tuple(
                replace(effect, kept_up_by=effect.kept_up_by and ids[effect.kept_up_by])
                for effect in one.effects
                if effect.kept_up_by in (None, *ids)  # concentration ends if its caster stays behind
            )
            draft.state.combatants[who] = Combatant(
                who, one.name, one.side, roll_pools(profile, draft.roll), one.seat, one.sheet, one.group,
                batch=batches.setdefault(one.batch, who) if one.batch else None, hidden=one.hidden,
                down=one.down, effects=effects, awaited_sheet=one.awaited_sheet, stowed=stowed,
                death_saves=one.death_saves if one.down else DeathSaves(),
                own=one.own if one.awaited_sheet else None,
            )  # fmt: skip
            suit = suit_up(draft, who, self.suits.get(one.id))
            draft.tell(
                Joined(draft.snapshot(who), one.group, stowed=tuple(x.name for x in stowed), suit=suit)
            )
            tell_if_on_foot(draft, who, self.suits.get(one.id))
        for seat in dict.fromkeys(one.seat for one in self.party if one.awaited_sheet and one.seat):
            draft.tell(SheetInvited(seat))
        draft.new_cue()


class SetRules(Move, frozen=True):
    """Change house rules. A rule that would upset a running round takes effect in the next round."""

    changes: dict[str, Setting]
    save: bool = False

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "change the house rules")
        if self.save and not draft.caller.manager:
            raise Refusal("Saving a default for the whole server takes the Manage Server permission.")
        if not (self.changes or self.save):
            raise Refusal("Nothing to change: give at least one house rule. /rules show explains them.")
        state = draft.state
        if state.house.secret_enemies and self.changes.get("secret_enemies") is False:
            access.require_secrets(draft.caller, None, "That would show the enemies' numbers")
        coming = rulebook.amend_house_rules(state.rules, state.coming_house or state.house, self.changes)
        later = {
            x: value for x, value in self.changes.items() if state.running and x in rulebook.BETWEEN_ROUNDS
        }
        now = {rule: value for rule, value in self.changes.items() if rule not in later}
        house = with_values(state.house, now)
        draft.set(house=house, coming_house=None if coming == house else coming)
        draft.tell(RulesChanged(now, later, self.save))


class End(Move, frozen=True):
    """End the fight. With `rest`, heal the party first."""

    rest: bool = False

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "end the fight")
        for one in draft.state.rows:
            if self.rest and one.side != "enemy" and one.profile.dead:
                draft.tell(StaysDead(draft.snapshot(one.id)))
            elif self.rest and one.side != "enemy":
                wounds.set_profile(draft, one.id, wear.rested(one.profile))
                in_play = draft[one.id].lasting_profile
                own = OwnVersion(wear.rested(one.own_profile), in_play) if one.own else None
                draft.edit(one.id, down=False, own=own)
                for effect in one.effects:
                    lasting.remove_effect(draft, one.id, effect, "expired")
            draft.edit(one.id, this_round=RoundState(), debt=0)
            piloting.take_own_weapons(draft, one.id)
            lasting.end_with_fight(draft, one.id)
        house = draft.state.coming_house or draft.house
        draft.set(
            ended=True,
            order=None,
            turn=None,
            attack=None,
            save=None,
            cast=None,
            on_hits=(),
            queued_saves=(),
            closing=None,
            group_order=None,
            house=house,
            coming_house=None,
        )
        draft.tell(Ended(draft.state.round, self.rest))
        draft.new_cue()
