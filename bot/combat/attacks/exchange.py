"""Checks an attack, and runs it from payment to the last defender's reaction, under either procedure."""

from collections.abc import Iterable, Sequence

from bot.combat import dice, hiding, limits, showing
from bot.combat.attacks import procedure_of, runs
from bot.combat.attacks.fixed_dodge import FixedDodge
from bot.combat.attacks.procedure import (
    Answer,
    AttackRules,
    Offer,
    edit_attack,
    is_defenceless,
    open_attack,
    ruled_out,
)
from bot.combat.draft import Draft
from bot.combat.effects import holds
from bot.combat.equipment import firing
from bot.combat.model.combatant import AttackPlan, Combatant, Plan, Style, WindUp
from bot.combat.model.encounter import Defender, Encounter, PendingAttack
from bot.combat.model.events import Revealed
from bot.combat.model.reactions import REACTIONS, Reaction
from bot.combat.model.styles import STYLE_RULES
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.rulebook import House
from bot.combat.turns import actions, order_of

_FIXED_DODGE = FixedDodge()


def rules_for(encounter: Encounter, plan: AttackPlan) -> AttackRules:
    """Return the rules that an attack runs by: the game's, unless it is dodged against a set number."""
    return _FIXED_DODGE if plan.against else procedure_of(encounter)


def check_plan(house: House, plan: AttackPlan) -> None:
    weapon = plan.weapon
    if STYLE_RULES[plan.style].called != bool(plan.location):
        raise Refusal("A called shot needs both a location and the style called or aimed_called.")
    if plan.range and not weapon.ranged:
        raise Refusal("Only a ranged attack has a range. Leave it out, or give ranged:True.")
    if plan.volley or plan.blast:
        _check_volley(plan)
        check_dice([plan])
    if plan.style == "twin" and not weapon.paired:
        raise Refusal("A twin strike needs a paired weapon. Give one with /weapon add paired:True.")
    if plan.style == "twin" and len(plan.targets) > 2:
        raise Refusal("A twin strike has one target or two.")
    if plan.style == "death_blow":
        if weapon.ranged:
            raise Refusal("A death blow is struck up close, so not with a ranged weapon.")
        if (dice.parse_damage(weapon.damage).unit or house.unit) == "md":
            raise Refusal("A death blow deals S.D.C. damage only, and that weapon deals M.D.")


def check_dice(plans: Iterable[AttackPlan]) -> None:
    """Refuse missile or two-weapon attacks with too many damage dice. After a hit it would be too late."""
    count = sum(x.shots * dice.parse_damage(x.weapon.damage).count for x in plans if not x.rolls_damage_once)
    limits.at_most("dice for missiles or blades in one command", count, limits.COMMAND_DICE)


def _check_volley(plan: AttackPlan) -> None:
    if not (plan.weapon.missile and plan.weapon.ranged):
        raise Refusal("Only missiles have a volley or a blast. Give some with /weapon add missile:True.")
    if len(plan.targets) > 1:
        raise Refusal("A volley has one target. Name those around it in blast.")
    if STYLE_RULES[plan.style].by_hand:
        raise Refusal("That style is for hand to hand, not for missiles.")
    limits.at_most("combatants in a blast", len(plan.blast), limits.TARGETS)


def winds_up(encounter: Encounter, style: Style, cost: int) -> bool:
    """Check whether an attack of this style and action cost takes several turns, rolling on the last."""
    return cost > 1 and order_of(encounter).winds_up(style)


def plan_winds_up(encounter: Encounter, plan: Plan) -> bool:
    """Check whether an attack or a power takes several turns. Powers follow the rule for aimed shots."""
    return winds_up(encounter, plan.style if isinstance(plan, AttackPlan) else "aimed", plan.cost)


def require_payable(encounter: Encounter, one: Combatant, plan: Plan, what: str) -> None:
    """Refuse an attack or power if too few actions or turns are left. `what` names it in the error."""
    actions.require(one, plan.cost, what)
    if plan_winds_up(encounter, plan) and (len(one.turns) < plan.cost or one.this_round.holding):
        raise Refusal(f"That wind-up takes {plan.cost} turns, and {one.name} hasn't that many to come.")


def begin(draft: Draft, attacker: int, plan: AttackPlan) -> None:
    """Spend actions, which the attacker must have, and attack now or start a multi-turn attack."""
    if pay(draft, attacker, plan):
        launch(draft, attacker, plan)


def pay(draft: Draft, who: int, plan: Plan) -> bool:
    """Spend an attack's or power's actions, or one if it takes several turns. Return whether it fires now."""
    one = draft[who]
    if one.this_round.windup and plan.cost:
        actions.end_windup(draft, who, "abandoned")
    if one.hidden and plan.targets != (who,):
        hiding.take_lowest_number(draft, who)
        draft.edit(who, hidden=False)
        draft.tell(Revealed(draft.snapshot(who)))
    power = None if isinstance(plan, AttackPlan) else plan.power
    harms = bool(plan.targets) and (power is None or power.deals_damage)
    if harms and plan.targets[0] not in (who, one.last_target):
        draft.edit(who, last_target=plan.targets[0])
    if isinstance(plan, AttackPlan):
        holds.release_to_attack(draft, who, plan.targets, plan.weapon)
        firing.keep_in_hand(draft, who, plan)
    elif plan.power.is_attack:
        holds.release_to_attack(draft, who, plan.targets, None)
    if not plan.cost:
        return True
    if not plan_winds_up(draft.state, plan):
        actions.spend(draft, who, plan.cost)
        return True
    actions.spend(draft, who, 1)
    draft.edit_round_state(who, windup=WindUp(draft.new_id(), plan, plan.cost - 1))
    draft.tell(actions.windup_event(draft, who, "declared", plan))
    return False


def launch(draft: Draft, attacker: int, plan: AttackPlan) -> None:
    """Spend the ammunition for an attack whose actions are paid, and start the attack."""
    firing.spend(draft, attacker, plan.weapon, plan.shots)
    if draft.state.cast is None:
        showing.note_attack(draft, attacker, plan.weapon)
    for target in plan.targets:
        frozen_by = draft[target].this_round.frozen_by
        if frozen_by and (horror := draft[attacker].group_key) in frozen_by:
            draft.edit_round_state(target, frozen_by=tuple(x for x in frozen_by if x != horror))
            plan = replace(plan, frozen=(*plan.frozen, target))
    rules_for(draft.state, plan).launch(draft, attacker, plan)
    draft.new_cue()


def answer(draft: Draft, defender: Defender, reply: Answer) -> None:
    """Carry out a defender's reaction, such as a dodge, and stop waiting for that defender."""
    edit_attack(draft, waiting=tuple([x for x in open_attack(draft).waiting if x.id != defender.id]))
    rules_for(draft.state, open_attack(draft).plan).answer(draft, defender, reply)


def resolve_unasked(draft: Draft) -> bool:
    """React for every defender who doesn't need to be asked. Return whether the attack is over."""
    asked = 0  # defenders who must be asked stay at the front of the list, and the others leave it
    while len(waiting := open_attack(draft).waiting) > asked:
        if reply := _unasked_answer(draft, waiting[asked]):
            answer(draft, waiting[asked], reply)
        else:
            asked += 1
    if asked:
        return False
    rules_for(draft.state, open_attack(draft).plan).conclude(draft)
    draft.set(attack=None, cue=draft.new_id())
    return True


def withdraw(draft: Draft, who: int) -> None:
    """Remove a defender from the attack in progress, or every defender if `who` is the attacker."""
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
    encounter: Encounter, attack: PendingAttack, defender: Defender, offers: Sequence[Offer]
) -> dict[Reaction, str | None]:
    """Map each usual reaction missing from `offers` to why, or to None if it only costs too much."""
    if attack.plan.against:
        return {}
    here, offered = (encounter.rule_set.procedure, defender.stage), {offer.reaction for offer in offers}
    return {
        reaction: ruled_out(encounter, attack, encounter.combatants[defender.id], reaction)
        for reaction, rule in REACTIONS.items()
        if rule.usual and (rule.procedure, rule.stage) == here and reaction not in offered
    }


def automatic_defences(defender: Defender, offers: Sequence[Offer]) -> list[Offer]:
    """Return the defence rolls that the bot may pick now, except any paid from next round's actions."""
    return [
        offer
        for offer in offers
        if (rule := REACTIONS[offer.reaction]).automatic
        and rule.stage == defender.stage
        and offer.reaction != "take"
        and offer.chance is not None
        and not offer.borrows
    ]


def best_free_defence(defender: Defender, offers: Sequence[Offer]) -> Offer:
    """Return the likeliest defence that costs nothing, or else the offer to take the hit."""
    free = [offer for offer in automatic_defences(defender, offers) if offer.price is None]
    return max(free, key=lambda offer: offer.chance or 0, default=offers[-1])


def defences_to_weigh(defender: Defender, offers: Sequence[Offer], free: Offer) -> list[Offer]:
    """Return the reactions that would do better than the `free` one, for an action of this round."""
    softening = [offer for offer in offers if offer.reaction == "roll_with" and not offer.borrows]
    return [
        offer
        for offer in automatic_defences(defender, offers) + softening
        if offer.price and (offer.chance or 0) > (0 if free.reaction == "take" else free.chance or 0)
    ]


def _unasked_answer(draft: Draft, defender: Defender) -> Answer | None:
    """Return a defender's automatic reaction, or None if the defender has to be asked."""
    attack, one = open_attack(draft), draft[defender.id]
    procedure = rules_for(draft.state, attack.plan)
    offers = procedure.offers(draft.state, attack, defender)
    take = offers[-1]
    if len(offers) == 1:
        return Answer(take, forced=True, out_of_actions=not is_defenceless(draft.state, one, attack.plan))
    # This is reported like any other Take it, so that it gives away nothing about the defender.
    if one.asked_seat is None and procedure.pointless_to_defend(draft.state, attack, one):
        return Answer(take)
    offer = runs.run_answer(draft, defender, offers) if draft.state.group_order else None
    if offer := offer or _answer_by_setting(one, defender, offers):
        return Answer(offer)
    # The last hit may have ended a combatant's orders, so those with orders wait until that is checked.
    if not (one.hidden or (one.auto and not one.orders)):
        return None
    free = best_free_defence(defender, offers)
    paid = defences_to_weigh(defender, offers, free)
    # Asking about a hidden combatant, whom only an area can catch, would give it away.
    if one.hidden:
        return Answer(max(paid, key=lambda offer: offer.chance or 0, default=free), asked=True)
    return None if paid else Answer(free, asked=True)  # tactics decide whether to pay


def _answer_by_setting(one: Combatant, defender: Defender, offers: list[Offer]) -> Offer | None:
    """Return the reaction chosen in advance (by `react`, or for this round), or None to ask the player."""
    if one.defends == "ask" and not one.this_round.taking:
        return None
    *choices, take = offers
    defences = automatic_defences(defender, choices)
    free = [offer for offer in defences if offer.price is None]
    if one.defends == "never" or (one.this_round.taking and not free):
        return take
    if one.defends == "ask":
        return None
    allowed = free if one.defends == "free" or one.this_round.taking else defences
    return max(allowed, key=lambda offer: (offer.chance or 0, offer.price is None), default=take)
