"""The ways a call to Discord fails, and which are worth another try."""

import aiohttp
import discord

ANY_FAILURE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_INTERACTION = 10062
TOO_MANY_OLD_EDITS = 30046
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005


def code(error: Exception) -> int:
    """Return Discord's own error code, or 0 if the call never reached Discord."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_temporary(error: Exception) -> bool:
    """Check whether a call is worth retrying. A 403 isn't, and repeating one gets the host banned."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == TOO_MANY_OLD_EDITS
    return True


def describe(error: Exception) -> str:
    """Describe an error for the log, without any text that could contain a token."""
    # aiohttp's own text can hold the address, and an interaction's address holds its token.
    return str(error)[:300] if isinstance(error, discord.HTTPException) else type(error).__name__
