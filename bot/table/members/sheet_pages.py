"""Builds the messages that show a saved sheet to one member."""

import dataclasses
from sqlite3 import Connection

from bot.combat.model.profiles import versions
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.sheets.editing import Rules
from bot.sheets.sheet import Sheet
from bot.store.members import sheet_offers
from bot.store.members.sheets import SavedSheet
from bot.table.members.sheet_owner import SheetOwner
from bot.views.sharing import marked_as_shared
from bot.views.sheets.card import channel_words, sheet_post
from bot.views.sheets.changes import with_offer
from bot.views.sheets.edit_pages import SheetAddress, edit_rows
from bot.views.ui.post import Post

_IN_FIGHT = (
    "As it was when it joined. It is updated when it leaves. Until then, edit it in that fight with More…."
)


def sheet_card(
    conn: Connection,
    owner: SheetOwner,
    sheet_id: int,
    rules: Rules | None,
    heading: str = "",
    *,
    content: str | None = None,
) -> Post:
    """Show a sheet to this member, under either `heading` (plain text) or `content` (markdown)."""
    saved = owner.by_id(conn, sheet_id, "read")
    post = sheet_post(
        saved.sheet,
        heading=heading,
        active=saved.active,
        fight_channel=saved.channel_id,
        in_scene=saved.in_scene,
        words=channel_words(saved.sheet, rules),
    )
    post = post if content is None else dataclasses.replace(post, content=content)
    return post if owner.owns(saved) else marked_as_shared(post, saved.member_id)


def sheet_page(
    conn: Connection,
    owner: SheetOwner,
    saved: SavedSheet,
    rules: Rules | None,
    heading: str = "",
    *,
    may_add: bool = False,
) -> Post:
    """Show a sheet with its buttons. Its owner is also asked to keep or drop edits made in a fight."""
    if saved.channel_id and not saved.in_scene:
        post = sheet_card(conn, owner, saved.id, rules, f"{heading} {_IN_FIGHT}".strip())
    else:
        may_edit = owner.owns(saved) or not saved.sheet.npc
        rows = edit_rows(SheetAddress(saved.id), may_add=may_add and saved.sheet.npc, may_edit=may_edit)
        post = dataclasses.replace(sheet_card(conn, owner, saved.id, rules, heading), rows=rows)
    if owner.owns(saved) and (offer := first_offer(conn, saved)):
        offer_id, old, new = offer
        return with_offer(post, old, new, (saved.id, offer_id), in_fight=saved.channel_id is not None)
    return post


def first_offer(conn: Connection, saved: SavedSheet) -> tuple[int, Sheet, Sheet] | None:
    """Return the oldest fight edits left to keep or drop: their id, and the sheet before and after."""
    for offer in sheet_offers.for_sheet(conn, saved.id):
        try:
            old, new = (
                saved.sheet.profile,
                versions.with_changes(saved.sheet.profile, offer.own, offer.changed),
            )
        except Refusal:  # the offer no longer fits the sheet, and pressing Keep will say why
            old, new = offer.own, offer.changed
        if old != new:
            return offer.id, replace(saved.sheet, profile=old), replace(saved.sheet, profile=new)
    return None
