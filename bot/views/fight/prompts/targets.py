"""Ranks the targets that a combatant might attack, and turns them into menu options."""

import discord

from bot.combat.model import battlemap, wielding
from bot.combat.model.combatant import Combatant
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Prospect, Sight
from bot.views.wording.equipment import appearance_text
from bot.views.wording.stat_lines import distance_text
from bot.views.wording.text import OPTION, clip
from bot.views.wording.words import words_for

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


def prospect(sight: Sight, attacker: Combatant, target: Combatant) -> Prospect:
    """Work out what an attack with the weapon in hand takes. A secret weapon's reach can't be shown."""
    return (
        Prospect()
        if sight.is_secret(attacker)
        else sight.prospect(attacker, wielding.next_weapon(attacker), target)
    )


def prospect_notes(found: Prospect, deed: str, actions: int) -> list[str]:
    """Say what the map adds to a `deed`, like `close in and attack, 2 actions` or `in cover`."""
    notes = ["behind a wall"] if found.shortfall == "no_sight" else []
    if (way := found.way) and found.at_once:
        free = "" if way.actions else " (free move)"
        notes.append(f"close in{free} and {deed}, {plural(way.actions + actions, 'action')}")
    elif way:
        notes.append(f"{'close in' if way.arrives else 'get closer'} only, {way.cost_text}")
    elif found.shortfall == "too_far":
        notes.append("out of reach")
    return notes + ["long range"] * found.long_range + ["in cover"] * found.in_cover


def option(
    sight: Sight, attacker: Combatant, target: Combatant, found: Prospect | None = None
) -> discord.SelectOption:
    """Build the menu option for a target, showing its health, its distance and any prospect of an attack."""
    notes = prospect_notes(found, "attack", wielding.next_weapon(attacker).actions) if found else []
    distance = battlemap.distance(sight.map, attacker.square, target.square)
    if found and distance and distance.squares > 1 and sight.house.ranges and sight.is_secret(attacker):
        notes += [] if sight.hindrance(attacker).cannot_move else ["closes in if it must"]
    notes.append(appearance_text(sight.appearance(target)))
    if distance:
        notes.append(distance_text(distance, words_for(sight.rule_set.procedure)))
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
        if not prospect(sight, attacker, one).shortfall
    ]
