"""Reading the suffixes written after dice: keep, drop, reroll and explode."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from bot.combat.dice.handful import FaceRule, Handful, KeepRule
from bot.combat.dice.tokens import Modifier, read_number
from bot.combat.refusal import quote

Refuse = Callable[[str], NoReturn]


def modified(count: int, sides: int, modifiers: Sequence[Modifier], refuse: Refuse) -> Handful:
    """Build a group of dice from suffixes in any order. Call `refuse` if the suffixes make no sense."""
    keeps = [one for one in modifiers if one.verb in ("keep", "drop")]
    rerolls = [one for one in modifiers if one.verb in ("r", "ro")]
    explosions = [one for one in modifiers if one.verb == "explode"]
    if len(keeps) > 1:
        refuse("it keeps or drops twice from the same dice")
    if len({one.verb for one in rerolls}) > 1:
        refuse("it mixes r and ro on the same dice")
    if len(explosions) > 1:
        refuse("it explodes the same dice twice")
    handful = Handful(
        count,
        sides,
        reroll=_face_rule(rerolls, sides, refuse),
        reroll_once=any(one.verb == "ro" for one in rerolls),
        explode=_face_rule(explosions, sides, refuse),
        keep=_keep_rule(keeps[0], count, refuse) if keeps else None,
    )
    standing = set(handful.standing_faces())
    if not standing:
        refuse("every face is rerolled, so it would never end")
    if handful.explode:
        quiet = standing.difference(*handful.explode.spans)
        if not quiet:
            refuse("every roll explodes, so it would never end")
        if quiet == standing:
            refuse("every face that would explode is rerolled")
    return handful


def _keep_rule(modifier: Modifier, count: int, refuse: Refuse) -> KeepRule:
    number = read_number(modifier.number or "1")
    if modifier.verb == "keep":
        if not 1 <= number <= count:
            refuse(f"it keeps {number} of {count} dice")
        return KeepRule("l" if modifier.end == "l" else "h", number)
    if not 1 <= number < count:
        refuse(f"it drops {number} of {count} dice")
    return KeepRule("l" if modifier.end == "h" else "h", count - number)


def _face_rule(modifiers: Sequence[Modifier], sides: int, refuse: Refuse) -> FaceRule | None:
    """Combine reroll suffixes, or explode suffixes, into one rule. Return None if there are none."""
    text, spans = "", []
    for modifier in modifiers:
        comparison = modifier.comparison.removeprefix("=")
        number = read_number(modifier.number) if modifier.number else sides
        span = _faces(comparison, number, sides)
        if not span:
            refuse(f"{quote(modifier.typed)} fits no face of a D{sides}")
        text += "!" if modifier.verb == "explode" else modifier.verb
        text += f"{comparison}{number}" if modifier.number else ""
        spans.append(span)
    return FaceRule(text, tuple(spans)) if modifiers else None


def _faces(comparison: str, number: int, sides: int) -> range:
    """Return the faces of a die that satisfy a comparison such as `<3`."""
    first, last = {
        "": (number, number),
        "<": (1, number - 1),
        "<=": (1, number),
        ">": (number + 1, sides),
        ">=": (number, sides),
    }[comparison]
    return range(max(first, 1), min(last, sides) + 1)
