"""Describes orders and deadlines as markdown."""

from collections.abc import Sequence

from bot.combat.model.combatant import Orders
from bot.combat.model.profiles.profile import ReactSetting
from bot.combat.refusal import plural
from bot.combat.tactics.deadlines import Deadline
from bot.views.wording.text import bold, escape
from bot.views.wording.words import STYLES

_DEFENDING: dict[ReactSetting, str] = {
    "ask": "defending when it is worth it",
    "free": "defending only when it is free",
    "always": "always defending",
    "never": "never defending",
}


def orders_text(orders: Orders, target: str) -> str:
    """Describe orders, like `attack **Troll** with Axe, for 2 rounds`."""
    text = (f"use {escape(orders.first)}, then " if orders.first else "") + f"attack {bold(target)}"
    if orders.weapon:
        text += f" with {escape(orders.weapon)}" + (
            f" in volleys of {orders.volley}" if orders.volley else ""
        )
    notes = [f"{STYLES[orders.style]} where possible"] if orders.style and orders.style != "normal" else []
    notes += [_DEFENDING[orders.react]] if orders.react else []
    notes.append(f"for {plural(orders.rounds, 'round')}" + (" after this one" if orders.starts_next else ""))
    return ", ".join([text, *notes])


def minutes_text(minutes: int) -> str:
    """Write a duration in days, hours or minutes, using the largest unit that divides it exactly."""
    for unit, length in (("day", 24 * 60), ("hour", 60)):
        if minutes % length == 0:
            return plural(minutes // length, unit)
    return plural(minutes, "minute")


def countdown(deadlines: Sequence[Deadline]) -> list[str]:
    """Return a line with the time left, as a timestamp that Discord counts down in the reader's language."""
    acts = min((x.act_at for x in deadlines if x.act_at), default=None)
    reminds = min((x.remind_at for x in deadlines if x.remind_at), default=None)
    if any(deadline.reminded for deadline in deadlines):
        return ["⏰ **Still waiting for you.**" + (f" I answer for you <t:{acts:.0f}:R>." if acts else "")]
    if acts:
        return [f"-# ⏳ I answer for you <t:{acts:.0f}:R>."]
    return [f"-# ⏳ I remind you <t:{reminds:.0f}:R>."] if reminds else []
