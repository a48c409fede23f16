"""A combatant's powers and resources, as things that the panel lists and opens one at a time."""

import zlib
from typing import assert_never

from bot.combat import moves
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Layer, Weapon
from bot.views.wording.power_lines import power_terms
from bot.views.wording.text import figure
from bot.views.wording.words import Words

Item = Power | Resource


def items_of(one: Combatant) -> list[Item]:
    return [*one.profile.resources, *one.profile.powers]


def item_key(item: Item | Weapon | Layer) -> int:
    """Hash an item to a nonzero number for a custom_id, where a name won't fit and an index could shift."""
    return zlib.crc32(ascii((type(item).__name__, item.name)).encode()) + 1


def find_item(one: Combatant, key: int) -> Item | None:
    return next((item for item in items_of(one) if item_key(item) == key), None)


def item_terms(item: Item, words: Words) -> str:
    """Describe a power or resource in plain text without its name, like `15 of 25 left`."""
    match item:
        case Power():
            return power_terms(item, words) or "a power"
        case Resource():
            return f"{figure(item.left)} of {figure(item.maximum)} left"
        case _:
            assert_never(item)


def removal_move(who: int, item: Item) -> moves.RemovePower | moves.RemoveResource:
    return (moves.RemovePower if isinstance(item, Power) else moves.RemoveResource)(who, item.name)
