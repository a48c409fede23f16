"""Builds the editor's forms from questions, each of which sets a few fields from its own boxes."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from discord import SelectOption

from bot.combat import limits
from bot.combat.fields import Stat
from bot.combat.names import clean_name
from bot.combat.refusal import Problems
from bot.sheets.cards.card import Card, Changes, Edited
from bot.sheets.cards.plain_words import read_number
from bot.views.panel.fields import CheckField, FormField, PanelForm, TextField
from bot.views.ui.press import Press

_BOUNDED = {"per_round": "The attacks in a round", "ammo": "The rounds", "spares": "The clips"}


class FormQuestion(NamedTuple):
    """Some boxes of a form, the text that they start with, and how their answers are read."""

    fields: Sequence[FormField]
    current: Mapping[str, str]
    read: Callable[[Press], Changes]


def form_of(action: str, title: str, questions: Sequence[FormQuestion]) -> PanelForm:
    asked = [field for question in questions for field in question.fields]
    fields = [x for at, x in enumerate(asked) if x not in asked[at + 1 :]]  # a shared box follows both
    current = {name: text for question in questions for name, text in question.current.items()}
    return PanelForm(action, title, fields, current)


def read_answers(
    questions: Sequence[FormQuestion], sent: Press, stats: Mapping[str, Stat], *, untouched_too: bool = False
) -> Changes:
    """Return what a submitted form changes, in standard spelling. One refusal lists every problem.

    A question whose boxes weren't touched isn't read, so a value that they can't express stays as it is.
    """
    edited, problems = form_of("", "", questions).edited_boxes(sent), Problems()
    changes: Changes = {}
    for question in questions:
        if untouched_too or any(field.name in edited for field in question.fields):
            with problems.noted():
                changes |= _checked(question.read(sent), stats, problems)
    problems.refuse()
    return changes


def _checked(changes: Changes, stats: Mapping[str, Stat], problems: Problems) -> Changes:
    """Return the changes in standard spelling, and note each that its field can't hold."""
    spelled = dict(changes)
    for name, value in changes.items():
        if (stat := stats.get(name)) and value != stat.default:
            with problems.noted():
                if stat.bounds and isinstance(value, int):
                    limits.within(_BOUNDED.get(name, f"The {name}"), value, *stat.bounds)
                if stat.validate and isinstance(value, str):
                    spelled[name] = stat.validate(value)
    return spelled


def choice(value: str, label: str, description: str | None = None) -> SelectOption:
    return SelectOption(label=label, value=value, description=description)


def ticked(**boxes: object) -> str:
    """Return the value of a group of checkboxes, from whether each box is ticked."""
    return ",".join(name for name, is_ticked in boxes.items() if is_ticked)


def name_question(card: Card[Edited]) -> FormQuestion:
    def read(sent: Press) -> Changes:
        name = clean_name(sent.field("name") or "")
        card.require_unused(name)
        return {"name": name}

    note = None if card.is_new or card.can_rename else "Under another name, it is saved as a copy."
    example = "Like Ember Dart" if card.kind == "power" else "Like Longbow"
    box = TextField("name", "Name", example, note, required=True, longest=limits.NAME)
    return FormQuestion([box], {"name": card.item.name}, read)


def number_question(
    name: str, label: str, example: str, note: str | None, value: int | None, empty: int | None = None
) -> FormQuestion:
    """Ask for the number in one field. `empty` is its value if the box is left empty."""

    def read(sent: Press) -> Changes:
        number = read_number(f"“{label}”", sent.field(name))
        return {name: empty if number is None else number}

    shown = "" if value == empty else f"{value:+}" if name == "bonus" else str(value)
    return FormQuestion([TextField(name, label, example, note, longest=30)], {name: shown}, read)


def flags_question(
    name: str, label: str, flags: Sequence[SelectOption], values: Mapping[str, bool]
) -> FormQuestion:
    """Ask for fields that are true or false. Each option's value is the name of its field."""
    shown = [flag.value for flag in flags]

    def read(sent: Press) -> Changes:
        picked = sent.picked(name, shown)
        return {flag: flag in picked for flag in shown}

    return FormQuestion(
        [CheckField(name, label, flags)], {name: ticked(**{x: values[x] for x in shown})}, read
    )
