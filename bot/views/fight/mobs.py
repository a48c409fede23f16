"""Gathers the members of a large group, so that a list or a chart can give them one row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.combat.model.combatant import Combatant
from bot.combat.visibility.sight import Sight

_FEWEST = 3


def in_mobs(combatants: Sequence[Combatant]) -> list[list[Combatant]]:
    """Return the combatants row by row. The GM's groups of three or more share a row; the rest are alone."""
    sizes = Counter(map(_mob_of, combatants))
    rows: dict[object, list[Combatant]] = {}
    for one in combatants:
        mob = _mob_of(one)
        rows.setdefault(mob if sizes[mob] >= _FEWEST else one.id, []).append(one)
    return list(rows.values())


def _mob_of(one: Combatant) -> object:
    return (one.group, one.side, one.hidden) if one.group and not one.has_player else one.id


def row_name(members: Sequence[Combatant]) -> str:
    """Name a row in plain text: one combatant, or a group with its size, like `Goblin ×7`."""
    if len(members) == 1:
        return members[0].name
    return f"{members[0].group} ×{len(members)}"


def health_tally(sight: Sight, members: Sequence[Combatant]) -> list[str]:
    """Count those of a mob who aren't unhurt, like `2 hurt` and `1 down`, with the down last."""
    counts = Counter(
        (one.down, one.out if one.out and not one.fallen else sight.band(one)) for one in members
    )
    tally = [f"{count} {word}" for (_, word), count in sorted(counts.items()) if word != "unhurt"]
    return tally or ["unhurt"]


def runs_to_come(sight: Sight) -> Iterator[tuple[list[Combatant], int]]:
    """Yield who has each turn to come and when, with the members of a group who act in a row together."""
    turns = ((one, turn.at) for turn in sight.turns_to_come() if (one := sight.find(turn.who)))
    for (_, at), run in groupby(turns, lambda pair: (_mob_of(pair[0]), pair[1])):
        yield list({one.id: one for one, _ in run}.values()), at
