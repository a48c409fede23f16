"""The table of attack styles: what each costs, and what it adds to the strike."""

from typing import NamedTuple

from bot.combat.model.combatant import Style
from bot.combat.rulebook import House

CALLED_HIT = 12  # the lowest strike that hits the location of a called shot
PULLED_ON = 11  # the lowest second roll that pulls a punch
STUN_ROUNDS = "1D4"  # after a knockout


class StyleRule(NamedTuple):
    """The cost, bonus and requirements of one attack style, such as an aimed shot or a power attack."""

    cost: int = 1
    bonus: int = 0
    bonus_label: str = ""  # the name of that bonus in a result
    called: bool = False  # it needs a location
    by_hand: bool = False  # it can't be used with missiles


STYLE_RULES: dict[Style, StyleRule] = {
    "normal": StyleRule(),
    "power": StyleRule(2),
    "aimed": StyleRule(2, 2, "aimed"),
    "called": StyleRule(2, called=True),
    "aimed_called": StyleRule(2, 2, "aimed", called=True),
    "wild": StyleRule(1, -6, "wild"),
    "sneak": StyleRule(),
    "knockdown": StyleRule(),
    "twin": StyleRule(by_hand=True),
    "pull": StyleRule(by_hand=True),
    "disarm": StyleRule(by_hand=True),
    "knockout": StyleRule(by_hand=True),
    "death_blow": StyleRule(2, by_hand=True),
}


def cost(style: Style, house: House, weapon_actions: int = 1) -> int:
    """Return the actions that an attack costs: the style's cost, plus the weapon's actions beyond one."""
    own = house.aimed_called if style == "aimed_called" else None
    return (own or STYLE_RULES[style].cost) + weapon_actions - 1
