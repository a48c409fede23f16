"""The table of what a modifier can change, and the text that lists modifiers, like `strike +2, dodge -1`.

Effects, powers, modes, weapons, armor and conditions each hold such a list, in a field called `grants`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, cast, get_args

from bot.combat import limits
from bot.combat.fields import Stat
from bot.combat.notation.lists import split_entries
from bot.combat.refusal import Refusal, quote

Advantage = Literal["advantage", "disadvantage"]
When = Literal["always", "melee", "ranged"]


class Target(NamedTuple):
    """Something that a bonus or penalty can apply to, such as parry rolls or actions per round."""

    label: str  # what a message calls it; a name from `Words` may stand in braces
    stat: str | None = None  # the field of `Profile` that holds a combatant's own bonus
    option: str = ""  # the slash option that is shorthand for a modifier to this target
    offered_on: tuple[str, ...] = ()  # the kinds of record whose commands and forms have that option
    most: int = limits.BONUS  # the most that one modifier may add or subtract
    palladium_only: bool = False
    ranged_stat: str | None = None  # takes the place of `stat` for a ranged attack
    detail: str = ""  # follows its name in the description of the option


TARGETS = {
    "actions": Target("actions", None, "actions", ("Effect",), most=limits.ACTIONS, detail=" a round"),
    "initiative": Target("initiative", "init_bonus", "init_bonus", ("Effect",), detail=" from the next roll"),
    "strike": Target("{strike_bonus}", "strike", "strike", ("Effect", "Power"), ranged_stat="ranged_strike"),
    "parry": Target("parry", "parry", "parry", ("Effect", "Power", "Mode"), palladium_only=True),
    "dodge": Target("{dodge_bonus}", "dodge", "dodge", ("Effect", "Power", "Mode")),
    "roll": Target("roll with it", "roll_with", palladium_only=True),
    "entangle": Target("entangle", "entangle", palladium_only=True),
    "saves": Target("saves"),
    "attackers": Target("attackers"),  # changes the strikes that are aimed at the bearer
}

_ENTRY = re.compile(
    rf"(?:(?P<when>melee|ranged) (?=strike))?(?P<target>{'|'.join(TARGETS)}) "
    r"(?P<value>[+-][0-9]{1,9}|advantage|disadvantage)"
)


class Modifier(NamedTuple):
    """One bonus, penalty, advantage or disadvantage to a roll or a stat, like `parry +2`."""

    target: str
    value: int | Advantage
    when: When = "always"

    @property
    def hinders(self) -> bool:
        """Whether the modifier is bad for the combatant who has it."""
        lowers = self.value < 0 if isinstance(self.value, int) else self.value == "disadvantage"
        return lowers != (self.target == "attackers")

    def __str__(self) -> str:
        value = f"{self.value:+}" if isinstance(self.value, int) else self.value
        return f"{self.when} {self.target} {value}".removeprefix("always ")


@lru_cache(maxsize=512)
def read_grants(text: str) -> tuple[Modifier, ...]:
    """Parse a list of bonuses and penalties, like `strike +2, dodge -1`."""
    modifiers = []
    for entry in split_entries("modifiers", text):
        if (found := _ENTRY.fullmatch(entry)) is None:
            raise Refusal(f"I can't read the modifier {quote(entry)}. Write it like “strike +2, dodge -1”.")
        value = found["value"] if found["value"].isalpha() else int(found["value"])
        modifiers.append(
            Modifier(found["target"], cast("int | Advantage", value), cast(When, found["when"] or "always"))
        )
    return tuple(modifiers)


def write_grants(modifiers: Iterable[Modifier]) -> str:
    """Return modifiers as text like `strike +2, dodge -1`, in the order of `TARGETS` and omitting any 0."""
    ordered = sorted(modifiers, key=lambda x: (list(TARGETS).index(x.target), get_args(When).index(x.when)))
    return ", ".join(str(modifier) for modifier in ordered if modifier.value)


def merge_grants(held: str, before: str, after: str) -> str:
    """Return the list `held` with only those modifiers changed that differ between `before` and `after`."""
    changed = {(x.target, x.when) for x in set(read_grants(before)) ^ set(read_grants(after))}
    kept = [x for x in read_grants(held) if (x.target, x.when) not in changed]
    return write_grants([*kept, *(x for x in read_grants(after) if (x.target, x.when) in changed)])


def validate_grants(text: str) -> str:
    """Check text like `strike +2` and return it in standard spelling. Users can't give advantage this way."""
    modifiers = read_grants(text)
    for target, value, _ in modifiers:
        if not isinstance(value, int):
            raise Refusal(f"The modifier to {target} must be a number, like +2.")
        rule = TARGETS[target]
        limits.within(rule.option or target, value, -rule.most, rule.most)
    if len({(x.target, x.when) for x in modifiers}) < len(modifiers):
        raise Refusal(f"A modifier is given twice in {quote(text)}. Keep one.")
    return write_grants(modifiers)


Grants = Annotated[str, Stat("bonus", "modifiers", "", validate=validate_grants)]
"""The type of a field that lists modifiers."""
