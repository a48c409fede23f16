"""Defines a prompt, and the phrases that every kind of prompt shares."""

from dataclasses import dataclass

from bot.combat.model.combatant import AFTER_REMAINDER, REMAINDER
from bot.combat.visibility.sight import Sight
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import Rows


@dataclass(frozen=True)
class Prompt:
    """A question for the channel, and the controls that answer it."""

    wordings: tuple[str, ...] = ("",)  # longest first; the last takes well under half a message
    rows: Rows = ()


def mention(channel: ChannelContext, seat: int | None) -> str:
    """Mention the member with this seat (a stored stand-in for their id), or else the GM."""
    member = channel.member(seat)
    return "GM" if member is None else f"<@{member}>"


def count_name(at: int) -> str:
    """Return the turn chart's label for an initiative number: like `12`, or `r` for leftover actions."""
    return {REMAINDER: "r", AFTER_REMAINDER: "after r"}.get(at, str(at))


def moment(sight: Sight, at: int) -> str:
    """Return when a turn comes, like ` on 11` or ` in phase 2`, or "" if the turn order has neither."""
    if sight.order == "pool":
        return ""
    if sight.order == "phases":
        return f" in phase {at}"
    return " after r" if at == AFTER_REMAINDER else f" on {count_name(at)}"
