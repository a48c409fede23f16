"""Running the bot's process: check the database, log in, serve until a signal, and close cleanly."""

import asyncio
import logging
import signal
import ssl
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
import truststore
from discord.ext.commands import AutoShardedBot

from bot.combat.refusal import Refusal
from bot.hosting.backoff import LoginBackoff
from bot.hosting.heartbeat import Heartbeat
from bot.settings import Settings
from bot.store.database import StartupError, open_database

log = logging.getLogger(__name__)

# discord.py retries a shard's first connection by recursion, every 5 seconds, and overflows the stack
# after about 80 minutes. So a bot that has waited this long for a shard is replaced by a new one.
_GATEWAY_SECONDS = 30 * 60
_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of your application and copy it again."
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused the number of shards. Check MELEEBOT_SHARDS.",
    4011: "The bot is in too many servers for its shards. Raise MELEEBOT_SHARDS.",
}

# Python checks certificates against OpenSSL's store, which is the system's except on macOS and Windows.
# Elsewhere, truststore would reread the whole store for each new connection, delaying every fight.
_NEEDS_TRUSTSTORE = sys.platform in ("darwin", "win32")


async def serve(settings: Settings, create_bot: Callable[[Settings], AutoShardedBot]) -> None:
    """Run the bot until SIGTERM or SIGINT, and return once any change to a fight in progress is finished."""
    backoff = LoginBackoff(settings.database, settings.login_backoff)
    stopping = _stop_event()
    # The bot opens the database only after logging in, and a fault in it shouldn't cost a login.
    database = await open_database(settings.database)
    try:
        Heartbeat(settings.database, settings.shards).clear()
        await _wait_to_log_in(backoff.wait(time.time()), stopping)
    finally:
        await database.close()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot doesn't use voice
    while not stopping.is_set():
        backoff.note_login(time.time())
        if not await _run(create_bot(settings), settings, stopping):
            break
        log.warning("Discord's gateway still can't be reached, so the bot starts afresh")
    if stopping.is_set():
        backoff.note_clean_stop()


def explain_error(error: Exception) -> str | None:
    """Explain in one line a failure that the host can fix. Return None for a bug in the bot."""
    match error:
        case StartupError() | Refusal():
            return str(error)
        case discord.LoginFailure():
            return _REJECTED
        case discord.ConnectionClosed():
            return _CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}.")
        case discord.HTTPException() if error.status in (401, 403, 429) or error.status >= 500:
            return f"Discord turned the bot away with HTTP status {error.status}. Try again later."
        case aiohttp.ClientConnectorCertificateError():
            return (
                "Discord's certificate can't be verified. Check this machine's clock and its root "
                "certificates, which must include that of any proxy or antivirus that inspects HTTPS. "
                f"The check said: {error.certificate_error.args[-1]}"
            )
        case aiohttp.ClientError() | discord.GatewayNotFound() | ConnectionError() | TimeoutError():
            return f"Discord can't be reached ({type(error).__name__}). Check this machine's network."
    return None


def _stop_event() -> asyncio.Event:
    """Return an event that is set when the process gets SIGTERM or SIGINT."""
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stopping.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping


async def _wait_to_log_in(seconds: float, stopping: asyncio.Event) -> None:
    """Wait for the login back-off to end, unless the process is told to stop first."""
    if seconds:
        log.warning("The bot keeps stopping uncleanly, so it waits %.0f seconds before logging in", seconds)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), seconds)


async def _wait_for_a_stall(bot: AutoShardedBot, shards: int) -> None:
    """Return if a shard takes too long to make its first connection. If all connect, wait forever."""
    connected: asyncio.Queue[int] = asyncio.Queue()
    bot.add_listener(connected.put, "on_shard_connect")
    with suppress(TimeoutError):
        for _ in range(shards):
            async with asyncio.timeout(_GATEWAY_SECONDS):
                await connected.get()
        bot.remove_listener(connected.put, "on_shard_connect")
        await asyncio.Event().wait()


async def _run(bot: AutoShardedBot, settings: Settings, stopping: asyncio.Event) -> bool:
    """Run the bot until it is told to stop, fails or stalls, then close it. Return whether it stalled."""
    heartbeat = Heartbeat(settings.database, settings.shards)
    bot.add_listener(heartbeat.shard_up, "on_shard_connect")
    bot.add_listener(heartbeat.shard_up, "on_shard_resumed")
    bot.add_listener(heartbeat.shard_down, "on_shard_disconnect")
    stalled = asyncio.create_task(_wait_for_a_stall(bot, settings.shards))
    running = asyncio.create_task(bot.start(settings.token))
    beating = asyncio.create_task(heartbeat.keep_beating())
    tasks = [stalled, running, beating, asyncio.create_task(stopping.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        # Cancel before closing, or a login still under way could open the database after close().
        # Steps in progress run in other tasks, so this doesn't interrupt them.
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await bot.close()
    if not running.cancelled():
        running.result()
    return not stalled.cancelled()


def system_connector() -> aiohttp.TCPConnector:
    """Create a connection pool that trusts the system's certificates. An event loop must be running."""
    check = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if _NEEDS_TRUSTSTORE else True
    return aiohttp.TCPConnector(limit=0, ssl=check)  # no limit, as in the pool that discord.py would make
