"""The fights and seats held in memory, which saves reading them from the database for every step."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.combat.caller import Caller
from bot.combat.model.encounter import Encounter
from bot.combat.refusal import Refusal
from bot.store.database import Database
from bot.store.fights import encounters
from bot.store.fights.encounters import EncounterRow
from bot.store.members import seats
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.controls import Control

_MOST_FIGHTS = 1_500  # open fights held in memory; any other is read back when it is next played


class Seats:
    """One server's map between members and seats, the numbers that stand in for them in stored fights.

    All its fights share it. A new seat is only reserved until used, so a refused command stores nobody's id.
    """

    def __init__(self, members: dict[int, int]) -> None:
        self.members = members
        self.of_member = {member: seat for seat, member in members.items()}
        self.reserved: dict[int, int] = {}  # seats by member

    def reserved_among(self, named: Iterable[int | None]) -> dict[int, int]:
        """Map each of these seat numbers that is handed out, but not yet stored, to its member's id."""
        wanted = set(named)
        return {seat: member for member, seat in self.reserved.items() if seat in wanted}

    def add(self, members: dict[int, int]) -> None:
        """Add members, by seat number, who have just been stored in the database. End their reservations."""
        for seat, member_id in members.items():
            self.members[seat], self.of_member[member_id] = member_id, seat
            self.reserved.pop(member_id, None)

    def drop(self, member_id: int) -> int | None:
        """Forget a member, and return the number (seat) that stood in for them in fights, if any."""
        self.reserved.pop(member_id, None)
        seat = self.of_member.pop(member_id, None)
        self.members.pop(seat or 0, None)
        return seat

    def clear(self) -> None:
        self.members.clear()
        self.of_member.clear()


def acting_gm_seat(row: EncounterRow, state: Encounter, members: Mapping[int, int]) -> int:
    """Return who gets the GM's prompts, as a seat number: the GM, else a co-GM, else a remaining player."""
    for seat in row.gm_seats:
        if seat in members:
            return seat
    players = [
        (one.hidden, one.asked_seat is None, one.id, one.seat)
        for one in state.combatants.values()
        if one.seat is not None and one.seat in members
    ]
    return min(players)[-1] if players else row.gm_seat


@dataclass(eq=False)
class LoadedFight:
    """A fight in memory: its database row and its current state, as they were last committed."""

    row: EncounterRow
    state: Encounter
    seats: Seats
    from_disk: bool = False  # True if it was loaded from the database, and not just started

    @property
    def permissions(self) -> discord.Permissions:
        """The bot's permissions in the fight's channel, as of the latest command."""
        return discord.Permissions(self.row.permissions)

    @property
    def co_gms(self) -> tuple[int, ...]:
        """The co-GMs who haven't deleted their data, as seats (the stored stand-ins for member ids)."""
        return tuple(seat for seat in self.row.co_gm_seats if seat in self.seats.members)

    @property
    def gm_ids(self) -> list[int]:
        """The member ids of the GM and the co-GMs. The GM's is 0 if they have deleted their data."""
        return [self.seats.members.get(seat, 0) for seat in (self.row.gm_seat, *self.co_gms)]

    @property
    def channel_context(self) -> ChannelContext:
        """The ids, members and permissions that views need in order to draw this fight."""
        row, allowed = self.row, self.permissions
        gm_seat = acting_gm_seat(row, self.state, self.seats.members)
        return ChannelContext(
            row.id, row.guild_id, row.channel_id, row.board_id, gm_seat, self.seats.members,
            can_embed=allowed.embed_links, can_attach=allowed.attach_files, deadlines=row.deadlines,
            co_gm_seats=tuple(seat for seat in self.co_gms if seat != gm_seat),
        )  # fmt: skip

    def caller(self, seat: int | None, *, manager: bool) -> Caller:
        """Return a member's rights here. With no GM or co-GM left, players count as server managers."""
        stands_in = (
            seat is not None
            and not any(self.gm_ids)
            and any(one.seat == seat for one in self.state.combatants.values())
        )
        return Caller(seat, gm=seat in self.row.gm_seats, manager=manager or stands_in)


class FightCache:
    """Holds the only in-memory copy of each channel's fight and lock, and of each server's member map."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Weak references mean that an object in use is never loaded twice, and an unused one is freed.
        self._latest: WeakValueDictionary[int, LoadedFight] = WeakValueDictionary()
        self._seats: WeakValueDictionary[int, Seats] = WeakValueDictionary()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._recent: OrderedDict[int, LoadedFight] = OrderedDict()
        self._last_reserved = 0

    def lock(self, channel_id: int) -> asyncio.Lock:
        """Return the channel's lock, which a command holds from loading the fight until it has committed."""
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def latest(self, channel_id: int) -> LoadedFight | None:
        """Return the channel's newest fight, whether open or ended, or None if it has had none."""
        fight = self._latest.get(channel_id)
        if fight is None and (stored := await self._database.read(encounters.latest, channel_id)):
            loaded = LoadedFight(*stored, await self.seats(stored[0].guild_id), from_disk=True)
            fight = self._latest.setdefault(channel_id, loaded)
        if fight:
            self.keep(fight)
        return fight

    async def require(self, channel_id: int, control: Control | None = None) -> LoadedFight:
        """Return the channel's newest fight. Refuse if there is none, or if the button used is outdated."""
        fight = await self.latest(channel_id)
        if control and (fight is None or control.scope != fight.row.id):
            raise Refusal("That button belongs to a fight that is over, or to another channel's.")
        if fight is None:
            raise Refusal("There is no fight in this channel. Start one with /init start.")
        if control and control.goes_stale and control.cue != fight.state.cue:
            moved_on = "The fight has ended" if fight.state.ended else "The fight has moved on"
            raise Refusal(f"{moved_on}, so that did nothing. Use the newest message, or /init show repost.")
        return fight

    def keep(self, fight: LoadedFight) -> None:
        """Make this the channel's current fight, and hold it in memory while it is open and recently used."""
        channel_id = fight.row.channel_id
        self._latest[channel_id] = fight
        self._recent.pop(channel_id, None)
        if not fight.state.ended:
            self._recent[channel_id] = fight
            if len(self._recent) > _MOST_FIGHTS:
                self._recent.popitem(last=False)

    async def forget_deleted(self) -> None:
        """Free the fights that aren't in use, and stop returning any that were deleted from the database."""
        self._recent.clear()
        # Something may still hold a deleted fight, if only until the garbage collector's next pass.
        held = list(self._latest.items())
        stored = await self._database.read(encounters.all_ids)
        for channel_id, fight in held:
            if fight.row.id not in stored and self._latest.get(channel_id) is fight:
                del self._latest[channel_id]

    async def seats(self, guild_id: int) -> Seats:
        known = self._seats.get(guild_id)
        return known or self._seats.setdefault(
            guild_id, Seats(await self._database.read(seats.members, guild_id))
        )

    async def seat(self, known: Seats, member_id: int) -> int:
        """Return the number that stands in for a member. A new one stays reserved while `known` lives."""
        if seat := known.of_member.get(member_id) or known.reserved.get(member_id):
            return seat
        highest = await self._database.read(seats.highest)
        self._last_reserved = max(self._last_reserved, highest) + 1
        return known.of_member.get(member_id) or known.reserved.setdefault(member_id, self._last_reserved)

    def unseat(self, guild_id: int) -> None:
        """Clear a server's member ids from memory, after they were deleted from the database."""
        if known := self._seats.get(guild_id):
            known.clear()

    async def involving(self, guild_id: int, seat: int) -> list[int]:
        """Return the channels of the open fights that a member (`seat`) runs or plays in."""
        read = self._database.read
        # One fight at a time, so that other servers' steps get their turn in between.
        return [
            x
            for x in await read(encounters.open_channels, guild_id)
            if await read(encounters.involves, x, seat)
        ]
