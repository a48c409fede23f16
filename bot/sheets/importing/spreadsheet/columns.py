"""Maps the headings that people give their columns to the columns that a roster can have."""

import re

from bot.combat.model.profiles.profile import STATS
from bot.combat.notation.save_bonuses import ABILITIES

LONGEST_HEADING = 60
SAVE_COLUMNS = {
    **{name[:3]: (name, name[:3]) for name in ABILITIES},
    **{kind: (kind,) for kind in ("magic", "poison", "disease", "insanity", "possession")},
    "psionics": ("psionics", "psionic"),
    "horror": ("horror", "horror factor", "hf"),
}
"""The kinds of save that may have a column each, and their spellings."""

# Headings are compared without letter case, spaces, punctuation or anything in brackets.
_HEADINGS = {
    **{name: stat.headings for name, stat in STATS.items() if stat.headings},
    "name": "name, names, character, character name, creature, creature name, monster, monster name, "
    "npc name, combatant",
    "dexterity": "dex, dexterity",
    "dexterity_modifier": "dex mod, dex modifier, dex bonus, dexterity mod, dexterity modifier",
    "hp": "hp, hit points, hit pts, max hp, hp max, health",
    "sdc": "sdc, structural damage capacity",
    "mdc": "mdc, main body, main body mdc, mega damage capacity",
    "rating": "ar, ac, armor rating, armour rating, armor class, armour class, armor ar, armor ac",
    "armor": "armor, armour, body armor, body armour, worn armor",
    "armor_points": "armor points, armour points, armor sdc, armour sdc",
    "armor_mdc": "armor mdc, armour mdc",
    "weapon": "weapon, weapon name",
    "damage": "damage, dmg, damage dice, weapon damage",
    "ranged": "ranged, is ranged",
    "blunt": "blunt",
    "npc": "npc, is npc, template",
    "saves": "saves, saving throws, save bonuses",
    "resist": "resist, resists, resistance, resistances, damage resistances",
    "immune": "immune, immunity, immunities, damage immunities",
    "vulnerable": "vulnerable, vulnerability, vulnerabilities, damage vulnerabilities, weaknesses",
    "regenerate": "regenerate, regenerates, regeneration, regen",
    "ppe": "ppe, potential psychic energy",
    "isp": "isp, inner strength points",
    "chi": "chi",
    "damage_type": "damage type, dmg type",
    "ammo": "ammo, ammunition, payload, shots",
    "spares": "spares, spare clips, clips, reloads",
    "uses": "uses, ammo per attack, ammo per shot, burst",
    "weapon_actions": "weapon actions",
    "paired": "paired",
    "missile": "missile",
    **{
        f"save {kind}": ", ".join(f"{x} save, save {x}, save vs {x}, vs {x}" for x in words)
        for kind, words in SAVE_COLUMNS.items()
    },
}
_BONUSES = [name for name, stat in STATS.items() if stat.section == "bonus"]
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PUNCTUATION = re.compile(r"[\W_]+")


def _key(heading: str) -> str:
    """Reduce a heading to its letters and digits, so that “H.P.” and “hp” compare equal."""
    return _PUNCTUATION.sub("", heading.casefold())


_COLUMNS = {
    _key(heading + suffix): column
    for column, headings in _HEADINGS.items()
    for heading in headings.split(",")
    for suffix in (("", "bonus", "mod", "modifier") if column in _BONUSES else ("",))
}


def column_named(heading: str) -> str | None:
    """Return the column that a heading means, or None if it isn't one that we read."""
    if len(heading) > LONGEST_HEADING:
        return None
    return _COLUMNS.get(_key(heading)) or _COLUMNS.get(_key(_BRACKETED.sub("", heading)))
