"""Describes damage and healing. Numbers that are secret from the reader are left out."""

from typing import assert_never

from bot.combat.damage.wounds import damage_amount
from bot.combat.dice import MEGA, UNIT_NAMES
from bot.combat.model.events import Damaged, Factor, Healed, Part, StatusChanged, StaysDead, TempHpGained
from bot.combat.model.health import Status
from bot.combat.notation.lists import Resistance
from bot.views.narration.formatting import Formatter, dice_working, name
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
    "half": "half from {}",
    "double": "double from {}",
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
    unit = UNIT_NAMES[event.unit] if event.unit else "damage"
    where = f", on the {escape(event.location)}" if event.location else ""
    where += f" from {escape(event.cause)}" if event.cause else ""
    line = f"💥 **{figure(event.amount)} {unit}** to {who}{where}{'' if formatter.brief else _working(event)}"
    path = [
        *(_RESISTED[how].format(kind) for kind, how in event.resisted),
        *(["doubled where it reaches the body"] if event.deadly else []),
        *_conversion(event),
        *(_kept_out(event, x) if x.kind == "carried" else part_text(x, formatter.words) for x in event.parts),
    ] or ["no harm done"]
    told = " · ".join(filter(None, path))
    line += f" → {told}." if told else "."
    if not event.fell and event.who.secret and all(part.left is None for part in event.parts):
        wounded = any(part.kind == "hp" for part in event.parts)
        if wounded or event.suit is None:
            line += f" {who} is {'' if wounded else 'still '}{event.band}."
        elif event.suit[1] != "destroyed":  # a wreck gets a line of its own
            line += f" {escape(event.suit[0])} looks {event.suit[1]}."
    lines = [line]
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
    if not factors and rolled.expression == str(event.amount):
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
    return f" ({', '.join(steps)})"


def _conversion(event: Damaged) -> list[str]:
    """Explain any conversion between mega-damage and ordinary damage, like `that is 300 S.D.C.`"""
    hurt = [part for part in event.parts if part.taken]
    taken = sum(part.taken or 0 for part in hurt)
    if event.unit == "md" and (taken > event.amount or any(x.kind in ("hp", "sdc", "tally") for x in hurt)):
        return [f"that is {figure(event.amount * MEGA)} S.D.C."]
    kept_out = any(part.kind == "carried" or part.fate in ("stopped", "swallowed") for part in event.parts)
    if event.unit == "sdc" and hurt and hurt[-1].fate == "damaged" and taken < event.amount and not kept_out:
        return [f"each full {MEGA} S.D.C. costs 1 M.D.C."]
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
    takes = "" if part.taken is None else f" takes {figure(part.taken)} and"
    told = {
        "passed": f"past {label}'s {rating}",
        "stopped": f"no harm: the {words.strike} doesn't beat natural {rating}",
        "bounced": f"no harm: under {MEGA} S.D.C. can't scratch {label}",
        "gone": f"no harm: the {label} is already destroyed",
        "destroyed": f"{label}{takes} is **destroyed**",
        "swallowed": f"{label}{takes} is **destroyed**, but its last point stops the rest",
    }
    if part.fate in told:
        return told[part.fate]
    if part.taken is None or part.left is None:  # a secret pool is covered by a word such as "hurt"
        return f"{label} takes the hit" if part.kind in ("layer", "location") else ""
    if not part.taken:
        return f"{label} already at {figure(part.left)}"
    if part.kind == "tally":
        return f"{figure(part.taken)} to the body, **{figure(part.left)}** taken in all"
    return f"{label} −{figure(part.taken)}, **{figure(part.left)}** left"


def _mended(part: Part, words: Words) -> str:
    gain, left = figure(abs(part.taken or 0)), figure(part.left or 0)
    if part.kind == "tally":
        return f"{gain} damage mended, **{left}** remains"
    return f"{_label(part, words)} +{gain}, now **{left}**"
