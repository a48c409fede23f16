"""Dice expressions as people type them and as PDFs garble them.

tokens.py      the spellings, and cutting text into them
parser.py      `parse`: from tokens to terms, within the limits
modifiers.py   what is written after dice: keep, drop, reroll and explode
handful.py     rolling like dice together
terms.py       arithmetic
expression.py  `Dice`, a whole expression
rolled.py      `Rolled`, its result
damage_types.py  `parse_damage`: terms with types, like `1D6 fire`
command.py     what only /roll takes: lists, repeats, labels and comments
"""

from bot.combat.dice.damage_types import TypedDice, parse_damage
from bot.combat.dice.expression import Dice
from bot.combat.dice.parser import MISREAD_DIGITS, parse
from bot.combat.dice.rolled import DIRECT, MEGA, UNIT_NAMES, Die, Rolled, Unit, added, with_default_type

__all__ = [
    "DIRECT",
    "MEGA",
    "MISREAD_DIGITS",
    "UNIT_NAMES",
    "Dice",
    "Die",
    "Rolled",
    "TypedDice",
    "Unit",
    "added",
    "parse",
    "parse_damage",
    "with_default_type",
]
