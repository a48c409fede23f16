"""The exception for anything that a user asked for and can't have."""


class Refusal(Exception):  # noqa: N818 - a refusal is an ordinary answer, not a fault
    """A request can't be done. The message is plain text that gives the cause and what to do instead."""

    def __init__(self, message: str, *, channel_id: int | None = None) -> None:
        super().__init__(message)
        self.channel_id = channel_id  # a fight elsewhere that the reply should link to


def quote(text: str, longest: int = 60) -> str:
    """Put typed text in quotation marks, shortened enough to repeat in a refusal."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def plural(count: int, noun: str) -> str:
    """Return a count with its noun, like `1 action` or `2 actions`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
