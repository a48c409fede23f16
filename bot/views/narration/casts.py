"""Describes resources, powers and saves."""

from collections.abc import Sequence
from typing import assert_never, get_args

from bot.combat import limits
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import DEATH_SAVES
from bot.combat.model.events import (
    CouldNotSave,
    DeathSavesChanged,
    NotForThem,
    Obstacle,
    OnHitFailed,
    PowerChanged,
    PowerUsed,
    Recharged,
    RegenerationStopped,
    ResourceChanged,
    SaveCalled,
    Saved,
    Unaffected,
)
from bot.combat.model.profiles.conditions import Condition
from bot.views.narration.formatting import (
    Formatter,
    all_names,
    change_text,
    dice_working,
    name,
    names,
    names_with_verb,
)
from bot.views.wording.power_lines import power_results, power_text
from bot.views.wording.stat_lines import recovery_text, resource_text
from bot.views.wording.text import bold, escape, figure, pack, series

PowerEvent = (
    ResourceChanged | PowerChanged | PowerUsed | SaveCalled | DeathSavesChanged | Unaffected | CouldNotSave
    | Recharged | OnHitFailed | RegenerationStopped | NotForThem
)  # fmt: skip

_LONGEST_LINE = 900
_MOST_ROLLS_SHOWN = 4  # of saves that are rolled together; the log has the rest
_USUAL_RESOLUTIONS = {
    "automatic": "It is automatic, with no roll.",
    "strike": "It is resolved by a strike, as a ranged attack is.",
    "save": "It is resolved by its save.",
}
_OBSTACLES: dict[Obstacle, str] = {
    "no_number": "its save has no number to reach. Give the power one as `against`, or set `dc` in `/traits`",
    "too_slow": "it takes more actions than they have in a round",
    "outgrown": "at their level it is past one of my limits",
    "too_costly": "it costs more than they can ever have",
}


def power_event(event: PowerEvent, formatter: Formatter) -> list[str]:
    match event:
        case ResourceChanged():
            return [_resource_changed(event, formatter)]
        case PowerChanged():
            return _power_changed(event, formatter)
        case PowerUsed():
            return [_power_used(event)]
        case SaveCalled():
            return _save_called(event)
        case DeathSavesChanged():
            return [_death_saves(event)]
        case Unaffected() | NotForThem():
            return [_unaffected(event)]
        case CouldNotSave():
            return [f"❌ {name(event.who)} can't move, and so fails the {escape(event.kind)} save."]
        case Recharged():
            return [_recharged(event)]
        case OnHitFailed():
            return [f"{name(event.who)} can't use {bold(event.power)} with this hit: it isn't available."]
        case RegenerationStopped():
            return [f"🚫 {name(event.who)} doesn't regenerate this round, after the {event.damage} damage."]
        case _:
            assert_never(event)


def _unaffected(event: Unaffected | NotForThem) -> str:
    if isinstance(event, NotForThem):
        why = (
            f"it works only on a target that is {event.only}" if event.only else "they have already faced it"
        )
        why = f"it doesn't work on any {event.only[4:]}" if event.only.startswith("not ") else why
        return f"🛡️ {name(event.who)} is unaffected by {escape(event.power)}: {escape(why)}."
    if event.kind in get_args(Condition):
        return f"🛡️ {name(event.who)} can't be {event.kind}: they are immune."
    why = f"{escape(event.suit)} keeps out the" if event.suit else "they are immune to"
    return f"🛡️ {name(event.who)} is unaffected: {why} {escape(event.kind)}."


def saves(run: Sequence[Saved], formatter: Formatter) -> list[str]:
    """Describe saving throws. Several rolled together get one line for successes and one for failures."""
    kind, number = escape(run[0].kind), run[0].against
    against = f"{kind} {number}"
    if len(run) == 1:
        verdict = f"🛡️ {name(run[0].who)} saves" if run[0].success else f"❌ {name(run[0].who)} fails to save"
        return [f"{verdict}: {formatter.d20(run[0].roll)} against {against}."]
    lines = []
    if len(run) > _MOST_ROLLS_SHOWN and not formatter.for_log:
        for sign, success, verbs in (
            ("🛡️", True, ("makes", "make")),
            ("❌", False, ("fails", "fail")),
        ):
            if savers := [x.who.name for x in run if x.success == success]:
                lines.append(f"{sign} {names_with_verb(savers, *verbs)} the {kind} save ({number}).")
        return lines
    for title, success in (("🛡️ Saved", True), ("❌ Failed", False)):
        entries = [
            f"{name(x.who)} {formatter.worked(figure(x.roll.total), x.roll)}"
            for x in run
            if x.success == success
        ]
        lines += [
            f"{title} against {against}: {' · '.join(page)}" for page in pack(entries, _LONGEST_LINE, " · ")
        ]
    return lines


def _resource_changed(event: ResourceChanged, formatter: Formatter) -> str:
    who, before, after = name(event.who), event.before, event.after
    if after is None:
        return f"{who} no longer has {resource_text(before) if before else 'it'}."
    rolled = event.rolled
    dice = "" if rolled is None or formatter.brief else f" ({dice_working(rolled)} = {figure(rolled.total)})"
    if after.recovers != (before.recovers if before else ""):
        dice += f". It {recovery_text(after) or 'recovers at the usual rate'}"
    if before is None or (before.left, before.maximum) == (after.left, after.maximum):
        return f"🔮 {who} has {resource_text(after)}{dice}."
    return f"🔮 {who}: {resource_text(before)} → **{figure(after.left)}**/{figure(after.maximum)}{dice}."


def _power_changed(event: PowerChanged, formatter: Formatter) -> list[str]:
    who, power = name(event.who), event.power
    if event.how == "removed":
        return [f"{who} gives up {escape(power.name)}."]
    verb = "'s power is now" if event.how == "replaced" else " can use"
    lines = [f"🔮 {who}{verb} {power_text(power, formatter.words)}."]
    if power.by is None and event.how == "added":
        lines.append(f"-# {_USUAL_RESOLUTIONS[power.resolution]} The option `by` picks another way.")
    higher = power.at_level(2, power.slot and min(power.slot + 1, limits.SLOT_LEVEL))
    if (grown := power_results(higher, formatter.words)) != power_results(power, formatter.words):
        when = f"With a level {higher.slot} slot" if power.slot else "At level 2"
        lines.append(f"-# {when}, for example: {escape(grown)}.")
    if event.unpaid:
        lines.append(f"💡 {who} has no {escape(power.resource)} to pay with yet. Add it as a resource.")
    lines += [f"⚠️ {who} can't cast it yet: {_OBSTACLES[obstacle]}." for obstacle in event.obstacles]
    if event.who.secret:
        lines.append(
            "-# Cast it from **More…**. Until it has shown in play, the players see no Cast… button."
        )
    return lines


def _power_used(event: PowerUsed) -> str:
    line = f"🔮 {name(event.who)} uses {bold(event.power)}"
    if event.after_hit:
        line = f"🔮 The hit brings {bold(event.power)}"
    if event.aim:
        line += f" at {square_name(event.aim)}, catching {all_names(event.targets) or 'nobody in sight'}"
    elif event.targets:
        line += f" on {names(event.targets)}"
    if resource := event.resource:
        line += f". {escape(resource.name)} {change_text(resource.left + event.cost, resource.left)}"
    return f"{line}." + (f" A dodge needs {event.dodge}." if event.dodge else "")


def _recharged(event: Recharged) -> str:
    powers, roll = series([bold(power) for power in event.powers]), f"🎲 {event.roll}, needing {event.needed}"
    if event.roll >= event.needed:
        return f"🔋 {name(event.who)} has {powers} back ({roll})."
    return f"🪫 {name(event.who)} is still without {powers} ({roll})."


def _save_called(event: SaveCalled) -> list[str]:
    savers = names(event.savers)
    match event.reason:
        case "power":
            return []  # the line for the power's use already names these targets
        case "horror":
            return [f"😱 The sight of {bold(event.horror or 'it')} calls for a save from {savers}."]
        case "death":
            return [f"💀 {savers} must save against death."]
        case "called":
            return [f"🎲 {savers} must save against {escape(event.kind)}."]
        case "repeat":
            return [f"🎲 {savers} can save again, to end {bold(event.effect)}."]
        case "concentration":
            return [f"🎲 {savers} must save to keep concentrating on {bold(event.effect)}."]


def _death_saves(event: DeathSavesChanged) -> str:
    who, count = name(event.who), event.count
    if count.failures >= DEATH_SAVES:
        return f"💀 {who} has failed {DEATH_SAVES} death saves and is **dead**!"
    if count.stable:
        return f"{who} has made {DEATH_SAVES} death saves and is **stable**."
    return f"{who}'s death saves: {count.successes} made, {count.failures} failed."
