"""A character's weapons, armor, resources and powers, as things that a menu lists and opens one at a time."""

from collections.abc import Sequence
from typing import assert_never

from discord import SelectOption

from bot.combat import moves
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Layer, Profile, Weapon
from bot.views.fight.prompts.cast_options import in_fighting_order
from bot.views.ui.components import MENU_OPTIONS
from bot.views.ui.controls import item_key
from bot.views.wording import stat_lines
from bot.views.wording.power_lines import power_terms
from bot.views.wording.text import OPTION, clip, escape, figure, unescape
from bot.views.wording.words import Words

Item = Weapon | Power | Resource
TURN_TO = "from"  # begins the value of an option that turns the menu to another page

_PAGE_SIZE = MENU_OPTIONS - 2  # leaves room for the options that turn the page


def powers_in_order(profile: Profile) -> list[Power]:
    """Return all of a character's powers, with those that matter in a fight first."""
    return list(dict.fromkeys([*in_fighting_order(profile), *profile.powers]))


def items_of(one: Combatant) -> list[Item]:
    return [*one.profile.weapons, *one.profile.resources, *powers_in_order(one.profile)]


def find_item(one: Combatant, key: int) -> Item | None:
    return next((item for item in items_of(one) if item_key(item) == key), None)


def item_terms(item: Item | Layer, words: Words) -> str:
    """Describe an item in plain text without its name, like `15 of 25 left`."""
    match item:
        case Weapon():
            return unescape(stat_lines.weapon_text(item, words).removeprefix(escape(item.name))).strip()
        case Layer():
            return unescape(stat_lines.layer_text(item, words).removeprefix(escape(item.name))).strip()
        case Power():
            return power_terms(item, words) or "a power"
        case Resource():
            return f"{figure(item.left)} of {figure(item.maximum)} left"
        case _:
            assert_never(item)


def item_options(items: Sequence[Item | Layer], start: int, words: Words) -> list[SelectOption]:
    """Return menu options for the page of items that begins at `start`, with ways to the other pages."""
    start = start if start < len(items) else 0
    options = [
        SelectOption(
            label=x.name,
            value=str(item_key(x)),
            description=clip(
                f"{'Armor' if isinstance(x, Layer) else type(x).__name__}: {item_terms(x, words)}", OPTION
            ),
        )
        for x in items[start : start + _PAGE_SIZE]
    ]
    ways = (("Earlier in the list…", start - _PAGE_SIZE), ("Later in the list…", start + _PAGE_SIZE))
    return options + [
        SelectOption(label=label, value=f"{TURN_TO}{at}", description=f"From {items[at].name}")
        for label, at in ways
        if 0 <= at < len(items)
    ]


def removal_move(who: int, item: Item) -> moves.RemoveWeapon | moves.RemovePower | moves.RemoveResource:
    if isinstance(item, Weapon):
        return moves.RemoveWeapon(who, item.name)
    return (moves.RemovePower if isinstance(item, Power) else moves.RemoveResource)(who, item.name)
