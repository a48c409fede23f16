"""Reads a character that was exported from Roll20's “Palladium Rifts by Grinning Gecko” sheet.

That sheet adds up whichever rows of bonuses are ticked, but exports neither the ticks nor the totals. So the
first hand-to-hand style is applied, and the member is asked which other rows apply.
"""

import re

import msgspec

from bot.combat import limits
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Layer, Pool, Profile, Weapon
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.names import fold_name, list_names, tidy
from bot.combat.record import replace, with_values
from bot.combat.refusal import quote
from bot.sheets.choices import MOST_CHOICES, add_profiles
from bot.sheets.importing.collection import SheetCollection
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.other_tools.rifts_values import (
    build_resources,
    format_saves,
    read_damage,
    read_int,
    with_health_pools,
)
from bot.sheets.importing.statblock.draft import SheetDraft, sheet_name
from bot.sheets.sheet import Choice, ImportQuestion, Sheet

Row = dict[str, object]

_MOST_ROWS = 500
_BONUSES = {
    "attacks": "actions", "initiative": "init_bonus", "strike": "strike", "parry": "parry", "dodge": "dodge",
    "dodge_auto": "auto_dodge", "roll": "roll_with", "entangle": "entangle", "critical": "critical",
    "knockout": "knockout", "ar": "natural_ar", "mod_pe": "pe", "mod_hf": "horror",
}  # fmt: skip
_SAVES = {
    "magic": "magic", "psionics": "psionics", "lethalpoison": "poison", "disease": "disease",
    "drugs": "drugs", "insanity": "insanity", "horrorfactor": "horror", "possession": "possession",
    "pain": "pain", "mindcontrol": "mind control", "illusions": "illusions", "curses": "curses",
}  # fmt: skip
_SAVES_OF_ATTRIBUTES = {
    "me_bonus": ("psionics", "insanity"),
    "pe_bonus": ("magic", "poison", "disease", "drugs"),
}
# For each damage field, the suffix for the weapon's name and whether the weapon is ranged
_DAMAGE = {
    "damage": ("", False), "damage_mainhand": (" main hand", False), "damage_offhand": (" off hand", False),
    "damage_paired": (" paired", False), "damage_range": (" at range", True),
    "damage_range_single": (" shot", True), "damage_range_burst": (" burst", True),
}  # fmt: skip
_HAS_DICE = re.compile(r"[dD][0-9]")


class _Export(msgspec.Struct):
    core: Row
    h2h: list[Row] = []
    modifiers: list[Row] = []
    wp: list[Row] = []
    wpmodern: list[Row] = []
    armor: list[Row] = []
    magic: list[Row] = []
    psionics: list[Row] = []
    powersabilities: list[Row] = []


def is_character(document: dict[str, object]) -> bool:
    return "core" in document and not document.keys().isdisjoint(("h2h", "modifiers", "armor"))


def read_character(document: dict[str, object], notes: Notes) -> Sheet:
    """Read a character with its first hand-to-hand style. Put a question on its other bonuses in `notes`."""
    export, draft = msgspec.convert(document, _Export), SheetDraft()
    others = [*export.h2h[1:], *export.modifiers, *export.wp, *export.wpmodern]
    rows = (others, export.armor, export.magic, export.psionics, export.powersabilities)
    limits.at_most("rows in a Roll20 export", sum(map(len, rows)), _MOST_ROWS)
    name = sheet_name(str(export.core.get("character_name") or ""), draft)
    profile = _read_core(export.core, draft)
    for style in export.h2h[:1]:
        profile = add_profiles(profile, _read_bonus_row(style, profile, draft).adds)
    if profile.actions is None:
        draft.notes.warn("It has no hand-to-hand style that gives attacks, so it has the usual actions.")
    profile = replace(
        profile,
        armor=(*_read_worn_armor(export.armor, draft), *profile.armor),
        powers=_read_powers(export, draft),
    )
    choices = [x for row in others if (x := _read_bonus_row(row, profile, draft)).adds != Profile()]
    _ask_about_modifiers(name, choices, draft.notes)
    collection = SheetCollection(1, notes)
    collection.add(Sheet(name, validate_profile(profile)), draft.notes)
    notes.question = draft.notes.question
    return collection.sheets()[0]


def _read_core(core: Row, draft: SheetDraft) -> Profile:
    """Build a character's basic stats from its health, its magic or psychic points and its attributes."""
    notes = draft.notes
    hp, sdc, mdc, ppe, isp, ar = (
        read_int(core, f"character_{x}", notes) for x in ("hp", "sdc", "mdc", "ppe", "isp", "ar")
    )
    agility = read_int(core, "pp_bonus", notes)
    saves = {
        kind: read_int(core, bonus, notes) for bonus, kinds in _SAVES_OF_ATTRIBUTES.items() for kind in kinds
    }
    profile = Profile(
        strike=agility,
        parry=agility,
        dodge=agility,
        natural_ar=ar or None,
        pe=read_int(core, "pe", notes) or None,
        horror=read_int(core, "hf", notes) or None,
        saves=format_saves(saves),
        resources=build_resources(ppe, isp),
    )
    if bonus := read_int(core, "ps_bonus", notes):
        notes.warn(f"I didn't add its damage bonus of {bonus:+} for P.S. to any weapon.")
    return with_health_pools(profile, hp, sdc, mdc, notes)


def _read_bonus_row(row: Row, base: Profile, draft: SheetDraft) -> Choice:
    """Read one row of bonuses, such as a weapon skill's, as an option that the user may add to `base`."""
    notes, name = draft.notes, _row_name(row, draft)
    numbers = {stat: x for field, stat in _BONUSES.items() if (x := read_int(row, field, notes))}
    numbers["ranged_strike"] = sum(read_int(row, x, notes) for x in ("strike_range", "strike_range_single"))
    for stat in ("pe", "hf"):
        if read_int(row, f"{stat}_abs", notes):
            numbers.pop(_BONUSES[f"mod_{stat}"], None)
    if any(read_int(row, field, notes) for field in ("mod_me", "mod_ps", "mod_pp", "mod_pe", "hf_abs")):
        notes.warn(f"{quote(name)} changes attributes, and I didn't work out the bonuses that follow.")
    if base.strike and numbers.keys() & {"auto_dodge", "entangle"}:
        notes.warn(f"The auto-dodge or entangle of {quote(name)} is without any bonus for P.P.")
    adds = replace(
        with_values(Profile(), numbers),
        saves=format_saves({kind: read_int(row, field, notes) for field, kind in _SAVES.items()}),
        resources=build_resources(read_int(row, "ppe", notes), read_int(row, "isp", notes)),
        weapons=_read_weapons(name, row, draft),
    )
    hp, sdc, mdc = (max(0, read_int(row, pool, notes)) for pool in ("hp", "sdc", "mdc"))
    if base.mdc:
        return Choice(name, replace(adds, mdc=Pool(mdc) if mdc else None))
    # M.D.C. on top of an ordinary body can only be armor.
    armor = (Layer(name, mdc, mdc, mega=True),) if mdc else ()
    return Choice(name, replace(with_health_pools(adds, hp, sdc, 0, notes), armor=armor))


def _read_weapons(name: str, row: Row, draft: SheetDraft) -> tuple[Weapon, ...]:
    weapons = []
    for field, (ending, ranged) in _DAMAGE.items():
        typed = str(row.get(field) or "").strip()
        if not _HAS_DICE.search(typed):
            if typed.strip("+0"):
                draft.notes.warn(
                    f"I didn't add the damage bonus of {quote(name)}, {quote(typed)}, to any weapon."
                )
        elif damage := read_damage(name, typed.removeprefix("+"), draft):
            weapons.append(gear.new_weapon(name[: limits.NAME - len(ending)] + ending, damage, ranged))
            if "M.D." not in damage:
                draft.notes.warn(
                    "Roll20 doesn't say which weapons deal Mega-Damage. Check each weapon's unit."
                )
    return tuple(weapons)


def _read_worn_armor(rows: list[Row], draft: SheetDraft) -> list[Layer]:
    layers = []
    for row in rows:
        name, maximum = _row_name(row, draft), read_int(row, "mdc_max", draft.notes)
        if maximum > 0 and read_int(row, "is_active", draft.notes):
            layers.append(
                Layer(name, maximum, max(0, min(maximum, read_int(row, "mdc", draft.notes))), mega=True)
            )
        else:
            draft.notes.warn(f"I left out the armor {quote(name)}, which has no points or isn't worn.")
    return layers


def _read_powers(export: _Export, draft: SheetDraft) -> tuple[Power, ...]:
    """Read spells and psionics with only their costs, so that casting one spends the points."""
    powers: dict[str, Power] = {}
    left_out = [_row_name(row, draft) for row in export.powersabilities]
    for rows, field, resource in (
        (export.magic, "ppecost", "P.P.E."),
        (export.psionics, "ispcost", "I.S.P."),
    ):
        for row in rows:
            name, cost = _row_name(row, draft), max(0, read_int(row, field, draft.notes))
            if len(powers) < limits.POWERS and fold_name(name) not in powers:
                powers[fold_name(name)] = Power(name, cost, resource if cost else "")
            else:
                left_out.append(name)
    if powers:
        draft.notes.warn(
            "Its spells and psionics have only their costs. Give them damage or a save yourself."
        )
    if left_out:
        draft.notes.warn(f"I left out these powers and abilities: {list_names(left_out)}.")
    return tuple(powers.values())


def _ask_about_modifiers(sheet: str, choices: list[Choice], notes: Notes) -> None:
    offered, beyond = choices[:MOST_CHOICES], choices[MOST_CHOICES:]
    if offered:
        names = list_names([choice.name for choice in offered])
        warning = f"The file doesn't say which modifiers apply, so none of these is added: {names}."
        notes.warn(warning)
        notes.question = ImportQuestion(sheet, "Which modifiers apply?", tuple(offered), warning)
    if beyond:
        notes.warn(
            f"I left out the modifiers after the first {MOST_CHOICES}: "
            f"{list_names([x.name for x in beyond])}."
        )


def _row_name(row: Row, draft: SheetDraft) -> str:
    name = draft.valid_name(tidy(str(row.get("name") or "")[: 10 * limits.NAME]))
    return name if any(character.isalnum() for character in name) else "Unnamed row"
