"""Describes how two versions of a sheet differ, and offers an owner the changes from one fight."""

import dataclasses

from bot.combat.fields import Stat
from bot.combat.model.profiles.powers import resource_key
from bot.combat.model.profiles.profile import POOLS, STATS, Pool, Profile
from bot.combat.names import fold_name
from bot.sheets.sheet import Sheet
from bot.views.sheets.card import own_words
from bot.views.ui.components import PRIMARY, ComponentMaker, in_rows
from bot.views.ui.post import Post
from bot.views.wording import stat_lines
from bot.views.wording.equipment import mode_text, suit_choice_text
from bot.views.wording.fields import stat_label
from bot.views.wording.power_lines import power_text
from bot.views.wording.text import CONTENT, escape, figure, fit_lines, series, signed
from bot.views.wording.words import Words

MOST_NAMES = 20


def change_lines(old: Sheet, new: Sheet) -> list[str]:
    words = own_words(new.profile)
    before, after = _single_values(old, words), _single_values(new, words)
    lines = [f"{label} {was} → {after[label]}" for label, was in before.items() if was != after[label]]
    had, has = _named_parts(old.profile, words), _named_parts(new.profile, words)
    for key, text in has.items():
        if had.get(key) != text:
            lines.append(f"{had[key]} → {text}" if key in had else f"new: {text}")
    lines += [f"removed: {text}" for key, text in had.items() if key not in has]
    lines += _note_changes(old.profile, new.profile)
    was, now = ([escape(x.name) for x in sheet.profile.weapons] for sheet in (old, new))
    if was and len(now) > 1 and was[0] != now[0]:
        lines.append(f"default weapon {was[0]} → {now[0]}")
    return lines


def _note_changes(old: Profile, new: Profile) -> list[str]:
    """Name the notes that differ. Their texts are too long to show side by side."""
    had, has = ({note.name: note.text for note in profile.notes} for profile in (old, new))
    changes = {
        "new notes": [name for name in has if name not in had],
        "changed notes": [name for name in has if had.get(name, has[name]) != has[name]],
        "removed notes": [name for name in had if name not in has],
    }
    return [f"{how}: {series(list(map(escape, x)), MOST_NAMES)}" for how, x in changes.items() if x]


def kept_names(imported: Sheet, result: Sheet) -> list[str]:
    """Return the names of the gear that stays on a sheet after an import that doesn't include that gear."""
    given = {fold_name(name) for name in _gear_names(imported.profile)}
    return [escape(name) for name in _gear_names(result.profile) if fold_name(name) not in given]


def _gear_names(profile: Profile) -> list[str]:
    kinds = (profile.weapons, profile.armor, profile.powers, profile.resources, profile.notes)
    return list(dict.fromkeys(item.name for kind in kinds for item in kind))


def _single_values(sheet: Sheet, words: Words) -> dict[str, str]:
    """Return the single values that every sheet has, such as its name and stats, keyed by label."""
    profile = sheet.profile
    return {
        "name": escape(sheet.name),
        "kind": "monster" if sheet.npc else "character",
        "state": "dead" if profile.dead else "alive",
        **{words.pool(name): _pool(profile.pools.get(name)) for name in POOLS},
        "damage taken": figure(profile.tally),
        **{stat_label(x, words): _stat(x, getattr(profile, name)) for name, x in STATS.items()},
        "initiative total": "rolled" if sheet.initiative is None else figure(sheet.initiative),
        "mode": escape(profile.mode_in_force.name) if profile.mode_in_force else "none",
        "suit": suit_choice_text(profile.in_suit) if profile.in_suit else "none",
    }


def _pool(pool: Pool | None) -> str:
    return "none" if pool is None else stat_lines.pool_text(pool)


def _stat(stat: Stat, value: int | str | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return signed(value) if stat.section == "bonus" else figure(value)
    return escape(value or "none")


def _named_parts(profile: Profile, words: Words) -> dict[tuple[str, ...], str]:
    """Describe a profile's body parts, gear, resources, powers and modes, keyed by kind and name."""
    parts: dict[tuple[str, ...], str] = {}
    parts |= {("location", fold_name(x.name)): stat_lines.location_text(x) for x in profile.locations}
    for layer in profile.armor:
        parts["armor", fold_name(layer.name)] = stat_lines.layer_text(layer, words)
        for x in layer.locations:
            text = f"{escape(layer.name)}, {stat_lines.location_text(x)}"
            parts["armor", fold_name(layer.name), fold_name(x.name)] = text
    parts |= {("weapon", fold_name(x.name)): stat_lines.weapon_text(x, words) for x in profile.weapons}
    parts |= {
        ("resource", resource_key(x.name)): text
        for x, text in zip(profile.resources, stat_lines.resource_details(profile), strict=True)
    }
    parts |= {("skill", fold_name(x.name)): stat_lines.skill_text(x) for x in profile.skills}
    parts |= {("power", fold_name(x.name)): power_text(x, words) for x in profile.powers}
    return parts | {("mode", fold_name(x.name)): mode_text(x) for x in profile.modes}


def with_offer(card: Post, sheet: Sheet, changed: Sheet, ids: tuple[int, int], *, in_fight: bool) -> Post:
    """Add a fight's unsaved changes to a sheet's message, to keep or drop. `ids`: (sheet, change set)."""
    controls = ComponentMaker(*ids)
    keep, drop = (
        controls.button("keep_changes", "Keep these changes", PRIMARY),
        controls.button("drop_changes", "Drop them"),
    )
    lines = [
        *filter(None, [card.content]),
        "**These changes lasted for one fight, and aren't on the sheet.**"
        + (" You can keep them once it has left its present fight." if in_fight else ""),
        *(f"- {line}" for line in change_lines(sheet, changed)),
    ]
    rows = in_rows([drop] if in_fight else [keep, drop]) + card.rows
    return dataclasses.replace(card, content=fit_lines(lines, CONTENT), rows=rows)
