"""Filling a database with the most that one table, one member or one sweep can give the bot to do."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import json, structs

from benchmarks.party import Party
from benchmarks.payloads import ChannelIds
from benchmarks.storage import Original, filling
from bot.combat import limits
from bot.combat.model.events import Damaged
from bot.combat.model.profiles.profile import Pool, Profile, Weapon
from bot.sheets.sheet import Sheet
from bot.store import codec, states
from bot.store.fights import encounters, history
from bot.store.members import sheets

_YEAR = 365 * 24 * 60 * 60
_THOUSAND_DICE = f"[{', '.join(['500'] * 1_000)}]"
_ENDED_STEPS = 100


def repeat_last_step(database: Path, party: Party, legal: int, oversized: int) -> None:
    """Store a fight's last step again and again, after enough small ones to fill its undo history.

    The oversized copies are as format 1 stored them, with 1,000 dice written out for each hit.
    """
    with filling(database) as conn:
        row, state = encounters.latest(conn, party.place.channel_id)
        ((_, packed),), _ = history.read_page(conn, row.id, [row.revision])
        events = codec.decode_events(packed)
        inflated = json.encode(
            [
                structs.replace(x, rolled=structs.replace(x.rolled, working=_THOUSAND_DICE))
                if isinstance(x, Damaged)
                else x
                for x in events
            ]
        )
        for stored in [b"[]"] * limits.UNDO + [packed] * legal + [inflated] * oversized:
            row = replace(row, revision=row.revision + 1, depth=row.depth + 1, top=row.depth + 1)
            history.commit(conn, row, history.Step(row.gm_seat, [], state, rolled=True))
            conn.execute(
                "UPDATE steps SET events = ? WHERE id = ?", (stored, states.key(row.id, row.revision))
            )


def add_expired_fights(original: Original, database: Path, places: Sequence[ChannelIds]) -> None:
    """Fights that ended a year ago, of about 390 kB each."""
    row, state = original.stored()
    padding = b" " * (390_000 // _ENDED_STEPS)
    with filling(database) as conn:
        for place in places:
            ended = replace(row, **place._asdict(), revision=1, ended_at=time.time() - _YEAR)
            encounter_id = history.create(conn, ended, history.Step(None, [], state))
            conn.executemany(
                "INSERT INTO steps (id, rolled, events) VALUES (?, 0, ?)",
                [(states.key(encounter_id, 2 + number), padding) for number in range(_ENDED_STEPS)],
            )


def add_sheets(database: Path, guild_id: int, member_id: int) -> None:
    """As many sheets as a member may have, each with as many weapons."""
    weapons = tuple(Weapon(f"Weapon of a long and storied name {x}", "3D6+2") for x in range(limits.WEAPONS))
    profile = Profile(hp=Pool(30), weapons=weapons)
    with filling(database) as conn:
        sheets.add(
            conn, guild_id, member_id, [Sheet(f"Hero {x}", profile) for x in range(limits.SHEETS)], False
        )
