"""The table of conditions: what each does to its bearer, under each attack procedure."""

from functools import cache
from typing import Literal, NamedTuple

from bot.combat.rulebook import ProcedureName

Condition = Literal[
    "helpless", "stunned", "blinded", "entangled", "prone", "grappled", "restrained", "poisoned",
    "frightened", "invisible", "cover", "paralyzed", "unconscious", "asleep", "petrified", "held",
]  # fmt: skip
ESCAPABLE: tuple[Condition, ...] = ("grappled", "restrained")
"""The conditions that Break free can end."""
OTHER_NAMES: dict[Condition, tuple[str, ...]] = {
    "asleep": ("sleep",), "frightened": ("fear",), "paralyzed": ("paralysis", "paralysed"),
    "petrified": ("petrification",), "blinded": ("blindness", "blind"), "stunned": ("stun",),
    "prone": ("knockdown",), "grappled": ("grapple",),
}  # fmt: skip
"""The words by which an immunity or a modifier to saves may also name a condition."""
USUAL_ESCAPE = 12
COVER_HIT = 12  # the lowest ranged strike that hits someone in cover, in Palladium
_LIKE_HELPLESS: tuple[Condition, ...] = ("helpless", "paralyzed", "unconscious", "petrified", "held")

SUMMARIES: dict[Condition, str] = {
    "helpless": "no turns or reactions",
    "stunned": "loses most or all of its actions",
    "blinded": "much worse at attacking and defending",
    "entangled": "can't attack or move",
    "prone": "knocked to the ground",
    "grappled": "can't move until it breaks free",
    "restrained": "can't move and can barely fight, until it breaks free",
    "poisoned": "disadvantage to attack and on checks",
    "frightened": "disadvantage to attack and on checks",
    "invisible": "hard to hit",
    "cover": "harder to hit at range",
    "paralyzed": "no turns or reactions",
    "unconscious": "no turns or reactions",
    "asleep": "no turns or reactions, until damage wakes it",
    "petrified": "no turns or reactions",
    "held": "no turns or reactions",
}
"""A few words for each condition that are true in every rule set, for menus that know no rule set."""


class Hindrance(NamedTuple):
    """The penalties and restrictions caused by a condition like `stunned`, or by several together."""

    told: str = ""  # the description for players, as phrases separated by commas
    grants: str = ""
    disabled: bool = False  # it has no turns and no reactions
    one_action: bool = False
    no_own_bonuses: bool = False
    cannot_attack: bool = False
    cannot_move: bool = False
    covered: bool = False  # a ranged strike under `COVER_HIT` misses it
    knocks_down: bool = False  # it costs an action and the initiative at once, and doesn't last


UNHINDERED = Hindrance()
_ENTANGLED = Hindrance("can't attack or move", cannot_attack=True, cannot_move=True)
_SHAKEN = Hindrance("disadvantage to attack and on checks", "strike disadvantage, checks disadvantage")
_SHARED: dict[Condition, Hindrance] = {
    "entangled": _ENTANGLED,
    "grappled": Hindrance("can't move", cannot_move=True),
    "poisoned": _SHAKEN,
    "frightened": _SHAKEN,
}


def _like_helpless(helpless: Hindrance) -> dict[Condition, Hindrance]:
    asleep = helpless._replace(told=f"{helpless.told}, damage wakes it")
    return {**dict.fromkeys(_LIKE_HELPLESS, helpless), "asleep": asleep}


# fmt: off
CONDITIONS: dict[ProcedureName, dict[Condition, Hindrance]] = {
    "palladium": {
        **_like_helpless(Hindrance("no turns or reactions", disabled=True)),
        "stunned": Hindrance("one action a round, no own bonuses", one_action=True, no_own_bonuses=True),
        "blinded": Hindrance(
            "no own bonuses, −10 to strike, parry and dodge", "strike -10, parry -10, dodge -10",
            no_own_bonuses=True,
        ),
        **_SHARED,
        "prone": Hindrance("loses an action and the initiative", knocks_down=True),
        "restrained": _ENTANGLED,
        "invisible": Hindrance("attackers have −10", "attackers -10"),
        "cover": Hindrance(f"a ranged strike under {COVER_HIT} misses", covered=True),
    },
    "d20": {
        **_like_helpless(Hindrance(
            "no turns or reactions, attacks on it have advantage", "attackers advantage", disabled=True,
        )),
        "stunned": Hindrance("no turns or reactions", disabled=True),
        "blinded": Hindrance("disadvantage to attack and defend", "strike disadvantage, dodge disadvantage"),
        **_SHARED,
        "prone": Hindrance(
            "disadvantage to attack, easier to hit up close and harder at range",
            "strike disadvantage, melee attackers advantage, ranged attackers disadvantage",
        ),
        "restrained": Hindrance(
            "can't move, disadvantage to attack and defend and on dex saves",
            "strike disadvantage, dodge disadvantage, save dex disadvantage", cannot_move=True,
        ),
        "invisible": Hindrance(
            "advantage to attack, attackers have disadvantage", "strike advantage, attackers disadvantage",
        ),
        "cover": Hindrance("ranged attackers have −2", "ranged attackers -2"),
    },
}
# fmt: on


@cache
def combined(procedure: ProcedureName, conditions: frozenset[Condition]) -> Hindrance:
    """Return the combined penalties of conditions like `stunned`, under Palladium or d20 rules."""
    each = [hindrance for condition, hindrance in CONDITIONS[procedure].items() if condition in conditions]
    told, grants, *flags = zip(UNHINDERED, *each, strict=True)
    phrases = dict.fromkeys(phrase for text in told if text for phrase in text.split(", "))
    return Hindrance(", ".join(phrases), ", ".join(filter(None, grants)), *map(any, flags))
