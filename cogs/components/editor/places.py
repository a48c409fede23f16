"""The two places that a card can belong to. Each checks the member's rights anew at every press."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from discord import Interaction

from bot.combat import moves
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.refusal import Refusal
from bot.sheets import editing
from bot.sheets.cards.card import Bearer, Card
from bot.sheets.sheet import Sheet
from bot.table.interactions import place
from bot.table.members.members import Members
from bot.table.members.sheet_editor import EditedSheet
from bot.table.table import Table
from bot.views.editor.address import CardAddress
from bot.views.sheets.edit_pages import SheetAddress
from bot.views.ui.controls import item_key
from bot.views.ui.post import Post
from bot.views.wording.words import NEUTRAL, Words, words_for
from cogs.components.panel.redrawing import gear_page, redrawing
from cogs.components.panel.subject import PanelSubject, require_open

_PAUSE, _MOST_PAUSES = 0.05, 60  # three seconds in all


class OpenedBearer(NamedTuple):
    """A card's bearer as it is now, with the words of its game."""

    bearer: Bearer
    words: Words


@dataclass(frozen=True)
class _CardHome:
    table: Table
    members: Members
    interaction: Interaction
    address: CardAddress


class FightHome(_CardHome):
    """A combatant in the channel's fight."""

    async def open(self) -> OpenedBearer:
        sight, _ = await self.table.look(self.interaction, self.address.outside("gear"))
        require_open(sight)
        one = PanelSubject(self.address.who, 0).known(sight)
        own = sight.own_profile(one)
        for power in one.profile.powers:
            if item_key(power) == self.address.key and not own.power(power.name):
                raise Refusal(
                    f"{power.name} belongs to the suit. Change it on the suit's sheet, after the fight."
                )
        bearer = Bearer(one.name, one.profile, own, (sight.rules, sight.house), in_fight=True)
        return OpenedBearer(bearer, words_for(sight.rule_set.procedure))

    async def save(self, card: Card[Power | Weapon]) -> None:
        await self._play(card.move(self.address.who), self._gear_page)

    async def fix(self, move: moves.SheetMove, draw_card: Callable[[], Awaitable[Post]]) -> None:
        """Make a move for the card's sake. Its record pushes the card off a phone, so a new one follows."""

        async def pointer() -> Post:
            return Post("The card goes on below.")

        await self._play(move, pointer)
        await self._let_the_channel_catch_up()
        await self.table.answer(self.interaction, await draw_card())

    async def go_back(self) -> None:
        await self.table.answer(self.interaction, await self._gear_page(), in_place=True)

    async def _play(self, move: moves.SheetMove, draw: Callable[[], Awaitable[Post]]) -> None:
        async with redrawing(self.table, self.interaction, draw):
            await self.table.play(self.interaction, move, self.address.outside("gear"))

    async def _let_the_channel_catch_up(self) -> None:
        """Wait a little for the step's live message, which is sent in the background."""
        outbox = self.table.publisher.outbox(await self.table.fights.require(place(self.interaction)[1]))
        for _ in range(_MOST_PAUSES):
            if not outbox.live_owed:
                return
            await asyncio.sleep(_PAUSE)

    async def _gear_page(self) -> Post:
        control, who = self.address.outside("gear"), self.address.who
        return await gear_page(self.table, self.members, self.interaction, control, who)


class SheetHome(_CardHome):
    """A sheet outside any fight, saved or in a preview."""

    async def open(self) -> OpenedBearer:
        opened = await self.members.editor.open(self.interaction, self._sheet)
        profile = opened.sheet.profile
        bearer = Bearer(opened.sheet.name, profile, profile, opened.rules, in_fight=False)
        words = words_for(bearer.games[0].procedure) if opened.rules else NEUTRAL
        return OpenedBearer(bearer, words)

    async def save(self, card: Card[Power | Weapon]) -> None:
        def edit(opened: EditedSheet) -> Sheet:
            return self._played(card.renamed_on(opened.sheet), card.move(0))

        await self.members.editor.change(self.interaction, self._sheet, "gear", edit)

    async def fix(self, move: moves.SheetMove, draw_card: Callable[[], Awaitable[Post]]) -> None:
        """Make a move for the card's sake, and draw the card again."""
        await self.members.editor.apply(self.interaction, self._sheet, lambda x: self._played(x.sheet, move))
        await self.table.answer(self.interaction, await draw_card(), in_place=True)

    async def go_back(self) -> None:
        await self.members.editor.show(self.interaction, self._sheet, "gear")

    @property
    def _sheet(self) -> SheetAddress:
        return SheetAddress(self.address.scope, self.address.who)

    def _played(self, sheet: Sheet, move: moves.SheetMove) -> Sheet:
        # The channel's rules aren't applied, since a sheet may have gear for any rule set.
        return editing.with_move_played(sheet, move, None, self.table.die)[0]
