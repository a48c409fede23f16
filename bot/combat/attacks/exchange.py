"""An attack from payment to its last answer, under either procedure."""

from collections.abc import Sequence

from bot.combat import hiding
from bot.combat.attacks import procedure_of, runs
from bot.combat.attacks.procedure import Answer, Offer, defenceless, edit_attack, open_attack
from bot.combat.draft import Draft
from bot.combat.effects import holds
from bot.combat.equipment import firing
from bot.combat.model.combatant import AttackPlan, Combatant, Plan, Style, WindUp
from bot.combat.model.encounter import Defender, Encounter, PendingAttack
from bot.combat.model.events import Revealed
from bot.combat.model.reactions import REACTIONS, Reaction
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.turns import actions, order_of


def winds_up(encounter: Encounter, style: Style, cost: int) -> bool:
    """Whether such an attack is paid turn by turn, and rolled only on the last."""
    return cost > 1 and order_of(encounter).winds_up(style)


def plan_winds_up(encounter: Encounter, plan: Plan) -> bool:
    """Check whether a plan is paid for turn by turn. A power is paid for as an aimed shot is."""
    return winds_up(encounter, plan.style if isinstance(plan, AttackPlan) else "aimed", plan.cost)


def require_payable(encounter: Encounter, one: Combatant, plan: Plan, what: str) -> None:
    """Refuse unless it has the actions, and for a wind-up the turns. `what` begins the refusal."""
    actions.require(one, plan.cost, what)
    if plan_winds_up(encounter, plan) and (len(one.turns) < plan.cost or one.this_round.holding):
        raise Refusal(f"That wind-up takes {plan.cost} turns, and {one.name} hasn't that many to come.")


def begin(draft: Draft, attacker: int, plan: AttackPlan) -> None:
    """Pay for an attack that the attacker can afford, and roll it or wind it up."""
    if pay(draft, attacker, plan):
        launch(draft, attacker, plan)


def pay(draft: Draft, who: int, plan: Plan) -> bool:
    """Spend the actions of a plan, or the first of its wind-up. Returns whether it goes off now."""
    one = draft[who]
    if one.this_round.windup:
        actions.end_windup(draft, who, "abandoned")
    if one.hidden and plan.targets != (who,):
        hiding.take_lowest_number(draft, who)
        draft.edit(who, hidden=False)
        draft.tell(Revealed(draft.snapshot(who)))
    power = None if isinstance(plan, AttackPlan) else plan.power
    if (power is None or power.damage) and plan.targets[0] not in (who, one.last_target):
        draft.edit(who, last_target=plan.targets[0])
    if power is None or power.is_attack:
        holds.release(draft, who)
    if isinstance(plan, AttackPlan):
        firing.keep_in_hand(draft, who, plan)
    if not plan_winds_up(draft.state, plan):
        actions.spend(draft, who, plan.cost)
        return True
    actions.spend(draft, who, 1)
    draft.edit_round_state(who, windup=WindUp(draft.new_id(), plan, plan.cost - 1))
    draft.tell(actions.wound_up(draft, who, "declared", plan))
    return False


def launch(draft: Draft, attacker: int, plan: AttackPlan) -> None:
    """Open an attack that has been paid for."""
    firing.spend(draft, attacker, plan.weapon, plan.shots)
    for target in plan.targets:
        frozen_by = draft[target].this_round.frozen_by
        if frozen_by and (horror := draft[attacker].horror_key) in frozen_by:
            draft.edit_round_state(target, frozen_by=tuple(x for x in frozen_by if x != horror))
            plan = replace(plan, frozen=(*plan.frozen, target))
    procedure_of(draft.state).launch(draft, attacker, plan)
    draft.new_cue()


def answer(draft: Draft, defender: Defender, reply: Answer) -> None:
    """Take a defender off the waiting list, and carry out its reaction."""
    edit_attack(draft, waiting=tuple([x for x in open_attack(draft).waiting if x.id != defender.id]))
    procedure_of(draft.state).answer(draft, defender, reply)


def carry_on(draft: Draft) -> bool:
    """Answer for everyone who needn't be asked. Returns whether the attack is over."""
    asked = 0  # they stay at the front of the list, since whoever answers leaves it
    while len(waiting := open_attack(draft).waiting) > asked:
        if reply := _unasked_answer(draft, waiting[asked]):
            answer(draft, waiting[asked], reply)
        else:
            asked += 1
    if asked:
        return False
    procedure_of(draft.state).conclude(draft)
    draft.set(attack=None, cue=draft.new_id())
    return True


def withdraw(draft: Draft, who: int) -> None:
    """Cancel someone's part in the open attack: all of it, if they made it."""
    attack = draft.state.attack
    if attack is None:
        return
    leaving = set(attack.plan.targets) if attack.attacker == who else {who}
    edit_attack(
        draft,
        waiting=tuple(x for x in attack.waiting if x.id not in leaving),
        guards=tuple(x for x in attack.guards if x.id not in leaving),
    )


def missing_reactions(
    encounter: Encounter, plan: AttackPlan, defender: Defender, offers: Sequence[Offer]
) -> dict[Reaction, str | None]:
    """The usual reactions that aren't on offer, each with what rules it out, or None if it is the cost."""
    here, offered = (encounter.rule_set.procedure, defender.stage), {offer.reaction for offer in offers}
    return {
        reaction: rule.ruled_out(encounter.combatants[defender.id], plan)
        for reaction, rule in REACTIONS.items()
        if rule.usual and (rule.procedure, rule.stage) == here and reaction not in offered
    }


def plain_defences(defender: Defender, offers: Sequence[Offer]) -> list[Offer]:
    """The offers that may be chosen without asking: they roll for this stage, and cost an action at most."""
    return [
        offer
        for offer in offers
        if (rule := REACTIONS[offer.reaction]).automatic
        and rule.stage == defender.stage
        and offer.reaction != "take"
        and offer.chance is not None
        and not offer.borrows
    ]


def worthwhile_defence(attack: PendingAttack, defender: Defender, offers: Sequence[Offer]) -> Offer:
    """What tactics choose against a hit that could hurt.

    That is the best free defence, or else the best paid one if it is at least as likely as not to work.
    """
    defences = plain_defences(defender, offers)
    if attack.plan.volley and not defences:  # rolling with it is all that is left
        defences = [offer for offer in offers if offer.reaction == "roll_with"]
    allowed = [offer for offer in defences if offer.price is None] or [
        offer for offer in defences if offer.chance and 2 * offer.chance.numerator >= offer.chance.denominator
    ]
    return max(allowed, key=lambda offer: offer.chance or 0, default=offers[-1])


def _unasked_answer(draft: Draft, defender: Defender) -> Answer | None:
    """The answer of a defender who has no choice, no reason to choose, or has chosen already."""
    procedure, attack, one = procedure_of(draft.state), open_attack(draft), draft[defender.id]
    offers = procedure.offers(draft.state, attack, defender)
    take = offers[-1]
    if len(offers) == 1:
        return Answer(take, forced=True, out_of_actions=not defenceless(draft.state, one, attack.plan))
    # It is told like any other Take it, so that nothing is learnt but what the result shows.
    if one.asked_seat is None and procedure.pointless_to_defend(draft.state, attack, one):
        return Answer(take)
    offer = runs.repeat(draft, defender, offers) if draft.state.group_order else None
    if offer := offer or _answer_by_setting(one, defender, offers):
        return Answer(offer)
    # Orders may have lapsed with the last hit, so those under them are answered for only once that is known.
    if one.auto and not (one.orders or one.hidden):
        return Answer(worthwhile_defence(attack, defender, offers), asked=True)
    return None


def _answer_by_setting(one: Combatant, defender: Defender, offers: list[Offer]) -> Offer | None:
    """What its `react` setting or its choice for the round answers, or None if it must be asked."""
    if one.defends == "ask" and not one.this_round.taking:
        return None
    *choices, take = offers
    defences = plain_defences(defender, choices)
    free = [offer for offer in defences if offer.price is None]
    if one.defends == "never" or (one.this_round.taking and not free):
        return take
    if one.defends == "ask":
        return None
    allowed = free if one.defends == "free" or one.this_round.taking else defences
    return max(allowed, key=lambda offer: (offer.chance or 0, offer.price is None), default=take)
