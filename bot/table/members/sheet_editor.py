"""Shows and changes a sheet through its buttons, whether it is saved or still in a preview."""

import dataclasses
from collections.abc import Callable
from sqlite3 import Connection
from typing import Literal, NamedTuple

from discord import Interaction

from bot.combat.refusal import Refusal
from bot.sheets.editing import Rules, fits_rules
from bot.sheets.previews.preview import with_sheet
from bot.sheets.sheet import Sheet, reset_if_template
from bot.store.fights.encounters import rules_in_channel
from bot.store.members import piloted_suits
from bot.table.members.importing.kept import KeptPreview
from bot.table.members.sheet_owner import EditInScene, SheetOwner, divert_to_scene, owner_of, require_editable
from bot.table.table import Table
from bot.views.sharing import marked_as_shared
from bot.views.sheets.card import channel_words, own_words, sheet_post
from bot.views.sheets.changes import change_lines
from bot.views.sheets.edit_pages import SheetAddress, SheetItem, edit_rows, find_sheet_item, sheet_gear_post
from bot.views.ui.post import Post
from bot.views.wording.text import CONTENT, fit_lines
from bot.views.wording.words import Words

SheetPage = Literal["show", "gear"]

_LONGEST_NOTE = CONTENT // 2  # leaves room for a preview's own text


class EditedSheet(NamedTuple):
    """A sheet that is being edited, with the extra facts that its forms need."""

    sheet: Sheet
    words: Words
    has_kind: bool  # False while its preview still asks whether it is a character or a monster
    rules: Rules | None  # of the channel, if it has any and they suit the sheet

    def item(self, key: int) -> SheetItem:
        if item := find_sheet_item(self.sheet, key):
            return item
        raise Refusal(f"{self.sheet.name} no longer has that. Open Gear & powers… again.")


class SheetEditor:
    """Handles a sheet's Edit buttons. Each reply replaces the private message that was pressed."""

    def __init__(self, table: Table) -> None:
        self._table = table

    async def open(self, interaction: Interaction, address: SheetAddress) -> EditedSheet:
        """Load the sheet, or refuse if the member can't edit it now."""
        return await self._table.database.read(_open, owner_of(interaction), address, interaction.channel_id)

    async def show(self, interaction: Interaction, address: SheetAddress, page: SheetPage) -> None:
        await self.change(interaction, address, page, None)

    async def apply(
        self, interaction: Interaction, address: SheetAddress, edit: Callable[[EditedSheet], Sheet]
    ) -> None:
        """Read the sheet, apply `edit` and store it in one transaction, without replying."""

        def work(conn: Connection, owner: SheetOwner) -> None:
            old = _open(conn, owner, address, interaction.channel_id)
            if (sheet := reset_if_template(edit(old))) != old.sheet:
                _store(conn, owner, address, sheet)

        try:
            await self._table.database.write(work, owner_of(interaction))
        except EditInScene as seated:
            await self._table.play_unannounced(interaction, seated.channel_id, seated.move)

    async def change(
        self,
        interaction: Interaction,
        address: SheetAddress,
        page: SheetPage,
        edit: Callable[[EditedSheet], Sheet] | None,
        told: str = "",
    ) -> None:
        """Read the sheet, apply `edit` and store it in one transaction, then show `page` under `told`."""
        may_add = await self._table.runs_fight(interaction)

        def work(conn: Connection, owner: SheetOwner) -> Post:
            old = _open(conn, owner, address, interaction.channel_id)
            sheet = reset_if_template(edit(old)) if edit else old.sheet
            note = "Nothing was changed." if edit else told
            if sheet != old.sheet:
                _store(conn, owner, address, sheet)
                done = (
                    "Changed, but not saved yet:"
                    if address.in_preview
                    else "Saved. `/sheet undo` takes it back."
                )
                note = fit_lines([done, *(f"- {x}" for x in change_lines(old.sheet, sheet))], _LONGEST_NOTE)
            if page == "gear":
                return sheet_gear_post(address, sheet, note)
            if address.in_preview:
                kept = KeptPreview.load(conn, owner, address.scope)
                return kept.post(may_add=may_add, at=address.position, note=note)
            words = _open(conn, owner, address, interaction.channel_id).words
            saved = owner.by_id(conn, address.scope)
            post = dataclasses.replace(
                sheet_post(sheet, active=saved.active, words=words),
                content=note,
                rows=edit_rows(address, may_add=may_add and sheet.npc),
            )
            return post if owner.owns(saved) else marked_as_shared(post, saved.member_id)

        try:
            post = await self._table.database.write(work, owner_of(interaction))
        except EditInScene as seated:
            await self._table.play_unannounced(interaction, seated.channel_id, seated.move)
            await self.change(interaction, address, page, None, seated.told)
        else:
            await self._table.answer(interaction, post, in_place=True)


def _open(conn: Connection, owner: SheetOwner, address: SheetAddress, channel_id: int | None) -> EditedSheet:
    rules = rules_in_channel(conn, owner.guild_id, channel_id or 0)
    if address.in_preview:
        kept = KeptPreview.load(conn, owner, address.scope)
        sheet, has_kind, words = kept.sheet(address.position), not kept.preview.asks_kind, None
    else:
        saved = owner.by_id(conn, address.scope)
        require_editable(conn, saved)
        sheet, has_kind = saved.sheet, True
        words = channel_words(sheet, rules)
    suited = rules if rules and fits_rules(sheet, rules) else None
    return EditedSheet(sheet, words or own_words(sheet.profile), has_kind, suited)


def _store(conn: Connection, owner: SheetOwner, address: SheetAddress, sheet: Sheet) -> None:
    if address.in_preview:
        kept = KeptPreview.load(conn, owner, address.scope)
        kept.changed_to(with_sheet(kept.preview, address.position, sheet))
        return
    saved = owner.by_id(conn, address.scope)
    divert_to_scene(saved, sheet)
    owner.update(conn, saved, sheet)
    piloted_suits.follow_rename(conn, *owner, saved.sheet.name, sheet.name)
