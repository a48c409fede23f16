"""Reading and rolling dice expressions, including those with the mistakes of text copied from a PDF.

tokens.py        splits typed text into tokens
parser.py        `parse` builds an expression from the tokens and checks the limits
expression.py    `Dice`, a whole expression, and the terms of its arithmetic
dice_group.py    rolls several dice that have the same number of sides
suffixes.py      reads the keep, drop, reroll and explode rules written after dice
rolled.py        `Rolled`, the result of a roll
damage_types.py  `parse_damage` reads terms that have damage types, such as `1D6 fire`
command.py       reads the notation that only /roll accepts: lists, repeats, labels and comments
"""

from bot.combat.dice.damage_types import TypedDice, parse_damage
from bot.combat.dice.expression import Dice
from bot.combat.dice.parser import MISREAD_DIGITS, parse
from bot.combat.dice.rolled import (
    DIRECT,
    MAGIC,
    MEGA,
    UNIT_NAMES,
    Die,
    Rolled,
    Unit,
    added,
    as_magic,
    with_default_type,
)
