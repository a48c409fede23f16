"""Describes damage and healing. Numbers that are secret from the reader are left out."""

from typing import assert_never

from bot.combat.damage.wounds import damage_amount
from bot.combat.dice import MEGA, UNIT_NAMES, Unit
from bot.combat.model.events import Damaged, Factor, Healed, Part, StatusChanged, StaysDead, TempHpGained
from bot.combat.model.health import Status
from bot.combat.notation.lists import Resistance
from bot.views.narration.formatting import Formatter, change_text, dice_working, name
from bot.views.wording.text import escape, figure, series
from bot.views.wording.words import Words

_FACTORS: dict[Factor, str] = {
    "power": "dice doubled for power",
    "critical_dice": "dice doubled for the critical",
    "critical": "doubled for the critical",
    "pulled": "halved for the pull",
    "half": "halved",
}
_RESISTED: dict[Resistance, str] = {
    "immune": "immune to {}",
    "half": "{} halved",
    "double": "{} doubled",
}
_STATUS_LINES: dict[Status, str] = {
    "standing": "{} is on their feet.",
    "down": "🔻 {} is **down**!",
    "coma": "🔻 {} is down and **in a coma**!",
    "dead": "💀 {} is **dead**!",
}


HealthEvent = Damaged | Healed | StatusChanged | StaysDead | TempHpGained


def health_event(event: HealthEvent, formatter: Formatter) -> list[str]:
    """Describe a change in a combatant's health."""
    match event:
        case Damaged():
            return _damaged(event, formatter)
        case Healed():
            return _healed(event, formatter)
        case StatusChanged():
            return [_STATUS_LINES[formatter.words.status(event.status)].format(name(event.who))]
        case StaysDead():
            return [f"💀 {name(event.who)} stays dead. Only `/heal revive:True` brings them back."]
        case TempHpGained():
            return [_temp_hp(event)]
        case _:
            assert_never(event)


def _temp_hp(event: TempHpGained) -> str:
    who = name(event.who)
    if event.amount is None or event.had is None:
        return f"💛 {who} is given temporary hit points."
    if event.amount < event.had:
        return f"💛 {who} keeps **{figure(event.had)}** temporary hit points; they don't add up."
    replaced = f", in place of {figure(event.had)}" if event.had else ""
    return f"💛 {who} has **{figure(event.amount)}** temporary hit points{replaced}."


def _damaged(event: Damaged, formatter: Formatter) -> list[str]:
    """Describe how much damage was dealt, where it went, and whether it felled the target."""
    who = name(event.who)
    lines = [_no_harm(event, formatter) if is_harmless(event) else _harm(event, formatter)]
    if event.missed_location:
        lines.append(f"Too low for the {escape(event.missed_location)}, it lands on the main body.")
    if event.massive:
        lines.append(f"💀 {who} is **dead**: the damage left over at 0 is at least their maximum.")
    elif event.fell:
        lines.append(_STATUS_LINES[formatter.words.status(event.status)].format(who))
    lines += [
        f"⚠️ {who}'s {escape(part.name)} is destroyed. The GM rules on what that means."
        for part in event.parts
        if part.kind == "location" and part.fate == "destroyed"
    ]
    return lines


def is_harmless(event: Damaged) -> bool:
    """Check whether damage left both its target and the target's armor as they were."""
    return not any(part.fate in ("damaged", "destroyed", "swallowed") for part in event.parts)


def amount_text(amount: int, unit: Unit | None) -> str:
    """Show an amount of damage. S.D.C. is plain damage, since that name is also a kind of health."""
    return f"{figure(amount)} {'M.D.' if unit == 'md' else 'damage'}"


def _no_harm(event: Damaged, formatter: Formatter) -> str:
    reasons = [_RESISTED[how].format(kind) for kind, how in event.resisted if how == "immune"]
    reasons += [
        _part_or_kept_out(event, part, formatter.words) for part in event.parts if part.fate != "passed"
    ]
    source = f" by {escape(event.cause)}" if event.cause else ""
    why = " · ".join(reasons) or f"the damage comes to {figure(event.amount)}"
    working = _working(event) if formatter.for_log or not (reasons or formatter.brief) else ""
    return f"🛡️ {name(event.who)} is unharmed{source}: {why}{working}."


def _harm(event: Damaged, formatter: Formatter) -> str:
    line = f"💥 {name(event.who)} takes **{amount_text(event.amount, event.unit)}**"
    line += f" from {escape(event.cause)}" if event.cause else ""
    struck = [part for part in event.parts if part.fate in ("damaged", "destroyed", "swallowed")]
    only_armor = all(part.kind == "layer" for part in struck)
    if event.location:
        line += f" on the {escape(event.location)}"
    elif only_armor and event.suit is None:
        line += f" on the {escape(struck[0].name) if struck[0].left is None else 'armor'}"
    line += _resistances(event) if formatter.brief else _working(event)
    looks = not event.fell and event.who.secret and all(part.left is None for part in event.parts)
    if looks and any(part.kind == "hp" for part in event.parts):
        line += f" and is {event.band}"
    path = [
        *(["doubled where it reaches the body"] if event.deadly else []),
        *_conversion(event),
        *(_part_or_kept_out(event, part, formatter.words) for part in event.parts),
    ]
    if looks and event.suit and event.suit[1] != "destroyed":  # a wreck gets a line of its own
        path.append(f"{escape(event.suit[0])} looks {event.suit[1]}")
    told = " · ".join(filter(None, path))
    return f"{line}: {told}." if told else f"{line}."


def _resistances(event: Damaged) -> str:
    told = [_RESISTED[how].format(kind) for kind, how in event.resisted]
    return f" ({', '.join(told)})" if told else ""


def _part_or_kept_out(event: Damaged, part: Part, words: Words) -> str:
    return _kept_out(event, part) if part.kind == "carried" else part_text(part, words)


def _healed(event: Healed, formatter: Formatter) -> list[str]:
    """Describe how much was healed, and how much went to each kind of health, such as hit points."""
    who, rolled = name(event.who), event.rolled
    total = figure(max(0, rolled.total))
    amount = f"{total} {UNIT_NAMES[rolled.unit]}" if rolled.unit else total
    working = (
        "" if formatter.brief or rolled.expression == str(rolled.total) else f" ({dice_working(rolled)})"
    )
    line = (
        f"💚 {who} is {'brought back to life, and ' if event.revived else ''}healed for **{amount}**{working}"
    )
    line += f" by {escape(event.cause)}" if event.cause else ""
    if mended := [_mended(part, formatter.words) for part in event.parts if part.left is not None]:
        line += f": {' · '.join(mended)}."
    elif event.who.secret:
        line += f" and is {event.band}."
    else:
        line += ", which mends nothing."
    return [line, f"{who} is **back up**!"] if event.rose else [line]


def _working(event: Damaged) -> str:
    rolled, factors = event.rolled, event.factors
    if not (factors or event.resisted) and rolled.expression == str(event.amount):
        return ""
    steps = [dice_working(rolled)]
    if rolled.expression != str(rolled.total) and (factors or event.resisted or rolled.total < 0):
        steps[0] += f" = {figure(rolled.total)}"
    steps[0] += (
        f", with {series([escape(x) for x in dict.fromkeys(rolled.boosts)], 3)}" if rolled.boosts else ""
    )
    steps += [
        f"{_FACTORS[factor]} = {figure(damage_amount(rolled, factors[:done]))}"
        for done, factor in enumerate(factors, 1)
    ]
    if event.resisted:
        resisted = " and ".join(_RESISTED[how].format(kind) for kind, how in event.resisted)
        steps.append(f"{resisted} = {figure(event.amount)}")
    return f" ({', '.join(steps)})"


def _conversion(event: Damaged) -> list[str]:
    """Explain any conversion between mega-damage and ordinary damage, like `that is 300 S.D.C.`"""
    hurt = [part for part in event.parts if part.taken]
    taken = sum(part.taken or 0 for part in hurt)
    if event.unit == "md" and (taken > event.amount or any(x.kind in ("hp", "sdc", "tally") for x in hurt)):
        return [f"that is {figure(event.amount * MEGA)} ordinary damage"]
    kept_out = any(part.kind == "carried" or part.fate in ("stopped", "swallowed") for part in event.parts)
    if event.unit == "sdc" and hurt and hurt[-1].fate == "damaged" and taken < event.amount and not kept_out:
        return [f"each full {MEGA} costs 1 M.D.C."]
    return []


def _kept_out(event: Damaged, part: Part) -> str:
    """Say that armor blocked a hit's extra damage, such as the poison on a blade."""
    return f"{escape(event.suit[0]) if event.suit else 'armor'} keeps the {part.name} damage out"


def _label(part: Part, words: Words) -> str:
    match part.kind:
        case "hp" | "sdc" | "mdc":
            return words.pool(part.kind)
        case "temp":
            return "temporary hit points"
        case _:
            return escape(part.name) or "armor"


def part_text(part: Part, words: Words) -> str:
    """Describe what a hit did to one armor layer, body part or kind of health, such as hit points."""
    label = _label(part, words)
    rating = words.rating if part.rating is None else f"{words.rating} {part.rating}"
    change = "" if part.taken is None or part.left is None else change_text(part.left + part.taken, part.left)
    destroyed = f"{label} {change}, **destroyed**" if change else f"{label} is **destroyed**"
    told = {
        "passed": f"it gets past {label}" + ("" if part.rating is None else f" ({rating})"),
        "stopped": "the hit doesn't get through their natural armor"
        + ("" if part.rating is None else f" ({rating})"),
        "bounced": f"under {MEGA} damage can't scratch {label}",
        "gone": f"the {label} is already destroyed",
        "destroyed": destroyed,
        "swallowed": f"{destroyed}, but its last point stops the rest",
    }
    if part.fate in told:
        return told[part.fate]
    if part.taken is None or part.left is None:  # a secret pool is covered by a word such as "hurt"
        return ""
    if not part.taken:
        return f"{label} already at {figure(part.left)}"
    if part.kind == "tally":
        return f"**{figure(part.left)}** taken in all"
    return f"{label} {change}"


def _mended(part: Part, words: Words) -> str:
    gain, left = abs(part.taken or 0), part.left or 0
    if part.kind == "tally":
        return f"damage taken {change_text(left + gain, left)}"
    return f"{_label(part, words)} {change_text(left - gain, left)}"
