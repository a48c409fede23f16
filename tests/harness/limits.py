"""Discord's limits that simcord lets through. It checks content, embeds, components and forms itself."""

import re
from collections.abc import Iterable, Iterator

import discord
from simcord.components import walk_components

from bot.demo.simcord_adapter.messages import Payload

_MESSAGE_COMMAND = 3
_COMMAND_NAME = re.compile(r"[a-z0-9_-]{1,32}")


def limit_violations(
    path: str, body: Payload | list[Payload] | None, files: list[discord.File]
) -> Iterator[str]:
    """Describe each way in which this request breaks one of Discord's limits."""
    if path.endswith("/commands") and isinstance(body, list):
        yield from _over("commands", len(body), 100)
        menus = [command for command in body if command.get("type") == _MESSAGE_COMMAND]
        yield from _over("message commands", len(menus), 5)
        for command in body:
            if command in menus:  # it has a free name, and no description or options
                yield from _over("characters in a message command's name", len(command["name"]), 32)
                continue
            yield from _over(f"characters in /{command['name']}", _characters(command), 8000)
            yield from _command_violations(command)
    elif isinstance(body, dict):
        message = body.get("data") or body  # an interaction's callback wraps its message
        yield from _choice_violations(message.get("choices", ()))
        yield from _menu_violations(walk_components(message.get("components") or []))
        yield from _over("characters of nonce", len(str(message.get("nonce", ""))), 25)
        yield from _over("files", len(files), 10)
        for file in files:
            yield from _over("characters of alt text", len(file.description or ""), 1024)


def _command_violations(node: Payload) -> Iterator[str]:
    name, options = node["name"], node.get("options", ())
    if not _COMMAND_NAME.fullmatch(name):
        yield f"{name!r} is not a legal name"
    if not 1 <= len(node["description"]) <= 100:
        yield f"the description of {name} must have 1 to 100 characters"
    required = [option.get("required", False) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    if node.get("choices") and node.get("autocomplete"):
        yield f"{name} has both choices and autocomplete"
    yield from _over(f"options of {name}", len(options), 25)
    yield from _choice_violations(node.get("choices", ()))
    for option in options:
        yield from _command_violations(option)


def _menu_violations(components: Iterable[Payload]) -> Iterator[str]:
    for menu in components:
        if menu.get("min_values") == 0 and menu.get("required"):
            yield f"the menu {menu['custom_id']} is required, though it may be left empty"


def _choice_violations(choices: list[Payload]) -> Iterator[str]:
    yield from _over("choices", len(choices), 25)
    for choice in choices:
        if not (1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100):
            yield f"the choice {choice} must have a name of 1 to 100 characters and a value of up to 100"


def _characters(node: Payload) -> int:
    """The characters that count towards a command's limit, including its options and choices."""
    own = sum(len(str(node.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(map(_characters, (*node.get("options", ()), *node.get("choices", ()))))


def _over(what: str, count: int, limit: int) -> Iterator[str]:
    """Describe the violation, if the count is over the limit."""
    if count > limit:
        yield f"{count} {what}, over the limit of {limit}"
