"""The move that uses a power."""

from bot.combat import limits
from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.engine import casting
from bot.combat.maps import areas
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import Combatant, IfFar, PendingCast, RollOptions, Square, WindUp
from bot.combat.model.profiles.powers import Power
from bot.combat.moves import access
from bot.combat.moves.fighting import aiming, reaching
from bot.combat.moves.move import Move, Name, Names
from bot.combat.powers import paying
from bot.combat.record import replace
from bot.combat.refusal import Refusal, plural
from bot.combat.turns import actions


class Cast(Move, frozen=True):
    """Use a spell or other power, or release the one that the combatant has spent earlier turns preparing."""

    power: str
    target: Names | None = None
    who: Name | None = None
    roll: int | None = None
    level: int | None = None  # of the slot to spend
    if_far: IfFar = "refuse"
    at: Square | None = None  # where to aim an area, in place of `target`
    preview: bool = False  # show an area and ask first, even if it catches only those whom it should
    agreed: int | None = None  # the checksum of the bystanders that the caster has been asked about

    def apply(self, draft: Draft) -> None:
        at_leisure = not draft.state.round
        caster = self._caster_at_leisure(draft) if at_leisure else access.actor(draft, self.who)
        power, roll_options = self._as_cast(draft, caster), RollOptions(entered=self.roll)
        access.check_roll_options(draft, roll_options)
        if power.is_attack:
            access.require_free(draft.state, caster, "attack")
        elif self.roll is not None:
            raise Refusal(f"{power.name} makes no attack roll, so leave out roll.")
        windup = caster.this_round.windup
        if windup and isinstance(windup.plan, PendingCast) and windup.power == power:
            require_last_action(caster, windup, power.name)
            plan = replace(windup.plan, roll_options=roll_options) if self.roll else windup.plan
            casting.fire(draft, caster.id, self.reaimed(draft, caster, plan))
        else:
            plan = PendingCast(power, (), caster.id, roll_options, 0 if at_leisure else power.actions)
            exchange.require_payable(draft.state, caster, plan, power.name)
            plan = self._aimed(draft, caster, plan)
            if at_leisure:
                _require_peaceful(draft, caster, power, plan.targets)
            if plan.aim or reaching.get_in_reach(draft, caster.id, power, plan, self.if_far):
                casting.begin(draft, caster.id, plan)
        draft.meant_hidden = draft[caster.id].hidden  # using it on anyone else reveals the caster

    def reaimed(self, draft: Draft, caster: Combatant, plan: PendingCast) -> PendingCast:
        """Return a power that has been wound up, aimed as this move says or else as it was."""
        targets, as_before = draft.state.windup_targets(caster), self.target is None and self.at is None
        if as_before and plan.aim and areas.on_map(draft.state, caster, plan.power):
            return replace(self, at=plan.aim)._aimed(draft, caster, plan)
        plan = (
            replace(plan, targets=targets, aim=None)
            if as_before and targets
            else self._aimed(draft, caster, plan)
        )
        if plan.aim is None:
            reaching.require_reach(
                draft, caster, plan.power, reaching.goals_of(draft, plan.targets), self.if_far
            )
        return plan

    def _aimed(self, draft: Draft, caster: Combatant, plan: PendingCast) -> PendingCast:
        """Return the cast with its targets, or ask its caster to confirm whom its area catches."""
        power, grid = plan.power, draft.state.map
        if self.at is None:
            aim = aiming.area_aim(draft, caster, power, self.target, self.if_far)
        elif grid and grid.holds(self.at) and areas.on_map(draft.state, caster, power):
            aim = (square_name(self.at), self.at), False
        else:
            raise Refusal(f"The map has changed. Aim {power.name} again.")
        if aim is None:
            return replace(plan, targets=aiming.power_targets(draft, caster, power, self.target), aim=None)
        goal, chosen_by_bot = aim
        aimed = aiming.with_area(draft, plan, goal, self.if_far)
        bystanders = aiming.bystanders(draft, aimed)
        if self.agreed is None:
            newly_caught = any(who not in plan.targets for who in bystanders)
            asks = self.preview or chosen_by_bot or newly_caught or not aimed.targets
        else:
            asks = bool(bystanders) and aiming.checksum(bystanders) != self.agreed
        if asks:
            raise aiming.confirmation(draft, aimed, self.if_far)
        return aimed

    def _caster_at_leisure(self, draft: Draft) -> Combatant:
        """Return the caster before any round has begun, when nobody has to wait for a turn."""
        if draft.state.save:
            access.require_no_question(draft.state)
        caster, *others = access.controlled(draft, self.who)
        if others:
            raise Refusal("Name one caster with who.")
        access.require_able(draft.state, caster)
        return caster

    def _as_cast(self, draft: Draft, caster: Combatant) -> Power:
        """Return the named power at the caster's level, and at the level of the slot that pays for it."""
        profile, windup = caster.fighting, caster.this_round.windup
        power = access.find_weapon_or_power(draft, caster, self.power, profile.powers, "power")
        if power not in profile.castable:
            raise Refusal(
                f"{power.name} comes with a weapon's hit, so it isn't cast by itself. Attack instead."
            )
        if self.level is not None and power.slot is None:
            raise Refusal(f"{power.name} costs no spell slot, so leave out level.")
        limits.within(f"The slot for {power.name}", self.level, power.slot or 1, limits.SLOT_LEVEL)
        begun = windup.power.slot if windup and windup.power and windup.power.name == power.name else None
        return paying.as_cast_by(draft.state, profile, power, self.level or begun)


def _require_peaceful(draft: Draft, caster: Combatant, power: Power, targets: tuple[int, ...]) -> None:
    """Refuse a power that needs a round: any attack, and a player's power that harms or hinders others."""
    is_attack = power.resolution in ("strike", "dodge")
    if is_attack or (power.is_hostile and targets != (caster.id,) and not draft.caller.commands):
        why = "is an attack" if is_attack else "would harm or hinder someone else"
        raise Refusal(
            f"{power.name} {why}, so it has to wait until the GM begins a round. Nothing was spent."
        )


def require_last_action(one: Combatant, windup: WindUp, what: str) -> None:
    """Refuse to release a multi-turn attack or power before its last action. `what` names it in errors."""
    if windup.owed > 1:
        raise Refusal(f"{one.name} needs {plural(windup.owed, 'more action')} to finish winding up.")
    actions.require(one, 1, what)
