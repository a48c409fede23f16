"""Carries out a Palladium reaction: rolls it, pays for it, and applies any hits that it doesn't stop."""

from bot.combat.attacks.palladium import defences, hits
from bot.combat.attacks.procedure import Answer, disabling_condition, edit_attack, open_attack
from bot.combat.draft import Draft
from bot.combat.effects import holds
from bot.combat.equipment import firing
from bot.combat.model import wielding
from bot.combat.model.combatant import AttackPlan, RollOptions, StandingDodge
from bot.combat.model.encounter import Defender
from bot.combat.model.events import Reacted
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.reactions import REACTIONS, SHOTS, STRIKES_BACK
from bot.combat.record import replace
from bot.combat.turns import actions


def chain_chance(weapon: Weapon) -> int:
    """Return the percent chance that shooting down one missile with this weapon destroys all the rest."""
    return 75 if weapon.missile else 40


def carry_out(draft: Draft, defender: Defender, answer: Answer) -> None:
    attack, who, reaction = open_attack(draft), defender.id, answer.offer.reaction
    weapon = answer.weapon or answer.offer.weapon
    assert attack.strike is not None
    if weapon:
        firing.spend(draft, who, weapon)
    event = _roll_reaction(draft, defender, answer, weapon)
    if reaction != "take" or defender.stage == "defence":  # declining Roll with isn't worth reporting
        draft.tell(event)
    pay(draft, event)

    stopped = event.success and reaction != "roll_with"
    coming = event.through if stopped else defender.hits
    hit = hits.Hit(
        attack.attacker, who, attack.plan, attack.strike, coming,
        halved=event.success and reaction == "roll_with", blocked=reaction == "block",
    )  # fmt: skip
    disarms = hits.weapon_struck(draft[who], attack.plan, attack.strike) is not None
    if reaction in STRIKES_BACK and weapon:
        _trade_blows(draft, hit, AttackPlan((attack.attacker,), weapon, roll_options=answer.roll_options))
    elif reaction == "entangle" and event.roll and event.success:
        holds.begin(draft, who, attack.attacker, event.roll.total)
    elif coming and not disarms and _may_roll_with(attack.plan, defender, answer):
        edit_attack(draft, waiting=(*attack.waiting, Defender(who, "impact", coming)))
    elif coming:
        hits.land(draft, hit, shared=True)


def _roll_reaction(draft: Draft, defender: Defender, answer: Answer, weapon: Weapon | None) -> Reacted:
    """Make the reaction's rolls, if it has any, and return the event that describes the result."""
    attack, one, reaction = open_attack(draft), draft[defender.id], answer.offer.reaction
    assert attack.strike is not None
    event = Reacted(
        draft.snapshot(one.id), reaction, answer.offer.price, against=attack.strike.total,
        forced=answer.forced, out_of_actions=answer.out_of_actions,
        stopped_by=disabling_condition(draft.state, one, attack.plan),
    )  # fmt: skip
    if REACTIONS[reaction].roll is None:
        return event
    # When a reaction strikes back, the answer's roll options are for that strike.
    options = RollOptions() if reaction in STRIKES_BACK else answer.roll_options
    roll = defences.bonuses(draft.state, one, reaction, attack, weapon).roll(draft, options)
    event = replace(
        event, roll=roll, success=defences.succeeds(reaction, roll.natural, roll.total, attack.strike)
    )
    if reaction in SHOTS and weapon:
        event = replace(event, weapon=weapon.name)
        if event.success and defender.hits > 1:
            rolled, most = draft.roll(100), chain_chance(weapon)
            event = replace(
                event, chain_roll=(rolled, most), through=0 if rolled <= most else defender.hits - 1
            )
    elif event.success and reaction == "parry" and defender.hits > 1 and not wielding.paired_weapon(one):
        event = replace(event, through=defender.hits - 1)
    return event


def pay(draft: Draft, event: Reacted) -> None:
    """Spend the action that a reaction costs, if any. A paid dodge may then stand against later attacks."""
    who, price = event.who.id, event.price
    if price is None:
        return
    if event.roll and event.reaction == "dodge" and draft.house.dodge_lasts == "standing":
        paying_slot = None if price.borrowed else draft[who].left[0].id
        draft.edit_round_state(who, standing_dodge=StandingDodge(event.roll, paying_slot))
    actions.pay_reaction(draft, who, price)
    actions.end_windup(draft, who, "broken")


def _may_roll_with(plan: AttackPlan, defender: Defender, answer: Answer) -> bool:
    """Check whether to ask the defender about rolling with this hit to reduce its damage."""
    reaction = answer.offer.reaction
    if defender.stage != "defence":
        return False
    if plan.volley:  # Roll with was offered at the start, so choosing Take it has declined it
        return reaction not in ("roll_with", "block") and not (reaction == "take" and answer.asked)
    return plan.weapon.blunt


def _trade_blows(draft: Draft, hit: hits.Hit, reply: AttackPlan) -> None:
    """Resolve a hit and its counterattack together: the counter is rolled before either deals damage."""
    holds.release_to_attack(draft, hit.target, reply.targets, reply.weapon)
    strike = hits.roll_strike(draft, hit.target, reply, counter=True)
    if hit.count:
        hits.land(draft, hit, shared=True)
    if strike:
        hits.land(draft, hits.Hit(hit.target, hit.attacker, reply, strike), shared=False)
