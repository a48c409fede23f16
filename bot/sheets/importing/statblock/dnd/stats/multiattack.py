"""Reads how many attacks a Multiattack makes, which is how many actions the creature gets."""

from bot.combat import limits
from bot.combat.refusal import quote
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import NUMBER, WORD_COUNTS, pattern

_COUNTS = WORD_COUNTS | {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_COUNT = rf"(?:{'|'.join(_COUNTS)}|[0-9]{{1,2}})"
_LEADING_NUMBER = pattern(rf"^{NUMBER}")
_MULTIATTACK = pattern(r"multi-? ?att?ack")
# The first sentence that makes attacks, up to where it details them or offers something else
_ROUTINE = pattern(rf"(?:^|\b(?:makes?|attacks) )(?:either |up to )?(?={_COUNT}\b)[^.:;(]{{0,300}}")
_ALTERNATIVE = pattern(
    rf"\bor (?:it |uses |makes |{_COUNT}\b)|, (?:using|only|{_COUNT} (?:of which|with))| - "
)
# “two Claw attacks”, “one with its bite” or “twice”
_ATTACK_COUNT = pattern(rf"(?:^|\bmakes? |\battacks |\beither |\bup to |, |\band )({_COUNT})\b(?! use)")
_ALSO_USES = pattern(r"(?:\bcan also|\balso (?:makes|uses)|(?<=and )(?:it )?uses)\b[^.]*")


def read_multiattack(creature: Creature, draft: SheetDraft) -> None:
    """Give the creature one action for each attack in its Multiattack, with a warning that says so."""
    feature = next((feature for feature in creature.features if _MULTIATTACK.match(feature.name)), None)
    if feature is None:
        if given := creature.take("actions", _LEADING_NUMBER):
            draft.set_number("actions", draft.parse_number(given[0]))
        return
    routine = _ROUTINE.search(feature.text)
    words = _ATTACK_COUNT.findall(_ALTERNATIVE.split(routine[0])[0]) if routine else []
    count = sum(_COUNTS.get(word.lower(), 0) if word.isalpha() else int(word) for word in words)
    if 1 < count <= limits.ACTIONS:
        draft.set_number("actions", count)
        draft.notes.warn(f"Its Multiattack makes {count} attacks, so I gave it {count} actions, for any use.")
        if more := _ALSO_USES.search(feature.text):
            draft.notes.warn(f"I gave it no action for this part of its Multiattack: {quote(more[0], 100)}.")
    else:
        draft.notes.warn(
            f"I found no number of attacks in its Multiattack, {quote(feature.text, 100)}, "
            "so it has the usual actions."
        )
    creature.features.remove(feature)
    draft.notes.skip(f"{feature.name}. {feature.text}")
