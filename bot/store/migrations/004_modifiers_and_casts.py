"""Format 4: bonuses become modifiers, a waiting cast is stored by itself, and fields get plain names."""

import zlib
from sqlite3 import Connection
from typing import Any

from msgspec import json

_Json = dict[str, Any]

_JSON_COLUMNS = (
    ("steps", "events"), ("sheets", "sheet"), ("sheet_versions", "sheet"), ("previews", "reading"),
    ("sheet_changes", "sheet_before"), ("sheet_changes", "sheet_after"),
    ("sheet_offers", "own"), ("sheet_offers", "changed"),
)  # fmt: skip
_RENAMED = {"throw": "roll_options", "check": "roll", "standing": "standing_dodge", "share": "this_round"}
_BONUSES = {
    "actions": "actions",
    "init_bonus": "initiative",
    "strike": "strike",
    "parry": "parry",
    "dodge": "dodge",
}
_POWER_BONUSES = {"strike": "strike", "parry": "parry", "dodge": "dodge"}
_MODE_BONUSES = {
    "strike": "melee strike",
    "ranged_strike": "ranged strike",
    "parry": "parry",
    "dodge": "dodge",
}
_BONUSES_UNDER = {
    **dict.fromkeys(("effect", "effects"), _BONUSES),
    **dict.fromkeys(("power", "powers", "stakes"), _POWER_BONUSES),
    **dict.fromkeys(("mode", "modes"), _MODE_BONUSES),
}


def migrate(conn: Connection) -> None:
    for table, column in (("states", "state"), *_JSON_COLUMNS):
        for (row,) in conn.execute(f"SELECT id FROM {table}").fetchall():
            (stored,) = conn.execute(f"SELECT {column} FROM {table} WHERE id = ?", (row,)).fetchone()
            value = json.decode(zlib.decompress(stored) if table == "states" else stored)
            _migrate_records(value, "")
            if table == "states":
                _migrate_casts(value)
            migrated = zlib.compress(json.encode(value), 1) if table == "states" else json.encode(value)
            if migrated != stored:
                conn.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", (migrated, row))


def _migrate_records(value: object, key: str) -> None:
    """Convert a JSON value and its contents to format 4. Its parent's `key` tells what kind it is."""
    if isinstance(value, list):
        for item in value:
            _migrate_records(item, key)
    elif isinstance(value, dict):
        bonuses = _BONUSES_UNDER.get(key, {})
        if grants := [f"{target} {value.pop(name):+}" for name, target in bonuses.items() if name in value]:
            value["grants"] = ", ".join(grants)
        if value.get("type") == "Damaged":
            value["status"] = value.pop("condition")
        if value.get("npc") is True and "profile" in value:
            _restore_template(value["profile"])
        for name, inner in list(value.items()):
            if isinstance(inner, dict | list):
                _migrate_records(inner, name)
                if name in _RENAMED:
                    value[_RENAMED[name]] = value.pop(name)


def _migrate_casts(state: _Json) -> None:
    """Store a power being cast as its own object, not inside an attack, a save or a multi-turn action."""
    attack, save = state.get("attack"), state.get("save")
    if attack and "power" in attack["plan"]:
        state["cast"] = _as_cast(attack["plan"], attack["attacker"])
    if save and "stakes" in save:
        targets = [saver["id"] for saver in save["waiting"]]
        state["cast"] = {"power": save.pop("stakes"), "targets": targets, "caster": save.get("by")}
    for one in state["combatants"].values():
        if windup := one.get("this_round", {}).get("windup"):
            plan = windup["plan"]
            windup["plan"] = _as_cast(plan, one["id"]) if "power" in plan else plan | {"type": "AttackPlan"}


def _as_cast(plan: _Json, caster: int) -> _Json:
    shared: _Json = {name: plan[name] for name in ("targets", "roll_options", "cost") if name in plan}
    return {"type": "PendingCast", "power": plan.pop("power"), "caster": caster, **shared}


def _restore_template(profile: _Json) -> None:
    """Heal and restock an NPC template. Format 1 could store one wounded or dead, unlike its copies."""
    pools = [profile[name] for name in ("hp", "sdc", "mdc") if name in profile]
    layers = profile.get("armor", [])
    for record in (profile, *pools, *layers, *profile.get("weapons", [])):
        for name in ("tally", "slain", "wounds", "ruined", "fired", "spares_used", "loose"):
            record.pop(name, None)
    for part in (*layers, *(x for body in (profile, *layers) for x in body.get("locations", []))):
        part["points"] = part["maximum"]
    for resource in profile.get("resources", []):
        resource["left"] = resource["maximum"]
