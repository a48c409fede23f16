"""The table of what a modifier can change, and the text that lists modifiers, like `strike +2, fire half`.

Effects, powers, modes, weapons, armor, traits and conditions each hold such a list, as `grants`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, cast, get_args

from bot.combat import dice, limits
from bot.combat.fields import Stat
from bot.combat.names import clean_name
from bot.combat.notation import lists
from bot.combat.notation.amounts import read_each_round
from bot.combat.refusal import Problems, Refusal, quote

Advantage = Literal["advantage", "disadvantage"]
When = Literal["always", "melee", "ranged"]


class Target(NamedTuple):
    """Something that a modifier can apply to, such as parry rolls or actions per round."""

    label: str  # what a message calls it; a name from `Words` may stand in braces
    stat: str | None = None  # the field of `Profile` that holds a combatant's own bonus
    option: str = ""  # the slash option that is shorthand for a modifier to this target
    offered_on: tuple[str, ...] = ()  # the kinds of record whose commands and forms have that option
    most: int = limits.BONUS  # the most that one modifier may add or subtract
    palladium_only: bool = False
    ranged_stat: str | None = None  # takes the place of `stat` for a ranged attack
    detail: str = ""  # follows its name in the description of the option
    synonyms: str = ""  # its other names in a typed list, separated by commas
    by_range: bool = False  # a modifier to it may be for melee only, or for ranged attacks only
    rolled: bool = True  # it is a d20 roll, so it can have dice or advantage


# fmt: off
TARGETS = {
    "actions": Target(
        "actions", None, "actions", ("Effect",), most=limits.ACTIONS, detail=" a round", rolled=False,
        synonyms="action, attacks per melee, attack per melee, actions per round",
    ),
    "initiative": Target(
        "initiative", "init_bonus", "init_bonus", ("Effect",), detail=" from the next roll", synonyms="init",
    ),
    "strike": Target(
        "{strike_bonus}", "strike", "strike", ("Effect", "Power"), ranged_stat="ranged_strike", by_range=True,
        synonyms="attack, attacks, attack rolls, hit",
    ),
    "parry": Target("parry", "parry", "parry", ("Effect", "Power", "Mode"), palladium_only=True),
    "dodge": Target(
        "{dodge_bonus}", "dodge", "dodge", ("Effect", "Power", "Mode"), synonyms="defence, defense, defend",
    ),
    "roll": Target(
        "roll with it", "roll_with", palladium_only=True,
        synonyms="roll with it, roll with impact, roll with punch",
    ),
    "entangle": Target("entangle", "entangle", palladium_only=True),
    "saves": Target("saves", synonyms="save, all saves, saving throws"),
    "checks": Target("checks", synonyms="check, skills, all skills, ability checks"),
    "attackers": Target("attackers", by_range=True),  # changes the strikes that are aimed at the bearer
}
# fmt: on
# These modifiers aren't a bonus to one roll, so each has a spelling of its own.
SAVES_VERSUS, DAMAGE, RESIST, HORROR, EACH_ROUND = "saves vs", "damage", "resist", "horror", "each round"
_ORDER = [*TARGETS, SAVES_VERSUS, DAMAGE, RESIST, HORROR, EACH_ROUND]
_NAMES = {name: key for key, x in TARGETS.items() for name in (key, *x.synonyms.split(", ")) if name}

_WHEN = r"(?:(?P<when>melee|ranged) )?"
_VALUE = r"(?P<value>[+-] ?(?:[0-9]{0,4}d)?[0-9]{1,9} ?%?|advantage|disadvantage)"
_VALUE_LAST = re.compile(rf"(?P<subject>.+?)[ :=]*{_VALUE}")
_VALUE_FIRST = re.compile(rf"{_VALUE} (?:(?:to|on) )?(?P<subject>.+)")
_SUBJECTS = (
    ("", re.compile(rf"{_WHEN}(?P<name>{'|'.join(_NAMES)})")),
    (SAVES_VERSUS, re.compile(r"(?:saves?|saving throws?) (?:vs\.?|versus|against) (?P<kind>\D+)")),
    ("saves", re.compile(r"saves? (?P<kind>\D+)")),
    ("saves", re.compile(r"(?P<kind>\D+) (?:saves?|saving throws?)")),
    ("checks", re.compile(r"checks? (?P<kind>.+)")),
)
_DAMAGE_SPELLINGS = (
    re.compile(rf"{_WHEN}damage[ :=]*(?P<value>[+-].+)"),
    re.compile(rf"(?P<value>[+-].+?) (?:to )?{_WHEN}damage"),
)
_ONE_MORE_ATTACK = re.compile(r"[+-] ?[0-9]+ attacks?|attacks[ :=]*[+-] ?[0-9]+")
_HORROR = re.compile(r"(?:horror(?: factor)?|hf)[ :=]*(?P<value>[0-9]{1,9})")
_EACH_ROUND = re.compile(r"(?P<value>.+) (?:each|every|per) (?:round|melee)")
_AND = re.compile(rf"(?:^| )and (?=[+-]|(?:dis)?advantage|(?:melee|ranged|damage|{'|'.join(_NAMES)})\b)")
_RESISTED_TOGETHER = re.compile(
    r"(?:^|(?<=[,;]) ?)(?P<types>(?:[a-z]{3,20}, ){0,9}[a-z]{3,20},? and [a-z]{3,20})"
    r"(?P<how> (?:half|immune|double)\b[^,;]*)",
    re.IGNORECASE,
)
_BONUS_DICE = re.compile(r"(?P<count>[+-][0-9]+)D(?P<sides>[0-9]+)")


class Modifier(NamedTuple):
    """One entry of a `grants` list, like `parry +2`, `saves +1D4`, `fire half` or `horror 12`."""

    target: str
    value: int | str  # a number, or a text like `advantage`, `+1D4`, `-20%`, `+1D6 fire` or `half`
    when: When = "always"
    kind: str = ""  # the one kind of save, skill or damage that it is limited to
    unless: tuple[str, ...] = ()  # the exceptions to a resistance

    @property
    def dice(self) -> tuple[int, int] | None:
        """The count and sides of a bonus like `+1D4`. The count is negative for a penalty."""
        found = _BONUS_DICE.fullmatch(str(self.value))
        return (int(found["count"]), int(found["sides"])) if found else None

    @property
    def hinders(self) -> bool:
        """Whether the modifier is bad for the combatant who has it."""
        value = str(self.value)
        if self.target == EACH_ROUND:
            return not read_each_round(value).heals
        return (value.startswith("-") or value in ("disadvantage", "double")) != (self.target == "attackers")

    @property
    def subject(self) -> str:
        """What the modifier applies to, as it is typed, like `melee strike`, `save magic` or `fire`."""
        if self.target == RESIST:
            return self.kind
        name = self.target.removesuffix("s") if self.kind and self.target in TARGETS else self.target
        return f"{self.when} {name} {self.kind}".removeprefix("always ").strip()

    @property
    def key(self) -> tuple[str, str]:
        """What tells entries apart: a list has at most one with each key."""
        if self.target == RESIST:
            return self.subject, RESIST
        # A number, dice, a percentage and advantage can all stand together, and so can damage of two types.
        form = re.sub(r"[-+0-9 ]|^dis", "", str(self.value))
        return self.subject, form

    def __str__(self) -> str:
        if self.target == EACH_ROUND:
            return f"{self.value} each round"
        value = f"{self.value:+}" if isinstance(self.value, int) and self.target != HORROR else self.value
        return f"{self.subject} {value}{lists.unless_text(self.unless)}"


@lru_cache(maxsize=512)
def read_grants(text: str) -> tuple[Modifier, ...]:
    """Parse a list of modifiers, like `strike +2, fire half` or `-4 to strike, parry and dodge`."""
    listed = _RESISTED_TOGETHER.sub(_one_by_one, text) if " and " in text else text
    entries = [x for entry in lists.split_entries("modifiers", listed) for x in _AND.split(entry) if x]
    problems = Problems()
    modifiers = []
    for entry in _with_shared_values(entries):
        with problems.noted():
            modifier = _read_modifier(entry)
            kinds = re.split(" and | or ", modifier.kind) if modifier.target.startswith("saves") else [""]
            modifiers += (
                [modifier._replace(kind=lists.save_kind(x)) for x in kinds] if kinds[1:] else [modifier]
            )
    problems.refuse()
    return tuple(modifiers)


@lru_cache(maxsize=2_048)
def granted(text: str, target: str) -> tuple[Modifier, ...]:
    """Return the modifiers in a list that apply to one target, such as `parry`."""
    return tuple(modifier for modifier in read_grants(text) if modifier.target == target)


def write_grants(modifiers: Iterable[Modifier]) -> str:
    """Return modifiers as text like `strike +2, dodge -1`, in a fixed order and omitting any 0."""
    ordered = sorted(modifiers, key=lambda x: (_ORDER.index(x.target), get_args(When).index(x.when)))
    return ", ".join(str(modifier) for modifier in ordered if modifier.value)


def validate_grants(text: str) -> str:
    """Check a list of modifiers, and return it in standard spelling."""
    modifiers, problems = read_grants(text), Problems()
    limits.at_most("modifiers in one list", len(modifiers), limits.MODIFIERS)
    for index, modifier in enumerate(modifiers):
        with problems.noted():
            _check_size(modifier)
        if any(modifier.key == earlier.key for earlier in modifiers[:index]):
            problems.add(f"The modifier to {quote(modifier.subject)} is given twice. Keep one.")
    problems.refuse()
    return write_grants(modifiers)


def edit_grants(old: str, typed: str) -> str:
    """Apply an edit like `strike +2, parry none` to a list of modifiers. What it omits is kept."""
    removed, rest = lists.split_removals("modifiers", typed)
    validate_grants(rest)
    gone = {_subject_to_remove(subject) for subject in removed or ()}
    kept = {} if removed is None else {key: x for key, x in _by_key(old).items() if x.subject not in gone}
    return validate_grants(write_grants((kept | _by_key(rest)).values()))


def merge_grants(held: str, before: str, after: str) -> str:
    """Return the list `held` with only those modifiers changed that differ from `before` to `after`."""
    return write_grants(lists.merge_entries(*map(_by_key, (held, before, after))).values())


def _one_by_one(found: re.Match[str]) -> str:
    """Spell out a shared resistance: `fire and cold half` is `fire half, cold half`."""
    return ", ".join(f"{kind}{found['how']}" for kind in re.split(",? and |, ", found["types"]))


def _by_key(text: str) -> dict[tuple[str, str], Modifier]:
    return {modifier.key: modifier for modifier in read_grants(text)}


def _subject_to_remove(typed: str) -> str:
    modifier = _for_subject(typed, 0)
    return modifier.subject if modifier else typed


def _with_shared_values(entries: list[str]) -> Iterator[str]:
    """Give bare names the value that they share: `-4 to strike, parry` is `-4 to strike, -4 to parry`."""
    leading = None
    for index, entry in enumerate(entries):
        if not _is_bare(entry):
            leading = _VALUE_FIRST.fullmatch(entry)
            yield entry
        elif found := leading or _VALUE_LAST.fullmatch(
            next((x for x in entries[index:] if not _is_bare(x)), "")
        ):
            yield f"{found['value']} to {entry}"
        else:
            yield entry


def _is_bare(entry: str) -> bool:
    return entry.removeprefix("melee ").removeprefix("ranged ") in (*_NAMES, DAMAGE)


def _read_modifier(entry: str) -> Modifier:
    # `+1 attack per melee` is a bonus, and not damage of the type “attack”.
    if (found := _EACH_ROUND.fullmatch(entry)) and not _VALUE_FIRST.fullmatch(entry):
        return Modifier(EACH_ROUND, str(read_each_round(found["value"])))
    if found := next(filter(None, (spelling.fullmatch(entry) for spelling in _DAMAGE_SPELLINGS)), None):
        amount = str(dice.parse_damage(found["value"]))
        return Modifier(DAMAGE, amount if amount[0] == "-" else f"+{amount}", _when(found))
    if found := _HORROR.fullmatch(entry):
        return Modifier(HORROR, int(found["value"]))
    if _ONE_MORE_ATTACK.fullmatch(entry):
        raise Refusal(
            f"Is {quote(entry)} a bonus to hit, or a number of attacks? Write “strike” or “actions”."
        )
    resist = lists.match_resistance(entry)
    if resist and resist.type not in (*_NAMES, "speed"):
        kind = lists.ALL_DAMAGE if resist.type == DAMAGE else resist.type
        return Modifier(RESIST, resist.how, kind=kind, unless=resist.unless)
    for spelling in (_VALUE_FIRST, _VALUE_LAST):
        found = spelling.fullmatch(entry)
        if found and (modifier := _for_subject(found["subject"], _read_value(found["value"]))):
            return modifier
    hint = (
        "An armor rating belongs to armor. To be harder to hit, write “attackers -2”."
        if re.search(r"\ba\.?[cr]\b", entry)
        else "Write it like “strike +2”, “saves +1D4”, “damage +1D6 fire” or “cold half”."
    )
    raise Refusal(f"I can't read the modifier {quote(entry)}. {hint}")


def _read_value(text: str) -> int | str:
    value = re.sub(r"(?<=[+-])d", "1d", text.replace(" ", ""))
    if value[1:].isdecimal():
        return int(value)
    return value if value.isalpha() else value.upper()


def _for_subject(subject: str, value: int | str) -> Modifier | None:
    """Return a modifier to a subject like `melee strike` or `save magic`, or None if that is unknown."""
    for target, spelling in _SUBJECTS:
        if (found := spelling.fullmatch(subject)) is None:
            continue
        if target:
            kind = clean_name(found["kind"]) if target == "checks" else lists.save_kind(found["kind"])
            return Modifier(target, value, kind=kind)
        if not found["when"] or TARGETS[_NAMES[found["name"]]].by_range:
            return Modifier(_NAMES[found["name"]], value, _when(found))
    return None


def _when(found: re.Match[str]) -> When:
    return cast(When, found["when"] or "always")


def _check_size(modifier: Modifier) -> None:
    """Refuse a value that is too large, or of a kind that its target can't have."""
    target, value = modifier.target, modifier.value
    rule = TARGETS.get("saves" if target == SAVES_VERSUS else target)
    if target == HORROR:
        limits.within("A Horror Factor", int(value), 1, limits.BONUS)
    elif target == DAMAGE:
        limits.at_most("dice in a bonus to damage", dice.parse_damage(str(value)).count, limits.BONUS_DICE)
    elif rule is None:
        return
    elif isinstance(value, int):
        limits.within(rule.option or modifier.subject, value, -rule.most, rule.most)
    elif not rule.rolled:
        raise Refusal(f"The modifier to {target} must be a number, like +1.")
    elif value.endswith("%"):
        if target != "checks" or "D" in value:
            raise Refusal(
                f"{quote(str(modifier))} can't be a percentage. Only checks can, like “checks -20%”."
            )
        limits.bonus("A percentage", int(value[:-1]))
    elif modifier.dice:
        count, sides = modifier.dice
        limits.within("The number of dice in a modifier", abs(count), 1, limits.BONUS_DICE)
        limits.within("The most that a modifier's dice roll", abs(count) * sides, 1, limits.BONUS)


def grants_stat(applies: str, *, trait: bool = False) -> Stat:
    """Declare a field that lists modifiers. `applies` begins the description of its option."""
    return Stat(
        "trait" if trait else "bonus", "modifiers", f"{applies}, like strike +2, saves +1D4, fire half",
        example="saves +1, fire half", rare=True, validate=validate_grants, edit=edit_grants,
        merge=merge_grants,
    )  # fmt: skip
