"""A rules table with short ways to define powers, call saves and put on conditions."""

import pytest

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.model.combatant import RollOptions
from bot.combat.model.waiting import open_questions
from bot.combat.rulebook import RULE_SETS
from tests.combat.defining import add_effect, add_power, call_save, make_effect, make_power
from tests.combat.table import GM, RulesTable

ASH, BRYN = Caller(2), Caller(3)
PALLADIUM = [name for name, rules in RULE_SETS.items() if rules.procedure == "palladium"]

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
palladium_rule_sets = pytest.mark.parametrize("rules", PALLADIUM)


class MagicTable(RulesTable):
    """Ash, Bryn and the GM's Orc, in that order, with 2 actions and 30 hit points each. No round has begun.

    Every round ends in a break, and initiative stays as it is.
    """

    def __init__(self, rules="chart", **house):
        super().__init__(rules, **{"pause": True, "reroll": False} | house)
        self.add("Ash", 20, 2, hp="30", damage="5", seat=ASH.seat)
        self.add("Bryn", 19, 2, hp="30", damage="5", seat=BRYN.seat)
        self.add("Orc", 18, 2, hp="30", damage="5", side="enemy")

    def traits(self, who, **stats):
        self.play(moves.Traits(who, stats))
        return self

    def resource(self, who, name, maximum, left=None):
        self.play(moves.SetResource(who, name, str(maximum), left))
        return self

    def power(self, who, name, cost="", **fields):
        self.play(add_power(who, make_power(name, **fields), cost))
        return self

    def effect(self, who, name="", duration="", **fields):
        self.play(add_effect(who, make_effect(name, **fields), duration))
        return self

    def cast(self, power, target=None, by=GM, **options):
        self.play(moves.Cast(power, target, **options), by)

    def call(self, who, kind="magic", against=None, **stakes):
        self.play(call_save(who, kind, against, **stakes))

    def save(self, who, roll):
        self.play(moves.RollSave(who, RollOptions(entered=roll)))

    def damage(self, who, amount, **options):
        self.play(moves.Damage(who, str(amount), **options))

    def pass_until(self, name):
        while self.up != name:
            self.next()

    @property
    def savers(self):
        return [
            self.state.combatants[x.combatant_id].name for x in open_questions(self.state) if x.kind == "save"
        ]

    def hp(self, name):
        return self[name].profile.hp.left

    def resources(self, name):
        return {x.name: x.left for x in self[name].profile.resources}

    def effects(self, name):
        return {x.name: x.rounds for x in self[name].effects}
