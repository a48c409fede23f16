"""Builds a sheet's Edit buttons and gear pages, whose controls carry the sheet's address."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from discord import ButtonStyle, SelectOption

from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Layer, Weapon
from bot.sheets.sheet import Sheet
from bot.views.panel.actions import SheetAction, encode_detail
from bot.views.panel.items import item_key, item_terms
from bot.views.sheets.card import details, own_words, title
from bot.views.ui.components import DANGER, MENU_OPTIONS, PLAIN, PRIMARY, ComponentMaker, Rows
from bot.views.ui.post import Component, Post, card
from bot.views.wording import stat_lines
from bot.views.wording.text import OPTION, bold, clip, escape, unescape
from bot.views.wording.words import Words

SheetItem = Weapon | Layer | Resource | Power


class SheetAddress(NamedTuple):
    """Identifies a sheet: `scope` is its id or, if `number` (from 1) is set, its unsaved import's id."""

    scope: int
    number: int = 0

    @property
    def in_preview(self) -> bool:
        return self.number > 0

    @property
    def position(self) -> int:
        return self.number - 1

    def button(self, action: SheetAction, label: str, style: ButtonStyle = PLAIN, item: int = 0) -> Component:
        return ComponentMaker(self.scope).button(
            "sheet", label, style, encode_detail(action, self.number, item)
        )

    def item_menu(self, placeholder: str, options: Sequence[SelectOption], row: int) -> Rows:
        return ComponentMaker(self.scope, row).menu(
            "sheet", placeholder, options, encode_detail("item", self.number)
        )


def find_sheet_item(sheet: Sheet, key: int) -> SheetItem | None:
    return next((item for item in _items(sheet) if item_key(item) == key), None)


def edit_rows(address: SheetAddress, *, may_add: bool, may_edit: bool = True) -> Rows:
    """Build the row of buttons under a sheet, including the Add to fight… button if `may_add` is set."""
    edits = (
        address.button("edit", "Edit"),
        address.button("traits", "Traits"),
        address.button("gear", "Gear & powers…"),
    )
    add = (address.button("add", "Add to fight…", PRIMARY),)
    buttons = (edits if may_edit else ()) + (add if may_add else ())
    return (buttons,) if buttons else ()


def sheet_gear_post(address: SheetAddress, sheet: Sheet, content: str = "") -> Post:
    """Build the Gear & powers… page. Even the fullest sheet fits the four menus that a message can hold."""
    words = own_words(sheet.profile)
    adding: tuple[SheetAction, ...] = ("weapon", "armor", "power", "resource")
    buttons = [address.button(kind, f"+ {kind.capitalize()}") for kind in adding]
    back = "Back, to save" if address.in_preview else "Back"
    rows: Rows = ((*buttons, address.button("show", back, PRIMARY)),)
    options = [
        SelectOption(label=x.name, value=str(item_key(x)), description=clip(_describe_item(x, words), OPTION))
        for x in _items(sheet)
    ]
    for start in range(0, len(options), MENU_OPTIONS):
        placeholder = f"More, from {options[start].label}" if start else "Edit or remove…"
        rows += address.item_menu(placeholder, options[start:], len(rows))
    shown = card([title(sheet, active=False), *details(sheet, words)], "sheet.txt")
    return Post(content, shown.embeds, rows, shown.uploads)


def sheet_item_post(address: SheetAddress, sheet: Sheet, item: SheetItem) -> Post:
    key, profile = item_key(item), sheet.profile
    lines = [f"{bold(sheet.name)} · {bold(item.name)}", escape(_describe_item(item, own_words(profile)))]
    buttons = [address.button(_form_for(item), "Edit", PRIMARY, key)]
    if isinstance(item, Weapon) and item != profile.weapons[0]:
        buttons.append(address.button("default", "Make default", item=key))
    if isinstance(item, Weapon) and (modes := [x.name for x in profile.weapons if x.feeds_from == item.name]):
        lines.append(f"Removing it also removes {escape(', '.join(modes))}.")
    buttons += [address.button("remove", "Remove", DANGER, key), address.button("gear", "Back")]
    shown = card(lines, "sheet.txt")
    return Post(embeds=shown.embeds, rows=(tuple(buttons),))


def _items(sheet: Sheet) -> list[SheetItem]:
    profile = sheet.profile
    return [*profile.weapons, *profile.armor, *profile.resources, *profile.powers]


def _form_for(item: SheetItem) -> SheetAction:
    forms: dict[type, SheetAction] = {Weapon: "weapon", Layer: "armor", Resource: "resource", Power: "power"}
    return forms[type(item)]


def _describe_item(item: SheetItem, words: Words) -> str:
    """Describe an item's kind and numbers as plain text."""
    match item:
        case Weapon():
            terms = unescape(stat_lines.weapon_text(item, words).removeprefix(escape(item.name)))
        case Layer():
            terms = unescape(stat_lines.layer_text(item, words).removeprefix(escape(item.name)))
        case Resource() | Power():
            terms = item_terms(item, words)
        case _:
            assert_never(item)
    return f"{_form_for(item).capitalize()}: {terms.strip()}"
