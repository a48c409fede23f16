"""Builds each of a sheet's forms, and applies a submitted form to the sheet."""

from typing import TypeVar

from bot.combat import moves
from bot.combat.dice import Die
from bot.combat.fields import Setting
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import POOLS, STATS, Layer, Location, Weapon
from bot.combat.record import replace, with_values
from bot.sheets import editing, gear_editing
from bot.sheets.sheet import Sheet
from bot.sheets.typed_text import whole_number
from bot.table.members.sheet_editor import EditedSheet
from bot.views.editor import trait_forms
from bot.views.panel import character_forms, gear_forms, scene_forms
from bot.views.panel.actions import SheetAction
from bot.views.panel.character_forms import read_form_stats
from bot.views.panel.fields import PanelForm
from bot.views.panel.items import removal_move
from bot.views.sheets import forms
from bot.views.sheets.edit_pages import SheetItem
from bot.views.ui.press import Press, one_of, unreadable

_Kind = TypeVar("_Kind", Weapon, Layer, Resource)
_NO_ID = 0  # stands in for a combatant's id, since a move on a sheet has only one subject


def form_for(action: SheetAction, opened: EditedSheet, key: int) -> PanelForm:
    """Return the form that edits one part of a sheet. `key` identifies the item, or is 0 for a new one."""
    sheet, words = opened.sheet, opened.words
    match action:
        case "edit":
            return forms.numbers_form(words, sheet, with_kind=opened.has_kind)
        case "traits":
            return character_forms.traits_form(words, _NO_ID, sheet.name, sheet.profile)
        case "skills":
            return scene_forms.skills_form(_NO_ID, sheet.name, sheet.profile)
        case "caster":
            return trait_forms.caster_form(words, _NO_ID, sheet.name, sheet.profile)
        case "modifiers" | "resistances":
            if layer := _item(opened, key, Layer):
                return trait_forms.grants_form(action, words, layer.name, layer.grants)
            return trait_forms.own_grants_form(action, words, _NO_ID, sheet.name, sheet.profile)
        case "armor":
            return forms.armor_form(words, sheet.name, _item(opened, key, Layer))
        case "resource":
            return gear_forms.resource_form(words, _NO_ID, sheet.name, _item(opened, key, Resource))
        case _:
            raise unreadable()


def after_form(action: SheetAction, opened: EditedSheet, key: int, sent: Press, die: Die) -> Sheet:
    """Return the sheet with a form's edits applied. Refuse if the sheet's values changed meanwhile."""
    sheet, filled = opened.sheet, form_for(action, opened, key)
    if not filled.edited_boxes(sent):
        return sheet
    if action == "edit":
        return _with_numbers(sheet, filled, sent, die)
    if action == "armor":
        return gear_editing.with_layer(sheet, _layer(sent), _item(opened, key, Layer))
    if action in trait_forms.GRANTS_QUESTIONS and (layer := _item(opened, key, Layer)):
        grants = trait_forms.edited_grants(action, opened.words, layer.grants, sent)
        return gear_editing.with_layer_grants(sheet, layer, grants)
    move = filled.move(sent)
    return _with_move(sheet, move, die) if isinstance(move, moves.SheetMove) else sheet


def with_default(opened: EditedSheet, key: int) -> Sheet:
    if weapon := _item(opened, key, Weapon):
        return gear_editing.with_default(opened.sheet, weapon)
    raise unreadable()


def without(sheet: Sheet, item: SheetItem, die: Die) -> Sheet:
    if isinstance(item, Weapon | Layer):
        return gear_editing.without(sheet, item)
    return _with_move(sheet, removal_move(_NO_ID, item), die)


def _with_numbers(sheet: Sheet, filled: PanelForm, sent: Press, die: Die) -> Sheet:
    """Apply the changed fields of a sheet's stats form. A stat that was deleted returns to its default."""
    before, after = read_form_stats(filled.current), read_form_stats(sent.fields)
    deleted, edited = before.keys() - after.keys(), filled.edited_boxes(sent)
    stats: dict[str, Setting] = {name: "0" for name in POOLS if name in deleted}
    stats |= {option: value for option, value in after.items() if value != before.get(option)}
    cleared = with_values(
        sheet.profile, {name: stat.default for name, stat in STATS.items() if name in deleted}
    )
    sheet = replace(sheet, profile=cleared, initiative=None if "initiative" in deleted else sheet.initiative)
    npc = one_of(edited["kind"], ("pc", "npc")) == "npc" if "kind" in edited else None
    sheet = editing.with_edits(sheet, stats, None, die, name=edited.get("name"), npc=npc)
    return gear_editing.with_locations(sheet, _locations(sent)) if "locations" in edited else sheet


def _layer(sent: Press) -> Layer:
    points, rating = sent.field("points"), sent.field("rating")
    layer = gear.new_layer(
        sent.field("name") or "",
        whole_number("“Points”", points) if points else None,
        whole_number("The rating", rating) if rating else None,
        mega=sent.field("kind") == "mega",
    )
    # With points given, an empty box means no rating, even under a preset's name.
    return replace(layer, ar=None if points and not rating else layer.ar, locations=_locations(sent))


def _locations(sent: Press) -> tuple[Location, ...]:
    """Read the hit locations from a form, where commas or line breaks separate them."""
    lines = (line.strip(" ,;") for line in (sent.field("locations") or "").splitlines())
    return gear.read_locations(", ".join(filter(None, lines)))


def _with_move(sheet: Sheet, move: moves.SheetMove, die: Die) -> Sheet:
    return editing.with_move_played(sheet, move, None, die)[0]


def _item(opened: EditedSheet, key: int, kind: type[_Kind]) -> _Kind | None:
    if not key:
        return None
    if isinstance(item := opened.item(key), kind):
        return item
    raise unreadable()
