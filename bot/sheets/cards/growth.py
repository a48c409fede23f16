"""Takes apart an amount like `4D6 + 1D6 per extra level` for a form's boxes, and puts it together again."""

import re
from typing import NamedTuple, Self

from bot.combat.notation.levels import grows

_PER_LEVEL, _PER_EXTRA = " per level", " per extra level"
_BETWEEN_TERMS = re.compile(r"(?<=\S) ?([+-]) ?(?=[0-9(]|[dD][0-9])(?![^()]*\))")
_WORDS_AFTER_DICE = re.compile(r"(?: [^\W\d][^\s\d]*)*$")


class Growth(NamedTuple):
    """An amount, and how it grows with the level of its caster or of the slot that is spent."""

    base: str
    per_level: bool = False
    extra: str = ""  # added for each level above the lowest

    @classmethod
    def of(cls, text: str) -> Self:
        """Take a stored amount apart. One that the boxes can't express stays whole, as the base."""
        base, extra = text, ""
        if text.endswith(_PER_EXTRA):
            base, _, extra = text.removesuffix(_PER_EXTRA).rpartition(" + ")
        parts = cls(base.replace(_PER_LEVEL, ""), _PER_LEVEL in base, extra)
        return parts if str(parts) == text else cls(text)

    def __str__(self) -> str:
        text = _each_term(self.base, _PER_LEVEL) if self.per_level and self.base else self.base
        if not self.extra:
            return text
        # `1D6` more of `4D6 fire` is fire too.
        words = _WORDS_AFTER_DICE.search(self.base.replace(_PER_LEVEL, ""))
        bare = words and re.fullmatch(r"[-+0-9dDx×* ]+", self.extra)
        extra = self.extra.lstrip("+ ") + (words[0] if words and bare else "")
        return f"{text} + {_each_term(extra, _PER_EXTRA)}"


def _each_term(text: str, suffix: str) -> str:
    """Put `per level` or the like after each term of a sum, since it repeats only the term before it."""
    return text if grows(text) else _BETWEEN_TERMS.sub(rf"{suffix} \1 ", text) + suffix
