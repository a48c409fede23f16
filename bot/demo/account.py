"""A simulated member who types commands and presses buttons in one channel."""

from collections.abc import Awaitable, Callable, Collection, Iterator

from simcord import ChannelHandle, InteractionResult, MemberActor

from bot.demo.simcord_adapter.messages import (
    Message,
    Payload,
    Reply,
    simulator_of,
    use_control,
    visible_messages,
)


class RefusedError(Exception):
    """The bot answered with an error message to an action that was expected to work."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.text)
        self.reply = reply


def matching(wanted: str, labels: Collection[str]) -> str | None:
    """Find the label that equals `wanted`, or else the first that starts with it."""
    if wanted in labels:
        return wanted
    return next((label for label in labels if label.startswith(wanted)), None)


class Account:
    """A member of the simulated server, who uses the bot in one channel.

    Every action returns once the bot has finished with it, and raises `RefusedError` if the bot refused.
    """

    def __init__(self, member: MemberActor, channel: ChannelHandle) -> None:
        self.member = member
        self.channel = channel
        self.env = simulator_of(member)

    async def run(self, command: str, /, **options: object) -> Reply:
        """Type a slash command, such as `run("init add", name="Goblin", count=3)`."""
        given = {
            name: value.member if isinstance(value, Account) else value for name, value in options.items()
        }
        return await self._await_reply(self.member.slash(self.channel, command, **given))

    async def press(self, label: str, message: Message | None = None) -> Reply:
        """Press the button whose label starts with `label`, by default on the newest message that has one."""
        message, label = self._find(label, message, lambda each: each.buttons)
        return await self._use(message, message.buttons[label], {})

    async def choose(self, label: str, message: Message | None = None) -> Reply:
        """Pick the menu option that starts with `label`, by default on the newest message that has one."""
        message, label = self._find(label, message, lambda each: each.options)
        menu, value = message.options[label]
        return await self._use(message, menu, {"values": [value]})

    def newest_first(self) -> Iterator[Message]:
        """Yield the messages that this member can see, newest first, including their own private ones."""
        return visible_messages(self.member, self.channel)

    def _find(
        self, wanted: str, message: Message | None, labels: Callable[[Message], Collection[str]]
    ) -> tuple[Message, str]:
        """Find a visible message that has a matching label, and return it with the full label."""
        candidates = [message] if message else self.newest_first()
        for each in candidates:
            if each.visible_to(self.member.id) and (label := matching(wanted, labels(each))):
                return each, label
        nearest = message or next(self.newest_first(), None)
        raise LookupError(f"{self.member.name} sees no {wanted!r}. The message is {nearest}")

    async def _use(self, message: Message, control: Payload, chosen: Payload) -> Reply:
        """Use a button or a menu. `chosen` holds a menu's values, and is empty for a button."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **chosen}
        return await self._await_reply(use_control(self.member, message, data))

    async def _await_reply(self, action: Awaitable[InteractionResult]) -> Reply:
        """Wait for the bot's reply to an action, and raise `RefusedError` if it is an error message."""
        reply = Reply(self.env, await action)
        if reply.refused:
            raise RefusedError(reply)
        return reply
