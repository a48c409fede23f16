"""Ranks the targets that a combatant might attack, and turns them into menu options."""

import discord

from bot.combat.model import battlemap, wielding
from bot.combat.model.combatant import Combatant
from bot.combat.visibility.sight import Sight
from bot.views.wording.equipment import appearance_text
from bot.views.wording.stat_lines import distance_text
from bot.views.wording.text import OPTION, clip

TWIN = "twin:"  # a twin strike's menu value is "twin:<target's id>"


def candidates(sight: Sight, attacker: Combatant) -> list[Combatant]:
    """Rank everyone else as targets: the last target, opponents by distance, friends, then the fallen."""

    def rank(one: Combatant) -> tuple[bool, bool, bool, float]:
        distance = battlemap.distance(sight.map, attacker.square, one.square)
        squares = distance.squares if distance else float("inf")
        return one.down, one.id != attacker.last_target, not attacker.opposes(one), squares

    # Hidden combatants aren't offered even to the GM, since the attack would be announced in public.
    return sorted((one for one in sight.combatants if one.id != attacker.id and not one.hidden), key=rank)


def likely(sight: Sight, attacker: Combatant) -> list[Combatant]:
    """Return the opponents and last target who can still fight. With no opponents, friends count too."""
    others = candidates(sight, attacker)
    sparring = not any(map(attacker.opposes, others))
    return [
        one
        for one in others
        if not one.down and (sparring or attacker.opposes(one) or one.id == attacker.last_target)
    ]


def option(sight: Sight, attacker: Combatant, target: Combatant) -> discord.SelectOption:
    """Build the menu option for a target, showing its health and distance."""
    notes = [appearance_text(sight.appearance(target))]
    if distance := battlemap.distance(sight.map, attacker.square, target.square):
        notes.append(distance_text(distance))
    if target.id == attacker.last_target:
        notes.append("last target")
    if not attacker.opposes(target):
        notes.append("same side")
    return discord.SelectOption(
        label=target.name, value=str(target.id), description=clip(" · ".join(notes), OPTION)
    )


def twin_options(sight: Sight, attacker: Combatant) -> list[discord.SelectOption]:
    """Return a menu option per likely target for striking with two weapons, if a pair is in hand."""
    if "twin" not in sight.styles or not wielding.in_hand(attacker).paired:
        return []
    return [
        discord.SelectOption(
            label=f"Twin strike on {one.name}",
            value=f"{TWIN}{one.id}",
            description="Damage twice · no parry until you are next up",
            emoji="⚔️",
        )
        for one in likely(sight, attacker)
    ]
