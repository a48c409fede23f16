"""Reads a Multiattack into every set of attacks that it allows in one round."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement, islice, product

from bot.combat import limits
from bot.sheets.importing.statblock.dnd.actions.action import sentence_spans
from bot.sheets.importing.statblock.terms import WORD_COUNTS, pattern

Routine = tuple[str, ...]
"""The names of attacks that can be made together, sorted, with a name repeated for each use."""

_COUNTS = WORD_COUNTS | {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_COUNT = rf"(?:{'|'.join(_COUNTS)}|[0-9]{{1,2}})\b"
_MOST_SENTENCES = 5
_MOST_GROUPS = 12
_MOST_MIXES = 1_000
_LONGEST_SENTENCE = 400
_VERB = pattern(rf"\b(?:can (?:also )?)?(?:makes?|uses?|attacks?|replace)\b|^(?={_COUNT})")
_OPENS_ALTERNATIVE = pattern(r"or\b|alternatively\b|in \w+ form\b")
_PROVISO = pattern(r"^(?:if|when|while|in) [^,]{1,60}, |\([^()]*\)| against the same target")
_ANYWAY = pattern(r",? if (?:it can|available)\b,?| in any combination|^when its [\w ]+ is available, ")
_ONLY = pattern(rf",? (?:only|no more than) (?P<count>{_COUNT}) of which can be (?P<name>.+)")
_ALL_DIFFERENT = pattern(r",? each (?:one )?with a different weapon")
_EACH_REPLACED = pattern(r", each of which it can replace with (?P<new>.+)")
_REPLACEMENTS = (
    pattern(r"(?:can )?replace (?P<old>.+?) with (?P<new>.+)"),
    pattern(r"(?:can )?(?:use|make) (?P<new>.+?) (?:in place|instead) of (?P<old>.+)"),
)
_BETWEEN_ALTERNATIVES = pattern(rf"[ ,-]+or (?=(?:it |can )*(?:makes?|uses?) |{_COUNT})")
_BETWEEN_GROUPS = pattern(rf"(?:,? and,? |, ?|: ?| ?-+ ?)(?=(?:it |can )*(?:makes?|uses?|casts?) |{_COUNT})")
_WORD = re.compile(r"[^\W_]+")
_FILLER = frozenset((
    "also", "attack", "can", "either", "her", "his", "it", "its", "make", "of", "other", "the", "then",
    "those", "to", "up", "use", "using", "weapon", "with",
))  # fmt: skip


@dataclass(frozen=True)
class Nameable:
    """An action that a Multiattack may name. `key` tells apart the grips of one attack."""

    key: str
    name: str
    kind: str  # `melee`, `ranged` or `power`


@dataclass
class Multiattack:
    """What a Multiattack allows. It isn't `understood` if any of its words were passed over."""

    routines: set[Routine] = field(default_factory=set)
    extras: list[str] = field(default_factory=list)  # powers that it adds to the attacks
    understood: bool = True
    count: int = 0  # of the attacks in its longest alternative, even if they name nothing known


def read_multiattack(text: str, choices: Sequence[Nameable]) -> Multiattack:
    """Read a Multiattack, whose text names some of these choices."""
    reader = _Reader(choices)
    spans = sentence_spans(text)
    for start, end in spans[:_MOST_SENTENCES]:
        reader.read_sentence(text[start:end][:_LONGEST_SENTENCE].lower().strip(" ."))
    reader.result.understood &= len(spans) <= _MOST_SENTENCES
    return reader.result


def fullest(routines: set[Routine]) -> list[Routine]:
    """Return the routines that aren't just part of another, longest first, and no more than the limit."""
    counted = {routine: Counter(routine) for routine in routines}
    kept = (x for x in routines if not any(counted[x] < other for other in counted.values()))
    return sorted(kept, key=lambda routine: (-len(routine), routine))[: limits.ROUTINES]


def can_be_mixed(routines: list[Routine], most: Counter[str], actions: int) -> bool:
    """Check whether every mix of attacks is a routine, as long as each is used at `most` so often."""
    size = min(actions, most.total())
    if math.comb(len(most) + size - 1, size) > _MOST_MIXES:
        return False
    mixes = combinations_with_replacement(sorted(most), size)
    return all(mix in routines for mix in mixes if Counter(mix) <= most)


def _stems(text: str) -> list[str]:
    """Return the words that tell one action from another, so that “with its claws” matches “Claw”."""
    return [stem for word in _WORD.findall(text.lower()) if (stem := _stem(word)) not in _FILLER]


def _stem(word: str) -> str:
    return word if word in _FILLER or word.endswith("ss") else word.removesuffix("s")


def _count(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 3 else _COUNTS.get(word)


class _Reader:
    def __init__(self, choices: Sequence[Nameable]) -> None:
        self.result = Multiattack()
        self._choices = [(choice, _stems(choice.name)) for choice in choices]
        self._attacks = [choice.key for choice in choices if choice.kind != "power"]

    def read_sentence(self, sentence: str) -> None:
        is_alternative = bool(_OPENS_ALTERNATIVE.match(sentence))
        sentence, provisos = _PROVISO.subn("", _ANYWAY.sub("", sentence))
        verb = _VERB.search(sentence)
        self.result.understood &= bool(verb) and not provisos
        if verb is None or "can't" in sentence:
            self.result.understood = False
            return
        sentence = sentence[verb.start() :]
        if swap := next(filter(None, (form.fullmatch(sentence) for form in _REPLACEMENTS)), None):
            self._replace(swap["old"], swap["new"])
            return
        each, only, different = (form.search(sentence) for form in (_EACH_REPLACED, _ONLY, _ALL_DIFFERENT))
        tail = each or only or different
        routines: set[Routine] = set()
        for alternative in _BETWEEN_ALTERNATIVES.split(sentence[: tail.start()] if tail else sentence):
            routines |= self._read_alternative(alternative, may_add=not provisos)
        if only:
            limited = self._matching(_stems(only["name"]))
            routines = self._limited(routines, [x.key for x in limited], _count(only["count"]) or 1)
        for name in {choice.name for choice, _ in self._choices} if different else ():
            routines = self._limited(routines, self._named(_stems(name)), 1)
        if routines and self.result.routines and not is_alternative:
            routines = self._combined([self.result.routines, routines])
            self.result.routines = set()
        self.result.routines |= routines
        if each:
            self._replace("any", each["new"])

    def _read_alternative(self, text: str, *, may_add: bool) -> set[Routine]:
        """Read a list like “three attacks: one with its bite and two with its claws”."""
        groups = [self._read_group(part) for part in _BETWEEN_GROUPS.split(text, _MOST_GROUPS)]
        (heading, any_of, is_general), rest = groups[0], groups[1:]
        if is_general and rest and heading == sum(count or 1 for count, _, _ in rest):
            # In “three melee attacks: one with its dagger”, the dagger isn't thrown.
            groups = [(count, [x for x in keys if x in any_of] or keys, plain) for count, keys, plain in rest]
        elif is_general and rest and ":" in text:  # the details don't add up, so only the total is sure
            groups, self.result.understood = groups[:1], False
        parts: list[set[Routine]] = []
        for count, keys, _ in groups:
            if not keys:
                self.result.understood = False
            elif (count or 1) == 1 and not set(keys) & set(self._attacks):
                self.result.extras += keys[:1] if may_add else []
                self.result.understood &= len(keys) == 1
            else:
                picks = combinations_with_replacement(keys, min(count or 1, limits.ACTIONS))
                parts.append(set(islice(picks, limits.ROUTINES)))
        self.result.count = max(self.result.count, sum(count or 0 for count, _, _ in groups))
        return self._combined(parts) if parts else set()

    def _read_group(self, text: str) -> tuple[int | None, list[str], bool]:
        """Return the count in “two with its claws”, the choices that it names, and whether it names none."""
        words = _stems(text)
        count = next(filter(None, map(_count, words)), None)
        words = [word for word in words if not _count(word)]
        return count, self._named(words), set(words) <= {"melee", "ranged"}

    def _named(self, words: list[str]) -> list[str]:
        """Return the choices that words like “claw or spear” or “melee” stand for."""
        keys: list[str] = []
        for option in " ".join(words).split(" or "):
            kinds = {"melee", "ranged"}.intersection(option.split())
            named = self._matching([word for word in option.split() if word not in kinds])
            keys += [x.key for x in named if not kinds or x.kind in kinds]
            self.result.understood &= bool(named)
        return list(dict.fromkeys(keys))

    def _matching(self, words: list[str]) -> list[Nameable]:
        """Return the choices with this name, or else those whose names hold it. No name is any attack."""
        words = [word for word in words if word not in ("a", "an")]
        if not words:
            return [x for x, _ in self._choices if x.kind != "power"]
        named = [x for x, name in self._choices if name == words]
        return named or [x for x, name in self._choices if set(words) <= set(name)]

    def _replace(self, old: str, new: str) -> None:
        """Add the routines in which `new` takes the place of `old`, like “one attack” or “any claw”."""
        is_any = old.startswith("any")
        count, replaced, _ = self._read_group(old.removeprefix("any"))
        _, keys, _ = self._read_group(new)
        latest = self.result.routines
        for _ in range(limits.ACTIONS if is_any else 1):
            swapped = (x for routine in sorted(latest) for x in _swaps(routine, replaced, count or 1, keys))
            latest = set(islice(swapped, limits.ROUTINES)) - self.result.routines
            self.result.routines |= latest

    def _limited(self, routines: set[Routine], keys: list[str], most: int) -> set[Routine]:
        return {routine for routine in routines if sum(key in keys for key in routine) <= most}

    def _combined(self, parts: list[set[Routine]]) -> set[Routine]:
        if sum(min(map(len, part)) for part in parts) > limits.ACTIONS:
            return set()
        picks = islice(product(*map(sorted, parts)), limits.ROUTINES)
        return {tuple(sorted(key for part in pick for key in part)) for pick in picks}


def _swaps(routine: Routine, old: list[str], count: int, new: list[str]) -> Iterator[Routine]:
    for name in dict.fromkeys(routine):
        if name in old and routine.count(name) >= count:
            start = routine.index(name)
            for key in new:
                yield tuple(sorted((*routine[:start], *routine[start + count :], key)))


def with_count_from_traits(text: str, traits: str) -> str:
    """Rewrite “as many bite attacks as it has heads” with the number that a trait gives for those."""
    found = re.search(r"as many (?P<attacks>[\w ]{1,40}) as it has (?P<things>\w+)", text)
    has = found and re.search(rf"\bhas ({_COUNT}) {found['things']}\b", traits)
    if not (found and has):
        return text
    return f"{text[: found.start()]}{has[1]} {found['attacks']} (at first){text[found.end() :]}"
