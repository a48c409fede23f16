"""Describes attacks, wind-ups and reactions."""

from typing import assert_never

from bot.combat.attacks.odds import LOWEST_HIT
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import Style
from bot.combat.model.events import (
    Attacked,
    Clashed,
    Price,
    Pulled,
    Reacted,
    RunAnswerLapsed,
    Struggled,
    WoundUp,
)
from bot.combat.model.profiles.conditions import COVER_HIT
from bot.combat.model.profiles.gear import DEFAULT_WEAPON
from bot.combat.model.reactions import REACTIONS, SHOTS
from bot.combat.model.styles import PULLED_ON
from bot.views.narration.formatting import Formatter, name, names
from bot.views.wording.equipment import RANGES
from bot.views.wording.stat_lines import length_text
from bot.views.wording.text import bold, escape, series
from bot.views.wording.words import STYLES, Words

AttackEvent = Attacked | WoundUp | Reacted | RunAnswerLapsed | Clashed | Pulled | Struggled


def attack_event(event: AttackEvent, formatter: Formatter) -> list[str]:
    """Describe one stage of an attack, up to but not including its damage."""
    match event:
        case Attacked():
            return _attacked(event, formatter)
        case WoundUp():
            return _wound_up(event)
        case Reacted():
            return _reacted(event, formatter)
        case RunAnswerLapsed():
            why = "no action left" if event.out_of_actions else "this one doesn't allow it"
            return [f"{name(event.who)} can no longer {REACTIONS[event.reaction].label.lower()} each: {why}."]
        case Clashed():
            return _clashed(event, formatter)
        case Pulled():
            outcome = "pulls the punch" if event.success else "fails to pull the punch"
            return [f"{name(event.who)} {outcome}: {formatter.d20(event.roll)} against {PULLED_ON}."]
        case Struggled():
            mark, outcome = ("💪", "breaks free") if event.success else ("❌", "fails to break free")
            return [
                f"{mark} {name(event.who)} {outcome}: {formatter.d20(event.roll)} against {event.against}."
            ]
        case _:
            assert_never(event)


def _attacked(event: Attacked, formatter: Formatter) -> list[str]:
    verb = "strikes back at" if event.counter else "attacks"
    if event.style != "normal":
        verb = f"makes {_a(event.style)} on"
    line = f"{'🚀' if event.volley else '⚔️'} {name(event.who)} {verb} {_targets(event, formatter.words)}"
    if event.volley > 1:
        line += f" with a volley of {event.volley} ({escape(event.weapon)})"
    elif event.weapon not in ("", DEFAULT_WEAPON):
        line += f" with {escape(event.weapon)}"
    line += f" {RANGES[event.range]}" if event.range else ""
    line += (
        f", aiming for the {escape(event.location)}{',' if event.strike else ''}" if event.location else ""
    )
    if (strike := event.strike) is None:
        return [f"{line}."]
    line += f" and rolls {formatter.d20(strike)}"
    if event.needed is None:
        spared = (
            [f"It misses {names(event.covered)}: a target in cover needs {COVER_HIT}."]
            if event.covered
            else []
        )
        return [f"{line}. **Critical!**" if event.critical else f"{line}.", *spared]
    why = "a natural 1 never hits" if strike.natural == 1 else f"it needed {event.needed}"
    return [f"{line}. **Miss:** {why}{', because of cover' if event.covered else ''}."]


def _wound_up(event: WoundUp) -> list[str]:
    who, style = name(event.who), STYLES[event.style]
    at = f" on {names(event.targets)}" if event.targets else ""
    at = f" at {square_name(event.aim)}" if event.aim else at
    if event.power:
        told = {
            "declared": f"🔮 {who} begins {bold(event.power)}{at}.",
            "continued": f"🔮 {who} is still working on {bold(event.power)}.",
            "abandoned": f"{who} abandons {bold(event.power)}, and spends nothing on it.",
            "broken": f"💢 {who} loses {bold(event.power)}, and spends nothing on it: the wind-up is broken.",
        }
        return [told[event.how]]
    return [
        {
            "declared": f"🎯 {who} lines up {_a(event.style)}{at}.",
            "continued": f"🎯 {who} is still lining up the {style}.",
            "abandoned": f"{who} abandons the {style}.",
            "broken": f"💢 {who} loses the {style}: the wind-up is broken.",
        }[event.how]
    ]


def _reacted(event: Reacted, formatter: Formatter) -> list[str]:
    who, cost = name(event.who), _cost(event.price)
    defence = REACTIONS[event.reaction].roll
    if event.roll is None or defence is None:
        if event.out_of_actions:
            return [f"{who} can't defend: no action left."]
        if event.stopped_by:
            return [f"{who} is {event.stopped_by} and can't defend."]
        if event.reaction == "take":
            return [f"{who} can't defend." if event.forced else f"{who} doesn't defend."]
        if event.reaction == "block":
            return [f"🛡️ {who} blocks with their arms.{cost}"]
        return [f"↩️ {who} counters.{cost}" if event.reaction == "counter" else f"🛡️ {who} defends.{cost}"]
    contest = f"{formatter.d20(event.roll)} against {event.against}"
    if event.standing:
        return [f"🛡️ {who} is still dodging, at no cost: {contest}."]
    line = f"🛡️ {who} {defence.worked}" if event.success else f"❌ {who} {defence.failed}"
    line += f" with {escape(event.weapon)}" if event.weapon else ""
    return [f"{line}: {contest}.{_explain_result(event)}{_how_much_stopped(event, formatter)}{cost}"]


def _how_much_stopped(event: Reacted, formatter: Formatter) -> str:
    """Say how much of a missile volley or a two-weapon strike a successful defence stopped."""
    if not event.success:
        return ""
    if event.reaction not in SHOTS:
        return " That stops one blade of the two." if event.through else ""
    if event.chain_roll is None:
        return " The missile is destroyed."
    rolled, most = event.chain_roll
    working = "" if formatter.brief else f" (🎲 {rolled}; {most} or less gets them all)"
    return (
        f" One is destroyed, and **{event.through}** left{working}."
        if event.through
        else f" **All** are destroyed{working}."
    )


def _clashed(event: Clashed, formatter: Formatter) -> list[str]:
    words, target = formatter.words, name(event.who)
    rolls = f"{words.strike.capitalize()} {formatter.d20(event.strike)}"
    rolls += f" against defence {formatter.d20(event.defence)}:" if event.defence else ", with no defence:"
    tie = event.defence is not None and event.defence.total == event.strike.total
    match event.result:
        case "hit":
            verdict = f"{name(event.attacker)} {'**critically** ' if event.critical else ''}hits {target}!"
            verdict += " A natural 20 always lands." if event.strike.natural == 20 else ""
        case "avoided":
            verdict = f"{target} avoids it." + (" The defender wins ties." if tie else "")
        case "glanced":
            verdict = f"{target} is unharmed, as that is under their natural {words.rating}."
        case "missed":
            why = "a natural 1 never hits" if event.strike.natural == 1 else f"it needed {LOWEST_HIT}"
            verdict = f"it **misses** {target}, as {why}."
    return [f"{rolls} {verdict}"]


def _a(style: Style) -> str:
    return f"{'an' if STYLES[style].startswith('a') else 'a'} {STYLES[style]}"


def _targets(event: Attacked, words: Words) -> str:
    """Name an attack's targets, each with its distance unless it is within arm's reach."""
    if not any(distance and distance.squares > 1 for distance in event.distances) or event.targets[3:]:
        return names(event.targets) or "someone unseen"
    return series(
        [
            bold(target) + (f" ({length_text(distance, words)} away)" if distance else "")
            for target, distance in zip(event.targets, event.distances, strict=False)
        ]
    )


def _explain_result(event: Reacted) -> str:
    """Explain a defence's result when the roll totals alone don't, as with a natural 20 or a tie."""
    if event.roll is None or event.against is None:
        return ""
    if event.success and event.roll.total < event.against:
        return " A natural 20 always succeeds."
    if event.reaction in SHOTS:
        return " A natural 1 never hits." if event.roll.total >= event.against and not event.success else ""
    if event.reaction == "entangle" and event.roll.total == event.against:
        return " A natural 20 always succeeds." if event.success else " It has to be higher."
    if not event.success and event.roll.total >= event.against:
        return " Only a natural 20 stops a natural 20."
    return " The defender wins ties." if event.roll.total == event.against else ""


def _cost(price: Price | None) -> str:
    if price is None:
        return ""
    if price.borrowed:
        return " It borrows an action from the next round."
    return " It costs an action."
