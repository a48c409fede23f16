"""How the bot reaches a fight's channel, and warning once about what it isn't allowed to do there."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

import discord

from bot.table.cache import LoadedFight
from bot.table.delivery.calls.discord_errors import THREAD_LOCKED
from bot.views import notices
from bot.views.ui.post import Post

GIVE_UP_AFTER = 10.0  # seconds; on a silent connection aiohttp would hold up the ping for five minutes
_TOKEN_LIFE = 14 * 60  # Discord allows 15 minutes


class ReplyToken:
    """Posts follow-ups to an answered interaction. They need no channel access and aren't rate limited."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.member_id = interaction.user.id
        self._webhook = interaction.followup
        self._expires = asyncio.get_running_loop().time() + _TOKEN_LIFE

    @property
    def usable(self) -> bool:
        return asyncio.get_running_loop().time() < self._expires

    async def follow_up(self, post: Post, *, public: bool) -> int:
        """Send a new message, and return its id."""
        try:
            async with asyncio.timeout(GIVE_UP_AFTER):
                return (await self._webhook.send(**post.sending(), ephemeral=not public, wait=True)).id
        except discord.HTTPException as problem:
            if problem.status in (401, 403, 404):  # trying the token again would count towards a ban
                self._expires = 0
            raise

    async def set_controls(self, message_id: int, view: discord.ui.View) -> None:
        """Replace the buttons and menus of a message that this interaction posted."""
        await self._webhook.edit_message(message_id, view=view)

    async def set_content(self, message_id: int, content: str) -> None:
        """Replace the text of a message that this interaction posted."""
        async with asyncio.timeout(GIVE_UP_AFTER):
            await self._webhook.edit_message(message_id, content=content)

    async def delete(self, message_id: int) -> None:
        """Delete a message that this interaction posted."""
        async with asyncio.timeout(GIVE_UP_AFTER):
            await self._webhook.delete_message(message_id)


class Obstacle(NamedTuple):
    """A restriction found by a failed call, like no pinning. `met` and `told` are bits of `row.warned`."""

    met: int
    told: int
    post: Post

    def mark_met(self, fight: LoadedFight) -> None:
        fight.row.warned |= self.met

    def was_met(self, fight: LoadedFight) -> bool:
        return bool(fight.row.warned & self.met)

    def needs_warning(self, fight: LoadedFight) -> bool:
        return fight.row.warned & (self.met | self.told) == self.met


# The other bits of `warned` are the flags of the permissions below, which start at 1 << 10.
SHUT_OUT = Obstacle(1 << 0, 1 << 1, notices.shut_out_post())
PIN_REFUSED = Obstacle(1 << 2, 1 << 3, notices.pin_refused_post())
NO_PINS = Obstacle(1 << 4, 1 << 5, notices.no_pins_post())


@dataclass
class Access:
    """The interaction tokens and permissions through which the bot can reach a fight's channel and GM."""

    forbidden: bool = False  # a send has got a 403 since the fight was last woken
    _latest_token: ReplyToken | None = None
    _gm_token: ReplyToken | None = None
    _following_up: bool = False

    @property
    def token(self) -> ReplyToken | None:
        """The latest interaction's token, or None if it can no longer post in the channel."""
        return self._latest_token if self._latest_token and self._latest_token.usable else None

    def may_send(self, fight: LoadedFight) -> bool:
        """Check whether an ordinary channel message is worth trying."""
        return fight.permissions.send_messages and not self.forbidden

    def token_for_sending(self, fight: LoadedFight) -> ReplyToken | None:
        """Return an interaction token to post with, free of the rate limit, or None to post normally."""
        return self.token if self._following_up or not self.may_send(fight) else None

    def stop_following_up(self) -> None:
        """Prefer ordinary channel messages to interaction follow-ups, until `keep_token` is next called."""
        self._following_up = False

    def try_again(self, fight: LoadedFight) -> None:
        """Forget the last 403 and any unsent warning about it, since the bot may have been given access."""
        self.forbidden = False
        fight.row.warned &= ~SHUT_OUT.met

    def keep_token(self, fight: LoadedFight, token: ReplyToken, *, in_public: bool) -> None:
        """Keep the token of an interaction that was answered in the fight's channel.

        A follow-up quotes its interaction. Without `in_public` the token is therefore only a last resort,
        since the quoted message is private and might show a secret command's options.
        """
        self._latest_token = token
        self._following_up = in_public
        if _belongs_to_gm(token, fight):
            self._gm_token = token

    def next_warning(self, fight: LoadedFight) -> tuple[Obstacle, ReplyToken] | None:
        """Return a restriction not yet warned about, like no pinning, and a token to warn through."""
        if SHUT_OUT.needs_warning(fight) and self.token:
            return SHUT_OUT, self.token
        token = None if fight.state.ended else self._gm_token
        obstacle = next((x for x in (PIN_REFUSED, NO_PINS) if x.needs_warning(fight)), None)
        if obstacle and token and token.usable and _belongs_to_gm(token, fight):
            return obstacle, token
        return None


def _belongs_to_gm(token: ReplyToken, fight: LoadedFight) -> bool:
    return token.member_id in fight.gm_ids


def note_forbidden(fight: LoadedFight, problem: discord.Forbidden) -> None:
    """Queue a warning about a 403, unless the cause is a locked thread, which Discord itself shows."""
    if problem.code != THREAD_LOCKED:
        SHUT_OUT.mark_met(fight)


def permission_warning(fight: LoadedFight, in_thread: bool) -> str:
    """Return a warning that names the bot's missing permissions, or "". Each is named once in a fight."""
    if not fight.permissions.view_channel:  # other permissions are useless without this one
        view = discord.Permissions.view_channel.flag
        told, fight.row.warned = fight.row.warned & view, fight.row.warned | view
        return "" if told else notices.cannot_view_channel()
    needed = {
        "Send Messages in Threads" if in_thread else "Send Messages": discord.Permissions.send_messages.flag,
        "Embed Links": discord.Permissions.embed_links.flag,
        "Attach Files": discord.Permissions.attach_files.flag,
    }
    missing = {
        name: flag for name, flag in needed.items() if not flag & (fight.row.permissions | fight.row.warned)
    }
    fight.row.warned |= sum(missing.values())
    return notices.missing_permissions(list(missing)) if missing else ""
