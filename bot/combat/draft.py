"""The working copy of an encounter during one step."""

from typing import Unpack

from bot.combat import limits
from bot.combat.caller import Caller
from bot.combat.checkpoints import checkpoint
from bot.combat.dice import Die
from bot.combat.model.changes import CombatantChanges, EncounterChanges, RoundStateChanges
from bot.combat.model.combatant import Combatant, D20Roll, HeldSheet, RollOptions
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import CombatantSnapshot, Event
from bot.combat.model.profiles import suits
from bot.combat.model.profiles.profile import Profile
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.rulebook import House


class Draft:
    """A working copy of a fight that one command changes, with its dice roller and the events so far.

    The original is never touched, so a command that is refused halfway changes nothing.
    """

    def __init__(self, encounter: Encounter, caller: Caller, die: Die, next_id: int) -> None:
        self.state = replace(encounter, combatants=dict(encounter.combatants))
        self.caller = caller
        self.die = die
        self.next_id = next_id
        self.events: list[Event] = []
        self.claims: dict[int, Profile] = {}  # sheets that enter the fight, as they were read
        self.releases: dict[int, HeldSheet] = {}  # the sheets of suits that were climbed out of or wrecked
        self.rolled = False
        self.dice_rolled = 0
        self.began_round = False  # this step began the round, so nobody has been asked anything in it
        self.limits_dice = True
        self.meant_hidden = False  # the command named a hidden combatant, or defaulted to one

    def __getitem__(self, combatant_id: int) -> Combatant:
        return self.state.combatants[combatant_id]

    @property
    def house(self) -> House:
        return self.state.house

    def new_id(self) -> int:
        """Return an id that this fight has never used. Undo never makes an id available again."""
        self.next_id += 1
        return self.next_id - 1

    def roll(self, sides: int) -> int:
        """Roll one die. A command that has rolled dice can be undone only by the GM."""
        self.rolled = True
        self.dice_rolled += 1
        if self.limits_dice and self.dice_rolled > limits.COMMAND_DICE:
            raise Refusal(
                f"One command can roll {limits.COMMAND_DICE:,} dice, and that would take more. "
                "Do it for fewer combatants at a time, or use a multiplier like 6D6x10."
            )
        return self.die(sides)

    def roll_unlimited(self, sides: int) -> int:
        """Roll an automatic die that ignores the limit on dice, since refusing it would stall the round."""
        self.rolled = True
        return self.die(sides)

    def roll_d20(self, roll_options: RollOptions, *bonuses: tuple[str, int]) -> D20Roll:
        """Roll a d20, or use a result that the user typed in, and attach the bonuses that aren't 0."""
        counted = tuple([bonus for bonus in (*bonuses, ("bonus", roll_options.bonus)) if bonus[1]])
        if roll_options.entered is not None:
            self.rolled = True
            return D20Roll(roll_options.entered, counted, entered=True)
        if roll_options.advantage is None:
            return D20Roll(self.roll(20), counted)
        kept, dropped = sorted((self.roll(20), self.roll(20)), reverse=roll_options.advantage == "advantage")
        return D20Roll(kept, counted, dropped)

    def set(self, **changes: Unpack[EncounterChanges]) -> None:
        """Change the encounter's own fields."""
        self.state = replace(self.state, **changes)

    def edit(self, combatant_id: int, **changes: Unpack[CombatantChanges]) -> None:
        """Change a combatant."""
        combatants = self.state.combatants
        combatants[combatant_id] = replace(combatants[combatant_id], **changes)

    def edit_round_state(self, combatant_id: int, **changes: Unpack[RoundStateChanges]) -> None:
        """Change the part of a combatant's state that lasts for this round only."""
        one = self.state.combatants[combatant_id]
        self.state.combatants[combatant_id] = replace(one, this_round=replace(one.this_round, **changes))

    def set_fighting(self, combatant_id: int, changed: Profile) -> None:
        """Store an edited copy of `Combatant.fighting`, splitting the edits between pilot and any suit."""
        one = self[combatant_id]
        if one.suit:
            own, suit = suits.separated(one.profile, one.suit.profile, changed)
            self.edit(combatant_id, profile=own, suit=replace(one.suit, profile=suit))
        else:
            self.edit(
                combatant_id,
                profile=suits.with_wear_of(one.profile, changed) if one.profile.modes else changed,
            )

    def new_cue(self) -> None:
        """Change the id that the fight's buttons carry, so old buttons stop working and new ones appear."""
        self.state = replace(self.state, cue=self.new_id())

    def snapshot(self, combatant_id: int) -> CombatantSnapshot:
        """Return a combatant's current name, side, player and secrecy, for storing in an event."""
        one = self.state.combatants[combatant_id]
        return CombatantSnapshot(one.id, one.name, one.side, one.hidden, self.state.is_secret(one), one.seat)

    def tell(self, event: Event) -> None:
        """Add an event to the list of what this command has caused."""
        self.events.append(event)
        checkpoint()
