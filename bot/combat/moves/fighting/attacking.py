"""Making an attack, alone or as a group, and firing or dropping a wind-up."""

from bot.combat import limits, names
from bot.combat.attacks import exchange, procedure_of
from bot.combat.attacks.exchange import check_dice, check_plan
from bot.combat.draft import Draft
from bot.combat.engine import casting
from bot.combat.equipment import firing
from bot.combat.model import styles, wielding
from bot.combat.model.combatant import (
    AttackPlan,
    Combatant,
    IfFar,
    PendingCast,
    Range,
    RollOptions,
    Style,
    WindUp,
)
from bot.combat.model.encounter import GroupOrder
from bot.combat.model.events import Moved
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.waiting import asked_out_of_turn
from bot.combat.moves import access
from bot.combat.moves.equipment.weapons import choose_weapon
from bot.combat.moves.fighting import reaching
from bot.combat.moves.fighting.using_powers import Cast, require_last_action
from bot.combat.moves.move import Move, Name, Names
from bot.combat.moves.roster import check_damage_unit
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.turns import actions, group_run, upcoming

_PALLADIUM_OPTIONS = ("blunt", "location", "range", "volley", "blast")


class Attack(Move, frozen=True):
    """Attack one or more targets, with one combatant or with the whole group whose turn it is."""

    target: Names
    who: Name | None = None
    weapon: str | None = None
    damage: str | None = None
    ranged: bool | None = None
    blunt: bool | None = None
    style: Style | None = None
    location: str | None = None
    actions: int | None = None
    roll_options: RollOptions = RollOptions()
    whole_run: bool = False  # the members of the group who directly follow make the same attack
    improvised: bool = False  # made with something that isn't among the attacker's weapons
    range: Range | None = None
    volley: int | None = None
    blast: Names | None = None
    if_far: IfFar = "refuse"

    def apply(self, draft: Draft) -> None:
        up = access.require_turn(draft.state)
        procedure = procedure_of(draft.state)
        access.check_roll_options(draft, self.roll_options)
        if self.blunt or self.location or self.range or self.volley or self.blast:
            procedure.refuse_unused(*(name for name in _PALLADIUM_OPTIONS if getattr(self, name)))
        if self.style and self.style not in procedure.styles:
            raise Refusal(f"The styles of {draft.state.rule_set.title} are {', '.join(procedure.styles)}.")
        if self.whole_run or self._names_group(draft, up):
            self._order_run(draft)
        else:
            self._attack_alone(draft)
        # Attacking reveals the attacker, so its name is no secret now, unless it has only come closer.
        draft.meant_hidden = any(isinstance(x, Moved) and draft[x.who.id].hidden for x in draft.events)

    def _attack_alone(self, draft: Draft) -> None:
        attacker = access.actor(draft, self.who)
        targets = _targets(draft, self.target, [attacker.id])
        access.require_free(draft.state, attacker, "attack")
        windup = attacker.this_round.windup
        same_aim = windup and (targets == windup.plan.targets or not draft.state.windup_targets(attacker))
        if windup and same_aim and self.style is None and isinstance(windup.plan, AttackPlan):
            require_last_action(attacker, windup, "Firing")
            self._fire(draft, attacker, windup.plan, targets)
        else:
            plan = self._plan(draft, attacker, targets)
            firing.require_usable(draft, attacker, plan.weapon, plan.shots)
            if reaching.get_in_reach(draft, attacker.id, plan.weapon, plan, self.if_far):
                exchange.begin(draft, attacker.id, plan)

    def _names_group(self, draft: Draft, up: Combatant) -> bool:
        if not isinstance(self.who, str):
            return False
        named = access.choose_several(draft, self.who)
        if len(named) == 1:
            return False
        if not up.group or {one.group for one in named} != {up.group} or "," in self.who:
            raise Refusal("Several can attack together only as the group that is up. Name it, or just one.")
        return True

    def _order_run(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "give a group an order")
        access.require_seen(draft.caller, access.require_turn(draft.state))
        access.require_free(draft.state, access.require_turn(draft.state), "attack")
        if self.roll_options.entered is not None:
            raise Refusal("Each member of a group makes its own roll, so leave out roll.")
        run = group_run(draft.state, upcoming(draft.state))
        targets = _targets(draft, self.target, run)
        if all(draft[target].down for target in targets):
            raise Refusal(f"{draft[targets[0]].name} is already down.")
        plans = tuple(self._plan(draft, draft[x], targets) for x in run)
        check_dice(plans)
        # Only the first member is checked. The order lapses when a later member has no ammunition.
        firing.require_usable(draft, draft[run[0]], plans[0].weapon, plans[0].shots, whole_run=True)
        self._require_run_reaches(draft, dict(zip(run, plans, strict=True)))
        draft.set(group_order=GroupOrder(tuple(run), plans, if_far=self.if_far))

    def _require_run_reaches(self, draft: Draft, plans: dict[int, AttackPlan]) -> None:
        for who, plan in plans.items():
            goals = reaching.goals_of(draft, plan.targets)
            try:
                reaching.require_reach(draft, draft[who], plan.weapon, goals, self.if_far)
            except reaching.OutOfReach as far:
                # A later member who can't get nearer ends the order, as one without ammunition does.
                if self.if_far == "close_in" and (far.way or who != next(iter(plans))):
                    return
                problem = f"{draft[who].name} can't reach {goals[0][0]}."
                advice = " All attack moves them in first." if far.way else " It can't get any nearer."
                raise reaching.OutOfReach(problem + advice, draft[who], None, overrulable=True) from far

    def _fire(self, draft: Draft, attacker: Combatant, plan: AttackPlan, targets: tuple[int, ...]) -> None:
        asked = self.roll_options
        roll_options = RollOptions(
            asked.bonus or plan.roll_options.bonus,
            asked.advantage or plan.roll_options.advantage,
            asked.entered or plan.roll_options.entered,
        )
        weapon = plan.weapon
        if self.weapon or self.improvised:
            weapon = self._weapon(draft, attacker)
        elif self.damage:
            check_damage_unit(draft, self.damage)
            weapon = gear.with_damage(weapon, self.damage)
        if weapon.actions > plan.weapon.actions:
            raise Refusal(f"{weapon.name} takes more actions than this wind-up has paid. Abandon it first.")
        fired = replace(plan, targets=targets, weapon=self._as_used(weapon), roll_options=roll_options)
        fired = self._completed(draft, attacker, fired)
        firing.require_usable(draft, attacker, fired.weapon, fired.shots)
        reaching.require_reach(draft, attacker, fired.weapon, reaching.goals_of(draft, targets), self.if_far)
        casting.fire(draft, attacker.id, fired)

    def _plan(self, draft: Draft, attacker: Combatant, targets: tuple[int, ...]) -> AttackPlan:
        style = self.style or "normal"
        limits.within("actions", self.actions, 1, limits.ACTIONS)
        weapon = self._as_used(self._weapon(draft, attacker))
        if unfit := [draft[who].name for who in targets if not draft[who].meets(weapon.only)]:
            raise Refusal(f"{weapon.name} is only for a target that is {weapon.only}, so not for {unfit[0]}.")
        cost = self.actions or styles.cost(style, draft.house, weapon.actions)
        plan = self._completed(
            draft, attacker, AttackPlan(targets, weapon, style, None, self.roll_options, cost)
        )
        exchange.require_payable(draft.state, attacker, plan, "That attack")
        return plan

    def _completed(self, draft: Draft, attacker: Combatant, plan: AttackPlan) -> AttackPlan:
        """Add the body part aimed at, range, missile count and blast victims. Refuse conflicting options."""
        location, volley = self.location or plan.location, self.volley
        if (
            not (location or self.range or self.blast or plan.volley or plan.weapon.missile)
            and volley is None
        ):
            check_plan(draft.house, plan)
            return plan
        if volley is None and plan.weapon.missile and not procedure_of(draft.state).blind:
            volley = plan.volley or wielding.volley_size(attacker, plan.weapon)
        limits.within("volley", volley, 1, limits.VOLLEY)
        caught = plan.blast
        if self.blast is not None:
            caught = tuple(x.id for x in access.targets(draft, self.blast))
        plan = replace(
            plan,
            location=names.clean_name(location) if location else None,
            range=self.range or plan.range,
            volley=volley or 0,
            blast=tuple(who for who in caught if who not in plan.targets),
        )
        check_plan(draft.house, plan)
        return plan

    def _weapon(self, draft: Draft, attacker: Combatant) -> Weapon:
        if not self.improvised:
            return choose_weapon(draft, attacker, self.weapon, self.damage, wielding.next_weapon(attacker))
        check_damage_unit(draft, self.damage)
        return gear.with_damage(gear.UNARMED, self.damage) if self.damage else gear.UNARMED

    def _as_used(self, weapon: Weapon) -> Weapon:
        if self.ranged not in (None, weapon.ranged):  # a thrown spear's range isn't its reach
            weapon = replace(weapon, ranged=not weapon.ranged, range="")
        return weapon if self.blunt is None else replace(weapon, blunt=self.blunt)


class Fire(Move, frozen=True):
    """Release the attack or power prepared over earlier turns, at its original targets or at a new one."""

    target: int | None = None
    if_far: IfFar = "refuse"

    def apply(self, draft: Draft) -> None:
        up = access.require_up(draft.state, draft.caller)
        plan = _require_windup(up).plan
        access.require_seen(draft.caller, up)
        targets = draft.state.windup_targets(up)
        if not (targets or self.target or (isinstance(plan, PendingCast) and plan.aim)):
            command = "/attack" if isinstance(plan, AttackPlan) else "/cast"
            raise Refusal(f"That target is down or gone. Name another with {command}.")
        if isinstance(plan, PendingCast):
            plan = Cast(plan.power.name, self.target, if_far=self.if_far).reaimed(draft, up, plan)
        else:
            plan = replace(plan, targets=_targets(draft, self.target, [up.id]) if self.target else targets)
            reaching.require_reach(
                draft, up, plan.weapon, reaching.goals_of(draft, plan.targets), self.if_far
            )
        casting.fire(draft, up.id, plan)


class Abandon(Move, frozen=True):
    """Cancel the multi-turn attack or power that the acting combatant is preparing. It keeps its turn."""

    def apply(self, draft: Draft) -> None:
        up = access.require_up(draft.state, draft.caller)
        _require_windup(up)
        actions.end_windup(draft, up.id, "abandoned")
        draft.new_cue()


class Break(Move, frozen=True):
    """Cancel an attack or power being prepared over several turns, as the GM rules that a hit spoiled it."""

    who: int
    windup: int

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "rule that a hit breaks a wind-up")
        one = access.find_combatant(draft.state, draft.caller, self.who)
        if _require_windup(one).id != self.windup:
            raise Refusal("That wind-up is already over.")
        actions.end_windup(draft, one.id, "broken")
        if actions.is_up(draft, one.id) and not asked_out_of_turn(draft.state):
            draft.new_cue()


def _require_windup(one: Combatant) -> WindUp:
    if one.this_round.windup is None:
        raise Refusal(f"{'That combatant' if one.hidden else one.name} isn't winding up an attack.")
    return one.this_round.windup


def _targets(draft: Draft, typed: Names, attackers: list[int]) -> tuple[int, ...]:
    named = access.choose_several(draft, typed, in_crowd=access.is_open_to_attack)
    targets = [one for one in named if one.id not in attackers]
    if not targets:
        raise Refusal("A combatant can't attack itself. Name another target.")
    access.require_in_sight(targets)
    access.require_in_fight(targets)
    limits.at_most("targets of one attack", len(targets), limits.TARGETS)
    return tuple([one.id for one in targets])
