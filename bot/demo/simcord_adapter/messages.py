"""The messages and replies that a simulated member reads, and using the controls on them."""

import pickle
from collections.abc import Iterator
from typing import Any, cast

from discord import ComponentType
from simcord import ChannelHandle, Env, InteractionResult, MemberActor
from simcord.actors import _component_interaction
from simcord.backend.models import Message as StoredMessage
from simcord.components import walk_components

from bot.demo.simcord_adapter.simulator import Simulator
from bot.views.fight.live import more_control
from bot.views.ui.controls import read_control

Payload = dict[str, Any]


class Message:
    """A snapshot of a message on the simulated server. Later edits to the message don't change it."""

    def __init__(self, env: Env, stored: StoredMessage) -> None:
        self.stored: StoredMessage = pickle.loads(pickle.dumps(stored))  # a deep copy, several times as fast
        self.id = stored.id
        self.content = stored.content
        self.private = stored.is_ephemeral
        self.pinned = stored.pinned
        self.files = {file["filename"]: env.backend.cdn.get(file["url"]) for file in stored.attachments}

    @property
    def text(self) -> str:
        """Return the message's content and all the text of its embeds, in reading order."""
        parts: list[str | None] = [self.content]
        for embed in self.stored.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            parts += [field[part] for field in embed.get("fields", ()) for part in ("name", "value")]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def buttons(self) -> dict[str, Payload]:
        """Return the buttons that can be pressed, keyed by label."""
        return {button.get("label", ""): button for button in self._controls(ComponentType.button)}

    @property
    def options(self) -> dict[str, tuple[Payload, str]]:
        """Return the options of the message's menus, as a map from each label to its menu and its value."""
        menus = self._controls(ComponentType.select)
        return {option["label"]: (menu, option["value"]) for menu in menus for option in menu["options"]}

    @property
    def file_descriptions(self) -> list[str]:
        """Return the alt text of each attached file, or its name if it has none."""
        return [file["description"] or file["filename"] for file in self.stored.attachments]

    @property
    def is_live(self) -> bool:
        """Check whether this message has a fight's current buttons, by looking for the More… button."""
        controls = (read_control(button["custom_id"]) for button in self.buttons.values())
        return any(control and control == more_control(control.scope) for control in controls)

    @property
    def is_board(self) -> bool:
        """Check whether this is a fight's pinned overview: it has Join or, once ended, the turn chart."""
        shows_the_fight = "Join" in self.buttons or "turns.png" in self.files
        return shows_the_fight and not (self.private or self.is_live)

    def visible_to(self, member_id: int) -> bool:
        return self.stored.visible_to(member_id)

    def _controls(self, kind: ComponentType) -> list[Payload]:
        return [
            component
            for component in walk_components(self.stored.components)
            if component["type"] == kind.value and "custom_id" in component and not component.get("disabled")
        ]

    def __repr__(self) -> str:
        return f"Message({self.text!r}, buttons={list(self.buttons)}, options={list(self.options)})"


class Reply:
    """The bot's answer to one interaction: the message it sent or edited, and any follow-ups."""

    def __init__(self, env: Simulator, result: InteractionResult) -> None:
        self.result = result
        answers = filter(None, (result.response, *result.followups))
        self.messages = [Message(env, answer._message) for answer in answers]
        self.text = "\n".join(message.text for message in self.messages)
        self.private = all(message.private for message in self.messages)
        self.refused = result._interaction.id in env.refused

    def __repr__(self) -> str:
        return f"Reply({self.messages})"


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
