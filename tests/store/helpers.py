"""A fight reduced to its bookkeeping: the round number stands for the whole state."""

from dataclasses import dataclass, replace

from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Rewound, RoundBegan
from bot.combat.model.profiles.profile import Pool, Profile
from bot.combat.rulebook import RULE_SETS
from bot.sheets.sheet import Sheet
from bot.store import codec, retention
from bot.store.database import Database
from bot.store.fights import encounters, history
from bot.store.fights.encounters import EncounterRow
from bot.store.fights.history import Step
from bot.store.members import seats, sheets

GUILD, CHANNEL, MEMBER = 1, 10, 100
FRESH = Profile(hp=Pool(20))
WOUNDED = Profile(hp=Pool(20, wounds=7))


def state(number, ended=False):
    return Encounter("chart", RULE_SETS["chart"].house, {}, round=number, ended=ended)


def count(conn, table):
    return conn.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def save_sheet(database, name="Bryn", npc=False):
    (sheet_id,) = await database.write(sheets.add, GUILD, MEMBER, [Sheet(name, FRESH, npc)], False)
    return sheet_id


def seat(conn, member_id=MEMBER):
    seats.add(conn, GUILD, {seats.highest(conn) + 1: member_id})
    return seats.seat_of(conn, GUILD, member_id)


async def purge(database, now, days=30):
    """What a sweep does to the store."""
    await database.write_in_batches(retention.delete_expired, now, days)
    for guild_id in await database.read(retention.guilds_without_fights):
        await database.write(retention.delete_unused_seats, guild_id)
    await database.write_in_batches(retention.reclaim_space)


@dataclass
class StoredFight:
    database: Database
    channel_id: int

    @classmethod
    async def start(cls, database, channel_id=CHANNEL, guild_id=GUILD):
        row = EncounterRow(0, guild_id, channel_id, gm_seat=1, revision=1)
        await database.write(history.create, row, Step(1, [RoundBegan(0)], state(0)))
        return cls(database, channel_id)

    async def latest(self):
        return await self.database.read(encounters.latest, self.channel_id)

    async def step(self, *changes, ended_at=None):
        row, _ = await self.latest()
        depth = row.depth + 1
        row = replace(row, revision=row.revision + 1, depth=depth, top=depth, ended_at=ended_at)
        step = Step(2, [RoundBegan(depth)], state(depth, ended_at is not None), True, changes)
        await self.database.write(history.commit, row, step, durable=False)

    async def span(self, by):
        row, _ = await self.latest()
        return await self.database.read(history.span, row.id, row.depth, row.depth + by)

    async def crossed(self, by):
        """The events of each step that an undo or a redo would cross."""
        return [events for _, events in await self.log([step.number for step in (await self.span(by)).steps])]

    async def log(self, numbers=None):
        row, _ = await self.latest()
        steps, numbers = [], numbers or range(1, row.revision + 1)
        while numbers:
            page, numbers = await self.database.read(history.read_page, row.id, numbers)
            steps += [(undone, codec.decode_events(events)) for undone, events in page]
        return steps

    async def travel(self, by):
        row, _ = await self.latest()
        target = (await self.span(by)).state
        moved = replace(
            row, revision=row.revision + 1, depth=row.depth + by, ended_at=1.0 if target.ended else None
        )
        await self.database.write(
            history.undo_or_redo, moved, row.depth, target, Step(1, [Rewound(abs(by), by > 0)])
        )
