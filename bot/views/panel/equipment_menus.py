"""The options of the gear page's menus for suits, modes and reloading."""

from collections.abc import Sequence
from typing import Literal

from discord import SelectOption

from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import ammunition
from bot.combat.visibility.sight import Sight
from bot.sheets.sheet import Sheet
from bot.views.wording.equipment import load_text, mode_changes
from bot.views.wording.stat_lines import pools
from bot.views.wording.text import OPTION, clip
from bot.views.wording.words import words_for

Deed = Literal["enter", "enter_instead", "leave", "mode", "reload", "restock"]
"""What an option does. Its value is this word, a colon, and the name of any suit, mode or weapon."""


def suit_options(sight: Sight, one: Combatant, suits: Sequence[Sheet]) -> list[SelectOption]:
    """Return menu options for changing mode, climbing out of a suit, or climbing into one of `suits`."""
    appearance, words = sight.appearance(one), words_for(sight.rule_set.procedure)
    options = [
        _equipment_option(f"Change to {mode.name} mode", "mode", mode.name, mode_changes(mode))
        for mode in sight.modes(one)
        if mode.name != appearance.mode
    ]
    if appearance.suit:
        label = f"Climb out of {appearance.suit}"
        return [*options, _equipment_option(label, "leave", "", _action_cost(sight), "it keeps its damage")]
    if not words.palladium:
        return options
    ways: dict[Deed, tuple[str, str]] = {
        "enter": ("Climb into {}", "its bonuses add to the pilot's"),
        "enter_instead": ("Climb into {}, with only its bonuses", "they replace the pilot's"),
    }
    return options + [
        _equipment_option(
            label.format(suit.name),
            deed,
            suit.name,
            _action_cost(sight),
            *pools(suit.profile, words),
            bonuses,
        )
        for deed, (label, bonuses) in ways.items()
        for suit in suits
    ]


def reload_options(sight: Sight, one: Combatant) -> list[SelectOption]:
    """Return menu options for reloading each weapon, and between rounds for restocking them all."""
    profile = one.profile
    options = [
        _equipment_option(
            f"Reload {weapon.name}", "reload", weapon.name, _action_cost(sight), f"now {load_text(weapon)}"
        )
        for weapon in profile.weapons
        if weapon.ammo is not None and ammunition.can_reload(profile, weapon)
    ]
    if not sight.running and ammunition.restocked(profile) != profile:
        options.append(
            _equipment_option("Restock", "restock", "", "Fills every weapon, and gives back its spares")
        )
    return options


def _action_cost(sight: Sight) -> str:
    return "1 action" if sight.running else "Free"


def _equipment_option(label: str, deed: Deed, name: str, *notes: str) -> SelectOption:
    return SelectOption(
        label=label, value=f"{deed}:{name}", description=clip(" · ".join(notes), OPTION) or None
    )
