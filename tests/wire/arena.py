"""One channel on the wire: who is in it and what it shows."""

from simcord import ChannelHandle, MemberActor

from bot.demo.account import Account
from bot.demo.messages import Message


class Arena:
    def __init__(self, channel: ChannelHandle, members: list[MemberActor]) -> None:
        self.channel = channel
        self.gm, self.ash, self.bryn = (Account(member, channel) for member in members)

    def other_channel(self) -> "Arena":
        members = [account.member for account in (self.gm, self.ash, self.bryn)]
        return Arena(self.channel.guild.create_text_channel("tavern"), members)

    @property
    def boards(self) -> list[Message]:
        """The bot's own messages with an embed, as opposed to its replies. There should be one."""
        env = self.gm.env
        stored = env.backend.messages[self.channel.id].values()
        return [Message(env, each) for each in stored if each.embeds and not each.interaction_metadata]
