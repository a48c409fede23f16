"""The answer that tactics give to an attack, for a combatant whose `react` leaves it open."""

from bot.combat import moves
from bot.combat.attacks import exchange, procedure_of
from bot.combat.model.encounter import Defender, Encounter, PendingAttack


def choose(encounter: Encounter, attack: PendingAttack, defender: Defender) -> moves.React:
    """Choose a reaction. Tactics never borrow an action, or pay to defend against a hit that can't hurt."""
    procedure, one = procedure_of(encounter), encounter.combatants[defender.id]
    best = exchange.worthwhile_defence(attack, defender, procedure.offers(encounter, attack, defender))
    wasted = best.price and procedure.pointless_to_defend(encounter, attack, one)
    return moves.React("take" if wasted else best.reaction, one.id)
