"""A small fight for tactics to play in."""

from bot.combat import moves
from bot.combat.model.events import Attacked, PowerUsed, Reacted
from bot.combat.record import replace
from tests.combat.defining import add_power, add_weapon, make_power
from tests.combat.table import PLAYER, RulesTable

BOLT = make_power("Bolt", damage="30")
BLAST = make_power("Blast", damage="30", save="magic", against=19)


class Skirmish(RulesTable):
    """A player's Ash, who goes first, against the GM's Orc. Every die shows 12, and nobody defends."""

    def __init__(self, rules, *, ash=None, orc=None, **house):
        super().__init__(rules, **({"pause": True} if rules == "d20" else {}) | house)
        self.dice.always(12)
        usual = {"actions": 2, "hp": "1000", "react": "never"}
        self.add("Ash", **usual | {"initiative": 20, "seat": PLAYER.seat} | (ash or {}))
        self.add("Orc", **usual | {"initiative": 15, "side": "enemy"} | (orc or {}))

    def bystander(self, name, **options):
        """Add someone who has no actions."""
        return self.add(name, 1, 0, **{"hp": "1000", "react": "never"} | options)

    def arm(self, who, name, damage, **options):
        self.play(add_weapon(who, name, damage, **options))
        return self

    def teach(self, who, power, cost=""):
        self.play(add_power(who, power, cost))
        return self

    def disarm(self, who):
        """Have all its weapons lie on the ground."""
        one = self[who]
        weapons = tuple(replace(x, dropped=True) for x in one.profile.weapons)
        self.state.combatants[one.id] = replace(one, profile=replace(one.profile, weapons=weapons))

    def lay_map(self, scale="human", **squares):
        self.play(moves.NewMap(30, 5, scale))
        for who, square in squares.items():
            self.play(moves.Place(who, square))
        return self

    def auto(self, who):
        self.play(moves.SetAuto(who))
        return self

    def order(self, target="Orc", **options):
        self.play(moves.GiveOrders(target, **options), PLAYER)
        return self

    def play_round(self):
        """Begin a round, pass every turn that is asked for, and keep all its events."""
        events = list(self.begin().events)
        while self.state.running:
            self.next()
            events += self.events
        self.events = events
        return self

    def attacks(self, who):
        return [x for x in self.told(Attacked) if x.who.name == who]

    def used(self, who):
        """The weapons and the powers that it used, in order."""
        powers = {x.name for x in self[who].profile.powers}
        events = [x for x in self.told(Attacked | PowerUsed) if x.who.name == who]
        return [
            x.power if isinstance(x, PowerUsed) else x.weapon
            for x in events
            if isinstance(x, PowerUsed) or x.weapon not in powers
        ]

    def reactions(self, who):
        return [x.reaction for x in self.told(Reacted) if x.who.name == who]

    def wounds(self, who):
        return self[who].profile.life.wounds
