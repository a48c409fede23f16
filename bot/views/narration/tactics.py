"""Orders and time-outs, in words."""

from collections.abc import Sequence

from bot.combat import limits
from bot.combat.model.events import LapseReason, OrdersEnded, OrdersGiven, TimedOut
from bot.views.narration.formatting import name, told_of, whole_crowd
from bot.views.wording.tactics import orders_text

_ENDINGS: dict[LapseReason, str] = {
    "cleared": "are withdrawn",
    "target": "lapse: the target is down or out of sight",
    "ally": "lapse: the target is now on their side",
    "hurt": "lapse: they are badly hurt",
    "down": "lapse",
    "weapon": "lapse: what they name is used up or gone",
    "secret": "lapse",
}


def orders_ended(run: Sequence[OrdersEnded]) -> list[str]:
    """Describe in one line the combatants whose orders ended for the same reason."""
    return [f"📜 The orders of {whole_crowd(event.who.name for event in run)} {_ENDINGS[run[0].why]}."]


def orders_given(run: Sequence[OrdersGiven]) -> list[str]:
    """Say in one line who was given the same orders, and what they are if the reader may know."""
    first, who = run[0], told_of([event.who.name for event in run], "has", "have")
    return [f"📜 {who} orders" + (f": {orders_text(first.orders, first.target)}." if first.orders else ".")]


def timed_out(event: TimedOut) -> str:
    again = f", {limits.TIMEOUTS} times in a row" if event.last_time else ""
    return f"⏰ Time is up for {name(event.who)}{again}, so I answer for them."
