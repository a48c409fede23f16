"""Making combatants' names drawable, and choosing the short labels for map tokens."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import count

# The Unicode name of a kana or Hangul character spells out its sound.
_SYLLABLE = re.compile(r"(?:HIRAGANA LETTER|KATAKANA LETTER|HANGUL SYLLABLE) (?:SMALL )?(\w+)")


def legible(name: str, kind: str, position: int, can_show: Callable[[str], bool]) -> str:
    """Return a readable version of a name, for a place that can't show every character.

    Japanese kana and Korean syllables are spelt in Latin letters, and other characters that `can_show`
    rejects are dropped. If no letter is left, the result is the name of an emoji in the original, or else
    `kind` and a number, such as "Enemy #3".
    """
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    replaced = "".join(each if can_show(each) else _romanise(each) for each in name)
    shown = " ".join(replaced.split())
    if shown == name and shown:
        return shown
    if any(map(str.isalpha, shown)):
        return shown if shown[0] == name[0] else shown[0].upper() + shown[1:]
    number = "".join(filter(str.isdecimal, shown))
    if emoji := next((each for each in name if unicodedata.category(each) == "So"), None):
        return f"{unicodedata.name(emoji, kind).capitalize()} {number}".rstrip()
    suffix = number or f"#{position}"
    return f"{kind.capitalize()} {suffix}"


def short_labels(names: Sequence[str]) -> list[str]:
    """Return a unique label for each name, such as "G3" for Goblin 3. Earlier names get first choice."""
    labels: dict[str, str] = {}
    for name in names:
        label = next(label for label in _candidates(name) if label.casefold() not in labels)
        labels[label.casefold()] = label
    return list(labels.values())


def _romanise(character: str) -> str:
    """Return the Latin spelling of a kana or Hangul syllable, or "" for any other character."""
    syllable = _SYLLABLE.fullmatch(unicodedata.name(character, ""))
    return syllable[1].lower() if syllable else ""


def _candidates(name: str) -> Iterator[str]:
    """Yield an endless series of short labels for a name, like `G3` for Goblin 3, the clearest first."""
    words = re.findall(r"[^\W\d_]+", name) or ["N"]
    initial = words[0][0].upper()[0]  # a capital may be two letters, as "SS" is for "ß"
    other_initials = [word[0].upper()[0] for word in words[1:]]
    other_letters = "".join(words)[1:].lower()
    seconds = [*other_initials, *other_letters]
    if number := re.search(r"(\d{1,3})$", name):
        yield initial + number[1]
        if len(number[1]) == 1:
            yield from (initial + second + number[1] for second in seconds)
    yield from (initial + second for second in seconds)
    yield initial
    yield from (f"{initial}{spare}" for spare in count(2))
