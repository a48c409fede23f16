"""The doctor's checks of the application on Discord. They change nothing and never open the gateway."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord

from bot.hosting.doctor import Finding
from bot.hosting.service import explain_error, system_connector
from bot.settings import Settings

_SERVERS_PER_SHARD = 2_500
_USER_INSTALL = 1  # among a command's integration types
_SLASH_COMMAND = discord.AppCommandType.chat_input.value
_NAMES_SHOWN = 5
_REGISTER = "Restart the bot, which registers its own, and stop any other program that uses this token."

CommandPayload = Mapping[str, Any]


async def check_application(
    settings: Settings, commands: Sequence[CommandPayload], permissions: discord.Permissions
) -> list[Finding]:
    """Check the Discord application against this release's commands and the permissions that it needs."""
    try:
        # Use a plain client, because the bot's own login opens the database and registers commands.
        async with discord.Client(intents=discord.Intents.none(), connector=system_connector()) as client:
            await client.login(settings.token)
            application = client.application
            assert application is not None  # login() fetches it
            # Fetch the raw payloads, because fetch_commands() reads a user install as a server install.
            registered = await client.http.get_global_commands(application.id)
    except Exception as error:
        if (cause := explain_error(error)) is None:
            raise
        return [Finding("FAULT", "Token" if isinstance(error, discord.LoginFailure) else "Discord", cause)]
    return [
        Finding("ok", "Token", f"It belongs to {application.name} ({application.id})."),
        _check_endpoint(application),
        _check_installs(application),
        _check_commands(commands, registered),
        *_check_shards(application, settings.shards),
        _check_invite(application, permissions),
    ]


def _check_endpoint(application: discord.AppInfo) -> Finding:
    if not application.interactions_endpoint_url:
        return Finding("ok", "Endpoint", "None is set, so commands reach the bot.")
    return Finding(
        "FAULT",
        "Endpoint",
        "Discord sends every command to a web address instead of the bot. "
        "Empty Interactions Endpoint URL on the application's General Information page.",
    )


def _check_installs(application: discord.AppInfo) -> Finding:
    # An application that lists neither context is installed to servers.
    if application.user_integration_config is None:
        return Finding("ok", "Installs", "The application is installed to servers only.")
    if application.guild_integration_config is None:
        text = (
            "No server can add the bot. On the Installation page, tick Guild Install and untick User Install."
        )
        return Finding("FAULT", "Installs", text)
    text = (
        "The bot works only in servers that have added it, so untick User Install on the Installation page."
    )
    return Finding("note", "Installs", text)


def _check_commands(ours: Sequence[CommandPayload], registered: Sequence[CommandPayload]) -> Finding:
    if not registered:
        return Finding("note", "Commands", "None is registered yet. The bot does that when it starts.")
    wanted = {_display_name(command): _option_types(command) for command in ours}
    found = {_display_name(command): _option_types(command) for command in registered}
    differences = {
        "Missing": wanted.keys() - found.keys(),
        "Not this release's": found.keys() - wanted.keys(),
        "With other options": {name for name in wanted.keys() & found.keys() if wanted[name] != found[name]},
        "Offered to user installs": {
            _display_name(command)
            for command in registered
            if _USER_INSTALL in (command.get("integration_types") or ())
        },
    }
    if faults := [f"{kind}: {_short_list(names)}." for kind, names in differences.items() if names]:
        return Finding("FAULT", "Commands", " ".join([*faults, _REGISTER]))
    return Finding("ok", "Commands", f"All {len(wanted)} are registered.")


def _display_name(command: CommandPayload) -> str:
    """Return a command's name as members see it, with a slash only if it is a slash command."""
    is_slash = command.get("type", _SLASH_COMMAND) == _SLASH_COMMAND
    return f"/{command['name']}" if is_slash else str(command["name"])


def _option_types(command: CommandPayload) -> dict[str, object]:
    """Return the names and types of a command's options at every depth. Discord may alter other fields."""
    return {
        option["name"]: (option["type"], _option_types(option)) for option in command.get("options") or ()
    }


def _short_list(names: set[str]) -> str:
    shown = ", ".join(sorted(names)[:_NAMES_SHOWN])
    return f"{shown} and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else shown


def _check_shards(application: discord.AppInfo, shards: int) -> Iterator[Finding]:
    servers = application.approximate_guild_count
    if shards < (needed := servers // _SERVERS_PER_SHARD + 1):
        text = f"The bot is in about {servers:,} servers. Set MELEEBOT_SHARDS to {needed} or more."
        yield Finding("FAULT", "Shards", text)


def _check_invite(application: discord.AppInfo, permissions: discord.Permissions) -> Finding:
    link = discord.utils.oauth_url(application.id, permissions=permissions)
    if application.bot_require_code_grant:
        text = f"Turn off Requires OAuth2 Code Grant on the Bot page, or this link can't add the bot: {link}"
        return Finding("FAULT", "Invite", text)
    who = "Any server's manager" if application.bot_public else "Only the application's owner"
    return Finding("ok", "Invite", f"{who} can add the bot with {link}")
