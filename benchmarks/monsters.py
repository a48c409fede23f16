"""Measures how much of 5e-database's monsters the importer automates, and checks it against their fields.

    python -m benchmarks.monsters PATH/5e-SRD-Monsters.json

The importer reads each action's description, so the file's numbers for that action are a separate source.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.combat import dice
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.notation.lists import read_resistances
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.reading import read_source

Entry = dict[str, Any]
Check = tuple[str, str, object, object]
"""The kind of field, where it is, the file's value and the sheet's."""

_RESISTANCES = {
    "damage_resistances": "half",
    "damage_immunities": "immune",
    "damage_vulnerabilities": "double",
}


def plain_name(name: str) -> str:
    return name.partition("(")[0].strip().lower()


def options_of(action: Entry) -> list[Entry]:
    """Return an action's options, such as two breaths under one recharge, or else the action alone."""
    options = action.get("options", {}).get("from", {}).get("options", [])
    return [option | {"usage": action.get("usage")} for option in options if "name" in option] or [action]


def parts_of(profile: Profile, name: str) -> tuple[list[Weapon], Power | None]:
    """Return the weapons made from an action, and its power or the one that its hit brings."""
    weapons = [x for x in profile.weapons if plain_name(x.name) == plain_name(name)]
    return weapons, profile.power(weapons[0].on_hit if weapons else plain_name(name))


def has_note(profile: Profile, name: str) -> bool:
    notes = (x for x in profile.notes if not x.text.startswith(("(Legendary action", "(Reaction")))
    return any(plain_name(note.name) == plain_name(name) for note in notes)


def outcome(profile: Profile, action: Entry) -> str:
    """Say how far an action is automated. One with options is in full only if all of them are."""
    if action["name"].startswith("Multiattack"):
        return "in part" if has_note(profile, action["name"]) else "in full"
    names = [option["name"] for option in options_of(action)]
    made = [any(parts_of(profile, name)) for name in names]
    noted = any(has_note(profile, name) for name in (action["name"], *names))
    if not noted:
        return "in full" if all(made) else "lost"
    return "in part" if any(made) else "note only"


def damage_parts(text: str) -> set[tuple[str, str]]:
    amount = dice.parse_damage(text)
    parts = amount.parts if isinstance(amount, dice.TypedDice) else [(amount, "")]
    return {(part.bare, kind.removeprefix("magic").strip()) for part, kind in parts if part.highest}


def listed_damage(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    for entry in entries:
        if "from" in entry:
            yield from listed_damage(entry["from"]["options"])
        elif "damage_dice" in entry:
            yield dice.parse(entry["damage_dice"]).bare, entry["damage_type"]["index"]


def action_checks(profile: Profile, action: Entry) -> Iterator[Check]:
    name = action["name"]
    weapons, power = parts_of(profile, name)
    strikes = [*weapons, *([power] if power and power.is_attack else [])]
    if "attack_bonus" in action or strikes:
        bonus = profile.strike + strikes[0].bonus if strikes else None
        yield "attack bonus", name, action.get("attack_bonus"), bonus
    dealt = {part for x in (*weapons, power) if x and x.damage for part in damage_parts(x.damage)}
    if (listed := set(listed_damage(action.get("damage", [])))) or dealt:
        yield "damage dice and types", name, sorted(listed), sorted(dealt)
    save = action.get("dc") or next((x["dc"] for x in action.get("damage", []) if "dc" in x), None)
    if save:
        yield "DC", name, save["dc_value"], power and power.against
        yield "save ability", name, save["dc_type"]["index"], power and power.save
        yield "half on a success", name, save["success_type"] == "half", bool(power and power.half)
    usage = action.get("usage") or {}
    if power and (power.recharge or "min_value" in usage):
        yield "recharge", name, usage.get("min_value"), power.recharge
    if power and usage and "min_value" not in usage:
        resource = profile.resource(power.resource)
        yield "uses", name, usage.get("times", 1), resource and resource.maximum


def listed_routines(action: Entry) -> list[list[Entry]]:
    options = action.get("action_options", {}).get("from", {}).get("options", [])
    return [option.get("items", [option]) for option in options] or [action.get("actions", [])]


def multiattack_checks(profile: Profile, action: Entry) -> Iterator[Check]:
    """Compare the most attacks in a round, in all and with each weapon."""
    routines = []
    for items in listed_routines(action):
        routine: Counter[str] = Counter()
        for item in items:
            if parts_of(profile, item["action_name"])[0] or item["type"] in ("melee", "ranged"):
                count = str(item["count"])
                routine[plain_name(item["action_name"])] += int(count) if count.isdigit() else 0
        routines.append(routine)
    actions = profile.actions or 2
    allowed: Counter[str] = Counter()
    for x in profile.weapons:
        most = min(x.per_round or actions, actions // x.actions)
        allowed[plain_name(x.name)] = max(allowed[plain_name(x.name)], most)
    total = min(actions, allowed.total())
    if profile.multiattack:
        weapons = {x.name for x in profile.weapons}
        sets = [Counter(plain_name(x) for x in routine if x in weapons) for routine in profile.multiattack]
        total = max(routine.total() for routine in sets)
    yield "Multiattack total", action["name"], max(routine.total() for routine in routines), total
    for name in sorted({name for routine in routines for name in routine}):
        yield "Multiattack count", name, max(routine[name] for routine in routines), allowed[name]


def resistance_checks(profile: Profile, monster: Entry) -> Iterator[Check]:
    """Compare each resistance and immunity. One that the sheet has only in a note counts as `noted`."""
    resists = read_resistances(profile.resist)
    noted = " ".join(x.text.lower() for x in profile.notes if x.name.startswith("Other"))

    def found(name: str, text: str) -> str | None:
        return "noted" if text in noted else str(resists[name]) if name in resists else None

    for condition in (x["index"] for x in monster["condition_immunities"]):
        exists = condition not in ("charmed", "deafened", "exhaustion")
        wanted = f"{condition} immune" if exists else "noted"
        yield "condition immunity", condition, wanted, found(condition, condition)
    for field, how in _RESISTANCES.items():
        for text in monster[field]:
            types, _, limit = text.partition(" from ")
            words = {"magic": "nonmagical", "silver": "silvered", "adamantine": "adamantine"}
            unless = " or ".join(word for word, written in words.items() if written in limit)
            for kind in types.replace(",", "").replace(" and ", " ").split():
                wanted = f"{kind} {how}" + (f" unless {unless or '?'}" if limit else "")
                yield "resistance", text, wanted, found(kind, text)


def checks(profile: Profile, monster: Entry) -> Iterator[Check]:
    for action in monster.get("actions", []):
        if action["name"].startswith("Multiattack"):
            yield from multiattack_checks(profile, action)
        else:
            for option in options_of(action):
                yield from action_checks(profile, option)
    yield from resistance_checks(profile, monster)


def share_line(title: str, outcomes: Counter[str]) -> str:
    counts = ", ".join(f"{outcomes[x]} {x}" for x in ("in full", "in part", "note only", "lost"))
    return f"{title}: {outcomes['in full'] / outcomes.total():.1%} of {outcomes.total()} in full ({counts})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, help="5e-database's list of monsters")
    source = parser.parse_args().file.read_bytes()
    monsters, started = json.loads(source), time.process_time()
    sheets = read_source(source, Notes(), npc=None).sheets
    print(f"Read {len(sheets)} of {len(monsters)} monsters in {time.process_time() - started:.2f} s.")
    outcomes: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
    checked, agreed = Counter[str](), Counter[str]()
    for monster, sheet in zip(monsters, sheets, strict=True):
        for action in monster.get("actions", []):
            outcomes[action["name"].startswith("Multiattack")][outcome(sheet.profile, action)] += 1
        for kind, where, wanted, got in checks(sheet.profile, monster):
            checked[kind] += 1
            agreed[kind] += wanted == got
            if wanted != got:
                print(f"{kind} | {sheet.name} | {where} | file: {wanted} | sheet: {got}")
    print()
    for kind, count in checked.items():
        print(f"{kind}: {agreed[kind]} of {count} agree")
    print(share_line("\nAll actions", outcomes[False] + outcomes[True]))
    print(share_line("Without Multiattack", outcomes[False]))
    print(share_line("Multiattack alone", outcomes[True]))


if __name__ == "__main__":
    main()
