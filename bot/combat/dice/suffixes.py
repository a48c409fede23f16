"""Reading the suffixes written after dice: keep, drop, reroll and explode."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from bot.combat.dice.dice_group import DiceGroup, FaceRule, KeepRule
from bot.combat.dice.tokens import Suffix, read_number
from bot.combat.refusal import quote

Refuse = Callable[[str], NoReturn]


def build_dice_group(count: int, sides: int, suffixes: Sequence[Suffix], refuse: Refuse) -> DiceGroup:
    """Build dice like `4D6r1kh3` from suffixes in any order. Call `refuse` if they make no sense."""
    keeps = [one for one in suffixes if one.verb in ("keep", "drop")]
    rerolls = [one for one in suffixes if one.verb in ("r", "ro")]
    explosions = [one for one in suffixes if one.verb == "explode"]
    if len(keeps) > 1:
        refuse("it keeps or drops twice from the same dice")
    if len({one.verb for one in rerolls}) > 1:
        refuse("it mixes r and ro on the same dice")
    if len(explosions) > 1:
        refuse("it explodes the same dice twice")
    group = DiceGroup(
        count,
        sides,
        reroll=_face_rule(rerolls, sides, refuse),
        reroll_once=any(one.verb == "ro" for one in rerolls),
        explode=_face_rule(explosions, sides, refuse),
        keep=_keep_rule(keeps[0], count, refuse) if keeps else None,
    )
    final_faces = set(group.final_faces())
    if not final_faces:
        refuse("every face is rerolled, so it would never end")
    if group.explode:
        not_exploding = final_faces.difference(*group.explode.spans)
        if not not_exploding:
            refuse("every roll explodes, so it would never end")
        if not_exploding == final_faces:
            refuse("every face that would explode is rerolled")
    return group


def _keep_rule(suffix: Suffix, count: int, refuse: Refuse) -> KeepRule:
    number = read_number(suffix.number or "1")
    if suffix.verb == "keep":
        if not 1 <= number <= count:
            refuse(f"it keeps {number} of {count} dice")
        return KeepRule("l" if suffix.end == "l" else "h", number)
    if not 1 <= number < count:
        refuse(f"it drops {number} of {count} dice")
    return KeepRule("l" if suffix.end == "h" else "h", count - number)


def _face_rule(suffixes: Sequence[Suffix], sides: int, refuse: Refuse) -> FaceRule | None:
    """Combine reroll suffixes, or explode suffixes, into one rule. Return None if there are none."""
    text, spans = "", []
    for suffix in suffixes:
        comparison = suffix.comparison.removeprefix("=")
        number = read_number(suffix.number) if suffix.number else sides
        span = _matching_faces(comparison, number, sides)
        if not span:
            refuse(f"{quote(suffix.typed)} fits no face of a D{sides}")
        text += "!" if suffix.verb == "explode" else suffix.verb
        text += f"{comparison}{number}" if suffix.number else ""
        spans.append(span)
    return FaceRule(text, tuple(spans)) if suffixes else None


def _matching_faces(comparison: str, number: int, sides: int) -> range:
    """Return the faces of a die that satisfy a comparison such as `<3`."""
    first, last = {
        "": (number, number),
        "<": (1, number - 1),
        "<=": (1, number),
        ">": (number + 1, sides),
        ">=": (number, sides),
    }[comparison]
    return range(max(first, 1), min(last, sides) + 1)
