"""Adds the likeliest uses of a caster's powers to the turn's menu, so that casting takes one pick."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import discord

from bot.combat import limits
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.powers import Power
from bot.combat.notation.grants import read_grants
from bot.combat.visibility.sight import Sight
from bot.views.fight.prompts import targets
from bot.views.wording.power_lines import power_terms
from bot.views.wording.text import OPTION, clip
from bot.views.wording.words import words_for

CAST = "cast:"  # a ready cast's menu value is "cast:<aim's value>:<power's name>"
GROUP = "group"  # a whole group's menu value is "group<id of one member>"


class Aim(NamedTuple):
    """A power's target in a menu: one combatant or a whole group."""

    label: str
    value: str


def ready_casts(sight: Sight, caster: Combatant, room: int) -> list[discord.SelectOption]:
    """Return up to `room` menu options, each an affordable power and a target, split evenly by power."""
    powers = [power for power in caster.profile.powers if _can_pay(caster, power)]
    by_power = [
        [(index, aim) for aim in _likely_aims(sight, caster, power)] for index, power in enumerate(powers)
    ]
    kept = islice(filter(None, chain.from_iterable(zip_longest(*by_power))), room)
    return [_option(sight, powers[index], aim) for index, aim in sorted(kept, key=lambda pair: pair[0])]


def group_aims(combatants: Sequence[Combatant]) -> list[Aim]:
    """Return a target like `Goblin (all 3)` per group with several able to fight, up to the target limit."""
    standing = [one for one in combatants if one.group and not one.down]
    sizes, members = Counter(one.group for one in standing), {one.group: one for one in standing}
    return [
        Aim(f"{group} (all {size})", f"{GROUP}{members[group].id}")
        for group, size in sizes.items()
        if 1 < size <= limits.TARGETS
    ]


def _can_pay(caster: Combatant, power: Power) -> bool:
    resource = caster.profile.resource(power.resource)
    return power.cost <= (resource.left if resource else 0) and power.actions <= len(caster.left)


def _likely_aims(sight: Sight, caster: Combatant, power: Power) -> list[Aim]:
    """Guess a power's targets: opponents if it harms, wounded friends if it heals, or else the caster."""
    if power.needs_target or power.condition or any(x.hinders for x in read_grants(power.grants)):
        opponents = targets.likely(sight, caster)
        return group_aims(opponents) + [Aim(one.name, str(one.id)) for one in opponents]
    yourself = Aim("yourself", str(caster.id))
    if not power.heal:
        return [yourself]
    friends = [one for one in targets.candidates(sight, caster) if not caster.opposes(one)]
    return [
        yourself if one.id == caster.id else Aim(one.name, str(one.id))
        for one in sorted([*friends, caster], key=lambda one: not one.down)
        if sight.appearance(one).band != "unhurt" and sight.appearance(one).status != "dead"
    ]


def _option(sight: Sight, power: Power, aim: Aim) -> discord.SelectOption:
    return discord.SelectOption(
        label=f"{power.name} on {aim.label}",
        value=f"{CAST}{aim.value}:{power.name}",
        description=clip(power_terms(power, words_for(sight.rule_set.procedure)), OPTION) or None,
        emoji="🔮",
    )
