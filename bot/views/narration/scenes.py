"""Describes skills and checks, passing time, and leaving a fight."""

from collections.abc import Sequence
from typing import assert_never

from bot.combat import limits
from bot.combat.model.checks import CheckRoll
from bot.combat.model.events import (
    CheckCalled,
    Checked,
    CheckedForGm,
    CheckSettled,
    FightAnnounced,
    MeterChange,
    Recovered,
    Resting,
    SheetRevised,
    SkillsChanged,
    TimePassed,
    Withdrew,
)
from bot.combat.model.health import Status
from bot.views.narration.formatting import Formatter, advantage_causes, all_names, name
from bot.views.wording.stat_lines import skill_text
from bot.views.wording.text import bold, escape, figure, pack, series, signed
from bot.views.wording.words import Words

SceneEvent = (
    FightAnnounced | TimePassed | Recovered | SkillsChanged | CheckCalled | Checked | CheckedForGm
    | CheckSettled | Withdrew | SheetRevised
)  # fmt: skip

_LONGEST_LINE = 900
_MOST_TERMS = 8
_RESTING: dict[Resting, str] = {"rest": "rest", "care": "medical care", "meditate": "meditation"}
_STATUSES: dict[Status, str] = {
    "standing": "**is back up**", "down": "**is down**", "coma": "**is in a coma**", "dead": "**is dead**",
}  # fmt: skip
_WITHDRAWALS = {
    "fleeing": "🏃 {who} turns to **flee**. Each opponent has one more turn to stop them.",
    "stopped": "{who} can't move, so their flight is over.",
    "fled": "🏃 {who} has **fled**.",
    "surrendered": "🏳️ {who} **surrenders**.",
}


def scene_event(event: SceneEvent, formatter: Formatter) -> list[str]:
    match event:
        case FightAnnounced():
            return [f"⚔️ {bold(event.name) if event.name else 'A fight'} is about to begin."]
        case TimePassed():
            resting = f", with {series([_RESTING[x] for x in event.resting])}" if event.resting else ""
            return [f"⏳ The party waits for **{event.time}**{resting}."]
        case Recovered():
            return [_recovered(event, formatter.words)]
        case SkillsChanged():
            return _skills_changed(event)
        case CheckCalled():
            lacking = (
                f" {all_names(event.unskilled)} can't try, without the skill." if event.unskilled else ""
            )
            return [f"🎯 The GM asks {all_names(event.checkers)} for {bold(event.skill)}.{lacking}"]
        case Checked():
            return [("🤫 " if event.secret else "") + check_line(name(event.who), event.check, formatter)]
        case CheckedForGm():
            return [
                f"🤫 {name(event.who)} rolls {bold(event.skill)} in secret. The GM sees it under **More…**."
            ]
        case CheckSettled():
            return [_settled(event)]
        case Withdrew():
            return [_WITHDRAWALS[event.how].format(who=name(event.who))]
        case SheetRevised():
            return [f"📄 The sheet of {name(event.who)} was edited."]
        case _:
            assert_never(event)


def check_line(who: str, check: CheckRoll, formatter: Formatter) -> str:
    """Describe one roll of a skill. `who` is markdown."""
    skill = bold(check.skill)
    if check.success is None:
        return f"🎲 {who} rolls {skill}: {formatter.d20(check.roll)}."
    outcome = f"✅ {who} succeeds" if check.success else f"❌ {who} fails"
    if not check.percent:
        return f"{outcome} at {skill}: {formatter.d20(check.roll)} against {check.against}."
    return f"{outcome} at {skill}: {_percentile(check, brief=formatter.brief)}"


def _percentile(check: CheckRoll, *, brief: bool) -> str:
    """Show a D100 and what it had to stay under, like `🎲 45 against 45% (35 + 10 bonus).`"""
    roll, goal = check.roll, check.against or 0
    die = f"🎲 **{roll.natural}**" + " entered" * roll.entered
    die += f" ~~{roll.dropped}~~" if roll.dropped else ""
    (_, own), *others = roll.bonuses
    terms = "".join(f" {signed(value)[0]} {abs(value)} {escape(why)}" for why, value in others[:_MOST_TERMS])
    working = f" ({own}{terms}{advantage_causes(roll)})" if (others or roll.causes) and not brief else ""
    too_high = f" {limits.ALWAYS_FAILS} and 100 always fail." * (limits.ALWAYS_FAILS <= roll.natural <= goal)
    return f"{die} against {figure(goal)}%{working}.{too_high}"


def _settled(event: CheckSettled) -> str:
    passed, failed = ([who for who, x in event.results if x.success is wanted] for wanted in (True, False))
    totals = sorted(((x.total, who) for who, x in event.results if x.success is None), key=lambda x: -x[0])
    parts = [
        _outcome(passed, "succeed") if passed or not failed else "nobody succeeds",
        _outcome(failed, "fail") if passed else "",
        series([f"{bold(who)} {figure(total)}" for total, who in totals], limits.TARGETS),
    ]
    if passed and not (failed or totals):
        parts = ["everyone succeeds"]
    return f"🎯 {bold(event.skill)}: {'; '.join(filter(None, parts))}."


def _outcome(who: Sequence[str], verb: str) -> str:
    return f"{all_names(who)} {verb}{'s' * (len(who) == 1)}" if who else ""


def _skills_changed(event: SkillsChanged) -> list[str]:
    who = name(event.who)
    given = map(skill_text, event.given)
    lines = [f"🎓 {who} has {', '.join(some)}." for some in pack(given, _LONGEST_LINE, ", ")]
    lines += [
        f"{who} no longer has {', '.join(some)}."
        for some in pack(map(escape, event.removed), _LONGEST_LINE, ", ")
    ]
    return lines or [f"The skills of {who} stay as they were."]


def _recovered(event: Recovered, words: Words) -> str:
    parts = [_gauge_text(gauge, words) for gauge in event.gauges]
    if event.ended:
        parts.append(f"{series([escape(x) for x in event.ended], 6)} wear{'s' * (len(event.ended) == 1)} off")
    if event.status:
        parts.append(_STATUSES[words.status(event.status)])
    return f"- {name(event.who)}: {' · '.join(parts)}"


def _gauge_text(gauge: MeterChange, words: Words) -> str:
    if gauge.kind == "hp" or gauge.kind == "sdc" or gauge.kind == "mdc":
        what = words.pool(gauge.kind)
    else:
        what = {"tally": "damage taken", "temp": "temporary hit points"}.get(gauge.kind) or escape(gauge.name)
    of = "" if gauge.maximum is None else f"/{figure(gauge.maximum)}"
    return f"{what} {signed(gauge.change)} → **{figure(gauge.left)}**{of}"
