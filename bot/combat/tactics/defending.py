"""Decides whether a defence is worth the action that it costs."""

from math import sqrt

from bot.combat.attacks import exchange, procedure_of
from bot.combat.attacks.procedure import Offer
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Defender, Encounter, PendingAttack
from bot.combat.modifiers import modifiers, strike_modifiers
from bot.combat.tactics import estimates
from bot.combat.tactics.outlook import Outlook

_SURE_TO_STAND = 0.4  # harm up to this share of what is left is hardly ever a felling blow
_LATER_ATTACKS_DODGED = 0.5  # the share of a mob's other attacks that a standing dodge also stops


def choose(encounter: Encounter, attack: PendingAttack, defender: Defender) -> Offer:
    """Return the defence to make. It is never paid for with an action from the next round.

    A defence that saves harm sets the opponents back by some part of a round, and the action that it
    costs sets the defender's own side back. It is made if it buys more time than it costs.
    """
    rules, one = exchange.rules_for(encounter, attack.plan), encounter.combatants[defender.id]
    offers = rules.offers(encounter, attack, defender)
    free = exchange.best_free_defence(defender, offers)
    paid = exchange.defences_to_weigh(defender, offers, free)
    if not paid or rules.pointless_to_defend(encounter, attack, one):
        return free
    outlook = Outlook(encounter, one)
    taken, *after = (_harm_after(outlook, attack, defender, offer) for offer in (free, *paid))
    best, least = min(zip(paid, after, strict=True), key=lambda pair: pair[1])
    saved = taken - least + _saved_later(outlook, attack, best)
    falls = min(1, max(0, taken - _SURE_TO_STAND) / (1 - _SURE_TO_STAND))  # and then loses the action anyway
    return best if saved > outlook.harm_a_round(one) * _rounds_lost(outlook, one) * (1 - falls) else free


def _harm_after(outlook: Outlook, attack: PendingAttack, defender: Defender, offer: Offer) -> float:
    """Estimate the share of the defender that an attack takes, after this reaction."""
    encounter, one, plan = outlook.encounter, outlook.one, attack.plan
    attacker, guard = outlook.known.get(attack.attacker, one), outlook.fighter(one).guard
    cast = encounter.cast
    means = cast.power if cast and cast.caster == attack.attacker and not cast.after_hit else plan.weapon
    strike = estimates.strike_of(encounter, attacker, means, defender.hits)
    if procedure_of(encounter).blind and not plan.against:
        # The attacker's bonus is no secret by now, since the defender is shown the chances.
        found = strike_modifiers(encounter, encounter.combatants[attack.attacker], plan.weapon, one)
        strike = strike._replace(bonus=round(found.average) + plan.roll_options.bonus)
        dodge = round(modifiers(encounter, one, "dodge").average) if offer.price else None
        return estimates.harm(strike, guard._replace(exposed=(0, 0)), dodge)
    harm = (
        estimates.harm_once_rolled(strike, guard, attack.strike.total)
        if attack.strike
        else estimates.harm(strike, guard)
    )
    return harm * (1 - float(offer.chance or 0) * (0.5 if offer.reaction == "roll_with" else 1))


def _saved_later(outlook: Outlook, attack: PendingAttack, offer: Offer) -> float:
    """Estimate the harm that a standing dodge also stops, from others who are about to attack."""
    encounter, one = outlook.encounter, outlook.one
    if offer.reaction != "dodge" or encounter.house.dodge_lasts != "standing":
        return 0
    guard, saved = outlook.fighter(one).guard, 0.0
    for other in outlook.known.values():
        if other.id == attack.attacker or not (one.opposes(other) and other.turns):
            continue
        joins_in = one.side == "enemy" and not encounter.still_targetable((other.last_target or 0,))
        if other.last_target == one.id or joins_in:
            saved += max([estimates.harm(x, guard) for x, _ in outlook.fighter(other).attacks], default=0)
    return saved * _LATER_ATTACKS_DODGED


def _rounds_lost(outlook: Outlook, one: Combatant) -> float:
    """Return the part of a round by which one action fewer sets a combatant's side back."""
    if one.this_round.holding or len(one.left) > len(one.turns):  # the action is kept for defence
        return 0
    # What the defender deals counts in full against opponents who focus, and not at all if they spread.
    share = sqrt(outlook.share_of_threat(one) / outlook.friends_standing())
    wasted = 1 + (
        one.this_round.windup.plan.cost - one.this_round.windup.owed if one.this_round.windup else 0
    )
    return share * wasted / len(one.this_round.slots)
