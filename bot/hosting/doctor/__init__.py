"""`meleebot doctor`, which checks a host's set-up without changing it and says how to fix each fault."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """One line of the `doctor` command's report: a fault with its fix, or information that needs no fix."""

    verdict: Literal["ok", "note", "FAULT"]
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.subject}: {self.text}"
