"""The options that stand for the whole party and for all enemies, in any menu of combatants."""

from collections.abc import Sequence

import discord

from bot.combat.engine import camps
from bot.combat.engine.camps import Camp
from bot.combat.model.combatant import Combatant

_LABELS: dict[Camp, str] = {"party": "The party", "enemies": "The enemies"}


def camp_options(among: Sequence[Combatant], room: int) -> list[discord.SelectOption]:
    """Return an option for each camp that has several of these combatants, up to `room` options."""
    return [
        discord.SelectOption(label=label, value=camp)
        for camp, label in _LABELS.items()
        if len(camps.members(among, camp)) > 1
    ][: max(0, room)]
