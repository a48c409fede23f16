"""Defines a prompt, and the phrases that every kind of prompt shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bot.combat.model.combatant import REMAINDER
from bot.combat.visibility.sight import Sight
from bot.views.fight.mobs import row_name, runs_to_come
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import ROW_WIDTH, ROWS, Button, Rows, in_phone_rows
from bot.views.wording.text import escape

KEEP_ACTIONS = "Keep actions for defence"
_NAMED_TURNS = 3


@dataclass(frozen=True)
class Prompt:
    """A question for the channel, and the controls that answer it."""

    wordings: tuple[str, ...] = ("",)  # longest first; the last takes well under half a message
    buttons: Sequence[Button] = ()  # the most important first
    menus: Rows = ()


def mention(channel: ChannelContext, seat: int | None) -> str:
    """Mention the member with this seat (a stored stand-in for their id), or else the GM."""
    member = channel.member(seat)
    return "GM" if member is None else f"<@{member}>"


def moment(sight: Sight, at: int) -> str:
    """Return when a turn comes, like ` on 11` or ` in phase 2`, or "" if the turn order has neither."""
    if sight.order == "pool":
        return ""
    if sight.order == "phases":
        return f" in phase {at}"
    return f" on {at}" if at > REMAINDER else " at the end of the round"


def order_line(sight: Sight) -> str:
    """Say who acts after this turn, in place of a chart. It avoids “next”, as someone hidden may be first."""
    turns = [
        f"{escape(row_name(run))}{moment(sight, at)}" for run, at in islice(runs_to_come(sight), _NAMED_TURNS)
    ]
    return f"Coming up: {', '.join(turns)}" if turns else ""


def lay_out(buttons: Sequence[Button], menus: Rows) -> Rows:
    """Arrange controls for a phone: one row of buttons, the menus, and then the other buttons."""
    room = ROWS - len(menus)
    buttons = [*buttons[:-1][: room * ROW_WIDTH - 1], *buttons[-1:]]
    rows = in_phone_rows(buttons, room)
    if len(rows) > 2 and (keep := next((x for x in buttons if x.label == KEEP_ACTIONS), None)):
        keep.label = "Keep actions"
        rows = in_phone_rows(buttons, room)
    return (*rows[:-1][:1], *menus, *rows[1:]) if rows[1:] else (*menus, *rows)
