"""Skills, and how a list of them is typed: `Prowl 55%, Climbing 60%/50%, Perception +3`."""

import re

from bot.combat import limits
from bot.combat.names import clean_name, fold_name, tidy
from bot.combat.record import Record
from bot.combat.refusal import Problems, Refusal, quote

SECOND = " (second)"  # ends the name of a skill's second percentage
_LONGEST_LIST = limits.SKILLS * (limits.NAME + 20)
_MINUS = str.maketrans("−–—", "---")
_ENTRY = re.compile(
    r"(?P<name>.*?[^\s:=(-])[\s:=(]*?(?:- )?"
    r"(?:(?<![0-9/+-])(?P<first>[0-9]{1,6})(?: ?%? ?/ ?(?P<second>[0-9]{1,6}))? ?%"
    r"|(?P<bonus>[+-] ?[0-9]{1,6}))"
    r"\)?\.?"
)


class Skill(Record, frozen=True):
    """Something that a character can try: a percentage to roll under, or a bonus to a d20."""

    name: str
    value: int
    percent: bool = False

    @property
    def rating(self) -> str:
        """The value as it is written, like `55%` or `+3`."""
        return f"{self.value}%" if self.percent else f"{self.value:+}"

    def __str__(self) -> str:
        return f"{self.name} {self.rating}"


def match_skills(entry: str) -> list[Skill]:
    """Read one entry of a list. It gives two skills if it has two percentages, and none if unreadable."""
    found = _ENTRY.fullmatch(tidy(entry[: limits.DICE_TEXT].translate(_MINUS)))
    if found is None or re.search(r"[0-9] ?%|[+-][0-9]", found["name"]):
        return []
    name = clean_name(found["name"])
    if found["bonus"]:
        return [validate_skill(Skill(name, int(found["bonus"].replace(" ", ""))))]
    skills = [Skill(name, int(found["first"]), percent=True)]
    if found["second"]:
        skills.append(Skill(clean_name(name + SECOND), int(found["second"]), percent=True))
    return list(map(validate_skill, skills))


def read_skills(text: str) -> list[Skill]:
    """Read a list of skills. One refusal lists every entry that is wrong."""
    limits.at_most("characters of skills", len(text), _LONGEST_LIST)
    skills: dict[str, Skill] = {}
    problems = Problems()
    for entry in filter(None, map(tidy, re.split(r"[,;\n]", text))):
        with problems.noted():
            if not (found := match_skills(entry)):
                raise Refusal(
                    f"I can't read the skill {quote(entry)}. Write it like “Prowl 55%” or “Perception +3”, "
                    "with commas between skills."
                )
            for skill in found:
                if skills.setdefault(fold_name(skill.name), skill) is not skill:
                    raise Refusal(f"The skill {quote(skill.name)} is given twice. Keep one.")
    problems.refuse()
    return list(skills.values())


def validate_skill(skill: Skill) -> Skill:
    if skill.percent:
        limits.within(f"The percentage of {skill.name}", skill.value, 0, limits.SKILL_PERCENT)
    else:
        limits.bonus(f"The bonus of {skill.name}", skill.value)
    return skill
