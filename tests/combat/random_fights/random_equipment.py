"""The guns and suits of a random fight, and random moves with them."""

from typing import get_args

from bot.combat import moves
from bot.combat.effects import holds
from bot.combat.model import wielding
from bot.combat.model.combatant import Range, Suit
from bot.combat.model.profiles.profile import Layer, Location, Pool, Profile, Weapon
from bot.combat.record import replace
from tests.combat.defining import add_weapon, define_mode, make_mode
from tests.combat.table import GM

WEAPONS = {
    "Rifle": {"ammo": 4, "spares": 1},
    "Burst": {"feeds_from": "Rifle", "uses": 3},
    "Rack": {"ammo": 6, "missile": True},
    "Knives": {"paired": True},
    "Maul": {"actions": 2},
}
DRAWS = {"Rifle": ("Rifle", 1), "Burst": ("Rifle", 3), "Rack": ("Rack", 1)}  # on what, and how much

_FRAME = Profile(
    mdc=Pool(9),
    actions=2,
    locations=(Location("arms", 2, 2), Location("head", 2, 2, penalty=3)),
    weapons=(
        Weapon("Rack", "1D4 MD", ranged=True, ammo=6, missile=True),
        Weapon("Rifle", "1D6 MD", ranged=True, ammo=4, spares=1, range="6 m"),
    ),
    modes=(make_mode("Walker", parry=2), make_mode("Jet", dodge=4, scale="car")),
)
SAVED_SUITS = {
    "Heron": _FRAME,
    "Crab": replace(_FRAME, actions=None, armor=(Layer("Plates", 1, 1, mega=True),)),
}
_TEMPLATE = Suit("Drone", replace(_FRAME, mdc=Pool(dice="2D4"), actions=1))


class RandomEquipment:
    """`saved_suits` are the sheets as the database has them now."""

    def __init__(self, random_moves):
        self.random = random_moves
        self.saved_suits = []

    def weapon(self, who, name):
        return add_weapon(who, name, self.random.amount(), default=self.random.flag(0.5), **WEAPONS[name])

    def enter(self, who):
        suit = self.random.pick(_TEMPLATE, *self.saved_suits)
        return moves.EnterSuit(who, replace(suit, stands_in=self.random.flag()), GM.seat)

    def outfitting(self, who):
        """The moves that make a gunner, a brawler or a pilot of someone."""
        random = self.random
        arming = [self.weapon(who, name) for name in WEAPONS if random.flag(0.7)]
        training = moves.Traits(who, {"entangle": random.maybe(6, odds=0.6), "knockout": 10})
        return [*arming, training, *([self.enter(who)] if random.flag(0.6) else [])]

    def attack(self, attack, up):
        """The attack, made with one of those weapons."""
        random = self.random
        name = random.pick(*(x.name for x in up.fighting.weapons), wielding.in_hand(up).name)
        attack = replace(attack, weapon=name or None, damage=None, ranged=None, blunt=None)
        if name == "Rack":
            blast = random.maybe(random.name(), odds=0.5)
            return replace(
                attack, style=None, location=None, volley=random.maybe(2, 4, 7, odds=0.7), blast=blast
            )
        if name == "Knives" and random.flag(0.6):
            return replace(attack, style="twin", location=None)
        return replace(attack, range=random.maybe(*get_args(Range), odds=0.15))

    def fitting(self, up):
        """What whoever is up has a reason to do, or None."""
        weapons, random = up.fighting.weapons, self.random
        reasons = [
            (moves.BreakFree(), holds.hold_on(up), 0.6),
            (moves.StandUp(), "prone" in up.conditions, 0.6),
            (moves.PickUp(), any(x.dropped for x in weapons), 0.6),
            (moves.Reload(whole_run=random.flag()), any(x.fired for x in weapons), 0.2),
            (moves.ChangeMode(None, random.pick("Walker", "Jet")), up.suit, 0.1),
            (moves.LeaveSuit(), up.suit, 0.1),
            (self.enter(None), random.palladium and not up.suit, 0.05),
        ]
        return next((move for move, reason, odds in reasons if reason and random.flag(odds)), None)

    def anything(self, name, who):
        """One move of each kind, whether or not this is its moment."""
        random = self.random
        weapon, mode = random.pick(*WEAPONS), random.pick("Walker", "Jet", "Boat")
        return [
            self.weapon(name, weapon),
            moves.RemoveWeapon(name, weapon),
            moves.Ready(weapon, random.pick(1, 3), random.maybe(*get_args(Range))),
            moves.Reload(who, random.maybe(weapon), restock=random.flag()),
            moves.PickUp(who),
            moves.BreakFree(who, random.roll_options()),
            moves.LetGo(name),
            self.enter(who),
            moves.LeaveSuit(who),
            moves.ChangeMode(who, mode),
            define_mode(name, make_mode(mode, strike=2, speed="fast"), remove=random.flag()),
        ]
