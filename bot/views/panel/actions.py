"""What the panel's controls ask for. These words are posted in custom_ids, so none may be renamed."""

from typing import Literal

PanelAction = Literal[
    "show", "pick", "another", "end", "ask_remove", "gear", "item",  # these only change what the panel shows
    "sheet", "react", "drop", "end_hold", "away", "back", "down", "up", "reveal", "remove", "undo",
    "end_now", "end_rested", "cast", "remove_item", "suit", "reload",
    "withdraw", "auto_on", "auto_off",  # for one combatant
    "auto", "auto_start", "auto_stop",  # the GM's page for auto, and its two menus
    "forecast", "place", "begin", "end_scene", "flee", "fled", "surrender",
]  # fmt: skip
"""The actions that don't open a form. The others are in `FIGHT_FORMS`, `COMBATANT_FORMS` and `CardKind`."""

ON_GEAR_PAGE = ("resource", "traits", "skills", "caster", "modifiers", "remove_item", "suit", "reload")
"""After one of these actions, the panel stays on the Gear & powers… page."""

Droppable = Literal["effect", "armor", "weapon", "hold"]

HOME = 0
"""Stands in for a combatant's id to mean the home page: the whole fight for a GM, or a player's combatant."""


SheetAction = Literal[
    "edit", "traits", "armor", "resource", "add", "search", "caster", "modifiers", "resistances",  # forms
    "skills",
    "weapon", "power",  # these open a card
    "show", "gear", "item", "default", "remove",
]  # fmt: skip
"""The actions on a sheet outside any fight, whether it is saved or in a preview."""


def encode_detail(action: str, who: int, item: int = 0) -> str:
    """Encode an action, a combatant's id and an optional item key as the detail part of a custom_id."""
    return f"{action}_{who}x{item}" if item else f"{action}_{who}"
