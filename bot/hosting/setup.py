"""`meleebot setup`, which takes a host from a new Discord application to an invite link."""

import os
from codecs import BOM_UTF8
from getpass import getpass
from typing import NamedTuple

import discord
from discord.http import Route
from dotenv import set_key

from bot.hosting.service import explain_error, system_connector
from bot.settings import ENV_FILE, SettingsError, token_problem
from bot.store.file.opening import PRIVATE_FILE, create_private

_WHERE_THE_TOKEN_IS = """\
Meleebot needs a bot token from Discord.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token, and copy the token.
"""
_REJECTED = (
    "Discord rejected that token, so nothing was changed. Copy it from Reset Token on the Bot page. "
    "The Client Secret and the Public Key won't do."
)
_DESCRIPTION = "Runs tabletop combat in which defenders roll too. Type /help to start."
_SERVERS_ONLY: dict[str, object] = {"0": {}}  # Discord's number for a server install, with no default link


class _Change(NamedTuple):
    """One setting of the application that should be different."""

    told: str
    field: str
    value: object


def ask_for_token(current: str) -> str:
    """Ask for the token without showing it. An empty answer keeps the `current` one, if there is any."""
    print(_WHERE_THE_TOKEN_IS)
    keep = ", or press Enter to keep the one you have" if current else ""
    try:
        token = getpass(f"Paste the token{keep}. It won't show: ").strip() or current
    except EOFError:
        token = current
    if token_problem(token):
        raise SettingsError(
            "That isn't a token, so nothing was changed. Run this again, and paste the token alone."
        )
    return token


async def set_up(token: str, current: str, permissions: discord.Permissions) -> str | None:
    """Check a token, and make the changes that the host agrees to. Return the problem, if there is one."""
    try:
        # Use a plain client, because the bot's own login opens the database and registers commands.
        async with discord.Client(intents=discord.Intents.none(), connector=system_connector()) as client:
            await client.login(token)
            application = client.application
            assert application is not None  # login() fetches it
            print(f"\nThat token belongs to {application.name}.")
            changes = _changes_needed(application)
            if not _agrees(changes, saving=token != current, replacing=bool(current)):
                return "Nothing was changed."
            if token != current:
                _save(token)
            if changes:
                # AppInfo.edit() silently drops the endpoint URL, and can't turn User Install off.
                await client.http.request(
                    Route("PATCH", "/applications/@me"), json={x.field: x.value for x in changes}
                )
    except discord.LoginFailure:
        return _REJECTED
    except Exception as error:
        if cause := explain_error(error):
            return cause
        if not isinstance(error, discord.HTTPException):
            raise
        return f"Discord refused the changes ({error.text}). `meleebot doctor` says how to make them by hand."
    _say_what_is_next(application, token, permissions)
    return None


def _changes_needed(application: discord.AppInfo) -> list[_Change]:
    changes = []
    if url := application.interactions_endpoint_url:
        told = f"Clear its Interactions Endpoint URL, so that commands reach Meleebot and not {url}"
        changes.append(_Change(told, "interactions_endpoint_url", None))
    if application.user_integration_config is not None:
        told = "Let servers install it, and not single users, since it works only in servers"
        changes.append(_Change(told, "integration_types_config", _SERVERS_ONLY))
    if not application.description:
        changes.append(_Change(f"Set its description to: {_DESCRIPTION}", "description", _DESCRIPTION))
    return changes


def _agrees(changes: list[_Change], *, saving: bool, replacing: bool) -> bool:
    """Say what will change, and ask whether to go on."""
    file = f"{'Replace' if replacing else 'Save'} the token in {ENV_FILE.absolute()}, for your eyes only"
    if not (steps := [file] * saving + [change.told for change in changes]):
        print("Everything is set up already.")
        return True
    print("I will:", *(f"  - {step}" for step in steps), sep="\n")
    try:
        return input("Go on? [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        return False


def _save(token: str) -> None:
    """Put the token in .env, keep its other lines, and make the file private."""
    file = ENV_FILE.resolve()
    try:
        create_private(file)
        if file.is_file():
            file.chmod(PRIVATE_FILE)
            if (content := file.read_bytes()).startswith(BOM_UTF8):  # it would hide the first line's name
                file.write_bytes(content.removeprefix(BOM_UTF8))
        set_key(file, "DISCORD_TOKEN", token, quote_mode="never")  # Docker would keep quotes
    except OSError as error:
        raise SettingsError(f"{file} can't be written: {error.strerror}. Nothing was changed.") from None


def _say_what_is_next(application: discord.AppInfo, token: str, permissions: discord.Permissions) -> None:
    invite = discord.utils.oauth_url(application.id, permissions=permissions)
    steps = ["Start the bot with: meleebot run", f"While it runs, open this and pick your server: {invite}"]
    if application.bot_require_code_grant:
        steps.insert(0, "On the Bot page, turn off Requires OAuth2 Code Grant. Only you can do that.")
    if os.environ.get("DISCORD_TOKEN", "").strip() not in ("", token):
        steps.insert(0, "Unset DISCORD_TOKEN in your environment, or it is used in place of this token.")
    print("\nNext:", *(f"  {number}. {step}" for number, step in enumerate(steps, 1)), sep="\n")
