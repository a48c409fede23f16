"""The GM's forms that act on any combatants. Each defines its own move, and is listed in `FIGHT_FORMS`."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from discord import SelectOption

from bot.combat import moves
from bot.combat.model.profiles.conditions import CONDITIONS, Condition
from bot.combat.model.profiles.stat_options import given
from bot.combat.moves.move import Names
from bot.combat.refusal import Refusal
from bot.combat.visibility.sight import Sight
from bot.sheets.typed_text import read_changes, read_save
from bot.views.panel import scene_forms
from bot.views.panel.fields import DICE_EXAMPLE, NAME, MenuField, PanelForm, TextField
from bot.views.panel.map_form import map_form
from bot.views.panel.menus import describe
from bot.views.ui.components import MENU_OPTIONS, camp_options
from bot.views.ui.press import Press, one_of, picked_combatants
from bot.views.wording.words import words_for

_AMOUNT = TextField("amount", "Amount", DICE_EXAMPLE, required=True)
_DURATION = TextField("duration", "Duration", "Until it is removed", "Like 3, 1D4 rounds or 2 hours.")


def _damage_form(sight: Sight) -> PanelForm:
    def move(sent: Press) -> moves.Damage:
        how = sent.picked("how", ("direct", "half"))
        return moves.Damage(_read_who(sent), sent.field("amount") or "", "direct" in how, "half" in how)

    ways = [SelectOption(label="Skip armor", value="direct"), SelectOption(label="Halve it", value="half")]
    how = MenuField("how", "How", ways, several=True)
    return PanelForm("damage", "Deal damage", [_who_field(sight), _AMOUNT, how], move=move)


def _heal_form(sight: Sight) -> PanelForm:
    def move(sent: Press) -> moves.Heal:
        how = sent.picked("how", ("revive", "temp"))
        return moves.Heal(_read_who(sent), sent.field("amount") or "", "revive" in how, "temp" in how)

    ways = [SelectOption(label="Temporary hit points", value="temp", description="Lost first, never healed")]
    if any(sight.appearance(one).status == "dead" for one in sight.combatants):
        ways.append(SelectOption(label="Revive the dead", value="revive"))
    how = MenuField("how", "How", ways, "Ordinary healing, unless you pick another.")
    return PanelForm("heal", "Heal", [_who_field(sight), _AMOUNT, how], move=move)


def _effect_form(sight: Sight) -> PanelForm:
    def move(sent: Press) -> moves.AddEffect:
        options = read_changes(sent.field("numbers")) | given({"condition": _read_condition(sent)})
        return moves.AddEffect(
            _read_who(sent), sent.field("name") or "", options, sent.field("duration") or ""
        )

    palladium = words_for(sight.rule_set.procedure).palladium
    changes = "strike -2, parry -2, dodge -2" if palladium else "attack -2, defence -2"
    note = f"Like: actions -1, {changes}, saves +1D4, cold half"
    fields = [
        _who_field(sight),
        _condition_field(sight, "Condition"),
        replace(NAME, example="Like Burning", note="Not needed with a condition."),
        _DURATION,
        TextField("numbers", "Changes", "Like heal 1D6 each round", note),
    ]
    return PanelForm("effect", "Add an effect", fields, move=move)


def _save_form(sight: Sight) -> PanelForm:
    def move(sent: Press) -> moves.CallSave:
        options = {
            "damage": sent.field("damage"),
            "condition": _read_condition(sent),
            "duration": sent.field("duration"),
        }
        return moves.CallSave(_read_who(sent), read_save(sent.field("save") or "") | given(options))

    palladium = words_for(sight.rule_set.procedure).palladium
    example = "Like magic, or poison 16 half" if palladium else "Like wis 13, or dex 14 half"
    note = "Its kind, the number to reach, and “half” if a success takes half the damage."
    fields = [
        _who_field(sight, can_save=True),
        TextField("save", "Save", example, note, required=True),
        TextField("damage", "Damage on a failure", "Like 4D6 fire"),
        _condition_field(sight, "Condition on a failure"),
        _DURATION,
    ]
    return PanelForm("save", "Call for a save", fields, move=move)


def _check_form(sight: Sight) -> PanelForm:
    fields = [_who_field(sight), *scene_forms.called_check_fields(sight)]
    return PanelForm(
        "check", "Call for a check", fields, move=lambda sent: scene_forms.check_move(sent, _read_who(sent))
    )


FIGHT_FORMS: dict[str, Callable[[Sight], PanelForm]] = {
    "damage": _damage_form,
    "heal": _heal_form,
    "effect": _effect_form,
    "save": _save_form,
    "check": _check_form,
    "wait": scene_forms.wait_form,
    "map": map_form,
}
"""Each key is the form's action. Capitalised, it is also the label of the form's button on the GM's page."""


def _condition_field(sight: Sight, label: str) -> MenuField:
    options = [
        SelectOption(label=name.capitalize(), value=name, description=hindrance.told)
        for name, hindrance in CONDITIONS[sight.rule_set.procedure].items()
    ]
    return MenuField("condition", label, options)


def _read_condition(sent: Press) -> str | None:
    return one_of(picked, get_args(Condition)) if (picked := sent.field("condition")) else None


def _who_field(sight: Sight, *, can_save: bool = False) -> TextField | MenuField:
    among = [one for one in sight.combatants if not (can_save and one.hidden)]
    if not 0 < len(among) <= MENU_OPTIONS:
        return TextField(
            "names", "Who", "Names or groups with commas, or party, or enemies", required=True, longest=1_000
        )
    options = [
        SelectOption(label=one.name, value=str(one.id), description=describe(sight, one)) for one in among
    ]
    return MenuField(
        "who", "Who", camp_options(among, MENU_OPTIONS - len(options)) + options, required=True, several=True
    )


def _read_who(sent: Press) -> Names:
    if picked := sent.field("who"):
        return picked_combatants(picked)
    if typed := sent.field("names"):
        return typed
    raise Refusal("Say who: choose at least one combatant.")
