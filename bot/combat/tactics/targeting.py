"""Chooses whom a combatant attacks."""

from collections import Counter

from bot.combat.model import health
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.tactics import estimates, uses
from bot.combat.tactics.outlook import Outlook

ATTACKS_AFTER_A_MOVE = 2  # a move's cost is spread over this many
_SQUARES_A_MOVE = 4
_BANDS = ("badly hurt", "hurt", "unhurt")


def choose_target(encounter: Encounter, one: Combatant) -> Combatant | None:
    """Choose the target that the player ordered, or else the last one, or else a new one.

    Enemies spread out, so that no player is mobbed. The party picks off whoever is most worth a hit.
    """
    everyone = encounter.combatants
    if one.orders and (ordered := everyone.get(one.orders.target)) and is_targetable(ordered):
        return ordered
    last = everyone.get(one.last_target or 0)
    if last and is_targetable(last) and one.opposes(last) and not _is_asleep(last):
        return last
    in_sight = [other for other in everyone.values() if is_targetable(other)]
    attackers, opponents = Counter(x.last_target for x in in_sight), list(filter(one.opposes, in_sight))
    opponents = [x for x in opponents if not _is_asleep(x)] or opponents  # a hit would wake them
    if len(opponents) < 2:
        return next(iter(opponents), None)
    shoots = any(weapon.ranged for weapon in one.outermost.weapons)
    squares = {x.id: uses.squares_apart(one, x) for x in opponents}
    walks = {
        x.id: max(0, squares[x.id] - 1) / _SQUARES_A_MOVE if one.square and x.square and not shoots else 0
        for x in opponents
    }
    if one.side == "enemy":
        return min(opponents, key=lambda x: (attackers[x.id] + walks[x.id], squares[x.id], x.row))
    if len({x.group_key for x in opponents}) == 1 and not any(x.effects for x in opponents):
        # In one mob, that is whoever looks worst, unless it is a long walk.
        looks = {x.id: _BANDS.index(health.band(x, encounter.rule_set)) for x in opponents}
        return min(opponents, key=lambda x: (looks[x.id] + walks[x.id], -attackers[x.id], squares[x.id]))
    outlook = Outlook(encounter, one)

    def appeal(other: Combatant) -> tuple[float, int, int]:
        guard = outlook.fighter(other).guard
        harm = sum([often * estimates.harm(x, guard) for x, often in outlook.fighter(one).attacks])
        worth_a_hit = outlook.share(other) * harm / (1 + walks[other.id] / ATTACKS_AFTER_A_MOVE)
        return worth_a_hit, attackers[other.id], -squares[other.id]

    return max(opponents, key=appeal)


def _is_asleep(one: Combatant) -> bool:
    return bool(one.effects) and "asleep" in one.conditions


def is_targetable(one: Combatant) -> bool:
    return not (one.down or one.hidden)
