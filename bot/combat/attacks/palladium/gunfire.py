"""How much harder a ranged attack is to dodge, under the house rule `gunfire`."""

from bot.combat.model import battlemap
from bot.combat.model.combatant import Combatant, Range
from bot.combat.model.encounter import Encounter, PendingAttack

FLAT_PENALTY = 10
PENALTIES: dict[Range, int] = {"point_blank": 10, "close": 5, "far": 0}
WITHIN_METRES: dict[Range, int] = {"point_blank": 3, "close": 15}


def penalty(encounter: Encounter, attack: PendingAttack, target: Combatant) -> int:
    """Return the penalty to a target's dodge or auto-dodge against this attack."""
    if not attack.plan.weapon.ranged or attack.plan.against or encounter.house.gunfire in (None, "off"):
        return 0
    if encounter.house.gunfire == "flat":
        return FLAT_PENALTY
    return PENALTIES[attack.plan.range or _range(encounter, encounter.combatants[attack.attacker], target)]


def _range(encounter: Encounter, attacker: Combatant, target: Combatant) -> Range:
    distance = battlemap.distance(encounter.map, attacker.square, target.square)
    if distance is None:
        return attacker.last_range or "far"
    metres = round(distance.squares * battlemap.METRES[distance.scale], 1)
    return next((name for name, most in WITHIN_METRES.items() if metres <= most), "far")
