"""Writes and reads the bot's own file of sheets: versioned JSON that loses nothing on the way."""

import unicodedata
from collections.abc import Sequence
from typing import TypeGuard

import msgspec
from msgspec import inspect

from bot.combat import limits
from bot.combat.fields import validate_fields
from bot.combat.model.options import shorthand_of, validate_power, with_options
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Mode, Profile
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.model.profiles.stat_options import check_initiative
from bot.combat.names import clean_name, tidy
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.collection import check_dice_characters, count_dice_characters
from bot.sheets.importing.json_parsing import quote_printable, refusal_for
from bot.sheets.importing.notes import Notes, refusals_at
from bot.sheets.sheet import Sheet

FORMAT = 1

_SHEET = inspect.type_info(Sheet)


def export_sheets(sheets: Sequence[Sheet]) -> bytes:
    """Write the sheets as the JSON file that /sheet export sends."""
    compact = msgspec.json.encode({"format": FORMAT, "sheets": sheets})
    indented = msgspec.json.format(compact, indent=2) + b"\n"
    # Indentation must not be what makes a file too big to send.
    return indented if len(indented) <= limits.EXPORT_BYTES else compact


def is_export(document: object) -> TypeGuard[dict[str, object]]:
    """Check whether parsed JSON is meant to be one of the bot's own exports."""
    return isinstance(document, dict) and ("format" in document or "sheets" in document)


def read_export(document: dict[str, object], notes: Notes) -> list[Sheet]:
    """Read the sheets of an export. Everything is checked, since people edit these files."""
    sheets: dict[str, Sheet] = {}
    dice_text = 0
    for number, entry in enumerate(_entries(document), 1):
        with refusals_at(f"Sheet {number} of the file"):
            sheet = _sheet(entry, notes)
            dice_text += count_dice_characters(sheet)
            check_dice_characters(dice_text)
            check_initiative(sheet.initiative)
            sheet = replace(sheet, profile=_checked_profile(sheet.profile))
            if sheets.setdefault(sheet.name.casefold(), sheet) is not sheet:
                raise Refusal(f"An earlier sheet is called {quote(sheet.name)} too. Give each its own name.")
    return list(sheets.values())


def _entries(document: dict[str, object]) -> list[object]:
    """Check the file's version and top-level fields, and return its sheets, still unchecked."""
    if "format" not in document:
        raise Refusal("That JSON has no “format” field, so it isn't a file from /sheet export.")
    version = document["format"]
    if type(version) is not int or version < 1:
        raise Refusal(f"The field “format” must be a whole number, such as {FORMAT}.")
    if version > FORMAT:
        raise Refusal(f"That file is in format {version}, and I read up to format {FORMAT}. Update the bot.")
    if "combatants" in document:
        raise Refusal("That is a fight's report from /init export. Sheets come from /sheet export.")
    for name in document:
        if name not in ("format", "sheets"):
            raise Refusal(f"The file has the unknown field {quote_printable(name)}. Remove it.")
    entries = document.get("sheets")
    if not isinstance(entries, list) or not entries:
        raise Refusal("The field “sheets” must be a list of at least one sheet.")
    limits.at_most("sheets", len(entries), limits.SHEETS)
    return entries


def _sheet(entry: object, notes: Notes) -> Sheet:
    """Convert one entry of the file to a sheet with a tidy name."""
    _expand_shorthand(entry)
    _check_fields(entry, _SHEET, "")
    try:
        sheet = msgspec.convert(_composed(entry), Sheet)
    except msgspec.ValidationError as error:
        raise refusal_for(error) from None
    name = clean_name(tidy(sheet.name))
    if name != sheet.name:
        notes.warn(f"I tidied the commas, spaces or invisible characters in the name {quote(name)}.")
    return replace(sheet, name=name)


def _checked_profile(profile: Profile) -> Profile:
    """Validate a character's stats, and return them with powers and traits in their standard spelling."""
    validate_profile(profile)
    if profile != profile.lasting:
        raise Refusal("Temporary hit points, gear from a power and “dropped” end with a fight. Remove them.")
    if profile.slain and not profile.spent:
        raise Refusal("It is marked “slain” but has hit points left. Remove that field.")
    return replace(validate_fields(profile), powers=tuple(map(validate_power, profile.powers)))


def _expand_shorthand(entry: object) -> None:
    """Move shorthand like `"parry": 2`, on a power or a mecha's form, into its `grants` list of bonuses."""
    profile = entry.get("profile") if isinstance(entry, dict) else None
    for key, blank in (("powers", Power("")), ("modes", Mode(""))):
        items = profile.get(key) if isinstance(profile, dict) else None
        for item in items if isinstance(items, list) else ():
            if isinstance(item, dict) and "grants" not in item:
                given = {
                    name: item.pop(name) for name in shorthand_of(type(blank)) if type(item.get(name)) is int
                }
                item["grants"] = with_options(blank, given).grants


def _check_fields(value: object, expected: inspect.Type, path: str) -> None:
    """Refuse what msgspec would let through: unknown fields, and overlong or broken text."""
    if isinstance(value, str):
        longest = (
            limits.LIST_TEXT if path.endswith((".saves", ".resist", ".grants", ".text")) else limits.DICE_TEXT
        )
        if len(value) > longest or not _encodable(value):
            raise Refusal(f"The text of {quote(path or 'the sheet')} is too long or has a broken character.")
    elif isinstance(expected, inspect.UnionType):
        for option in expected.types:
            _check_fields(value, option, path)
    elif isinstance(expected, inspect.VarTupleType) and isinstance(value, list):
        for index, item in enumerate(value):
            _check_fields(item, expected.item_type, f"{path}[{index}]")
    elif isinstance(expected, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in expected.fields}
        for name, item in value.items():
            inner = f"{path}.{name}" if path else name
            if name not in fields:
                raise Refusal(f"The field {quote_printable(inner)} is unknown. Correct or remove it.")
            _check_fields(item, fields[name], inner)


def _composed(value: object, depth: int = 8) -> object:
    """Return the value with its text in Unicode NFC, as names are stored. Some editors split off accents."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, list) and depth:
        return [_composed(item, depth - 1) for item in value]
    if isinstance(value, dict) and depth:
        return {name: _composed(item, depth - 1) for name, item in value.items()}
    return value


def _encodable(text: str) -> bool:
    """Check whether the text is free of lone surrogates, which JSON allows and UTF-8 doesn't."""
    return not any("\ud800" <= character <= "\udfff" for character in text)
