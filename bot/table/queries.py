"""Answering interactions, and the commands that don't change a fight."""

import logging
import secrets
from collections.abc import Iterator
from typing import NamedTuple

import discord
from discord import Interaction

from bot.combat.caller import Caller
from bot.combat.moves import access
from bot.combat.refusal import Refusal
from bot.combat.visibility.events import see_events
from bot.combat.visibility.sight import Sight, see
from bot.store.database import Database
from bot.table import starting
from bot.table.cache import FightCache, LoadedFight
from bot.table.delivery.gate import InteractionGate
from bot.table.interactions import manages, place
from bot.table.log_reader import LogPiece, LogReader
from bot.table.long_work import LongWork
from bot.views import notices
from bot.views.fight.log import log_post
from bot.views.fight.report import report_post
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.controls import Control
from bot.views.ui.post import Post

log = logging.getLogger(__name__)


class FightView(NamedTuple):
    """A fight as one member may see it, with the facts about its channel that views need."""

    sight: Sight
    channel_context: ChannelContext


class Queries:
    """The part of `Table` that reads fights and replies, but never changes a fight."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.fights = FightCache(database)
        self.long_work = LongWork()
        self.gate = InteractionGate()

    async def answer(self, interaction: Interaction, post: Post, *, in_place: bool = False) -> None:
        """Reply in private. With `in_place`, edit the message whose button or menu was used instead."""
        await self.gate.responder(interaction).send(post, in_place=in_place)

    async def open_form(self, interaction: Interaction, form: discord.ui.Modal) -> None:
        await self.gate.responder(interaction).show_form(form)

    async def fail(self, interaction: Interaction, error: BaseException) -> None:
        """Reply to a failed interaction. Show a `Refusal`'s text; log any other error and show its id."""
        if isinstance(error, Refusal):
            post = notices.refusal_post(error)
        else:
            error_id = secrets.token_hex(4)
            log.error("Error %s in channel %s", error_id, interaction.channel_id, exc_info=error)
            post = notices.fault_post(error_id)
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.answer(interaction, post)

    async def peek(self, interaction: Interaction) -> Sight | None:
        """Return the channel's fight as the member sees it, or None. Unlike `look`, this never refuses."""
        fight = await self.fights.latest(interaction.channel_id or 0)
        return see(fight.state, self.caller(interaction, fight)) if fight else None

    async def runs_fight(self, interaction: Interaction) -> bool:
        """Check whether the channel has an open fight in which the member may give a GM's commands."""
        fight = await self.fights.latest(interaction.channel_id or 0)
        return fight is not None and not fight.state.ended and self.caller(interaction, fight).commands

    async def look(
        self, interaction: Interaction, control: Control | None = None, *, acting: bool = False
    ) -> FightView:
        """Return the fight as the member sees it. With `acting`, refuse unless they may play this turn."""
        fight = await self.fights.require(place(interaction)[1], control)
        caller = self.caller(interaction, fight)
        if acting:
            access.require_up(fight.state, caller)
        return FightView(see(fight.state, caller), fight.channel_context)

    async def subject(self, interaction: Interaction, who: str | None) -> int:
        """Return the id of the combatant that `who` names, or else of the member's default combatant."""
        fight = await self.fights.require(place(interaction)[1])
        caller = self.caller(interaction, fight)
        return (
            access.default_combatant(fight.state, caller)
            if who is None
            else access.find_combatant(fight.state, caller, who)
        ).id

    async def export(self, interaction: Interaction) -> None:
        fight = await self.fights.require(place(interaction)[1])
        caller = self.caller(interaction, fight)
        access.require_gm(caller, "export the fight; /init log is for everyone")
        await self.answer(interaction, report_post(see(fight.state, caller)))

    async def send_log(self, interaction: Interaction) -> None:
        fight = await self.fights.require(place(interaction)[1])
        caller = self.caller(interaction, fight)
        sight, channel_context = see(fight.state, caller), fight.channel_context

        def write(pieces: Iterator[LogPiece]) -> Post:
            seen = ((undone, see_events(events, caller)) for undone, events in pieces)
            return log_post(sight, channel_context, seen)

        await self.answer(interaction, await LogReader(self.database, self.long_work).read(fight.row, write))

    async def show_rules(self, interaction: Interaction) -> None:
        fight = await self.fights.latest(place(interaction)[1])
        if fight and not fight.state.ended:
            post = notices.rules_post(fight.state.rules, fight.state.house, fight.state.coming_house)
        else:
            post = notices.rules_post(*await starting.rules_for(self.database, *place(interaction)), None)
        await self.answer(interaction, post)

    @staticmethod
    def caller(interaction: Interaction, fight: LoadedFight) -> Caller:
        """Return the rights that the interaction's sender has in a fight."""
        return fight.caller(fight.seats.of_member.get(interaction.user.id), manager=manages(interaction))
