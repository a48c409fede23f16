"""What a simulated member sees and does that simcord has no public call for."""

from collections.abc import Iterator
from typing import cast

from simcord import ChannelHandle, InteractionResult, MemberActor
from simcord.actors import _component_interaction

from bot.demo.simcord_adapter.messages import Message, Payload
from bot.demo.simcord_adapter.simulator import Simulator


def simulator_of(member: MemberActor) -> Simulator:
    """Return the simulator that this member was created in."""
    return cast(Simulator, member._env)


def visible_messages(member: MemberActor, channel: ChannelHandle) -> Iterator[Message]:
    """Yield the messages that a member can read, newest first, without system notices such as pins."""
    env = simulator_of(member)
    for stored in reversed(list(env.backend.messages[channel.id].values())):
        if stored.visible_to(member.id) and stored.system_metadata is None:
            yield Message(env, stored)


async def use_control(member: MemberActor, message: Message, data: Payload) -> InteractionResult:
    """Send the interaction for a button or a menu on this message.

    It is sent from our copy of the message, so a control that has since been removed can still be used,
    as on a phone that is slow to update.
    """
    return await _component_interaction(member, message.stored, data)
