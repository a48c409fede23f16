"""Initiative, rounds and turns."""

from bot.combat import limits
from bot.combat.draft import Draft
from bot.combat.effects import holds
from bot.combat.engine import fleeing, rounds
from bot.combat.model.combatant import Combatant, Out
from bot.combat.model.events import ActionsChanged, Marked, Passed
from bot.combat.model.profiles.stat_options import check_initiative
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name
from bot.combat.notation.grants import Advantage
from bot.combat.refusal import Refusal
from bot.combat.rulebook import Losing
from bot.combat.turns import actions, group_run, upcoming


class RollInitiative(Move, frozen=True):
    """Roll or enter initiative for the coming round."""

    who: Name | None = None
    initiative: int | None = None
    advantage: Advantage | None = None

    def apply(self, draft: Draft) -> None:
        access.check_entered_roll(draft, self.initiative)
        check_initiative(self.initiative)
        if self.initiative is not None and self.advantage:
            raise Refusal("Give initiative or advantage, not both: an entered total isn't rolled.")
        chosen, later = self._chosen(draft), draft.state.running
        for one in chosen:
            _require_roll_left(draft, one)
            draft.edit(one.id, rolled=True)
            if self.initiative is not None:
                rounds.set_initiative(draft, one.id, self.initiative, later=later)
        if self.initiative is None:
            rounds.roll_initiative(draft, chosen, later=later, advantage=self.advantage)

    def _chosen(self, draft: Draft) -> list[Combatant]:
        """Return who rolls. Between rounds, the GM's default is all their combatants without initiative."""
        if self.who is None and self.initiative is None and draft.caller.gm and not draft.state.running:
            rest = [
                x for x in draft.state.rows if x.seat in (None, draft.caller.seat) and x.initiative is None
            ]
            if rest:
                return rest
        return access.controlled(draft, self.who)


def _require_roll_left(draft: Draft, one: Combatant) -> None:
    """Refuse if a player already has initiative for the coming round, or the GM has locked it."""
    if draft.caller.commands:
        return
    if one.fixed and one.initiative is not None:
        raise Refusal(f"The GM has fixed the initiative of {one.name}.")
    if one.rolled or (not draft.state.round and one.initiative is not None):
        raise Refusal(f"{one.name} already has initiative for the coming round. The GM can change it.")


class Begin(Move, frozen=True):
    """Begin the first round or the next."""

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "begin a round")
        if draft.state.running:
            raise Refusal(f"Round {draft.state.round} is still running. It ends when nobody has a turn left.")
        access.require_no_question(draft.state)
        if not draft.state.combatants:
            raise Refusal("Nobody is in the fight yet. Players press Join, and the GM uses /init add.")
        if not rounds.can_begin(draft):
            raise Refusal("Everyone is down. Heal or add someone, or finish with /init end.")
        draft.set(scene=False)
        rounds.begin(draft)


class Next(Move, frozen=True):
    """Pass the current turn, spending actions on something that the bot doesn't track."""

    actions: int = 1

    def apply(self, draft: Draft) -> None:
        up = access.require_up(draft.state, draft.caller)
        limits.within("actions", self.actions, 1, limits.ACTIONS)
        actions.require(up, self.actions, "That")
        _pass(draft, up.id, self.actions)


class AllNext(Move, frozen=True):
    """Pass the current turn, and the turns of members of the same group that directly follow it."""

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "give a group an order")
        access.require_turn(draft.state)
        run = group_run(draft.state, upcoming(draft.state))
        for who in run:
            actions.take_turn_of(draft, who)
            _pass(draft, who, 1)


class Hold(Move, frozen=True):
    """Skip the rest of the round's turns and keep the actions for reactions, or stop doing so."""

    who: Name | None = None
    hold: bool = True

    def apply(self, draft: Draft) -> None:
        access.require_round(draft.state)
        chosen = access.controlled(draft, self.who)
        changing = [one for one in chosen if one.this_round.holding != self.hold and not one.down]
        if not changing:
            state = "already holding" if self.hold else "not holding"
            raise Refusal(f"{chosen[0].name} is {'down' if chosen[0].down else state}.")
        for one in changing:
            actions.end_windup(draft, one.id, "abandoned")
            draft.edit_round_state(one.id, holding=self.hold)
            draft.tell(Marked(draft.snapshot(one.id), "holding", self.hold))


class ChangeActions(Move, frozen=True):
    """Give combatants extra actions in this round, or take some away."""

    who: Name
    change: int

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "dock or grant actions")
        access.require_round(draft.state)
        limits.within("change", self.change, -limits.ACTIONS, limits.ACTIONS)
        if not self.change:
            raise Refusal("Give a change other than 0: -1 docks an action, and 1 grants one.")
        for one in access.choose_several(draft, self.who):
            had = len(one.this_round.slots)
            limits.at_most("actions", had + self.change, limits.ACTIONS)
            actions.resize(draft, one.id, had + self.change)
            has = len(draft[one.id].this_round.slots)
            draft.edit_round_state(one.id, granted=has - actions.actions_per_round(draft.state, one))
            draft.tell(ActionsChanged(draft.snapshot(one.id), has - had, len(draft[one.id].left)))


class Down(Move, frozen=True):
    """Mark combatants as defeated, or as able to fight again, even if they had fled or surrendered."""

    who: Name
    down: bool = True

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "mark a combatant down or up")
        chosen = access.choose_several(draft, self.who)
        changing = [one for one in chosen if one.down != self.down or one.fleeing]
        if not changing:
            raise Refusal(f"{chosen[0].name} is {'already' if self.down else 'not'} down.")
        for one in changing:
            if one.profile.dead and not self.down:
                raise Refusal(f"{one.name} is dead. To bring them back, use /heal with revive:True.")
            fleeing.stop(draft, one.id)
            draft.edit(one.id, down=self.down, out=None)
            draft.tell(Marked(draft.snapshot(one.id), "down", self.down))


class Flee(Move, frozen=True):
    """Spend a turn on running away. Each opponent gets one more turn before the combatant is gone."""

    who: Name | None = None

    def apply(self, draft: Draft) -> None:
        one = access.actor(draft, self.who)
        access.require_free(draft.state, one, "flee")
        actions.spend_if_running(draft, one.id, "Fleeing")
        holds.release(draft, one.id)
        fleeing.begin(draft, one.id)


class Withdraw(Move, frozen=True):
    """Have combatants surrender or flee. The GM's word takes effect at once, but a player has to `Flee`."""

    who: Name
    how: Out

    def apply(self, draft: Draft) -> None:
        chosen, by_gm = access.controlled(draft, self.who), draft.caller.commands
        if self.how == "fled" and not by_gm:
            Flee(self.who).apply(draft)
            return
        if not by_gm:
            access.require_no_question(draft.state)
        changing = [
            one for one in chosen if not (one.fallen or one.out == self.how or (one.out and not by_gm))
        ]
        if not changing:
            first = chosen[0]
            raise Refusal(
                f"{first.name} is down." if first.fallen else f"{first.name} has already {first.out}."
            )
        for one in changing:
            fleeing.take_out(draft, one.id, self.how)


class Away(Move, frozen=True):
    """Mark a player as absent, so that the GM is prompted for their combatants, or as back again."""

    who: Name | None = None
    away: bool = True

    def apply(self, draft: Draft) -> None:
        for one in access.controlled(draft, self.who) if self.who is not None else [self._likeliest(draft)]:
            draft.edit(one.id, away=self.away)
            draft.tell(Marked(draft.snapshot(one.id), "away", self.away))

    def _likeliest(self, draft: Draft) -> Combatant:
        """Return the combatant meant when none is named. Refuse an NPC, as it has no player to be away."""
        one = access.default_combatant(draft.state, draft.caller)
        if one.seat is None or (one.hidden and draft.caller.commands):
            raise Refusal("Say who: name the combatant of the player who is away, or is back.")
        return one


class LoseInitiative(Move, frozen=True):
    """Make combatants act later in this round, by the GM's ruling."""

    who: Name
    to: Name | None = None
    how: Losing | None = None

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "rule that initiative is lost")
        access.require_round(draft.state)
        if self.how not in (None, "last") and draft.state.order != "chart":
            raise Refusal("Off the chart, losing initiative always puts a combatant last. Leave out how.")
        how = self.how or draft.house.lose_initiative or "last"
        cause = draft.state.up if self.to is None else access.choose_one(draft, self.to)
        for one in access.choose_several(draft, self.who):
            if how == "behind" and draft.state.order == "chart" and (cause is None or cause.id == one.id):
                raise Refusal(f"Say whom {one.name} falls behind, with the to option.")
            if not one.turns:
                raise Refusal(f"{one.name} has no turn left to lose in this round.")
            actions.lose_initiative(draft, one.id, how, cause.id if cause else None)


def _pass(draft: Draft, who: int, cost: int) -> None:
    actions.end_windup(draft, who, "abandoned")
    actions.spend(draft, who, cost)
    draft.tell(Passed(draft.snapshot(who), cost))
