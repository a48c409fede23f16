"""Shortens a busy step to few enough lines for a phone. The log still has every detail."""

from collections.abc import Sequence

from bot.combat.model.events import Attacked, Event, PowerUsed, Struggled
from bot.views.narration import before_rewind, narrate
from bot.views.narration.compact import deeds
from bot.views.narration.compact.digest import digest
from bot.views.narration.compact.group_attacks import IN_THE_LOG, narrate_with_tallies
from bot.views.ui.channel_context import ChannelContext
from bot.views.wording.words import Words


def narrate_compactly(
    events: Sequence[Event], words: Words, channel: ChannelContext, *, brief: bool = False
) -> list[str]:
    """Summarise many events, showing rolls only for a person's own move and any pending attack or save."""
    new = before_rewind(events)
    parts = deeds.split_step(new)
    if not deeds.needs_digest(parts):
        return narrate_with_tallies(events, words, channel, brief=brief)
    rolled = any(isinstance(deed.opening, Attacked | PowerUsed | Struggled) for deed in parts.played)
    return [
        *narrate(parts.by_hand, words, channel, brief=brief),
        *digest(parts.played, words, channel),
        *([IN_THE_LOG] if rolled else []),
        *narrate([*parts.unanswered, *events[len(new) :]], words, channel, brief=brief),
    ]
