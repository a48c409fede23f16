"""Handles the buttons, menus and forms of a sheet or a preview."""

from collections.abc import Mapping
from typing import get_args

from discord import Interaction

from bot.combat import moves
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.refusal import Refusal
from bot.table.members.members import Members
from bot.table.members.sheet_owner import owner_of
from bot.table.table import Table
from bot.views.editor.address import CardAddress, OpenCard, kind_of
from bot.views.panel.actions import SheetAction
from bot.views.panel.character_forms import add_move
from bot.views.panel.fields import PanelForm
from bot.views.panel.items import TURN_TO
from bot.views.sheets import forms
from bot.views.sheets.edit_pages import SheetAddress, sheet_gear_post, sheet_item_post
from bot.views.sheets.preview_parts import PreviewAction
from bot.views.ui.controls import item_key
from bot.views.ui.press import Press, one_of, read_id
from cogs.components.panel.subject import PanelSubject
from cogs.components.sheets import edits


async def route(
    table: Table, members: Members, interaction: Interaction, press: Press, open_card: OpenCard
) -> None:
    control = press.control
    if control.verb == "preview":
        action: PreviewAction = one_of(control.detail, get_args(PreviewAction))
        await members.imports.browse(interaction, control, action, list(map(read_id, press.values)))
        return
    use = SheetPress(table, members, interaction, press, open_card)
    if control.verb == "sheet_again":
        await use.open_form(members.typed_forms.find(owner_of(interaction), control.cue))
    else:
        await (use.submit_form() if control.verb == "sheet_form" else use.use_control())


class SheetPress:
    """Handles one use of a button, menu or form on a character sheet, whether saved or only previewed."""

    def __init__(
        self, table: Table, members: Members, interaction: Interaction, press: Press, open_card: OpenCard
    ) -> None:
        self._open_card = open_card
        self._table = table
        self._members = members
        self._interaction = interaction
        self._press = press
        self._action: SheetAction = one_of(press.control.detail.rpartition("_")[0], get_args(SheetAction))
        subject = PanelSubject.of(press.control)
        self._address, self._key = SheetAddress(press.control.scope, subject.who), subject.item_key

    async def use_control(self) -> None:
        editor, interaction, address, key = self._members.editor, self._interaction, self._address, self._key
        match self._action:
            case "show" | "gear":
                await editor.show(interaction, address, self._action)
            case "item":
                await self._open_item(self._press.choice)
            case "default":
                await editor.change(interaction, address, "gear", lambda x: edits.with_default(x, key))
            case "remove":
                die = self._table.die
                await editor.change(
                    interaction, address, "gear", lambda x: edits.without(x.sheet, x.item(key), die)
                )
            case _:
                await self.open_form(None)

    async def open_form(self, typed: Mapping[str, str] | None) -> None:
        """Open the form that the button or menu asks for, prefilled with `typed` on a retry."""
        if self._action == "power" or self._action == "weapon":
            await self._open_card(CardAddress("sheet", *self._address, self._action, self._key))
            return
        modal = (await self._form()).modal(*self._address, self._key, typed, "sheet_form")
        await self._table.open_form(self._interaction, modal)

    async def submit_form(self) -> None:
        interaction, sent, action = self._interaction, self._press, self._action
        if action == "search":
            await self._members.imports.search(interaction, self._address.scope, sent.field("search") or "")
        elif action == "add":
            await self._table.play(interaction, add_move(sent, await self._recruit()))
        else:
            await self._members.editor.change(
                interaction,
                self._address,
                "show" if action in ("edit", "traits") else "gear",
                lambda opened: edits.after_form(action, opened, self._key, sent, self._table.die),
            )

    async def _open_item(self, choice: str) -> None:
        address = self._address
        opened = await self._members.editor.open(self._interaction, address)
        if choice.startswith(TURN_TO):
            post = sheet_gear_post(address, opened.sheet, start=read_id(choice.removeprefix(TURN_TO)))
        elif isinstance(item := opened.item(read_id(choice)), Power | Weapon):
            await self._open_card(CardAddress("sheet", *address, kind_of(item), item_key(item)))
            return
        else:
            post = sheet_item_post(address, opened.sheet, item)
        await self._table.answer(self._interaction, post, in_place=True)

    async def _form(self) -> PanelForm:
        if self._action == "search":
            return forms.search_form()
        if self._action != "add":
            opened = await self._members.editor.open(self._interaction, self._address)
            return edits.form_for(self._action, opened, self._key)
        if not await self._table.runs_fight(self._interaction):
            raise Refusal("You aren't the GM of an open fight in this channel. /init start opens one.")
        return forms.copies_form((await self._recruit()).name)

    async def _recruit(self) -> moves.Recruit:
        if not self._address.in_preview:
            return await self._members.recruit_by_id(self._interaction, self._address.scope)
        sheet = (await self._members.editor.open(self._interaction, self._address)).sheet
        if suit := sheet.profile.in_suit:
            raise Refusal(
                f"{sheet.name} fights in {suit.name}. Save both first, so that it joins in its suit."
            )
        return moves.Recruit(sheet.name, sheet.profile, initiative=sheet.initiative, saved=True)
