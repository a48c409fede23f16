"""Handles the buttons and forms of a card. Only Save, and the fixes that a card offers, make a move."""

import time
from collections.abc import Mapping
from dataclasses import replace

from discord import Interaction

from bot.combat import moves
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.refusal import Refusal
from bot.sheets.cards.card import Card, Changes
from bot.sheets.cards.review import review
from bot.store.members import cards
from bot.table.members.members import Members
from bot.table.members.sheet_owner import owner_of
from bot.table.table import Table
from bot.views.editor import parts
from bot.views.editor.address import CardAddress
from bot.views.editor.card_post import card_post, checksum, discard_question, removal_question
from bot.views.editor.trait_forms import caster_form
from bot.views.panel.fields import PanelForm
from bot.views.panel.gear_forms import resource_form
from bot.views.ui.controls import item_key
from bot.views.ui.post import Post
from bot.views.ui.press import Press, unreadable
from cogs.components.editor.places import FightHome, OpenedBearer, SheetHome

_FIXES = ("resource", "caster")
_OUTDATED = "**Nothing was done:** this had changed since the card was drawn. Check it, and press again."


async def route(table: Table, members: Members, interaction: Interaction, press: Press) -> None:
    address, action = CardAddress.read(press.control)
    editor = CardEditor(table, members, interaction, address)
    match press.control.verb:
        case "card_form":
            await editor.submit_form(action, press)
        case "card_again":
            await editor.open_form(action, members.typed_forms.find(owner_of(interaction), press.control.cue))
        case _ if action == "show":
            await editor.show()
        case _ if action == "remove":
            await editor.ask_to_remove()
        case _ if action in ("save", "doubt", "discard"):
            await editor.finish(action, press.control.cue)
        case _:
            await editor.open_form(action, None)


async def open_card(table: Table, members: Members, interaction: Interaction, address: CardAddress) -> None:
    await CardEditor(table, members, interaction, address).show()


class CardEditor:
    """Handles one interaction with one card."""

    def __init__(
        self, table: Table, members: Members, interaction: Interaction, address: CardAddress
    ) -> None:
        self._table = table
        self._interaction = interaction
        self._address = address
        self._home = (FightHome if address.place == "panel" else SheetHome)(
            table, members, interaction, address
        )

    async def show(self) -> None:
        """Show the card, with any unsaved changes. A new power or weapon begins with its first form."""
        card, opened = await self._load()
        if card.item.name:
            await self._answer(card_post(card, self._address, opened.words))
        else:
            await self.open_form(parts.FIRST, None)

    async def open_form(self, action: str, typed: Mapping[str, str] | None) -> None:
        """Open the form of one part, prefilled with `typed` on a retry."""
        card, opened = await self._load()
        _require_begun(card, action)
        address, form = self._address, self._form(card, opened, action)
        form = replace(form, action=address.action(action))
        modal = form.modal(address.scope, address.who, address.key, typed, "card_form")
        await self._table.open_form(self._interaction, modal)

    async def submit_form(self, action: str, sent: Press) -> None:
        card, opened = await self._load()
        _require_begun(card, action)
        if action not in _FIXES:
            card = parts.answered(card, action, opened.words, sent)
            await self._keep(card.changes)
        elif isinstance(move := self._form(card, opened, action).move(sent), moves.SheetMove):
            await self._home.fix(move, self._redrawn)
            return
        await self._answer(card_post(card, self._address, opened.words))

    async def ask_to_remove(self) -> None:
        card, _ = await self._load()
        await self._answer(removal_question(card, self._address))

    async def finish(self, action: str, drawn: int) -> None:
        """Save or discard the changes, if the card that was pressed still shows them as they are."""
        card, opened = await self._load()
        if not card.changes:
            raise Refusal("That card has nothing unsaved. It was saved or discarded, or is over a day old.")
        if action == "doubt":
            await self._answer(discard_question(card, self._address))
        elif drawn != checksum(card):
            await self._answer(card_post(card, self._address, opened.words, _OUTDATED))
        elif action == "discard":
            await self._keep({})
            await self._home.go_back()
        elif problems := review(card).problems:
            raise Refusal(
                "\n".join([f"{card.item.name} can't be saved yet. The card keeps it all.", *problems])
            )
        else:
            await self._home.save(card)
            await self._keep({})

    async def _load(self) -> tuple[Card[Power | Weapon], OpenedBearer]:
        opened, address = await self._home.open(), self._address
        profile, is_power = opened.bearer.profile, address.kind == "power"
        saved: Power | Weapon | None = Power("") if is_power else Weapon("", "")
        if address.key:
            held: tuple[Power | Weapon, ...] = profile.powers if is_power else profile.weapons
            saved = next((x for x in held if item_key(x) == address.key), None)
        if saved is None:
            raise Refusal(f"{opened.bearer.name} no longer has that {address.kind}.")
        changes = await self._table.database.read(cards.find, *owner_of(self._interaction), str(address))
        return Card(opened.bearer, saved, {}).changed(changes), opened

    async def _keep(self, changes: Changes) -> None:
        guild_id, member_id = owner_of(self._interaction)
        await self._table.database.write(
            cards.keep, guild_id, member_id, str(self._address), changes, time.time()
        )

    def _form(self, card: Card[Power | Weapon], opened: OpenedBearer, action: str) -> PanelForm:
        who, name, power = self._address.who, card.bearer.name, card.item
        if action not in _FIXES:
            return parts.part_form(card, action, opened.words)
        if not isinstance(power, Power):
            raise unreadable()
        if action == "caster":
            return caster_form(opened.words, who, name, card.bearer.own)
        return resource_form(
            opened.words, who, name, card.bearer.own.resource(power.resource), power.resource
        )

    async def _redrawn(self) -> Post:
        card, opened = await self._load()
        return card_post(card, self._address, opened.words)

    async def _answer(self, post: Post) -> None:
        await self._table.answer(self._interaction, post, in_place=True)


def _require_begun(card: Card[Power | Weapon], action: str) -> None:
    """Refuse a part of a new card that is gone, and a first form that would overwrite another's answers."""
    if action == parts.FIRST and card.item.name:
        raise Refusal(f"You have already begun {card.item.name}. Save or discard it before you add another.")
    if action != parts.FIRST and not card.item.name:
        raise Refusal("That card was saved or discarded, or is over a day old. Open Gear & powers… again.")
