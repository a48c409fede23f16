"""The table of conditions: what each does to its bearer, under each attack procedure."""

from functools import cache
from typing import Literal, NamedTuple

from bot.combat.rulebook import ProcedureName

Condition = Literal["helpless", "stunned", "blinded", "entangled"]


class Hindrance(NamedTuple):
    """The penalties and restrictions caused by a condition like `stunned`, or by several together."""

    told: str = ""  # the description for players, as phrases separated by commas
    grants: str = ""
    disabled: bool = False  # it has no turns and no reactions
    one_action: bool = False
    no_own_bonuses: bool = False
    held: bool = False  # it can't attack or move


UNHINDERED = Hindrance()
_ENTANGLED = Hindrance("can't attack or move", held=True)
CONDITIONS: dict[ProcedureName, dict[Condition, Hindrance]] = {
    "palladium": {
        "helpless": Hindrance("no turns or reactions", disabled=True),
        "stunned": Hindrance("one action a round, no own bonuses", one_action=True, no_own_bonuses=True),
        "blinded": Hindrance(
            "no own bonuses, −10 to strike, parry and dodge",
            "strike -10, parry -10, dodge -10",
            no_own_bonuses=True,
        ),
        "entangled": _ENTANGLED,
    },
    "d20": {
        "helpless": Hindrance(
            "no turns or reactions, attacks on it have advantage", "attackers advantage", disabled=True
        ),
        "stunned": Hindrance("no turns or reactions", disabled=True),
        "blinded": Hindrance("disadvantage to attack and defend", "strike disadvantage, dodge disadvantage"),
        "entangled": _ENTANGLED,
    },
}


@cache
def combined(procedure: ProcedureName, conditions: frozenset[Condition]) -> Hindrance:
    """Return the combined penalties of conditions like `stunned`, under Palladium or d20 rules."""
    each = [hindrance for condition, hindrance in CONDITIONS[procedure].items() if condition in conditions]
    told, grants, *flags = zip(UNHINDERED, *each, strict=True)
    phrases = dict.fromkeys(phrase for text in told if text for phrase in text.split(", "))
    return Hindrance(", ".join(phrases), ", ".join(filter(None, grants)), *map(any, flags))
