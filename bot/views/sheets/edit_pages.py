"""Builds a sheet's Edit buttons and gear pages, whose controls carry the sheet's address."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.combat.model.profiles.powers import Power, Resource
from bot.combat.model.profiles.profile import Layer, Weapon
from bot.sheets.sheet import Sheet
from bot.views.panel.actions import SheetAction, encode_detail
from bot.views.panel.items import item_options, item_terms, powers_in_order
from bot.views.sheets.card import details, own_words, title
from bot.views.ui.components import DANGER, PLAIN, PRIMARY, ComponentMaker, Rows
from bot.views.ui.controls import item_key
from bot.views.ui.post import Component, Post, card
from bot.views.wording.text import bold, escape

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


def sheet_gear_post(address: SheetAddress, sheet: Sheet, content: str = "", start: int = 0) -> Post:
    """Build the Gear & powers… page, whose menu of items begins at position `start`."""
    words = own_words(sheet.profile)
    adding: tuple[SheetAction, ...] = ("weapon", "armor", "power", "resource")
    back = "Back, to save" if address.in_preview else "Back"
    rows: Rows = (
        tuple(address.button(kind, f"+ {kind.capitalize()}") for kind in adding),
        (
            address.button("skills", "Skills"),
            address.button("caster", "Caster"),
            address.button("modifiers", "Modifiers"),
            address.button("show", back, PRIMARY),
        ),
    )
    options = item_options(_items(sheet), start, words)
    rows += ComponentMaker(address.scope).menu(
        "sheet", "Edit or remove…", options, encode_detail("item", address.number)
    )
    shown = card([title(sheet, active=False), *details(sheet, words)], "sheet.txt")
    return Post(content, shown.embeds, rows, shown.uploads)


def sheet_item_post(address: SheetAddress, sheet: Sheet, item: Layer | Resource) -> Post:
    """Build the page of one layer of armor or one resource. Weapons and powers have cards instead."""
    key = item_key(item)
    lines = [f"{bold(sheet.name)} · {bold(item.name)}", escape(item_terms(item, own_words(sheet.profile)))]
    edits = [address.button("armor" if isinstance(item, Layer) else "resource", "Edit", PRIMARY, key)]
    if isinstance(item, Layer):
        edits += [address.button("modifiers", "Modifiers", item=key)]
        edits += [address.button("resistances", "Resistances", item=key)]
    others = (address.button("remove", "Remove", DANGER, key), address.button("gear", "Back"))
    return Post(embeds=card(lines, "sheet.txt").embeds, rows=(tuple(edits), others))


def _items(sheet: Sheet) -> list[SheetItem]:
    profile = sheet.profile
    return [*profile.weapons, *profile.armor, *profile.resources, *powers_in_order(profile)]
