"""Every declared field survives being written out and read again. New fields are covered too."""

from typing import Literal, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.combat.fields import validate_fields
from bot.combat.model.combatant import Effect
from bot.combat.model.options import option_values, options_of, validate_power, with_options
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Mode, Pool, Profile, Weapon
from bot.combat.refusal import Refusal
from bot.sheets.importing.json_export import export_sheets
from bot.sheets.importing.reading import read_preview
from bot.sheets.sheet import Sheet
from bot.sheets.typed_text import read_box
from bot.views.panel.gear_forms import power_form, weapon_form
from bot.views.ui.controls import read_control
from bot.views.ui.press import Press
from bot.views.wording.fields import box_text
from bot.views.wording.words import words_for

TEXTS = {
    "cost": ["10 P.P.E.", "1 Level 3 slots", "1200 I.S.P.", "1 legendary action"],
    "damage": ["2D6+3", "1D4x10 MD", "1D8 slashing + 1D6 fire", "2 direct"],
    "heal": ["2D6", "5"],
    "armor": ["Ward 40 MDC", "Vest 30 AR 12", "chain"],
    "save": ["magic", "lethal poison"],
    "duration": ["3", "1D4 minutes"],
    "each_round": ["2D6 fire", "heal 2"],
    "feeds_from": ["Rail Gun 2"],
}
BLANKS = {Weapon: Weapon("Thing", "1"), Power: Power("Thing"), Effect: Effect("Thing"), Mode: Mode("Thing")}
WORDS = st.sampled_from(["palladium", "d20"]).map(words_for)


def values_of(name, stat):
    kinds = (stat.kind, *get_args(stat.kind))
    if choices := [x for kind in kinds if get_origin(kind) is Literal for x in get_args(kind)]:
        return st.sampled_from(choices)
    if str in kinds:
        return st.sampled_from(TEXTS.get(name, [stat.example]))
    return st.booleans() if bool in kinds else st.integers(*(stat.bounds or (-9 * (name != "against"), 20)))


@st.composite
def records(draw, kind):
    optional = {name: values_of(name, stat) for name, stat in options_of(kind).items()}
    options = draw(st.fixed_dictionaries({}, optional=optional))
    if kind is Power and draw(st.booleans()):
        options |= {"damage": "2D6", "save": "magic"}
    try:
        return (validate_power if kind is Power else validate_fields)(with_options(BLANKS[kind], options))
    except Refusal:
        return BLANKS[kind]


@pytest.mark.parametrize("kind", BLANKS)
@given(data=st.data())
def test_a_record_is_defined_again_by_its_options(kind, data):
    record, other = data.draw(records(kind)), data.draw(records(kind))
    assert with_options(other, option_values(record), whole=True) == record


@pytest.mark.parametrize(("kind", "form_for"), [(Power, power_form), (Weapon, weapon_form)])
@settings(max_examples=200)
@given(data=st.data(), words=WORDS)
def test_a_filled_in_form_gives_back_every_field(kind, form_for, data, words):
    record = data.draw(records(kind))
    form = form_for(words, 1, "Ash", record)
    control = read_control(form.modal(1, 1).custom_id)
    move = form.move(
        Press(control, [], {box.name: form.current[box.name] for box in form.fields} | {"name": "Copy"})
    )
    assert validate_fields(with_options(BLANKS[kind], move.options, whole=move.whole)) == record


@given(records(Effect), WORDS)
def test_an_effects_changes_read_back(effect, words):
    typed = {
        x: value for x, value in option_values(effect).items() if options_of(Effect)[x].section == "numbers"
    }
    assert read_box(Effect, "numbers", box_text(effect, "numbers", words)) == typed


@given(records(Power), records(Mode))
def test_an_export_keeps_every_field(power, mode):
    sheet = Sheet("Shrike", Profile(mdc=Pool(9), powers=(power,), modes=(mode,)))
    assert read_preview(export_sheets([sheet]), None).sheets == (sheet,)
