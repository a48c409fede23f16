"""Handles /sheet share, and lists what a member has shared."""

from sqlite3 import Connection

from discord import Interaction

from bot.combat.refusal import Refusal
from bot.store.members import sheet_shares, sheets
from bot.store.members.sheet_shares import Recipient
from bot.table.members.sheet_owner import SheetOwner, owner_of
from bot.table.table import Table
from bot.views import sharing
from bot.views.ui.post import Post

EVERY_SHEET = "*"


class ShareActions:
    """Starts and stops the sharing of sheets. Every reply is private."""

    def __init__(self, table: Table) -> None:
        self._table = table

    async def share(self, interaction: Interaction, name: str, recipient: Recipient, shared: bool) -> None:
        if recipient.id == interaction.user.id:
            raise Refusal("Your sheets are yours already. Choose another member or a role.")
        await forget_deleted_roles(self._table, interaction)
        work = _share if shared else _withdraw
        post = await self._table.database.write(work, owner_of(interaction), name.strip(), recipient)
        await self._table.answer(interaction, post)


async def forget_deleted_roles(table: Table, interaction: Interaction) -> None:
    """Stop sharing the member's sheets with deleted roles, which can't be picked in /sheet share.

    This runs before shares are listed, since the bot may have been offline when a role was deleted.
    """
    owner = owner_of(interaction)
    guild = interaction.client.get_guild(owner.guild_id)
    if guild and not guild.unavailable:  # an unavailable server's roles aren't known
        await table.database.write(sheet_shares.keep_roles, *owner, [role.id for role in guild.roles])


def shares_by_recipient(conn: Connection, owner: SheetOwner) -> dict[str, list[str] | None]:
    """Map each recipient's mention to the names of the sheets shared with them, or to None for all sheets."""
    named = sheets.names(conn, *owner)
    return {
        _mention(owner, recipient): None if None in ids else [name for name, key in named if key in ids]
        for recipient, ids in sheet_shares.given(conn, *owner).items()
    }


def _share(conn: Connection, owner: SheetOwner, name: str, recipient: Recipient) -> Post:
    before, whom = sheet_shares.given(conn, *owner).get(recipient, set()), _mention(owner, recipient)
    if name == EVERY_SHEET and owner.named(conn, name):
        raise Refusal("“*” means all your sheets, and one is called that. Rename it with /sheet edit first.")
    saved = None if name == EVERY_SHEET else owner.pick(conn, name, "own")
    if None in before or (saved and saved.id in before):
        return sharing.already_shared_post(saved.sheet if saved else None, whom)
    sheet_shares.set_given(conn, *owner, recipient, before | {saved.id} if saved else {None})
    sheet_shares.require_room(conn, *owner)
    return sharing.shared_post(saved.sheet if saved else None, whom)


def _withdraw(conn: Connection, owner: SheetOwner, name: str, recipient: Recipient) -> Post:
    before = sheet_shares.given(conn, *owner).get(recipient, set())
    saved = None if name == EVERY_SHEET else owner.pick(conn, name, "own")
    ids = {key for _, key in sheets.names(conn, *owner)} if saved and None in before else before
    if not (saved.id in ids if saved else ids):
        raise Refusal(
            f"{saved.sheet.name + ' isn’t' if saved else 'Nothing of yours is'} shared with that "
            f"{'role' if recipient.is_role else 'member by name'}. /privacy show lists what you share."
        )
    sheet_shares.set_given(
        conn, *owner, recipient, {x for x in ids if x != saved.id} if saved else set[int | None]()
    )
    # The recipient may still have access through one of these, if it is a role of theirs.
    others = [
        _mention(owner, other)
        for other, theirs in sheet_shares.given(conn, *owner).items()
        if saved is None or theirs & {None, saved.id}
    ]
    return sharing.withdrawn_post(
        saved.sheet if saved else None, _mention(owner, recipient), others, was_all=None in before
    )


def _mention(owner: SheetOwner, recipient: Recipient) -> str:
    if recipient.id == owner.guild_id:  # the role that everyone has
        return "everyone"
    return f"<@&{recipient.id}>" if recipient.is_role else f"<@{recipient.id}>"
