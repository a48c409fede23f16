"""The panel's Undo button, which names the step that it takes back."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.combat.model.events import Event
from bot.views.narration import narrate
from bot.views.panel.entries import PanelEntry
from bot.views.ui.channel_context import ChannelContext
from bot.views.wording.text import clip, unescape
from bot.views.wording.words import Words

_LONGEST_NAME = 34  # so that the button fits the width of a phone
_MARKS = re.compile(r"^[^\w\\]+|(?<!\\)(?:\*\*|`)")


class LastStep(NamedTuple):
    """The latest step, which the viewer may undo."""

    number: int
    events: Sequence[Event]  # the step's first events, as the viewer may know them
    words: Words


def undo_entry(step: LastStep | None) -> PanelEntry:
    if step is None:
        return PanelEntry("undo", "Undo", applies=False)
    return PanelEntry("undo", f"Undo: {clip(_step_label(step), _LONGEST_NAME)}", True, item=step.number)


def _step_label(step: LastStep) -> str:
    """Return the start of the step's record as plain text, for the button's label."""
    lines = narrate(step.events, step.words, ChannelContext(0, 0, 0, None, 0, {}), brief=True)
    if not lines:  # the step changed only the weapon in hand, or is secret from this viewer
        return "the last step"
    name = unescape(_MARKS.sub("", lines[0])).removesuffix(".")
    return name if len(name) <= _LONGEST_NAME else name.partition(" → ")[0]  # the deed, without its result
