"""One channel on the wire: who is in it and what it shows."""

import json

from simcord import ChannelHandle, MemberActor

from bot.demo.account import Account
from bot.demo.simcord_adapter.messages import Message, Payload


class WireChannel:
    def __init__(self, channel: ChannelHandle, members: list[MemberActor]) -> None:
        self.channel = channel
        self.gm, self.ash, self.bryn = (Account(member, channel) for member in members)

    async def spar(self, hp: int = 30) -> None:
        """Begin a round: Ash (initiative 16, 4 actions) against Bryn (17, 3), who is up."""
        await self.gm.run("init start")
        await self.ash.run("init join", name="Ash", initiative=16, actions=4, hp=str(hp))
        await self.bryn.run("init join", name="Bryn", initiative=17, actions=3, hp=str(hp))
        await self.gm.run("init begin")

    async def report(self) -> Payload:
        (file,) = (await self.gm.run("init export")).messages[-1].files.values()
        return json.loads(file)

    @property
    def messages(self) -> list[Message]:
        """Every public message, oldest first."""
        return [each for each in self.gm.newest_first() if not each.private][::-1]

    @property
    def boards(self) -> list[Message]:
        """There should be one."""
        return [each for each in self.messages if each.is_board]

    @property
    def live(self) -> Message | None:
        """The newest live message. Between a press and its follow-up there is none."""
        return next((each for each in self.gm.newest_first() if each.is_live), None)

    def has_one_live_message(self) -> bool:
        """Whether there is exactly one, and it is the newest."""
        *earlier, last = self.messages
        return last.is_live and not any(each.is_live for each in earlier)

    def board_shows(self, text: str) -> bool:
        """Whether there is exactly one board, and it has this in it."""
        return [text in board.text for board in self.boards] == [True]

    def pinged(self, account: Account) -> bool:
        """Whether the live message notified this member."""
        return account.member.id in self.live.stored.ping_user_ids
