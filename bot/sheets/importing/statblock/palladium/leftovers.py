"""Handles the text that is still unread: finds stray stats and a suit's actions, and reports the rest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.notes import Notes
from bot.sheets.importing.statblock.draft import STAT_NAMES
from bot.sheets.importing.statblock.labels import (
    LABELS,
    MOVES,
    RESOURCES,
    STATS,
    STORED,
    THRESHOLDS,
    misspelt_label,
    words,
)
from bot.sheets.importing.statblock.palladium.fields import LabelledText
from bot.sheets.importing.statblock.palladium.pools import PoolFormulas
from bot.sheets.importing.statblock.palladium.stats import record_stat, take_raw_stats
from bot.sheets.importing.statblock.palladium.vocabulary import (
    COMBAT_WORDS,
    CONDITIONS,
    OTHER_UNITS,
    PROSE,
    is_armor,
    is_body_part,
    is_weapon,
)
from bot.sheets.importing.statblock.palladium.weapons.attacks import is_damage
from bot.sheets.importing.statblock.tokens import Cursor, Token, flatten, mark_read, sentences, text_of

_NOTHING_TO_READ = words("none no not n na nil - 0")
_BARE_HEADINGS = words("weapons armor stats equipment abilities save")
_NEARBY = 4  # tokens
_WORTH_A_WARNING = STORED | {"save", "payload", "regeneration"}

_PILOTED = words("pilot pilots pilot's crew wearer wearer's suit cockpit mecha vehicle exoskeleton")
_MORE = words("additional extra")


def read_stray_stats(field: LabelledText, pools: PoolFormulas) -> None:
    """Read unmistakable stats from prose, like “three attacks per melee”, if the block lacks them."""
    tokens, draft = list(flatten(field.tokens)), pools.draft
    for index, token in enumerate(tokens):
        if token.read or not (token.is_count or token.label in THRESHOLDS | RESOURCES):
            continue
        cursor = Cursor(tokens, index)
        stated = take_raw_stats(cursor)
        label = stated[0].label if stated else ""
        if (
            label in draft.numbers
            or label in pools.given
            or not _is_unmistakable(label, cursor, index, field)
        ):
            continue
        phrase = quote(text_of(cursor.since(index)))
        with suppress(Refusal):  # the text stays unread, and gets a warning later
            record_stat(stated[0], pools)
            mark_read(cursor.since(index))
            draft.notes.warn(
                f"I took {STAT_NAMES.get(label, label)} from {phrase}, in the midst of other text."
            )


def _is_unmistakable(label: str, end: Cursor, start: int, field: LabelledText) -> bool:
    before = Cursor(end.tokens, start).peek(-1)
    if before.word in words("+ - as lose loses costs for"):
        return False
    if label == "actions":
        return end.peek(-1).word == "apm" or end.peek(-1).text.lower().endswith(("melee", "round"))
    if label in THRESHOLDS:
        return before.kind == "mark" and end.at_clause_end
    if field.kind == "measure":  # the 19 of “Age: 19 P.P.E. 24” is the age
        return label in RESOURCES and before.kind == "number"
    return label in RESOURCES and field.kind in ("magic", "psionics")


def report_unread(field: LabelledText, notes: Notes) -> None:
    """Record the field's unread text as skipped. Warn of any that may be a stat, and of corrected typos."""
    for token in flatten(field.tokens):
        if token.corrected and token.read and token.label != "stats":  # a heading gives no value
            notes.warn(f"I read {quote(token.text)} as {STAT_NAMES.get(token.label, token.corrected)}.")
    for stretch in _unread_stretches(field.tokens):
        if not _is_bare_heading(stretch, field):
            notes.skip(_trimmed_text(stretch))
        for sentence in sentences(stretch):
            _warn_of_sentence(sentence, field, notes)


def _unread_stretches(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Yield each run of unread tokens, looking inside any brackets that were partly read."""
    opened: list[Token] = []
    for token in tokens:
        partly_read = not token.read and any(inner.read for inner in flatten(token.inner))
        opened += flatten(token.inner) if partly_read else [token]
    return (list(run) for read, run in groupby(opened, lambda token: token.read) if not read)


def _is_bare_heading(stretch: Sequence[Token], field: LabelledText) -> bool:
    """Check whether unread words are only a heading, like “Weapons:”, so that nothing was lost."""
    return stretch[0] is field.tokens[0] and all(t.label in _BARE_HEADINGS or t.word == ":" for t in stretch)


def _trimmed_text(tokens: Sequence[Token]) -> str:
    return text_of(tokens[:-1] if tokens[-1].word == "." else tokens).strip(" ,;")


def _warn_of_sentence(sentence: Sequence[Token], field: LabelledText, notes: Notes) -> None:
    flat, piece = list(flatten(sentence)), quote(_trimmed_text(sentence))
    is_whole = bool(field.head and field.value) and sentence[0] is field.head[0]
    if is_whole and field.kind in STORED | {"damage", "mega"}:
        if field.value[0].word not in _NOTHING_TO_READ or (field.value[0].is_sign and field.value[1:]):
            name = STAT_NAMES.get(field.kind, "damage" if field.kind == "mega" else field.kind)
            notes.warn(f"I couldn't read {piece} as {name}, so I left it out.")
        return
    stats = dict.fromkeys(_stats_with_numbers(flat))
    if any(is_damage(Cursor(flat, at)) for at in range(len(flat))) and _is_about_damage(flat, field):
        stats["damage"] = None
    elif len(flat) <= 2 * _NEARBY and is_body_part(flat[:2]) and _has_points(flat):
        stats["a location"] = None
    elif len(flat) <= _NEARBY and is_weapon(flat[:-1]) and flat[-1].kind == "number":  # “Bite - 1”
        stats["damage"] = None
    elif not stats and _is_unknown_bonus(flat, field):
        stats["a bonus that I don't know"] = None
    elif not stats and _is_unknown_stat(flat, field):
        stats["a stat that I don't know"] = None
    if stats:
        piece = quote(_part_to_quote(sentence))
        notes.warn(f"I left out {piece} ({', '.join(stats)}), which may not always apply to this creature.")


def _part_to_quote(sentence: Sequence[Token]) -> str:
    """Return the text to quote from a sentence. A long one starts just before its first number."""
    numbered = (at for at, token in enumerate(sentence) if any(t.is_amount for t in flatten([token])))
    start = next(numbered, 0) - _NEARBY
    is_cut = _trimmed_text(sentence) not in quote(_trimmed_text(sentence))
    return f"…{_trimmed_text(sentence[start:])}" if is_cut and start > 0 else _trimmed_text(sentence)


def _stats_with_numbers(flat: Sequence[Token]) -> Iterator[str]:
    """Yield the names of stats with a number nearby. In “+2 to strike and parry”, both stats count."""
    has_bonus = _has_bonus(flat)
    for index, token in enumerate(flat):
        label = "actions" if token.word == "attack" and flat[index - 1].is_count else token.label
        if label in _WORTH_A_WARNING and flat[index - 1].word != "natural":  # “a natural roll of 19”
            reach = 2 * _NEARBY if label in THRESHOLDS else _NEARBY
            nearby = flat[max(0, index - _NEARBY) : index + reach + 1]
            counted = label == "actions" and any(each.is_count or each.word == "counts" for each in nearby)
            if counted or (label in MOVES and has_bonus) or any(each.is_amount for each in nearby):
                yield STAT_NAMES.get(label, label)


def _is_about_damage(flat: Sequence[Token], field: LabelledText) -> bool:
    """Check whether the dice in these words could be damage, and not a size, a price or an attribute."""
    labels = {token.label for token in flat} | {field.kind}
    adds_strength = any(a.word in ("+", "plus") and b.word == "ps" for a, b in pairwise(flat))
    if labels & {"damage", "mega", "weapons"} or is_weapon(flat) or adds_strength:
        return True
    return field.kind in ("unknown", "unlabelled", "stats") and not labels & (STORED | {"attribute", "me"})


def _is_unknown_bonus(flat: Sequence[Token], field: LabelledText) -> bool:
    """Check whether a few words look like a bonus with an unknown name, such as “Evade: +3”."""
    has_bonus = _has_bonus(flat)
    is_known = any(token.label in STATS | {"damage"} or token.kind == "measure" for token in flat)
    is_elsewhere = field.kind not in STATS | {"stats", "unknown", "unlabelled"}
    return has_bonus and not (is_known or is_elsewhere) and len(flat) <= 3 * _NEARBY


def _is_unknown_stat(flat: Sequence[Token], field: LabelledText) -> bool:
    """Check whether a number follows a combat word, as in “Shields 120” or the mistyped “Stirke 3”."""
    if field.kind not in STATS | {"stats", "armor", "equipment", "abilities", "unknown", "unlabelled"}:
        return False
    for index, token in enumerate(flat):
        after = Cursor(flat, index + 1)
        if token.kind != "number" or after.peek().word in OTHER_UNITS:
            continue
        for near in flat[max(0, index - _NEARBY + 1) : index]:
            if near.word in COMBAT_WORDS or is_armor([near]) or _is_mistyped_stat(near):
                return True
    return False


def _is_mistyped_stat(token: Token) -> bool:
    return token.kind == "word" and not token.label and LABELS.get(misspelt_label(token.word) or "") in STORED


def _has_bonus(flat: Sequence[Token]) -> bool:
    """Check whether the tokens have a signed number that isn't the end of “20-45” or “2D6+1”."""
    if [token.word if token.is_sign else token.kind for token in flat] == ["number", "-", "number"]:
        return False  # a row of a table, like “2,001 - 4,000”
    places = (Cursor(flat, at) for at in range(len(flat)))
    return any(place.at_signed_number and place.peek(-1).end < place.peek().start for place in places) or (
        Cursor(flat).at_signed_number
    )


def _has_points(flat: Sequence[Token]) -> bool:
    return any(token.kind == "number" for token in flat) and not any(
        token.word in OTHER_UNITS for token in flat
    )


def read_suit_actions(fields: Sequence[LabelledText], pools: PoolFormulas, name: str) -> None:
    """Read the “+1 attack per melee” of power armor or a vehicle as actions that add to its pilot's.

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
