"""The exception for anything that a user asked for and can't have."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):  # noqa: N818 - a refusal is an ordinary answer, not a fault
    """An error shown to the user when their request can't be done: plain text with the cause and a remedy."""

    def __init__(self, message: str, *, channel_id: int | None = None) -> None:
        super().__init__(message)
        self.channel_id = channel_id  # a fight elsewhere that the reply should link to


def quote(text: str, longest: int = 60) -> str:
    """Put a user's text in quotation marks, shortened enough to repeat in an error message."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def plural(count: int, noun: str) -> str:
    """Return a count with its noun, like `1 action` or `2 actions`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


class Problems:
    """Collects several refusals, so that a user learns of every mistake at once."""

    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, problem: str) -> None:
        if problem not in self._found:
            self._found.append(problem)

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Keep any refusal that the `with` block raises, and carry on after the block."""
        try:
            yield
        except Refusal as refusal:
            self.add(str(refusal))

    def refuse(self) -> None:
        """Raise one refusal with a line for each problem, if there are any."""
        if self._found:
            raise Refusal("\n".join(self._found))
