"""Which GMs may add a member's sheet to a fight. An owner consents by bringing it to that GM's fight."""

from sqlite3 import Connection


def record_if_brought_by_owner(conn: Connection, sheet_id: int, encounter_id: int) -> bool:
    """Return whether the sheet's owner gave the latest command. If so, let this GM add it in future."""
    found = conn.execute(
        """
        SELECT encounters.gm_seat FROM encounters
        JOIN steps ON steps.id = (encounters.id << 32) + encounters.revision
        JOIN seats AS author ON author.id = steps.seat
        JOIN sheets ON sheets.id = ? AND sheets.member_id = author.member_id
        WHERE encounters.id = ?
        """,
        (sheet_id, encounter_id),
    ).fetchall()
    conn.executemany(
        "INSERT OR REPLACE INTO sheet_gms (sheet_id, gm_seat) SELECT ?, id FROM seats WHERE id = ?",
        [(sheet_id, gm_seat) for (gm_seat,) in found],
    )
    return bool(found)


def allows(conn: Connection, sheet_id: int, member_id: int) -> bool:
    """Check whether a member owns the sheet, or is a GM who has the owner's consent to add it to a fight."""
    found = conn.execute(
        """
        SELECT 1 FROM sheets WHERE id = :sheet AND member_id = :member
        UNION ALL
        SELECT 1 FROM sheet_gms JOIN seats ON seats.id = gm_seat
        WHERE sheet_id = :sheet AND member_id = :member AND NOT withdrawn
        """,
        {"sheet": sheet_id, "member": member_id},
    )
    return bool(found.fetchall())


def given(conn: Connection, guild_id: int, owner_id: int) -> dict[int, list[str]]:
    """Map the member id of each other GM to the names of the owner's sheets that they may add to fights."""
    found = conn.execute(
        """
        SELECT seats.member_id, name FROM sheets
        JOIN sheet_gms ON sheet_id = sheets.id AND NOT withdrawn
        JOIN seats ON seats.id = gm_seat AND seats.member_id != sheets.member_id
        WHERE sheets.guild_id = ? AND sheets.member_id = ? ORDER BY gm_seat, folded_name
        """,
        (guild_id, owner_id),
    )
    gms: dict[int, list[str]] = {}
    for member_id, name in found:
        gms.setdefault(member_id, []).append(name)
    return gms


def withdraw(conn: Connection, guild_id: int, owner_id: int, gm_id: int) -> None:
    """Stop a GM adding the owner's sheets to fights, until the owner brings one to that GM's fight again."""
    conn.execute(
        """
        UPDATE sheet_gms SET withdrawn = 1
        WHERE sheet_id IN (SELECT id FROM sheets WHERE guild_id = :guild AND member_id = :owner)
        AND gm_seat IN (SELECT id FROM seats WHERE guild_id = :guild AND member_id = :gm)
        """,
        {"guild": guild_id, "owner": owner_id, "gm": gm_id},
    )


def is_withdrawn(conn: Connection, sheet_id: int, encounter_id: int) -> bool:
    """Check whether the sheet's owner has taken back this GM's permission to add it to fights."""
    found = conn.execute(
        "SELECT 1 FROM sheet_gms JOIN encounters USING (gm_seat) WHERE sheet_id = ? AND id = ? AND withdrawn",
        (sheet_id, encounter_id),
    )
    return bool(found.fetchall())
