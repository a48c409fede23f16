"""Handles Join. A member with no sheet is asked for numbers, and one with several is asked to pick."""

from collections.abc import Iterable

from discord import Interaction, SelectOption

from bot.combat import moves
from bot.store.members.sheets import SheetChoice
from bot.table.members.members import Members, combatant_name
from bot.table.table import Table
from bot.views.panel import character_forms, pages
from bot.views.panel.actions import HOME
from bot.views.ui.controls import Control


async def join(table: Table, members: Members, interaction: Interaction, control: Control) -> None:
    """Handle a press of the "Join" or "Bring my sheet" button."""
    look, characters = await table.look(interaction, control), await members.characters(interaction)
    no_choice = control.detail == "sheet" or look.sight.ended or len(characters) == 1
    known = no_choice or await members.awaited_sheet(interaction, interaction.user)
    if known and (look.sight.ended or not await members.must_ask_who_joins(interaction)):
        await table.play(
            interaction, moves.Join(await members.recruit(interaction, interaction.user)), control
        )
    else:
        await ask_who_joins(table, members, interaction, control)


async def ask_who_joins(
    table: Table, members: Members, interaction: Interaction, control: Control | None
) -> None:
    """Offer the member's characters that aren't in this fight. If there are none, open the Join form."""
    sight, channel = await table.look(interaction, control)
    absent = [x for x in await members.characters(interaction) if x.channel_id != channel.channel_id]
    if absent:
        await table.answer(interaction, pages.sheet_question(channel, sheet_options(absent)))
    else:
        form = character_forms.join_form(sight, combatant_name(interaction.user))
        await table.open_form(interaction, form.modal(channel.encounter_id, HOME))


def sheet_options(sheets: Iterable[SheetChoice]) -> list[SelectOption]:
    return [
        SelectOption(label=x.name, value=str(x.id), description="In a fight" if x.channel_id else None)
        for x in sheets
    ]
