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
    """Discord's own error code, or 0 if the call never reached it."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_temporary(error: Exception) -> bool:
    """Whether it may mend by itself. A 403 won't, and repeating one gets the host's address banned."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == TOO_MANY_OLD_EDITS
    return True


def describe(error: Exception) -> str:
    """Text for the log that can't hold a token."""
    # aiohttp's own text can hold the address, and an interaction's address holds its token.
    return str(error)[:300] if isinstance(error, discord.HTTPException) else type(error).__name__
