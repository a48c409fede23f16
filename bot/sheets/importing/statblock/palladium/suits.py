"""Reads the “+1 attack per melee” of a suit or vehicle, whose actions add to its pilot's."""

from collections.abc import Sequence

from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.statblock.labels import words
from bot.sheets.importing.statblock.palladium.fields import LabelledText
from bot.sheets.importing.statblock.palladium.pools import PoolFormulas
from bot.sheets.importing.statblock.palladium.vocabulary import CONDITIONS, PROSE
from bot.sheets.importing.statblock.tokens import Cursor, Token, flatten, mark_read, sentences, text_of

_PILOTED = words("pilot pilots pilot's crew wearer wearer's suit cockpit mecha vehicle exoskeleton")
_MORE = words("additional extra")


def read_suit_actions(fields: Sequence[LabelledText], pools: PoolFormulas, name: str) -> None:
    """Read the “+1 attack per melee” of a suit or vehicle as its actions, which add to its pilot's.

    For other creatures such a bonus is left unread, since it adds to a number that the block doesn't give.
    """
    draft = pools.draft
    said = " ".join([name.lower(), *(token.word for field in fields for token in flatten(field.tokens))])
    is_piloted = "power armo" in said or not _PILOTED.isdisjoint(said.split())
    if "actions" in draft.numbers or "pe" in pools.given or not (draft.has_pool("mdc") and is_piloted):
        return
    for field in fields:
        if found := _find_added_actions(field):
            count, phrase = found
            try:
                draft.set_number("actions", draft.parse_number(count.text))
            except Refusal:
                return  # the text stays unread, and gets a warning later
            mark_read(phrase)
            draft.notes.warn(
                f"I took {quote(text_of(phrase))} as a suit's actions, which add to its pilot's. "
                "With no pilot, it has only those."
            )
            return


def _find_added_actions(field: LabelledText) -> tuple[Token, Sequence[Token]] | None:
    """Find a whole clause like “+1 attack” or “one extra attack”, or the field “Attacks: +1”."""
    if field.kind == "actions" and Cursor(field.value).at_signed_number and Cursor(field.value, 2).done:
        return (field.value[1], field.tokens) if field.value[0].word == "+" else None
    if field.kind not in ("stats", "unlabelled", "main_body", "mdc"):
        return None
    for sentence in sentences(field.value):
        for start, token in enumerate(sentence):
            if found := _take_added_actions(Cursor(sentence, start)):
                return found
            if token.word in CONDITIONS | PROSE and not token.read:  # “When flying, +1 attack”
                break
    return None


def _take_added_actions(cursor: Cursor) -> tuple[Token, Sequence[Token]] | None:
    start, starts_clause = cursor.at, cursor.peek(-1).kind in ("", "mark") or cursor.peek(-1).read
    plus, count, more = cursor.take(("+",)), cursor.next(), cursor.take(_MORE)
    label = cursor.next()
    is_actions = label.label == "actions" or label.word in ("attack", "action")
    ends = cursor.peek().read or (cursor.at_clause_end and cursor.peek(1).word not in CONDITIONS)
    is_added = starts_clause and (plus or more) and count.is_count and is_actions and ends
    return (count, cursor.since(start)) if is_added else None
