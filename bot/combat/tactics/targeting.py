"""Whom tactics attack."""

from collections import Counter

from bot.combat.model.battlemap import squares_between
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter

_OFF_THE_MAP = 1_000  # a distance in squares that is greater than any on a map


def choose(encounter: Encounter, one: Combatant) -> Combatant | None:
    """Choose the ordered target, else the previous target, else the opponent with the fewest attackers."""
    everyone = encounter.combatants
    if one.orders and (ordered := everyone.get(one.orders.target)) and _is_targetable(ordered):
        return ordered
    last = everyone.get(one.last_target or 0)
    if last and _is_targetable(last) and one.opposes(last):
        return last
    in_sight = [other for other in everyone.values() if _is_targetable(other)]
    attackers = Counter(other.last_target for other in in_sight)

    def rank(other: Combatant) -> tuple[int, int, tuple[int, int]]:
        squares = squares_between(one.square, other.square) if one.square and other.square else _OFF_THE_MAP
        return attackers[other.id], squares, other.row

    return min(filter(one.opposes, in_sight), key=rank, default=None)


def _is_targetable(one: Combatant) -> bool:
    return not (one.down or one.hidden)
