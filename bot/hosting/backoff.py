"""Slowing down a bot that keeps crashing, because Discord resets a token after 1,000 logins in a day."""

import logging
from contextlib import suppress
from pathlib import Path

import msgspec

from bot.store.file.opening import beside, create_private

log = logging.getLogger(__name__)

FREE_LOGINS = 5  # in a row, before any waiting starts
_STABLE_SECONDS = 15 * 60  # a run that outlasts the longest wait by this much was not part of a loop


class _Streak(msgspec.Struct):
    """The number of logins since the last clean stop, and the time of the latest one."""

    logins: int = 0
    last_at: float = 0.0


class LoginBackoff:
    """A count of the logins since the last clean stop. It is kept in a file, so that it survives a crash."""

    def __init__(self, database: Path | str, longest: float) -> None:
        self._file = beside(database, ".logins")
        self._longest = longest

    def wait(self, now: float) -> float:
        """Return the seconds to wait before logging in. After `FREE_LOGINS`, the gap doubles each time."""
        streak = self._streak(now)
        if streak.logins < FREE_LOGINS:
            return 0.0
        doublings = min(streak.logins - FREE_LOGINS + 1, 20)  # capped, so that the power can't overflow
        gap = min(self._longest, 2.0**doublings)
        elapsed = max(0.0, now - streak.last_at)  # the clock may have been set back
        return max(0.0, gap - elapsed)

    def note_login(self, now: float) -> None:
        """Count a login. If the file can't be written, the bot warns and carries on."""
        streak = _Streak(self._streak(now).logins + 1, now)
        try:
            create_private(self._file)
            self._file.write_bytes(msgspec.json.encode(streak))
        except OSError as error:
            log.warning("Logins can't be counted in %s: %s", self._file, error.strerror)

    def note_clean_stop(self) -> None:
        """Reset the count, since the bot didn't crash."""
        with suppress(OSError):  # if the file can't be removed, the count expires by itself
            self._file.unlink()

    def _streak(self, now: float) -> _Streak:
        """Read the stored count. Start again from zero if it is missing, unreadable or too old to matter."""
        try:
            streak = msgspec.json.decode(self._file.read_bytes(), type=_Streak)
        except (OSError, msgspec.DecodeError):
            return _Streak()
        return streak if now - streak.last_at < self._longest + _STABLE_SECONDS else _Streak()
