"""Logging to standard error, with the bot's token and interaction tokens hidden."""

import logging
import re

from bot.settings import Settings

_HIDDEN = "[token]"
_TOKEN_AFTER = re.compile(
    r"""
    (                                       # what comes before the token, which is kept
        /(?:interactions|webhooks)/\d+/     # in an address: /webhooks/123/abc
        | token['"]?[:=][ ]?['"]?           # in a payload: 'token': 'abc'
    )
    [\w.%-]+
    """,
    re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    """A formatter that hides tokens. It filters the finished text, since a traceback may contain one too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, _HIDDEN)
        return _TOKEN_AFTER.sub(rf"\1{_HIDDEN}", text)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Replace the traceback in the log record of a failed connection with a one-line summary.

    discord.py retries inside its `except`, so each traceback would repeat all those before it.
    """
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = "%s (%s: %s)", (record.getMessage(), type(error).__name__, error)
        record.exc_info = None
    return True


def start_logging(settings: Settings) -> None:
    """Send all logs and warnings to standard error, at the level that the settings ask for."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # At DEBUG the libraries would log whole payloads, with everything that people typed.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    logging.captureWarnings(True)
