"""Changes that lasted for only one fight, stored until the sheet's owner keeps or drops them.

An offer belongs to the step that wrote the sheet back. It is ignored while that step is undone, and is
deleted with the fight's log.
"""

from sqlite3 import Connection
from typing import NamedTuple

from bot.combat import limits
from bot.combat.model.profiles.profile import Profile
from bot.store import codec

_NOT_UNDONE = "step_id NOT IN (SELECT id FROM undone_steps WHERE id = step_id)"


class SheetOffer(NamedTuple):
    """A sheet's stats after a fight, without (`own`) and with (`changed`) edits its owner may keep."""

    id: int
    own: Profile
    changed: Profile


def add(conn: Connection, sheet_id: int, step_id: int, own: Profile, changed: Profile) -> None:
    """Store a fight's edits for the owner to keep or drop. A sheet holds `limits.SHEET_UNDO` newest sets."""
    conn.execute(
        "INSERT INTO sheet_offers (sheet_id, step_id, own, changed) VALUES (?, ?, ?, ?)",
        (sheet_id, step_id, codec.encode(own), codec.encode(changed)),
    )
    conn.execute(
        "DELETE FROM sheet_offers WHERE id IN"
        " (SELECT id FROM sheet_offers WHERE sheet_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (sheet_id, limits.SHEET_UNDO),
    )


def for_sheet(conn: Connection, sheet_id: int) -> list[SheetOffer]:
    """Return the edits from fights that the sheet's owner has yet to keep or drop, oldest first."""
    found = conn.execute(
        f"SELECT id, own, changed FROM sheet_offers WHERE sheet_id = ? AND {_NOT_UNDONE} ORDER BY id",
        (sheet_id,),
    )
    return [
        SheetOffer(key, codec.decode_profile(own), codec.decode_profile(changed))
        for key, own, changed in found
    ]


def sheets_with_offers(conn: Connection, guild_id: int, member_id: int) -> list[int]:
    """Return the ids of the member's sheets with edits from a fight to keep or drop, newest edits first."""
    found = conn.execute(
        "SELECT sheet_id FROM sheet_offers JOIN sheets ON sheets.id = sheet_id"
        f" WHERE guild_id = ? AND member_id = ? AND {_NOT_UNDONE}"
        " GROUP BY sheet_id ORDER BY max(sheet_offers.id) DESC",
        (guild_id, member_id),
    )
    return [sheet_id for (sheet_id,) in found]


def remove(conn: Connection, offer_id: int) -> None:
    conn.execute("DELETE FROM sheet_offers WHERE id = ?", (offer_id,))
