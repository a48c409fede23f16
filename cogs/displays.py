"""The private pictures that both a command and a button ask for. Drawing is slow, so it goes to a thread."""

import asyncio

from discord import Interaction

from bot.table.reception import Look
from bot.table.table import Table
from bot.views import board


async def show_view(table: Table, interaction: Interaction, page: int = 0, *, in_place: bool = False) -> None:
    look = await table.look(interaction)
    post = await asyncio.to_thread(board.private_view, look.sight, look.room, page)
    await table.answer(interaction, post, in_place=in_place)


async def show_map(table: Table, interaction: Interaction, look: Look, mover: int | None) -> None:
    await table.answer(interaction, await asyncio.to_thread(board.map_post, look.sight, look.room, mover))
