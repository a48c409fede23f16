"""The forms for a character's level and the number to save against it, and for modifiers outside a card."""

from collections.abc import Callable
from dataclasses import replace

from bot.combat import moves
from bot.combat.fields import Setting
from bot.combat.model.profiles.profile import STATS, Profile
from bot.views.editor.modifier_questions import modifier_question, resistance_question
from bot.views.editor.questions import FormQuestion, form_of, number_question, read_answers
from bot.views.panel.fields import PanelForm
from bot.views.ui.press import Press
from bot.views.wording.words import Words

GRANTS_QUESTIONS: dict[str, Callable[[str, Words], FormQuestion]] = {
    "modifiers": modifier_question,
    "resistances": resistance_question,
}
"""The questions that edit a list of modifiers, by the action of the button that asks each."""


def caster_form(words: Words, who: int, name: str, own: Profile) -> PanelForm:
    """Return the form for the traits that powers depend on. `own` must omit any suit."""
    against = "The number that saves against its " + (
        "magic need." if words.dc == "Spell Strength" else "powers need."
    )
    questions = [
        number_question("level", "Level", "1", "For powers that grow per level.", own.level, 1),
        number_question("dc", words.dc[0].upper() + words.dc[1:], "Like 13", against, own.dc),
    ]

    def move(sent: Press) -> moves.Traits | None:
        stats: dict[str, Setting] = {
            x: value or 0 for x, value in read_answers(questions, sent, STATS).items()
        }
        return moves.Traits(who, stats) if stats else None

    return replace(form_of("caster", f"{name} as a caster", questions), move=move)


def own_grants_form(action: str, words: Words, who: int, name: str, own: Profile) -> PanelForm:
    """Return a form for the modifiers that a character always has. `own` must omit any suit."""

    def move(sent: Press) -> moves.Traits | None:
        grants = edited_grants(action, words, own.grants, sent)
        return None if grants == own.grants else moves.Traits(who, {"grants": f"none, {grants}"})

    return replace(grants_form(action, words, name, own.grants), move=move)


def grants_form(action: str, words: Words, name: str, held: str) -> PanelForm:
    return form_of(action, f"{name}: {action.capitalize()}", [GRANTS_QUESTIONS[action](held, words)])


def edited_grants(action: str, words: Words, held: str, sent: Press) -> str:
    """Return the list of modifiers that results from a submitted `grants_form`."""
    return str(read_answers([GRANTS_QUESTIONS[action](held, words)], sent, STATS).get("grants", held))
