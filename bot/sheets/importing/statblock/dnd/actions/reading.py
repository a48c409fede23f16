"""Reads the text of one action, in the wording of 2014 or 2024, as an attack, a saving throw or healing."""

import re

from bot.sheets.importing.statblock.dnd.actions import damage, results
from bot.sheets.importing.statblock.dnd.actions.action import OWNER, Action, sentence_end, sentence_spans
from bot.sheets.importing.statblock.dnd.actions.aim import read_aim
from bot.sheets.importing.statblock.dnd.actions.attack import read_attack
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import pattern

_LATEST_SAVE = 4  # sentences; a later save is a detail of something else, such as being swallowed
_ON_AN_EVENT = pattern(r"(?:if|when|whenever|while)\b(?! the target can see)")
_FOR_EACH_VICTIM = pattern(r"whenever [^.,]{1,80}, the creature must")
_SEES_IT = pattern(r"if the target can see [^.,]{1,40}, ")
_PROVISO = pattern(r" if [^.]{1,100}")
_EACH_TURN = pattern(r" at the (?:start|end) of")
_MAGICAL = pattern(r"\bmagical(?:ly)?\b")
_HEALING = pattern(
    rf"{OWNER} touches (?:another|a|one) creature(?: with its \w+)?\. the target (?:magically )?regains "
    r"[0-9]+ \((?P<dice>[0-9]{1,2}d[0-9]{1,2}(?: ?\+ ?[0-9]{1,3})?)\) hit points"
)
_FAILURE = pattern(r"\bfail(?:s|ed|ure)\b")
_HALF = pattern(r"\bhalf (?:as much|(?:the |that |of the )?(?:\w+ )?damage)|\bfor half|[0-9] half|\bhalves\b")


def read_action(name: str, text: str, draft: SheetDraft, *, is_gaze: bool = False) -> Action | None:
    """Read what the bot can automate of an action, or return None if that is nothing.

    A gaze is read although it waits for an event, such as the start of someone's turn.
    """
    action = Action(text)
    if read_attack(action, name, draft) or _read_healing(action, draft):
        results.read_results(action, draft)
        return action
    if _read_save(action, is_gaze):
        results.read_results(action, draft)
        if action.damage or action.condition or action.grants:
            return action
    return _read_loosely(text, draft) or (action if action.save else None)


def _read_healing(action: Action, draft: SheetDraft) -> bool:
    if found := action.take(_HEALING):
        action.heal, action.range = draft.parse_dice(found["dice"]), "touch"
    return bool(found)


def _read_save(action: Action, is_gaze: bool) -> bool:
    """Read up to the end of the action's first saving throw and its targets, and say whether there is one."""
    text, spans = action.text, sentence_spans(action.text)[:_LATEST_SAVE]
    found = _first_save(text, spans, results.SAVE_IN_A_SENTENCE, results.SAVE_AS_A_LABEL)
    if found is None or _EACH_TURN.match(text, found.end()):
        return False
    *before, (start, _) = [span for span in spans if span[0] <= found.start()]
    if _ON_AN_EVENT.match(text, start) and not is_gaze:
        return False
    results.set_save(found, action)
    action.at, action.magic = found.end(), bool(_MAGICAL.search(text, 0, found.start()))
    if found.re is results.SAVE_AS_A_LABEL:
        action.leave(start, found.start())
        action.at = min(sentence_end(text, action.at), _failure_at(text, action.at))
        subject = found.end(), action.at
    elif seen := _SEES_IT.match(text, start):
        action.leave(*seen.span())
        subject = found.start(), found.start()
    else:
        subject = start, found.start()
    read_aim(action, [*before, subject], chooses=is_gaze)
    if is_gaze and (proviso := action.take(_PROVISO)):
        action.leave(*proviso.span())
    return True


def _failure_at(text: str, start: int) -> int:
    found = _FAILURE.search(text, start)
    return found.start() if found and found[0] == "Failure" else len(text)


def _first_save(text: str, spans: list[tuple[int, int]], *forms: re.Pattern[str]) -> re.Match[str] | None:
    finds = (form.search(text, 0, spans[-1][1] if spans else 0) for form in forms)
    return min(filter(None, finds), key=lambda found: found.start(), default=None)


def _read_loosely(text: str, draft: SheetDraft) -> Action | None:
    """Pick a save and its damage out of other wording, like “6d6 fire damage, Reflex DC 17 half”."""
    action, spans = Action(text), sentence_spans(text)
    save = _first_save(text, spans[:_LATEST_SAVE], *results.TERSE_SAVES)
    if save is None or _EACH_TURN.match(text, save.end()):
        return None
    start, end = [span for span in spans if span[0] <= save.start()][-1]
    if _ON_AN_EVENT.match(text, start) and not _FOR_EACH_VICTIM.match(text, start):
        return None
    failures = [span for span in spans if span[0] > start and _FAILURE.search(text, *span)]
    found = next(filter(None, (damage.find_damage(text, *span) for span in ((start, end), *failures))), None)
    if found is None or not (found["dice"] or found["type"] or "d" in found["bare"].lower()):
        return None
    action.damage = damage.join_typed_dice(damage.read_damage(found, action, draft))
    if damage.comes_later(text, action.at):
        return None
    results.set_save(save, action)
    action.half = bool(_HALF.search(text))
    read_aim(action, [(0, end)])
    action.keep_whole("Only its save and damage are automated.")
    return action
