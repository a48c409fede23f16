"""Changes that lasted for one fight only, until the sheet's owner keeps or drops them.

An offer belongs to the step that wrote the sheet back. It is void while that step is undone, and expires
with the fight's log.
"""

from sqlite3 import Connection
from typing import NamedTuple

from bot.combat import limits
from bot.combat.model.profiles.profile import Profile
from bot.store import codec

_STANDING = "step_id NOT IN (SELECT id FROM undone_steps WHERE id = step_id)"


class SheetOffer(NamedTuple):
    """What a sheet got from a fight, and what it would have got with every change."""

    id: int
    own: Profile
    changed: Profile


def add(conn: Connection, sheet_id: int, step_id: int, own: Profile, changed: Profile) -> None:
    """Store an offer. A sheet keeps as many as it keeps versions."""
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
    """A sheet's offers, oldest first."""
    found = conn.execute(
        f"SELECT id, own, changed FROM sheet_offers WHERE sheet_id = ? AND {_STANDING} ORDER BY id",
        (sheet_id,),
    )
    return [
        SheetOffer(key, codec.decode_profile(own), codec.decode_profile(changed))
        for key, own, changed in found
    ]


def sheets_with_any(conn: Connection, guild_id: int, member_id: int) -> list[int]:
    """The ids of the member's sheets that have an offer, the one with the newest first."""
    found = conn.execute(
        "SELECT sheet_id FROM sheet_offers JOIN sheets ON sheets.id = sheet_id"
        f" WHERE guild_id = ? AND member_id = ? AND {_STANDING}"
        " GROUP BY sheet_id ORDER BY max(sheet_offers.id) DESC",
        (guild_id, member_id),
    )
    return [sheet_id for (sheet_id,) in found]


def remove(conn: Connection, offer_id: int) -> None:
    conn.execute("DELETE FROM sheet_offers WHERE id = ?", (offer_id,))
