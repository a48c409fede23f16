"""Builds a profile from the cells of a roster's row."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, get_args, get_origin

from bot.combat.model.profiles import gear
from bot.combat.model.profiles.pools import read_pool
from bot.combat.model.profiles.profile import POOLS, STATS, Layer, Profile
from bot.combat.model.profiles.profile_checks import checked
from bot.combat.model.profiles.stat_options import OPTION_TYPES
from bot.combat.names import tidy
from bot.combat.record import replace, with_values
from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.notes import Notes, refusals_at
from bot.sheets.importing.spreadsheet.cells import SpreadsheetRow
from bot.sheets.importing.spreadsheet.extras import add_optional_columns

# Natural armor is read together with the other columns of armor.
_STAT_COLUMNS = [name for name, stat in STATS.items() if stat.headings and name != "natural_ar"]
_HIGHEST_MODIFIER = 7
_NAME_AND_DICE = re.compile(r"(.+?)[ :(]+([0-9]*[dD][0-9][^()]*)\)?")
_PRESET = re.compile(rf"({'|'.join(gear.PRESETS)}) ?(?:mail|armou?r)", re.IGNORECASE)


def dexterity_is_score(rows: Sequence[SpreadsheetRow], notes: Notes) -> bool:
    """Check whether the Dex column holds scores, like 14, rather than modifiers, like +2.

    A single cell could be either, so the highest value in the whole column decides.
    """
    values = []
    for row in rows:
        with suppress(Refusal):  # a bad cell is refused later, when its row is read
            values += [value] if (value := row.integer("dexterity")) is not None else []
    scores = max(values, default=0) > _HIGHEST_MODIFIER
    if values:
        notes.warn(
            f"I read the Dexterity column as {'scores' if scores else 'modifiers'}, and used the modifier "
            "for dodge and initiative where a row gives none."
        )
    return scores


def build_profile(row: SpreadsheetRow, dexterity_scores: bool) -> Profile:
    """Build a row's profile. Dexterity fills in dodge and initiative unless the row gives them."""
    profile = Profile()
    if (modifier := _dexterity_modifier(row, dexterity_scores)) is not None:
        profile = replace(profile, dodge=modifier, init_bonus=modifier)
    profile = with_values(
        profile, {name: x for name in _STAT_COLUMNS if (x := _read_stat(row, name)) is not None}
    )
    for pool in POOLS:
        if amount := row.amount(pool):
            with row.cell(pool):
                profile = profile.with_pool(pool, read_pool(pool, amount))
    profile = _with_armor(_with_weapon(profile, row), row)
    with refusals_at(f"Row {row.number}"):
        checked(profile)
    return add_optional_columns(profile, row)


def _read_stat(row: SpreadsheetRow, name: str) -> int | str | None:
    """Read a stat's cell as yes or no, as one of a set of words, or as a number, by the stat's type."""
    kind = OPTION_TYPES[name]
    if kind is bool:
        return row.flag(name)
    if get_origin(kind) is not Literal:
        return row.integer(name)
    with row.cell(name) as word:
        if word and word.casefold() not in get_args(kind):
            raise Refusal(f"{quote(word)} isn't one of {', '.join(get_args(kind))}.")
        return word and word.casefold()


def _dexterity_modifier(row: SpreadsheetRow, scores: bool) -> int | None:
    """Take the modifier from its own column, or else work it out from the Dex column."""
    modifier, dexterity = row.integer("dexterity_modifier"), row.integer("dexterity")
    if modifier is not None or dexterity is None:
        return modifier
    with row.cell("dexterity"):
        if scores and dexterity < 1:
            raise Refusal(f"{dexterity} is a modifier, and other rows have scores. Use one kind.")
    return (dexterity - 10) // 2 if scores else dexterity


def _with_weapon(profile: Profile, row: SpreadsheetRow) -> Profile:
    """Add the row's weapon, if any. Its dice may be in the name's cell, as in “Sting 1d4”."""
    name, damage = row.text("weapon"), row.amount("damage")
    ranged, blunt = bool(row.flag("ranged")), bool(row.flag("blunt"))
    if name and not damage and (both := _NAME_AND_DICE.fullmatch(name)):
        name, damage = both.groups()
    if damage is None:
        if not (name or ranged or blunt):
            return profile
        damage = gear.UNARMED.damage
        row.notes.warn(f"Row {row.number} has a weapon but no damage, so I gave it {damage}.")
    with row.cell("weapon"):
        weapon = gear.new_weapon(tidy(name or gear.DEFAULT_WEAPON), damage, ranged, blunt)
    return replace(profile, weapons=(weapon,))


def _with_armor(profile: Profile, row: SpreadsheetRow) -> Profile:
    """Add the row's armor. Its AC goes to the worn armor if there is any, or else is natural armor."""
    natural, rating, layer = (
        row.integer("natural_ar") or None,
        row.integer("rating") or None,
        _read_worn_armor(row),
    )
    if rating and layer:
        if layer.ar not in (None, rating):
            row.notes.warn(f"In row {row.number} I rated {layer.name} {rating}, not {layer.ar}.")
        layer = replace(layer, ar=rating)
    elif rating:
        with row.cell("rating"):
            if natural not in (None, rating):
                raise Refusal("It differs from the natural armor, and the row has no worn armor to rate.")
        natural = rating
        row.notes.warn("Where a row rates its armor but wears none, I took that as natural armor.")
    return replace(profile, natural_ar=natural, armor=(layer,) if layer else ())


def _read_worn_armor(row: SpreadsheetRow) -> Layer | None:
    """Read the row's worn armor, from the armor cell alone or together with a column of points."""
    points, mega_points = row.integer("armor_points"), row.integer("armor_mdc")
    with row.cell("armor") as text:
        if preset := _PRESET.fullmatch(text or ""):
            row.notes.warn(f"I took {quote(preset[0])} as the preset {preset[1].lower()}.")
            text = preset[1]
        if points and mega_points:
            raise Refusal("The armor has both ordinary points and M.D.C. Keep one.")
        if points or mega_points:
            return gear.new_layer(tidy(text or "Armor"), points or mega_points, mega=bool(mega_points))
        if text is None or text.casefold() in ("0", "no", "natural", "natural armor", "unarmored"):
            return None
        layer = gear.read_armor(text)
        if text.isdigit():
            row.notes.warn("I took a bare number in the armor column as the armor's points, not its rating.")
        return layer
