import sqlite3
from contextlib import closing

import pytest

from bot.combat.refusal import Refusal
from bot.sheets.previews.preview import Preview
from bot.store import retention
from bot.store.database import open_database
from bot.store.fights import encounters
from bot.store.fights.sheet_checkout import SheetChange
from bot.store.members import cards, previews, seats
from tests.store.helpers import (
    CHANNEL,
    FRESH,
    GUILD,
    MEMBER,
    StoredFight,
    count,
    purge,
    save_sheet,
    seat,
    state,
)

DAY = 24 * 60 * 60


def tables_in_use(conn):
    tables = conn.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {table for (table,) in tables.fetchall() if count(conn, table)}


async def fill_server(database):
    fight = await StoredFight.start(database)
    await fight.step(SheetChange(await save_sheet(database, "Zanzibar"), True, FRESH))
    await database.write(seat)
    await database.write(previews.keep, GUILD, MEMBER, Preview(()), 0.0)
    await database.write(cards.keep, GUILD, MEMBER, "address", {"name": "Zanzibar"}, 0.0)
    await database.write(encounters.save_default_rules, GUILD, "chart", state(0).house)
    return fight


async def test_an_ended_encounter_expires_but_sheets_and_rules_stay(database):
    await (await fill_server(database)).step(ended_at=0.0)
    await purge(database, 29 * DAY)
    assert await database.read(count, "encounters") == 1
    await purge(database, 30 * DAY)
    assert await database.read(tables_in_use) == {"sheets", "channel_rules", "server_rules"}
    assert await database.read(encounters.default_rules, GUILD, "chart") == state(0).house


async def test_a_server_that_removed_the_bot_is_erased(database):
    await fill_server(database)
    other = await StoredFight.start(database, CHANNEL + 1, GUILD + 1)
    for day in (0, 20):  # a restart doesn't begin the countdown again
        await database.write_in_batches(retention.update_countdowns, {GUILD + 1}, day * DAY)
    await purge(database, 30 * DAY)
    assert await database.read(tables_in_use) == {"encounters", "steps", "states"}
    assert await database.read(count, "states") == 1
    assert await other.latest()


async def test_a_server_that_invites_the_bot_back_keeps_its_fight(database):
    fight = await fill_server(database)
    await database.write(retention.start_countdown, GUILD, 0.0)
    await database.write_in_batches(retention.update_countdowns, {GUILD}, DAY)
    await purge(database, 999 * DAY)
    assert await fight.latest()


async def test_a_forgotten_member_leaves_no_trace_on_disk(database, path):
    await fill_server(database)
    (taken,) = await database.read(seats.members, GUILD)
    assert await database.read(seats.members, GUILD) == {taken: MEMBER}
    assert await database.read(count, "sheets") == 1
    await database.write(seats.forget, GUILD, MEMBER)
    assert await database.read(count, "sheets") == 0
    await database.scrub()
    assert not any(b"Zanzibar" in file.read_bytes() for file in path.parent.iterdir())
    assert await database.read(seats.members, GUILD) == {}
    assert await database.write(seat) != taken


async def test_a_purge_is_many_small_transactions_and_gives_the_space_back(database, path):
    for channel_id in range(1, 11):
        fight = await StoredFight.start(database, channel_id)
        for _ in range(9):
            await fight.step(ended_at=0.0)
    await database.write(lambda conn: conn.execute("UPDATE steps SET events = zeroblob(200000)"))
    await database.scrub()
    assert path.stat().st_size > 20_000_000
    await purge(database, 30 * DAY)
    assert path.with_suffix(".db-wal").stat().st_size < 8_000_000
    await database.scrub()
    assert path.stat().st_size < 200_000
    assert await database.read(tables_in_use) == {"channel_rules"}


async def test_a_purge_spares_a_fight_that_is_reopened_meanwhile(database):
    first, second = [await StoredFight.start(database, CHANNEL + x) for x in range(2)]
    for fight in (first, second):
        await fight.step(ended_at=0.0)
    expired, _ = await first.latest()
    pieces = await database.read(retention.delete_expired, 30 * DAY, 30)
    await database.write(lambda _: next(pieces))
    await second.travel(-1)
    await database.write(lambda _: list(pieces))
    assert (await first.latest(), (await second.latest())[1]) == (None, state(0))
    with pytest.raises(Refusal, match="expired"):
        await database.write(encounters.save_progress, expired)


async def test_a_second_removal_counts_down_from_its_own_day(database):
    fight = await fill_server(database)
    for day in (0, 20):
        await database.write(retention.start_countdown, GUILD, day * DAY)
    await purge(database, 49 * DAY)
    assert await fight.latest()


async def test_the_sweep_drops_the_states_that_a_step_left(database):
    fight = await StoredFight.start(database)
    for _ in range(60):
        await fight.step()
    await fight.travel(-50)
    for _ in range(2):
        await fight.step()
        assert await fight.span(1) is None
    await purge(database, 0.0)
    assert await database.read(count, "states") == 13
    for _ in range(40):
        await fight.step()
    await fight.step(ended_at=0.0)
    await StoredFight.start(database)
    await purge(database, 0.0)
    assert await database.read(count, "states") == 2


async def test_a_scrub_that_was_still_owed_is_done_at_the_next_start(database, path):
    await fill_server(database)
    with closing(sqlite3.connect(path)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM sheets").fetchall()
        await database.write(seats.forget, GUILD, MEMBER)
        await database.scrub()
        await database.close()
        backup.rollback()
        reopened = await open_database(path)
        left = [file.name for file in path.parent.iterdir() if b"Zanzibar" in file.read_bytes()]
        await reopened.close()
    assert left == []
