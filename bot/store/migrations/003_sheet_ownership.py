"""Format 3: whose changes reach a sheet, and house rules whose defaults have changed."""

import zlib
from sqlite3 import Connection
from typing import Any

from msgspec import json

_STATEMENTS = (
    # The first stays true of a character that was active when a newer sheet was made.
    "ALTER TABLE sheets ADD COLUMN stays_active INTEGER NOT NULL DEFAULT 0",
    # These three are about the sheet's present or latest fight. The last is JSON: pairs of old and new names.
    "ALTER TABLE sheets ADD COLUMN brought_by_owner INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE sheets ADD COLUMN rested INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE sheets ADD COLUMN suit_renames BLOB NOT NULL DEFAULT '[]'",
    "ALTER TABLE sheet_gms ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0",
    """
    CREATE TABLE sheet_offers (
        id       INTEGER PRIMARY KEY AUTOINCREMENT,
        sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
        step_id  INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        own      BLOB NOT NULL,
        changed  BLOB NOT NULL
    )
    """,
    # A restore has moved the other tables' ids on, so that no button posted since the backup fits a new row.
    "INSERT INTO sqlite_sequence SELECT 'sheet_offers', seq FROM sqlite_sequence WHERE name = 'sheets'",
    "CREATE INDEX sheet_offers_by_sheet ON sheet_offers (sheet_id)",
    "CREATE INDEX sheet_offers_by_step ON sheet_offers (step_id)",
)
# How a fight was played if it began before these rules existed
_PALLADIUM_AS_PLAYED = {"effect_rounds": "current", "gunfire": "off", "aimed_called": 2}
_D20_AS_PLAYED = {"effect_rounds": "current", "death_saves": False, "critical_dice": "double"}


def migrate(conn: Connection) -> None:
    for statement in _STATEMENTS:
        conn.execute(statement)
    _migrate_states(conn)
    _forget_old_defaults(conn)


def _migrate_states(conn: Connection) -> None:
    """Write the old default house rules into every stored state, so that existing fights play as before."""
    for (state_id,) in conn.execute("SELECT id FROM states").fetchall():
        (packed,) = conn.execute("SELECT state FROM states WHERE id = ?", (state_id,)).fetchone()
        stored = zlib.decompress(packed)
        state = json.decode(stored)
        as_played = _D20_AS_PLAYED if state["rules"] == "d20" else _PALLADIUM_AS_PLAYED
        for key in state.keys() & {"house", "coming_house"}:
            state[key] |= {rule: value for rule, value in as_played.items() if rule not in state[key]}
        for combatant in state["combatants"].values():
            _migrate_covering_react(combatant)
        if (migrated := json.encode(state)) != stored:
            conn.execute("UPDATE states SET state = ? WHERE id = ?", (zlib.compress(migrated, 1), state_id))


def _migrate_covering_react(combatant: dict[str, Any]) -> None:
    """Turn a defence setting chosen by someone other than the owner into an edit for this fight only."""
    if (react := combatant.pop("covering_react", None)) is None:
        return
    profile = combatant["profile"]
    worn = [layer for layer in profile.get("armor", []) if "power" not in layer]
    names = {layer["name"].casefold() for layer in worn}
    own = profile | {
        "temp_hp": 0,
        "armor": worn + [x for x in combatant.get("stowed", []) if x["name"].casefold() not in names],
        "weapons": [weapon | {"dropped": False} for weapon in profile.get("weapons", [])],
    }
    combatant["own"] = {"profile": own, "in_play": own | {"react": react}}
    profile["react"] = react


def _forget_old_defaults(conn: Connection) -> None:
    """Remove the old defaults from saved channel and server rules, so that new fights get the new ones."""
    for table in ("channel_rules", "server_rules"):
        for rules, stored in conn.execute(f"SELECT DISTINCT rules, house FROM {table}").fetchall():
            old_default = ("death_saves", False) if rules == "d20" else ("effect_rounds", "current")
            house = {
                rule: value for rule, value in json.decode(stored).items() if (rule, value) != old_default
            }
            conn.execute(
                f"UPDATE {table} SET house = ? WHERE rules = ? AND house = ?",
                (json.encode(house), rules, stored),
            )
