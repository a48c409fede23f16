import pytest

from bot.combat import moves
from bot.combat.model.combatant import RollOptions
from bot.combat.model.events import RulesChanged
from bot.combat.rulebook import DEFAULT, RULE_SETS
from tests.combat.table import PLAYER, RulesTable, face_off

NAMES = ("chart", "classic", "pool", "d20")
DEFAULTS = {
    "steps": ("nearest", None, None, None),
    "lose_initiative": ("last", None, None, None),
    "duel": (False, None, None, None),
    "dodge_lasts": ("attack", "standing", "attack", None),
    "borrow": (False, False, True, None),
    "ranged_hit": (5, 5, 8, None),
    "last_point": (True, False, True, None),
    "unit": ("sdc", "sdc", "sdc", None),
    "criticals": (True, True, True, False),
    "free_move": (False, False, False, True),
    "reroll": (True, True, True, False),
    "pause": (True, True, True, False),
    "secret_enemies": (True, True, True, True),
    "entered_rolls": ("everyone",) * 4,
    "ties": ("rows",) * 4,
    "critical_dice": (None, None, None, "double"),
    "chart_in_turn": (True, True, True, True),
    "effect_rounds": ("bearer",) * 4,
    "death_saves": (None, None, None, True),
    "gunfire": ("off", "off", "off", None),
    "aimed_called": (2, 2, 2, None),
    "remind_after": (0,) * 4,
    "act_after": (0,) * 4,
    "ranges": (True,) * 4,
}


@pytest.mark.parametrize("rules", NAMES)
def test_the_default_house_rules(rules):
    column = {rule: values[NAMES.index(rules)] for rule, values in DEFAULTS.items()}
    assert RULE_SETS[rules].house.settings == {x: value for x, value in column.items() if value is not None}


def test_the_titles_and_the_default():
    titles = [RULE_SETS[rules].title for rules in NAMES]
    assert titles == ["Active chart", "Classic phases", "Action pool", "Active d20"]
    assert DEFAULT == "chart"


@pytest.mark.parametrize(("rules", "actions"), [("chart", 4), ("classic", 4), ("pool", 4), ("d20", 2)])
def test_actions_when_none_are_given(rules, actions):
    assert RulesTable(rules).add("Ash").begin().left("Ash") == actions


def test_only_the_gm_changes_house_rules_and_only_those_that_the_rule_set_has():
    table = RulesTable("pool")
    table.refuses(moves.SetRules({"borrow": False}), "Only the GM", by=PLAYER)
    table.refuses(moves.SetRules({"steps": "down"}), "no steps rule")
    table.play(moves.SetRules({"borrow": False}))
    assert table.state.house.borrow is False


def test_steps_duel_and_dodge_lasts_wait_for_the_next_round():
    table, waiting = face_off(), {"steps": "down", "duel": True, "dodge_lasts": "standing"}
    table.play(moves.SetRules(waiting | {"borrow": True}))
    assert table.events == [RulesChanged({"borrow": True}, waiting)]
    assert (table.state.house.steps, table.state.house.borrow) == ("nearest", True)
    table.play(moves.SetRules({"criticals": False}))
    table.finish_round()
    assert table.state.house.settings.items() >= (waiting | {"borrow": True, "criticals": False}).items()


def test_entered_rolls_can_be_kept_for_the_gm():
    table = face_off(ash={"seat": PLAYER.seat}, entered_rolls="gm")
    entering = moves.Attack("Bryn", roll_options=RollOptions(entered=12))
    for move in (entering, moves.RollInitiative(initiative=20), moves.Edit(stats={"initiative": 20})):
        table.refuses(move, "Only the GM can enter", by=PLAYER)
    table.play(entering)
    assert table.state.attack.strike.entered
