"""Fights to draw: four friends against some goblins."""

from bot.combat.visibility.sight import see
from tests.combat.defining import add_effect, make_effect
from tests.combat.table import PUBLIC, RulesTable

FRIENDS = ("Ash", "Bryn", "Cato", "Dara")


def gathered(rules="chart", goblins=10):
    """Before the first round. Ash will go first, then the goblins from the last to the first."""
    table = RulesTable(rules)
    for seat, (name, initiative) in enumerate(zip(FRIENDS, (22, 7, 5, 3), strict=True), 2):
        table.add(name, initiative, seat=seat, hp="30", armor="Vest 40 AR 12", damage="4", react="ask")
    table.add("Goblin", 9, count=goblins, side="enemy", hp="12", damage="3", react="ask")
    for number in range(2, goblins + 1):
        table.edit(f"Goblin {number}", initiative=8 + number)
    return table


def afflict(table, who, *effects):
    for effect in effects:
        table.play(add_effect(who, make_effect(effect)))


def public(table):
    return see(table.state, PUBLIC)
