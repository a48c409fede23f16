"""Reads a range, like `80/320 ft`, and whom a power can affect, like `3` or `20 ft radius`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from bot.combat import limits
from bot.combat.names import tidy
from bot.combat.refusal import Refusal, quote

_METRES = {"ft": 0.3048, "m": 1.0, "km": 1_000.0, "miles": 1_609.344}
_UNITS = {
    "ft": r"ft\.?|feet|foot|['’]",
    "km": r"km|kilomet(?:er|re)s?",
    "miles": r"miles?",
    "m": r"m|met(?:er|re)s?",
}
_FIGURE = r"[0-9]{1,7}(?:,[0-9]{3})?(?:\.[0-9]{1,3})?"
_LENGTH = rf"(?P<near>{_FIGURE})(?: ?/ ?(?P<far>{_FIGURE}))?[ -]?(?P<unit>{'|'.join(_UNITS.values())})"
_RANGE = re.compile(_LENGTH)
_SHAPES = {"radius": "radius", "sphere": "radius", "cone": "cone", "line": "line", "cube": "cube"}
_AREA = re.compile(rf"{_LENGTH}[ -](?P<shape>{'|'.join(_SHAPES)})(?: sphere)?")
_COUNT = re.compile(r"([0-9]{1,9}(?: ?\+ ?[0-9]{1,9})?)(?: (?:targets?|creatures?))?")
_LONGEST_REACH = 30 * _METRES["ft"]
TOUCH, SELF = "touch", "self"

Shape = Literal["radius", "cone", "line", "cube"]


class Measure(NamedTuple):
    """A distance in the unit that was typed. `far` is the second figure of a range like `80/320 ft`."""

    near: float
    unit: str
    far: float | None = None

    @property
    def metres(self) -> float:
        return self.near * _METRES[self.unit]

    def __str__(self) -> str:
        figures = "/".join(f"{x:.3f}".rstrip("0").rstrip(".") for x in (self.near, self.far) if x)
        return "1 mile" if (figures, self.unit) == ("1", "miles") else f"{figures} {self.unit}"


class Area(NamedTuple):
    """The ground that a power covers, like `30 ft cone`."""

    size: Measure
    shape: Shape

    def __str__(self) -> str:
        return f"{self.size} {self.shape}"


def read_range(text: str) -> Measure | None:
    """Read a range like `90 ft`, `80/320 ft` or `20 ft + 15 ft`. Return None for `touch` and `self`."""
    typed = tidy(text[: limits.DICE_TEXT]).lower()
    if typed in (TOUCH, SELF):
        return None
    found = [_RANGE.fullmatch(term.strip()) for term in re.split(r"\+|\bplus\b", typed)]
    lengths = [_length(term) for term in found if term]
    if len(lengths) < len(found) or any(x.far or x.unit != lengths[0].unit for x in lengths[1:]):
        raise Refusal(f"I can't read the range {quote(text)}. Write it like 90 ft, 30 m, 80/320 ft or touch.")
    length = lengths[0]._replace(near=sum(x.near for x in lengths))
    if not length.near or (length.far is not None and length.far < length.near):
        raise Refusal(f"The range {quote(text)} must be above 0, with the shorter figure first.")
    return length


def validate_range(text: str) -> str:
    return str(read_range(text) or tidy(text).lower())


def is_distant(range_text: str) -> bool:
    """Check whether a range is that of a ranged weapon: it has two figures, or is beyond any arm's reach."""
    length = read_range(range_text) if range_text else None
    return length is not None and (length.far is not None or length.metres > _LONGEST_REACH)


@lru_cache(maxsize=512)
def read_targets(text: str) -> int | Area | None:
    """Read whom a power can affect: a number of targets, an area, or None for `self`."""
    typed = tidy(text[: limits.DICE_TEXT]).lower()
    if typed == SELF:
        return None
    if found := _COUNT.fullmatch(typed):
        count = sum(map(int, found[1].split("+")))
        limits.within("The number of targets", count, 1, limits.TARGETS)
        return count
    if (found := _AREA.fullmatch(typed)) and not found["far"] and _length(found).near:
        return Area(_length(found), cast(Shape, _SHAPES[found["shape"]]))
    raise Refusal(
        f"I can't read the targets {quote(text)}. Give a number, self, or an area like 20 ft radius, "
        "30 ft cone or 60 ft line."
    )


def at_most_the_limit(targets: str) -> str:
    """Cut a number of targets that has grown with a level down to the limit."""
    found = _COUNT.fullmatch(targets)
    return str(min(limits.TARGETS, sum(map(int, found[1].split("+"))))) if found else targets


def validate_targets(text: str) -> str:
    return str(read_targets(text) or SELF)


def _length(found: re.Match[str]) -> Measure:
    near, far = (float(x.replace(",", "")) if x else None for x in (found["near"], found["far"]))
    unit = next(unit for unit, spellings in _UNITS.items() if re.fullmatch(spellings, found["unit"]))
    return Measure(near or 0, unit, far)
