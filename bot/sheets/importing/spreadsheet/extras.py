"""Reads a row's saves, resistances, regeneration, resources and ammunition.

People also use these headings for other things, as in “Saves: F2”. So a cell that can't be read is left out
with a warning, and doesn't fail the row.
"""

import re
from collections.abc import Callable
from functools import partial

from bot.combat import dice
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import Profile
from bot.combat.model.profiles.profile_checks import checked
from bot.combat.notation.amounts import understood_regeneration
from bot.combat.notation.resistances import understood_resistances
from bot.combat.notation.save_bonuses import understood_saves
from bot.combat.record import replace, with_values
from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.spreadsheet.cells import SpreadsheetRow
from bot.sheets.importing.spreadsheet.columns import SAVE_COLUMNS

_RESOURCES = {"ppe": "P.P.E.", "isp": "I.S.P.", "chi": "Chi"}
_RESISTANCES = {"immune": "immune", "resist": "half", "vulnerable": "double"}
# The order matters: a weapon can have spares only after it has ammunition.
_WEAPON_NUMBERS = {"ammo": "ammo", "spares": "spares", "uses": "uses", "weapon_actions": "actions"}
_BETWEEN_TYPES = re.compile(r"[,;/]|\band\b")


def add_optional_columns(profile: Profile, row: SpreadsheetRow) -> Profile:
    """Return the profile with the row's saves, resistances, regeneration, resources and ammunition."""
    for column, add in _READERS.items():
        if not row.has(column):
            continue
        try:
            changed = add(profile, row, column)
            with row.cell(column):
                profile = checked(changed)
        except Refusal as refusal:
            row.notes.warn(f"I left out a cell. {refusal}")
    return profile


def _add_saves(profile: Profile, row: SpreadsheetRow, column: str) -> Profile:
    with row.cell(column) as text:
        if text and not re.search(r"[-+−–]|\bneeds?\b", text):
            raise Refusal(f"{quote(text)} could be bonuses or targets. Write “magic +3, poison needs 14”.")
        return replace(profile, saves=understood_saves(text or ""))


def _add_one_save(kind: str, profile: Profile, row: SpreadsheetRow, column: str) -> Profile:
    bonus = row.integer(column) or 0
    with row.cell(column) as text:
        if bonus >= 10 and "+" not in (text or ""):
            row.notes.warn(
                f"In row {row.number} I took {bonus} as the bonus to a save, and not as its target."
            )
        return replace(profile, saves=understood_saves(f"{profile.saves}, {kind} {bonus:+}"))


def _add_resistances(profile: Profile, row: SpreadsheetRow, column: str) -> Profile:
    """Add a cell's resistances. A bare type like “fire” takes its effect from the column's heading."""
    with row.cell(column) as text:
        items = filter(None, map(str.strip, _BETWEEN_TYPES.split(text or "")))
        entries = (item if " " in item else f"{item} {_RESISTANCES[column]}" for item in items)
        return replace(profile, resist=understood_resistances(", ".join((profile.resist, *entries))))


def _add_regeneration(profile: Profile, row: SpreadsheetRow, column: str) -> Profile:
    amount = row.amount(column)
    with row.cell(column):
        return replace(profile, regenerate=understood_regeneration(amount or ""))


def _add_resource(profile: Profile, row: SpreadsheetRow, column: str) -> Profile:
    amount = dice.parse(row.amount(column) or "0")
    points = (amount.lowest + amount.highest) // 2
    if amount.random:
        row.notes.warn(f"In row {row.number} I made {amount} {_RESOURCES[column]} its average, {points}.")
    added = (Resource(_RESOURCES[column], points, points),) if points else ()
    return replace(profile, resources=profile.resources + added)


def _add_weapon_detail(profile: Profile, row: SpreadsheetRow, column: str) -> Profile:
    values: dict[str, object]
    if column in _WEAPON_NUMBERS:
        values = {_WEAPON_NUMBERS[column]: row.integer(column)}
    elif column == "missile":
        values = {"missile": True, "ranged": True} if row.flag(column) else {}
    else:
        values = {"paired": True} if row.flag(column) else {}
    if not values or values == {"ammo": 0}:
        return profile
    with row.cell(column):
        _check_armed(profile)
        return replace(profile, weapons=(with_values(profile.weapons[0], values),))


def _add_damage_type(profile: Profile, row: SpreadsheetRow, column: str) -> Profile:
    """Give the row's weapon its damage type. The cell may also hold a unit, such as M.D."""
    with row.cell(column) as kind:
        _check_armed(profile)
        weapon = profile.weapons[0]
        old = dice.parse_damage(weapon.damage)
        if not re.fullmatch(r"[^\W\d_][^\d+*/]*", kind or ""):
            raise Refusal(f"{quote(kind or '')} isn't a type of damage, like fire.")
        damage = dice.parse_damage(f"{old.bare} {kind} {dice.UNIT_NAMES[old.unit] if old.unit else ''}")
        return replace(profile, weapons=(replace(weapon, damage=str(damage)),))


def _check_armed(profile: Profile) -> None:
    if not profile.weapons:
        raise Refusal("The row has no weapon for it.")


_READERS: dict[str, Callable[[Profile, SpreadsheetRow, str], Profile]] = {
    "saves": _add_saves,
    **{f"save {kind}": partial(_add_one_save, kind) for kind in SAVE_COLUMNS},
    **dict.fromkeys(_RESISTANCES, _add_resistances),
    "regenerate": _add_regeneration,
    **dict.fromkeys(_RESOURCES, _add_resource),
    **dict.fromkeys((*_WEAPON_NUMBERS, "missile", "paired"), _add_weapon_detail),
    "damage_type": _add_damage_type,
}
