"""Tells members what is kept about them, including their refused forms, and deletes it on request."""

from collections import OrderedDict
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from discord import Interaction

from bot.combat.refusal import Refusal
from bot.store.fights import encounters
from bot.store.members import cards, previews, seats, sheet_consent, sheet_shares, sheets
from bot.table.members.sharing import forget_deleted_roles, shares_by_recipient
from bot.table.members.sheet_owner import SheetOwner, owner_of
from bot.table.table import Table
from bot.views.privacy import GmList, forget_post, forgotten_post, privacy_post
from bot.views.sharing import share_lines
from bot.views.ui.post import Post

_MOST_TYPED_FORMS = 1_000


class TypedForms:
    """What members typed into recently rejected forms, kept in memory only, so it can be filled in again."""

    def __init__(self) -> None:
        self._fields: OrderedDict[tuple[SheetOwner, int], dict[str, str]] = OrderedDict()

    def keep(self, owner: SheetOwner, cue: int, fields: dict[str, str]) -> None:
        self._fields[owner, cue] = fields
        if len(self._fields) > _MOST_TYPED_FORMS:
            self._fields.popitem(last=False)

    def find(self, owner: SheetOwner, cue: int) -> dict[str, str] | None:
        return self._fields.get((owner, cue))

    def any_kept(self, owner: SheetOwner) -> bool:
        return any(typist == owner for typist, _ in self._fields)

    def forget(self, owner: SheetOwner) -> None:
        self._fields = OrderedDict((key, fields) for key, fields in self._fields.items() if key[0] != owner)


class _StoredData(NamedTuple):
    """A tally of the stored data that is linked to a member's id in one server."""

    sheets: int
    seat: int | None
    previews: int
    cards: int
    shares: bool


class PrivacyActions:
    """Handles the /privacy commands and their controls."""

    def __init__(self, table: Table, typed_forms: TypedForms) -> None:
        self._table = table
        self._typed_forms = typed_forms

    async def show(self, interaction: Interaction) -> None:
        with suppress(Refusal):  # the member must get an answer even if the disk is full
            await forget_deleted_roles(self._table, interaction)
        await self._table.answer(interaction, await self._privacy_post(interaction))

    async def withdraw_gm(self, interaction: Interaction, picked: list[str]) -> None:
        """Stop the GM who was picked from bringing the member's sheets into fights."""
        owner, database = owner_of(interaction), self._table.database
        gm_id = next(
            (x for x in await database.read(sheet_consent.given, *owner) if [str(x)] == picked), None
        )
        if gm_id is None:
            raise Refusal("That GM can't bring your sheets any more. /privacy show has those who can.")
        await database.write(sheet_consent.withdraw, *owner, gm_id)
        await self._table.answer(interaction, await self._privacy_post(interaction, gm_id), in_place=True)

    async def _privacy_post(self, interaction: Interaction, withdrawn: int | None = None) -> Post:
        owner, read = owner_of(interaction), self._table.database.read
        stored = await read(_stored_data, owner)
        fights = await self._table.fights.involving(owner.guild_id, stored.seat) if stored.seat else []
        known = any(stored) or self._typed_forms.any_kept(owner)
        days = self._table.settings.retention_days
        gms = GmList(await read(sheet_consent.given, *owner), withdrawn)
        return privacy_post(
            stored.sheets,
            stored.previews,
            stored.cards,
            len(fights),
            known,
            days,
            await read(_describe_shares, owner),
            gms,
        )

    async def ask_to_forget(self, interaction: Interaction) -> None:
        running = await self._table.database.read(_channels_as_only_gm, owner_of(interaction))
        await self._table.answer(interaction, forget_post(running))

    async def forget(self, interaction: Interaction) -> None:
        """Delete the member's data in this server, once they have confirmed."""
        asked = interaction.message and interaction.message.interaction_metadata
        if asked and asked.user.id != interaction.user.id:
            raise Refusal("That button is someone else's. /privacy delete gives you your own.")
        owner, database = owner_of(interaction), self._table.database
        stored = await database.read(_stored_data, owner)
        if not (any(stored) or self._typed_forms.any_kept(owner)):
            raise Refusal("I have nothing of yours in this server, so there is nothing to delete.")
        self._typed_forms.forget(owner)
        running = await database.read(_channels_as_only_gm, owner)
        known_seats = await self._table.fights.seats(owner.guild_id)
        await database.write_in_batches(seats.forget_sheets, *owner)
        await database.write(seats.forget, *owner)
        seat = known_seats.drop(owner.member_id)
        await database.scrub()
        if seat:
            await self._table.maintenance.vacate(owner.guild_id, seat)
        await self._table.answer(interaction, forgotten_post(stored.sheets, running), in_place=True)


def _stored_data(conn: Connection, owner: SheetOwner) -> _StoredData:
    return _StoredData(
        len(sheets.names(conn, *owner)),
        seats.seat_of(conn, *owner),
        previews.count(conn, *owner),
        cards.count(conn, *owner),
        sheet_shares.any_names(conn, *owner),
    )


def _describe_shares(conn: Connection, owner: SheetOwner) -> list[str]:
    """Describe the sheets that the member shares, and the sheets that are shared with them."""
    received: dict[int, list[str]] = {}
    for choice in owner.choices(conn):
        if choice.shared_by:
            received.setdefault(choice.shared_by, []).append(choice.name)
    return share_lines(shares_by_recipient(conn, owner), received)


def _channels_as_only_gm(conn: Connection, owner: SheetOwner) -> list[int]:
    """Return the channels of the open fights in which the member is the only GM."""
    seat = seats.seat_of(conn, *owner)
    return encounters.run_only_by(conn, owner.guild_id, seat) if seat else []
