"""What the panel's controls ask for. These words are posted in custom_ids, so none may be renamed."""

from typing import Literal

PanelAction = Literal[
    "show", "pick", "another", "end", "ask_remove", "gear", "item",  # these only change what the panel shows
    "sheet", "react", "drop", "end_hold", "away", "back", "down", "up", "reveal", "remove", "undo",
    "end_now", "end_rested", "cast", "remove_item", "suit", "reload",
    "withdraw", "auto_on", "auto_off",  # for one combatant
    "auto", "auto_start", "auto_stop",  # the GM's page for auto, and its two menus
    "forecast",
]  # fmt: skip
"""The controls that don't open a form. Those that do are keys of the tables of forms."""

ON_GEAR_PAGE = ("weapon", "power", "resource", "traits", "remove_item", "suit", "reload")
"""After these, the panel goes on showing the page behind Gear & powers…."""

Droppable = Literal["effect", "armor", "weapon", "hold"]

HOME = 0
"""In place of a combatant's id: the whole fight for the GM, and a player's own combatant."""


SheetAction = Literal[
    "edit", "traits", "weapon", "armor", "power", "resource", "add", "search",  # each opens a form
    "show", "gear", "item", "default", "remove",
]  # fmt: skip
"""The same for a sheet outside any fight, whether it is saved or in a preview."""


def detail(action: str, who: int, item: int = 0) -> str:
    """The detail of a control that asks for this action, on that combatant's page or for an item of its."""
    return f"{action}_{who}x{item}" if item else f"{action}_{who}"
