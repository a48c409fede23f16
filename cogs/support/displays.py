"""Shows My view and the map, for both commands and buttons. Drawing is slow, so it runs on a thread."""

import asyncio

from discord import Interaction

from bot.table.queries import FightView
from bot.table.table import Table
from bot.views.fight import board, map_posts
from bot.views.ui.controls import Control


async def show_view(
    table: Table, interaction: Interaction, control: Control | None = None, *, turn_to: int | None = None
) -> None:
    """Send a member their private view of the fight, or turn the pressed message to page `turn_to`."""
    look = await table.look(interaction, control)
    post = await asyncio.to_thread(board.private_view, look.sight, look.channel_context, turn_to or 0)
    await table.answer(interaction, post, in_place=turn_to is not None)


async def show_map(table: Table, interaction: Interaction, look: FightView, mover: int | None) -> None:
    """Reply with the whole map, shading the squares that `mover` can reach."""
    await table.answer(
        interaction,
        await asyncio.to_thread(map_posts.whole_map_post, look.sight, look.channel_context, mover),
    )
