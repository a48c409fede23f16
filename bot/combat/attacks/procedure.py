"""What every attack procedure offers."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Unpack

from msgspec import Struct

from bot.combat import dice
from bot.combat.damage.armor import Blow
from bot.combat.dice import Rolled
from bot.combat.draft import Draft
from bot.combat.model import battlemap
from bot.combat.model.changes import PendingAttackChanges
from bot.combat.model.combatant import AttackPlan, Combatant, RollOptions, Style
from bot.combat.model.encounter import Defender, Encounter, PendingAttack
from bot.combat.model.events import Attacked, IdleBonus, Part, Price
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.model.reactions import Reaction
from bot.combat.record import replace


class Offer(Struct, frozen=True):
    """A reaction that is open to a defender. No price means that it is free."""

    reaction: Reaction
    price: Price | None = None
    chance: Fraction | None = None
    weapon: Weapon | None = None  # that it would use

    @property
    def borrows(self) -> bool:
        """Whether it is paid from the next round."""
        return self.price is not None and self.price.borrowed


class Answer(Struct, frozen=True):
    """The offer that a defender chose, with its options."""

    offer: Offer
    roll_options: RollOptions = RollOptions()
    weapon: Weapon | None = None  # in place of the offer's
    asked: bool = False  # a person chose it, from all the offers
    forced: bool = False
    out_of_actions: bool = False  # why it was forced, if a defence was allowed


class Procedure(ABC):
    """One family of attack rules: what is rolled and when, and what a defender may do."""

    styles: tuple[Style, ...]
    one_suit: bool  # armor is worn one suit at a time
    blind: bool  # defenders choose before anything is rolled

    @abstractmethod
    def launch(self, draft: Draft, attacker: int, plan: AttackPlan) -> None:
        """Open an attack that has been paid for."""

    @abstractmethod
    def offers(self, encounter: Encounter, attack: PendingAttack, defender: Defender) -> list[Offer]:
        """Every legal reaction, with Take it last."""

    @abstractmethod
    def why_not(
        self, encounter: Encounter, attack: PendingAttack, defender: Defender, reaction: Reaction
    ) -> str:
        """Why a reaction is not on offer."""

    @abstractmethod
    def pointless_to_defend(self, encounter: Encounter, attack: PendingAttack, one: Combatant) -> bool:
        """Whether its armor or its body already stops every hit that a defence could."""

    @abstractmethod
    def answer(self, draft: Draft, defender: Defender, answer: Answer) -> None:
        """Pay for a reaction and carry it out. The defender is no longer waiting."""

    @abstractmethod
    def hit(self, one: Combatant, blow: Blow) -> tuple[Profile, list[Part]]:
        """The combatant's `fighting` profile after a blow, and what the blow met on its way in."""

    @abstractmethod
    def idle_bonuses(self, profile: Profile) -> list[IdleBonus]:
        """The bonuses that these rules will never use, and were probably meant for another option."""

    def conclude(self, draft: Draft) -> None:
        """Finish an attack that every target has answered."""
        return

    def meaning(self, reaction: Reaction) -> Reaction:
        """The reaction that a command stands for here, such as Defend for /dodge."""
        return reaction

    def refuse_unused(self, *options: str) -> None:
        """Refuse options, or the word `unit`, that mean nothing here."""
        return

    def floored(self, profile: Profile) -> Profile:
        """A profile whose maximum has changed, with its body no lower than these rules let it go."""
        return profile

    def admit(self, name: str, profile: Profile) -> None:
        """Refuse a character that can't fight under these rules."""
        return


def defenceless(encounter: Encounter, one: Combatant, plan: AttackPlan) -> bool:
    """Whether it is allowed no reaction at all to this attack."""
    return one.down or plan.style == "sneak" or one.id in plan.frozen or encounter.hindrance(one).disabled


def stopped_by(encounter: Encounter, one: Combatant, plan: AttackPlan) -> str | None:
    """The condition or the horror that leaves it defenceless, as a word for its state."""
    if encounter.hindrance(one).disabled:
        return " and ".join(one.conditions)
    return "horrified" if one.id in plan.frozen else None


def open_attack(draft: Draft) -> PendingAttack:
    """The attack that is waiting for reactions. There must be one."""
    assert draft.state.attack is not None
    return draft.state.attack


def edit_attack(draft: Draft, **changes: Unpack[PendingAttackChanges]) -> None:
    """Change the attack that is waiting for reactions."""
    draft.set(attack=replace(open_attack(draft), **changes))


def shared_damage(draft: Draft, *, twice: bool = False) -> Rolled:
    """The open attack's damage. It is rolled at the first hit, and is the same for every target.

    With `twice`, its dice are rolled again and added, but not its flat bonus.
    """
    attack = open_attack(draft)
    if attack.damage:
        return attack.damage
    damage = dice.parse_damage(attack.plan.weapon.damage)
    rolled = damage.roll(draft.roll)
    if twice:
        again = damage.roll(draft.roll)
        rolled = replace(
            rolled,
            dice=rolled.dice + again.dice,
            working=f"{rolled.working} + [{again.dice}] for the critical",
            types=(*rolled.types, *(replace(part, flat=0) for part in again.types)),
        )
    edit_attack(draft, damage=rolled)
    return rolled


def declaration(draft: Draft, attacker: int, plan: AttackPlan) -> Attacked:
    """The event that says who attacks whom with what, still without a roll."""
    grid, targets = draft.state.map, [draft[target] for target in plan.targets]
    distances = (
        tuple(battlemap.distance(grid, draft[attacker].square, x.square) for x in targets) if grid else ()
    )
    names = tuple([target.name for target in targets])
    return Attacked(
        draft.snapshot(attacker), names, plan.weapon.name, plan.style, plan.location,
        distances=distances if any(distances) else (), volley=plan.volley, range=plan.range,
    )  # fmt: skip
