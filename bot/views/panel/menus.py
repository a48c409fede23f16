"""The options of the panel's menus."""

from collections.abc import Sequence
from typing import Literal

from discord import SelectOption

from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.profile import ReactSetting
from bot.combat.visibility.sight import Sight
from bot.sheets.sheet import Sheet
from bot.views.panel.actions import HOME, Droppable
from bot.views.ui.components import MENU_OPTIONS
from bot.views.wording.equipment import health_word, load_text, mode_changes
from bot.views.wording.stat_lines import pools
from bot.views.wording.text import OPTION, clip, series
from bot.views.wording.words import words_for

_PAGE_SIZE = MENU_OPTIONS - 3  # leaves room for the options The whole fight, Earlier and Later
_DEFENDING: dict[ReactSetting, tuple[str, str]] = {
    "ask": ("Defence: ask each time", "You choose a reaction to every attack."),
    "free": ("Defence: only when it is free", "Never asks and never spends an action. Other hits land."),
    "always": ("Defence: always", "Never asks, and uses the best defence that it can pay for."),
    "never": ("Defence: never", "Never asks, and takes every hit."),
}
EquipmentAction = Literal["enter", "enter_instead", "leave", "mode", "reload", "restock"]
"""What an option does. Its value is this word, a colon, and the name of any suit, mode or weapon."""


def controlled(sight: Sight) -> list[Combatant]:
    """Return the combatants that the viewer may change."""
    return [one for one in sight.combatants if sight.viewer.commands or sight.viewer.owns(one.seat)]


def page_options(sight: Sight, shown: Combatant | None) -> list[SelectOption]:
    """Return menu options for switching to other combatants' pages, or none if there is no other page."""
    everyone = controlled(sight)
    index = next((at for at, one in enumerate(everyone) if shown and one.id == shown.id), 0)
    options = _menu_page(
        [
            SelectOption(label=one.name, value=str(one.id), description=describe(sight, one))
            for one in everyone
        ],
        index,
    )
    if sight.viewer.commands and shown:
        options.insert(0, SelectOption(label="The whole fight", value=str(HOME)))
    return options if shown is None or len(options) > 1 else []


def describe(sight: Sight, one: Combatant) -> str:
    """Return a combatant's side and health, to tell it apart from others in a menu."""
    return ", ".join([one.side, health_word(sight.appearance(one)), *(["hidden"] if one.hidden else [])])


def defence_options(sight: Sight, one: Combatant) -> list[SelectOption]:
    """Return menu options for how a combatant defends, with the current setting selected."""
    if sight.is_secret(one):
        return []
    has_free_defences = words_for(sight.rule_set.procedure).palladium
    return [
        SelectOption(label=label, value=way, description=meaning, default=way == one.react)
        for way, (label, meaning) in _DEFENDING.items()
        if way != "free" or has_free_defences or way == one.react
    ]


def effect_options(among: Sequence[Combatant]) -> list[SelectOption]:
    """Return a menu option for ending each effect on these combatants."""
    return [
        _removal_option(f"End {effect.name} on {one.name}", one, "effect", effect.name)
        for one in among
        for effect in one.effects
    ]


def hold_options(sight: Sight, one: Combatant) -> list[SelectOption]:
    """Return the menu option for letting go, if this combatant has anyone entangled."""
    held = [x.name for x in sight.held_by(one)]
    return [_removal_option(clip(f"Let go of {series(held, 2)}", OPTION), one, "hold", "")] if held else []


def gear_options(sight: Sight, one: Combatant) -> list[SelectOption]:
    """Return menu options for removing each weapon, and each armor layer that isn't a piloted suit's."""
    worn = sight.own_profile(one).armor
    return [
        *(_removal_option(f"Take off {layer.name}", one, "armor", layer.name) for layer in worn),
        *(
            _removal_option(f"Give up {weapon.name}", one, "weapon", weapon.name)
            for weapon in one.profile.weapons
        ),
    ]


def _menu_page(options: list[SelectOption], index: int) -> list[SelectOption]:
    """Return the menu-sized page of options that includes `index`, with links to the pages around it."""
    start = index - index % _PAGE_SIZE
    ways = [
        SelectOption(label=label, value=options[at].value)
        for label, at in (("Earlier in the list…", start - 1), ("Later in the list…", start + _PAGE_SIZE))
        if 0 <= at < len(options)
    ]
    return options[start : start + _PAGE_SIZE] + ways


def _removal_option(label: str, one: Combatant, kind: Droppable, name: str) -> SelectOption:
    return SelectOption(label=label, value=f"{one.id}:{kind}:{name}")


def suit_options(sight: Sight, one: Combatant, suits: Sequence[Sheet]) -> list[SelectOption]:
    """Return menu options for transforming or leaving a piloted suit, or climbing into one of `suits`."""
    appearance, words = sight.appearance(one), words_for(sight.rule_set.procedure)
    options = [
        _option(f"Change to {mode.name} mode", "mode", mode.name, mode_changes(mode))
        for mode in sight.modes(one)
        if mode.name != appearance.mode
    ]
    if appearance.suit:
        label = f"Climb out of {appearance.suit}"
        return [*options, _option(label, "leave", "", _price(sight), "it keeps its damage")]
    if not words.palladium:
        return options
    ways: dict[EquipmentAction, tuple[str, str]] = {
        "enter": ("Climb into {}", "its bonuses add to the pilot's"),
        "enter_instead": ("Climb into {}, with only its bonuses", "they replace the pilot's"),
    }
    return options + [
        _option(label.format(suit.name), deed, suit.name, _price(sight), *pools(suit.profile, words), bonuses)
        for deed, (label, bonuses) in ways.items()
        for suit in suits
    ]


def reload_options(sight: Sight, one: Combatant) -> list[SelectOption]:
    """Return menu options for reloading each weapon, and between rounds for restocking them all."""
    profile = one.profile
    options = [
        _option(f"Reload {weapon.name}", "reload", weapon.name, _price(sight), f"now {load_text(weapon)}")
        for weapon in profile.weapons
        if weapon.ammo is not None and ammunition.can_reload(profile, weapon)
    ]
    if not sight.running and ammunition.restocked(profile) != profile:
        options.append(_option("Restock", "restock", "", "Fills every weapon, and gives back its spares"))
    return options


def _price(sight: Sight) -> str:
    return "1 action" if sight.running else "Free"


def _option(label: str, deed: EquipmentAction, name: str, *notes: str) -> SelectOption:
    return SelectOption(
        label=label, value=f"{deed}:{name}", description=clip(" · ".join(notes), OPTION) or None
    )
