"""Keeps what was typed into a refused form, so that Try again can reopen the form filled in."""

from discord import Interaction

from bot.combat.refusal import Refusal
from bot.table.members.privacy import TypedForms
from bot.table.members.sheet_owner import owner_of
from bot.views.notices import NotInServer, RefusedForm, typed_embed
from bot.views.ui.controls import Verb
from bot.views.ui.press import Press, read_press, typed_texts

_AGAIN: dict[Verb, Verb] = {
    "panel_form": "panel_again",
    "sheet_form": "sheet_again",
    "card_form": "card_again",
    "paste_form": "paste_again",
}


def offer_again(kept: TypedForms, interaction: Interaction, error: Exception) -> Exception:
    """Add a Try again button to the error for a rejected form. Return any other error unchanged.

    The form's answers are kept only in memory and may be lost, so the error also quotes what was typed.
    """
    form = _form_in(interaction)
    if not (form and interaction.guild_id and isinstance(error, Refusal)) or isinstance(error, NotInServer):
        return error
    kept.keep(owner_of(interaction), form.control.cue, form.fields)
    typed = typed_texts(interaction)
    return RefusedForm(error, typed_embed(typed), form.control._replace(verb=_AGAIN[form.control.verb]))


def _form_in(interaction: Interaction) -> Press | None:
    try:
        press = read_press(interaction)
    except Refusal:
        return None
    return press if press.control.verb in _AGAIN else None
