"""Draws the panel again after a move that was made from it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from discord import Interaction

from bot.combat.refusal import Refusal
from bot.table.members.members import Members
from bot.table.table import Table
from bot.views.panel import pages
from bot.views.ui.controls import Control
from bot.views.ui.post import Post
from bot.views.ui.press import from_private_message


@asynccontextmanager
async def redrawing(
    table: Table, interaction: Interaction, draw: Callable[[], Awaitable[Post]]
) -> AsyncIterator[None]:
    """Replace the message that was pressed with `draw`'s page after the block, if that message is private."""
    responder = table.gate.responder(interaction)
    editable = from_private_message(interaction) and await responder.keep_source()
    yield
    if editable:
        with suppress(Refusal):  # a new fight has taken the channel meanwhile
            await responder.edit_source(await draw())


async def gear_page(
    table: Table, members: Members, interaction: Interaction, control: Control, who: int, start: int = 0
) -> Post:
    """Return a combatant's Gear & powers… page, whose menu of items begins at position `start`."""
    undo = await table.last_step(interaction, control)
    suits = await members.suits.free(interaction)
    sight, channel = await table.look(interaction, control)
    return pages.gear_post(sight, channel, who, start, suits, undo=undo)
