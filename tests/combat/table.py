"""A fight played straight through the rules, with no Discord and no database."""

import pytest

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.deciding import decide
from bot.combat.model.combatant import RollOptions
from bot.combat.model.encounter import Encounter
from bot.combat.refusal import Refusal
from bot.combat.rulebook import RULE_SETS, amend_house_rules
from bot.combat.visibility import sight
from tests.harness.dice import LoadedDice

GM = Caller(1, gm=True)
PLAYER = Caller(2)
MANAGER = Caller(9, manager=True)
PUBLIC = Caller()


class RulesTable:
    """The GM makes every move unless `by` names another caller. `events` are those of the latest move."""

    def __init__(self, rules="chart", **house):
        self.state = Encounter(rules, amend_house_rules(rules, RULE_SETS[rules].house, house), {})
        self.dice = LoadedDice()
        self.next_id = 1
        self.play(moves.Start())

    def play(self, move, by=GM):
        outcome = decide(self.state, move, by, self.dice, self.next_id)
        self.state, self.events, self.next_id = outcome.encounter, outcome.events, outcome.next_id
        return outcome

    def refuses(self, move, because, by=GM):
        with pytest.raises(Refusal, match=because) as refusal:
            self.play(move, by)
        return str(refusal.value)

    def add(self, name, initiative=None, actions=None, *, side="player", **options):
        """`options` are stats, or the other fields of the Add move."""
        fields = {x: options.pop(x) for x in ("count", "seat", "hidden", "together") if x in options}
        stats = {"initiative": initiative, "actions": actions, **options}
        self.play(moves.Add(moves.Recruit(name), stats, side=side, **fields))
        return self

    def begin(self):
        self.play(moves.Begin())
        return self

    def edit(self, name, **stats):
        self.play(moves.Edit(name, stats))

    def next(self, times=1):
        for _ in range(times):
            self.play(moves.Next())

    def attack(self, target, roll=None, *, bonus=0, advantage=None, **options):
        self.play(moves.Attack(target, roll_options=RollOptions(bonus, advantage, roll), **options))

    def react(self, reaction, roll=None, *, bonus=0, advantage=None, **options):
        self.play(moves.React(reaction, roll_options=RollOptions(bonus, advantage, roll), **options))

    def finish_round(self):
        """Pass every turn that is left, and return the initials of who took them."""
        number, initials = self.state.round, []
        while self.state.running and self.state.round == number:
            initials.append(self.up[0])
            self.next()
        return " ".join(initials)

    def __getitem__(self, name):
        return next(one for one in self.state.rows if one.name == name)

    @property
    def up(self):
        return self.state.up.name if self.state.up else None

    @property
    def offers(self):
        """Who must react, and what each is offered."""
        attack = sight.see(self.state, GM).waiting_for
        defenders = attack.waiting if isinstance(attack, sight.SeenAttack) else ()
        return {x.defender.name: {o.reaction: o for o in x.offers} for x in defenders}

    @property
    def waiting(self):
        return list(self.offers)

    def slots(self, name):
        return [slot.at for slot in self[name].left]

    def left(self, name):
        return len(self[name].left)

    def points(self, name):
        """What is left of each armor layer and each pool of the body."""
        profile = self[name].profile
        return {x.name: x.points for x in profile.armor} | {x: pool.left for x, pool in profile.pools.items()}

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def face_off(rules="chart", *, ash=None, bryn=None, **house):
    """Ash is up and has 4 actions from 16. Bryn has 3 from 15, and 100 hit points unless told otherwise."""
    table = RulesTable(rules, **house)
    table.add("Ash", **{"initiative": 16, "actions": 4, "hp": "100", "damage": "10"} | (ash or {}))
    table.add("Bryn", **{"initiative": 15, "actions": 3, "hp": "100", "damage": "7"} | (bryn or {}))
    return table.begin()
