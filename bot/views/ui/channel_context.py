"""Holds all that views know about Discord: where a fight is played, and which member has each seat."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.combat.tactics.deadlines import Deadline


@dataclass(frozen=True)
class ChannelContext:
    """The fight's ids in Discord, its members, and what the bot may post there."""

    encounter_id: int
    guild_id: int
    channel_id: int
    board_id: int | None
    gm_seat: int
    members: Mapping[int, int]  # by seat; a member who deleted their data has none
    can_embed: bool = True
    can_attach: bool = True
    deadlines: tuple[Deadline, ...] = ()
    co_gm_seats: tuple[int, ...] = ()

    def member(self, seat: int | None) -> int | None:
        """Return the Discord id for a seat (a stored stand-in for a member), or the GM's if it has none."""
        return self.members.get(seat or self.gm_seat) or self.members.get(self.gm_seat)

    @property
    def board_link(self) -> str | None:
        if self.board_id is None:
            return None
        return f"https://discord.com/channels/{self.guild_id}/{self.channel_id}/{self.board_id}"
