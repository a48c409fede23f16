"""What the bot isn't allowed to do in a fight's channel: the way round it, and saying so once."""

from dataclasses import dataclass
from typing import NamedTuple

import discord

from bot.table.cache import LoadedFight
from bot.table.delivery.calls.discord_errors import THREAD_LOCKED
from bot.table.delivery.calls.tokens import ReplyToken
from bot.views import notices
from bot.views.ui.post import Post


class Obstacle(NamedTuple):
    """Something that only a failed call shows. Its two bits are stored in the row's `warned`."""

    met: int
    told: int
    post: Post

    def meet(self, fight: LoadedFight) -> None:
        fight.row.warned |= self.met

    def stands(self, fight: LoadedFight) -> bool:
        return bool(fight.row.warned & self.met)

    def untold(self, fight: LoadedFight) -> bool:
        return fight.row.warned & (self.met | self.told) == self.met


# The other bits of `warned` are the flags of the permissions below, which start at 1 << 10.
SHUT_OUT = Obstacle(1 << 0, 1 << 1, notices.shut_out_post())
PIN_REFUSED = Obstacle(1 << 2, 1 << 3, notices.pin_refused_post())
NO_PINS = Obstacle(1 << 4, 1 << 5, notices.no_pins_post())


@dataclass
class Access:
    """The ways in which the bot can reach one fight's channel and its GM."""

    forbidden: bool = False  # a send has got a 403 since the fight was last woken
    _latest_token: ReplyToken | None = None
    _gm_token: ReplyToken | None = None
    _following_up: bool = False

    @property
    def token(self) -> ReplyToken | None:
        """One that can still post in the channel."""
        return self._latest_token if self._latest_token and self._latest_token.usable else None

    def may_send(self, fight: LoadedFight) -> bool:
        """Whether a channel message is worth trying."""
        return fight.permissions.send_messages and not self.forbidden

    def token_for_sending(self, fight: LoadedFight) -> ReplyToken | None:
        """The token to post through, which costs no rate-limited call. None calls for a channel message."""
        return self.token if self._following_up or not self.may_send(fight) else None

    def stop_following_up(self) -> None:
        """Prefer channel messages until the next token."""
        self._following_up = False

    def try_again(self, fight: LoadedFight) -> None:
        """Forget the last 403, and any warning still owed for it, since the bot may have been let in."""
        self.forbidden = False
        fight.row.warned &= ~SHUT_OUT.met

    def keep(self, fight: LoadedFight, token: ReplyToken, *, in_public: bool) -> None:
        """Hold on to the token of an interaction that was answered in the fight's channel.

        A follow-up quotes its interaction. Unless that was `in_public`, the token is only a last resort:
        the quote would be of a message that others can't see, and might show a secret command's options.
        """
        self._latest_token = token
        self._following_up = in_public
        if _is_gms(token, fight):
            self._gm_token = token

    def untold(self, fight: LoadedFight) -> tuple[Obstacle, ReplyToken] | None:
        """A warning that is owed, with a token that reaches those whom it is for."""
        if SHUT_OUT.untold(fight) and self.token:
            return SHUT_OUT, self.token
        token = None if fight.state.ended else self._gm_token
        obstacle = next((x for x in (PIN_REFUSED, NO_PINS) if x.untold(fight)), None)
        if obstacle and token and token.usable and _is_gms(token, fight):
            return obstacle, token
        return None


def _is_gms(token: ReplyToken, fight: LoadedFight) -> bool:
    return token.member_id in fight.gm_ids


def note_forbidden(fight: LoadedFight, problem: discord.Forbidden) -> None:
    """Owe the channel a warning for this 403, unless its thread is locked, which Discord itself shows."""
    if problem.code != THREAD_LOCKED:
        SHUT_OUT.meet(fight)


def permission_warning(fight: LoadedFight, in_thread: bool) -> str:
    """Name the permissions that the bot lacks, each only once in a fight."""
    if not fight.permissions.view_channel:  # no other counts without it, so naming them wouldn't help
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
