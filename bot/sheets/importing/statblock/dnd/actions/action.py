"""Holds one action while it is read: what its clauses have said, and which words nothing will apply."""

import re
from dataclasses import dataclass, field
from typing import Literal

from bot.combat.model.profiles.conditions import Condition
from bot.sheets.importing.statblock.terms import pattern

FEET = r"[ -]?(?:feet|foot|ft\b\.?)"
OWNER = r"(?:the|this) (?!target|creature)[\w'-]{1,24}(?: [\w'-]{1,24}){0,2}?"
"""A pattern for the creature whose action it is, like “the marsh drake”."""
VICTIM = r"(?:(?:the|a|each|that) (?:\w{1,12} )?(?:target|creature)|it)"
"""A pattern for whoever the action is aimed at, like “the poisoned target”."""

# The stop of “ft.” ends a sentence only before a capital.
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?= |$)|\.(?= [A-Z])|$")
_JOINT = pattern(r"(?:[ ,;.]|(?:and|in addition)\b)*+")
_LONGEST_QUOTE = 90


def sentence_end(text: str, start: int) -> int:
    """Return the index just after the sentence that `start` is in."""
    found = _SENTENCE_END.search(text, start)
    return found.end() if found else len(text)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return where each sentence of a text starts and ends."""
    spans, start = [], 0
    while start < len(text):
        end = sentence_end(text, start)
        spans.append((start, end))
        start = end + 1
    return spans


@dataclass
class Passage:
    """A text that is read from left to right, with a record of the words that aren't automated."""

    text: str
    at: int = 0
    left: list[tuple[int, int]] = field(default_factory=list)

    def take(self, clause: re.Pattern[str]) -> re.Match[str] | None:
        """Move past a clause if it comes next, and return its match."""
        if found := clause.match(self.text, self.at):
            self.at = found.end()
        return found

    def next_clause(self) -> bool:
        """Move past punctuation and “and”, and say whether any text remains."""
        self.take(_JOINT)
        return self.at < len(self.text)

    def leave(self, start: int, end: int) -> None:
        """Record that nothing applies the words from `start` to `end`."""
        if any(character.isalnum() for character in self.text[start:end]):
            self.left.append((start, end))

    def leave_sentence(self) -> None:
        """Move past the rest of the sentence, and record it as not automated."""
        start, self.at = self.at, sentence_end(self.text, self.at)
        self.leave(start, self.at)

    def remainder(self) -> str:
        """Return a note of what isn't automated. Part of a sentence comes with the whole text, for sense."""
        spans: list[tuple[int, int]] = []
        for start, end in sorted(self.left):
            if spans and _JOINT.fullmatch(self.text, spans[-1][1], max(start, spans[-1][1])):
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
        if not spans:
            return ""
        starts, ends = zip(*sentence_spans(self.text), strict=True)
        pieces = [self.text[start:end].strip(" ,;") for start, end in spans]
        if all(start in starts and end in ends for start, end in spans):
            return f"Not automated: {' '.join(pieces)}"
        return f"Not automated: {', '.join(map(_quoted, pieces))}. In full: {self.text}"


def _quoted(piece: str) -> str:
    if len(piece) > _LONGEST_QUOTE:
        return f"“{piece[:_LONGEST_QUOTE].rsplit(' ', 1)[0]}…” and what follows"
    return f"“{piece.rstrip('. ')}”"


@dataclass(frozen=True)
class Grip:
    """One way to make an attack, such as with two hands or by throwing the weapon."""

    label: str  # empty for the usual way
    damage: str  # empty if a hit deals none
    ranged: bool
    range: str


@dataclass
class Action(Passage):
    """An action as its text describes it. The fields from `save` on are named as those of a `Power`."""

    bonus: int | None = None  # to hit, if it is an attack
    grips: list[Grip] = field(default_factory=list)  # of an attack, the usual one first
    needs_opening: bool = False  # the attack is only for a target that is prone or held
    attacks_only: str = ""  # as a weapon's `only`
    hurt_damage: str = ""  # as a weapon's
    escape: int | None = None
    holds_several: bool = False
    until_saved: bool = False
    save: str = ""
    against: int | None = None
    half: bool = False
    damage: str = ""
    heal: str = ""
    condition: Condition | None = None
    duration: str = ""
    grants: list[str] = field(default_factory=list)
    targets: str = "1"
    range: str = ""
    magic: bool = False
    only: str = ""
    immune_after: Literal["success", "facing"] | None = None
    remarks: list[str] = field(default_factory=list)  # sentences on where the bot differs from the text

    def note(self) -> str:
        """Return all that the GM should know about how the bot plays it, or "" if it is played as written."""
        return " ".join([*self.remarks, self.remainder()]).strip()

    def keep_whole(self, remark: str) -> None:
        """Give the whole text in the note, since it can't be said which words are automated."""
        self.remarks.append(f"{remark} In full: {self.text}")
        self.left = []

    @property
    def has_result(self) -> bool:
        """Whether it does anything besides an attack's own damage."""
        return any((self.save, self.damage, self.heal, self.condition, self.grants))
