"""Running a step: lock the channel, load its fight, decide, commit, and only then update memory.

Nothing here needs an interaction, so the bot's own maintenance takes the same path as a command.
"""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import NamedTuple

import discord

from bot.combat import moves
from bot.combat.caller import PUBLIC, Caller
from bot.combat.deciding import Outcome, decide
from bot.combat.dice import Die
from bot.combat.model.encounter import Encounter
from bot.combat.model.waiting import open_questions
from bot.combat.ownership import RewritingMove
from bot.combat.tactics import deadlines
from bot.combat.visibility.events import see_events
from bot.combat.visibility.sight import see
from bot.settings import Settings
from bot.store.database import Database
from bot.store.fights import encounters, history
from bot.store.fights.encounters import EncounterRow
from bot.store.fights.history import Step
from bot.store.fights.sheet_checkout import SheetChange
from bot.store.members import seats, sheet_shares
from bot.table import starting
from bot.table.cache import FightCache, LoadedFight, acting_gm_seat
from bot.table.delivery.publisher import Publisher
from bot.table.delivery.wording import CommittedStep
from bot.table.log_reader import LogPiece, LogReader
from bot.table.long_work import LongWork
from bot.views.fight.summary import summary
from bot.views.ui.controls import Control

_STEP_FIELDS = (
    "revision",
    "depth",
    "top",
    "next_id",
    "gm_seat",
    "co_gm_seats",
    "cue_due",
    "permissions",
    "ended_at",
    "deadlines",
)


class Requester(NamedTuple):
    """The Discord member who asks to change a fight, with their roles and the permissions that apply."""

    member_id: int | None  # None is the bot itself, which acts as the GM
    manager: bool = False
    bot_permissions: int | None = None  # in the fight's channel; None keeps those last seen
    role_ids: tuple[int, ...] = ()  # needed because sheets can be shared with a role


@dataclass(frozen=True)
class StepContext:
    """A fight whose lock is held, and the member who is changing it."""

    fight: LoadedFight
    requester: Requester
    caller: Caller


class StepRunner:
    """Applies and stores the changes to every fight, one at a time in each channel."""

    def __init__(
        self,
        database: Database,
        fights: FightCache,
        long_work: LongWork,
        publisher: Publisher,
        die: Die,
        settings: Settings,
    ) -> None:
        self.database = database
        self.logs = LogReader(database, long_work)
        self._long_work = long_work
        self._settings = settings
        self._fights = fights
        self._publisher = publisher
        self._die = die
        self.on_deadline: Callable[[float], None] = lambda due: None  # called when a step sets a deadline

    async def run_step(
        self, channel_id: int, requester: Requester, move: moves.Move, control: Control | None = None
    ) -> CommittedStep:
        """Apply a move, such as an attack, to a channel's fight and store the outcome, or raise `Refusal`."""
        async with self.locked(channel_id, requester, control) as context:
            return await self.play(context, move)

    @asynccontextmanager
    async def locked(
        self, channel_id: int, requester: Requester, control: Control | None = None
    ) -> AsyncIterator[StepContext]:
        """Lock and load a channel's fight, for a change that needs more than playing one move."""
        async with self._fights.lock(channel_id):
            fight = await self._fights.require(channel_id, control)
            if requester.member_id is None:
                caller = Caller(gm=True)
            else:
                seat = await self._fights.seat(fight.seats, requester.member_id)
                caller = fight.caller(seat, manager=requester.manager)
            yield StepContext(fight, requester, caller)
            self._fights.keep(fight)

    async def play(self, context: StepContext, move: moves.Move) -> CommittedStep:
        """Apply a move, such as an attack, to a fight that is already locked, and store the outcome."""
        fight = context.fight
        if isinstance(move, RewritingMove):
            context = await self._with_shares(context)
        before, outcome = fight.state, await self._decide(context, move)
        step, depth = step_of(context.caller, outcome), fight.row.depth + 1
        row = replace(fight.row, depth=depth, top=depth, next_id=outcome.next_id)
        await self.commit(context, row, outcome.encounter, lambda conn, row: history.commit(conn, row, step))
        # The bot itself ends a fight only when there is no channel left to tell.
        sums_up = isinstance(move, moves.End) and not before.scene and context.requester.member_id
        # A scene that follows has no enemies left to list.
        note = await self._summary(fight, fight.state if fight.state.ended else before) if sums_up else ""
        return CommittedStep(fight, context.caller, outcome.events, outcome.confidential, note)

    async def commit(
        self,
        context: StepContext,
        row: EncounterRow,
        state: Encounter,
        store: Callable[[Connection, EncounterRow], None],
    ) -> None:
        """Call `store` in one transaction, then update the fight in memory. `row` must be a changed copy."""
        fight, requester = context.fight, context.requester
        outbox = self._publisher.outbox(fight)  # made now, since a changed row would look like a crash
        newcomers = (
            fight.seats.reserved_among(_seats_in_step(context, row, state)) if fight.seats.reserved else {}
        )
        before, after = (
            _questions(fight, fight.row, fight.state, {}),
            _questions(fight, row, state, newcomers),
        )
        row.revision += 1
        row.ended_at = (row.ended_at or now()) if state.ended else None
        if requester.bot_permissions is not None:
            row.permissions = requester.bot_permissions
        same_cue = state.cue == fight.state.cue
        if after and not (
            same_cue and after == before and _turn_controls(state) == _turn_controls(fight.state)
        ):
            row.cue_due = row.revision

        row.deadlines = _deadlines(fight, row, state, newcomers)
        clocks_changed = row.deadlines != fight.row.deadlines
        reopens = fight.state.ended and not state.ended
        changes_gm = row.gm_seat != fight.row.gm_seat and not state.ended

        def write(conn: Connection) -> None:
            if reopens:
                starting.require_room_in_server(conn, row, self._settings)
            if reopens or changes_gm:
                starting.require_room_for_gm(conn, row, context.caller, self._settings)
            seats.add(conn, row.guild_id, newcomers)
            store(conn, row)
            if clocks_changed:
                encounters.save_deadlines(conn, row.id, row.deadlines)

        await self.database.write(write)

        fight.seats.add(newcomers)
        newly_asked = after - before if same_cue else after
        outbox.ping((x.member_id for x in newly_asked if x.member_id), but=requester.member_id)
        for name in _STEP_FIELDS:  # the other fields may have changed during the write
            setattr(fight.row, name, getattr(row, name))
        fight.state = state
        if clocks_changed:
            outbox.refresh()  # for its countdown
            if (due := deadlines.next_due(row.deadlines)) is not None:
                self.on_deadline(due)

    async def _decide(self, context: StepContext, move: moves.Move) -> Outcome:
        state, row = context.fight.state, context.fight.row
        faces: list[int] = []

        def attempt() -> Outcome:
            # A long step is started twice. It gets the same faces again, so that a seed gives the same fight
            # however fast the host is.
            already_rolled = iter(faces.copy())

            def die(sides: int) -> int:
                if face := next(already_rolled, None):
                    return face
                faces.append(self._die(sides))
                return faces[-1]

            return decide(state, move, context.caller, die, row.next_id)

        return await self._long_work.run(row.guild_id, attempt)

    async def _with_shares(self, context: StepContext) -> StepContext:
        """Return a copy of `context` that also lists the sheets shared with the member who is acting."""
        member_id, caller = context.requester.member_id, context.caller
        links = (link for one in context.fight.state.combatants.values() for link in one.links)
        if member_id is None or all(caller.owns(link.owner) for link in links):
            return context
        guild_id, roles = context.fight.row.guild_id, context.requester.role_ids
        shared = frozenset(
            x.id for x in await self.database.read(sheet_shares.received, guild_id, member_id, roles)
        )
        return replace(context, caller=Caller(caller.seat, caller.gm, caller.manager, shared))

    async def _summary(self, fight: LoadedFight, state: Encounter) -> str:
        sight = see(state, PUBLIC)

        def write(pieces: Iterator[LogPiece]) -> str:
            return summary(
                sight, (x for undone, events in pieces if not undone for x in see_events(events, PUBLIC))
            )

        return await self.logs.read(fight.row, write)


def now() -> float:
    """Return the current time in seconds since 1970, for timestamps, time limits and data expiry."""
    return discord.utils.utcnow().timestamp()


def step_of(caller: Caller, outcome: Outcome) -> Step:
    """Package a command's outcome for storing, including the sheets that enter or leave the fight."""
    sheets = [SheetChange(sheet_id, True, profile) for sheet_id, profile in outcome.claims.items()]
    sheets += [
        SheetChange(
            sheet_id, False, held.profile_to_save, held.in_play if held.has_fight_only_changes else None
        )
        for sheet_id, held in outcome.releases.items()
    ]
    return Step(caller.seat, outcome.events, outcome.encounter, outcome.rolled, sheets)


def _deadlines(
    fight: LoadedFight, row: EncounterRow, state: Encounter, newcomers: dict[int, int]
) -> tuple[deadlines.Deadline, ...]:
    if not (state.house.remind_after or state.house.act_after):
        return ()
    players = (fight.seats.members.keys() | newcomers.keys()) - set(row.gm_seats)
    return deadlines.for_questions(state, players, fight.row.deadlines, now())


def _seats_in_step(context: StepContext, row: EncounterRow, state: Encounter) -> Iterator[int | None]:
    """Yield the seat (stored stand-in for a member id) of everyone the stored change will refer to."""
    yield from (context.caller.seat, *row.gm_seats)
    for one in state.combatants.values():
        yield from (one.seat, *(link.owner for link in one.links))


class _MemberQuestion(NamedTuple):
    combatant_id: int | None
    kind: str
    member_id: int | None


def _questions(
    fight: LoadedFight, row: EncounterRow, state: Encounter, newcomers: dict[int, int]
) -> set[_MemberQuestion]:
    """Return the decisions that the fight is waiting for, each with the member who has to make it."""
    members = fight.seats.members | newcomers if newcomers else fight.seats.members
    gm = members.get(acting_gm_seat(row, state, members))
    return {
        _MemberQuestion(x.combatant_id, x.kind, members.get(x.seat or 0) or gm) for x in open_questions(state)
    }


def _turn_controls(state: Encounter) -> tuple[bool, bool, bool]:
    """Return what can alter buttons mid-turn: no map, auto-play, and a multi-turn attack with no target."""
    up = state.up
    return (
        state.map is None,
        bool(up and up.by_tactics),
        bool(up and up.this_round.windup and not state.windup_targets(up)),
    )
