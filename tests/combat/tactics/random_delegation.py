"""Random moves that arm combatants and hand them to tactics."""

from typing import get_args

from bot.combat import moves
from bot.combat.model.combatant import Style, Suit
from bot.combat.model.profiles.profile import Pool, Profile, ReactSetting, Scale, Speed, Weapon
from bot.combat.record import replace
from tests.combat.defining import add_weapon
from tests.combat.random_fights.random_moves import POWERS, RandomMoves

SCALES = get_args(Scale)
_WEAPONS = ("Axe", "Knives", "Maul", "Rifle", "Rifle burst", "Rockets")


class RandomDelegation(RandomMoves):
    def house(self, odds):
        numbers = {"aimed_called": 3, "remind_after": 5, "act_after": 9, "gunfire": "by_range"}
        return {rule: numbers.get(rule, value) for rule, value in super().house(odds).items()}

    def armoury(self, who):
        """The moves that give someone a few kinds of weapon, and a way of moving."""
        spares, slow, palladium = self.pick(None, 0, 1), self.pick(1, 1, 2, 3), self.palladium
        weapons = [
            add_weapon(who, "Axe", self.amount(), bonus=self.pick(0, 3)),
            add_weapon(who, "Knives", "1D4", paired=palladium),
            add_weapon(who, "Maul", "4D6", blunt=palladium, actions=slow),
            add_weapon(who, "Rifle", self.amount(), ammo=self.pick(1, 4), spares=spares, actions=slow),
            add_weapon(who, "Rifle burst", "5D6", feeds_from="Rifle", uses=3),
            add_weapon(
                who, "Rockets", "2D6", ranged=self.maybe(False), ammo=self.pick(None, 2, 6), spares=spares,
                missile=palladium, actions=self.pick(1, 1, 2), uses=self.pick(1, 1, 2),
            ),
        ]  # fmt: skip
        traits = {"speed": self.pick(*get_args(Speed)), "scale": self.maybe(*SCALES)}
        if palladium:
            traits |= {"entangle": self.maybe(15, odds=0.5), "auto_dodge": self.maybe(2)}
        return [*(x for x in weapons if self.flag(0.4)), moves.Traits(who, traits)]

    def suit(self, who):
        gun = Weapon("Cannon", "1D4 MD", ranged=True, ammo=2, spares=1)
        profile = Profile(
            mdc=Pool(self.pick(1, 9)), weapons=self.pick((), (gun,)), scale=self.pick("human", "car")
        )
        return moves.EnterSuit(who, Suit(f"Walker {next(self.serials)}", profile), 1)

    def orders(self):
        return moves.GiveOrders(
            self.name(),
            self.name(),
            self.maybe(*_WEAPONS, *POWERS, "Cannon", odds=0.5),
            self.maybe(*get_args(Style), odds=0.5 if self.palladium else 0.1),
            self.maybe(*get_args(ReactSetting)),
            self.pick(1, 1, 3),
            self.maybe(1, 5, odds=0.1),
        )

    def by_hand(self):
        """What a person does that tactics never would, and that they then have to deal with."""
        attack = self.state.attack
        if attack and attack.waiting:
            return moves.React(
                self.pick("entangle", "entangle", "counter", "shoot_down"), attack.waiting[0].id
            )
        style = self.pick("disarm", "disarm", "power", "aimed", "twin") if self.palladium else None
        plain = moves.Attack(self.name(), weapon=self.maybe(*_WEAPONS), style=style)
        return self.pick(plain, replace(plain, style=None), self.cast())

    def delegating(self):
        name = self.name()
        return self.pick(
            moves.SetAuto(name, self.flag(0.7)),
            moves.SetAuto(name, self.flag(0.7)),
            self.orders(),
            self.orders(),
            self.orders(),
            moves.ClearOrders(name),
            moves.GoOn(),
            self.pick(self.suit(self.who()), moves.LeaveSuit(self.who())),
            self.pick(*self.armoury(name), moves.RemoveWeapon(name, self.pick(*_WEAPONS))),
        )
