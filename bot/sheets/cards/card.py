"""A power or a weapon with a member's unsaved changes, and the one move that saves them."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.combat import dice
from bot.combat.fields import Setting, stats_of
from bot.combat.model.options import option_values
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.moves import AddPower, AddWeapon
from bot.combat.names import find_same_name, same_name
from bot.combat.notation.levels import at_level
from bot.combat.record import changed_fields, replace, with_values
from bot.combat.refusal import Refusal, quote
from bot.combat.rulebook import GAMES, RULE_SETS, Game
from bot.sheets.editing import Rules
from bot.sheets.sheet import Sheet

Changes = dict[str, Setting | None]
"""New values by field. A weapon's changes may also hold `DEFAULT`."""
DEFAULT = "default"  # the weapon is to become its bearer's default

Edited = TypeVar("Edited", bound=Power | Weapon, covariant=True)


@dataclass(frozen=True)
class Bearer:
    """The combatant or sheet whose power or weapon is being edited."""

    name: str
    profile: Profile  # as it fights, so with any suit that it pilots
    own: Profile  # without that suit
    rules: Rules | None  # None for a sheet that could be taken into either kind of game
    in_fight: bool

    @property
    def games(self) -> tuple[Game, ...]:
        """The games whose choices the forms offer."""
        return (RULE_SETS[self.rules[0]].game,) if self.rules else GAMES


@dataclass(frozen=True)
class Card(Generic[Edited]):
    """One power or weapon in the editor. Only changed fields are held, so the rest can't be overwritten."""

    bearer: Bearer
    saved: Edited  # as the bearer has it now; a new one is blank, and has no name
    changes: Changes

    @property
    def item(self) -> Edited:
        """The power or weapon as it would be saved."""
        return with_values(self.saved, {x: value for x, value in self.changes.items() if x != DEFAULT})

    @property
    def kind(self) -> str:
        return "power" if isinstance(self.saved, Power) else "weapon"

    @property
    def is_new(self) -> bool:
        return not self.saved.name

    @property
    def can_rename(self) -> bool:
        """Whether another name renames it. Otherwise it is saved as a copy, since no move renames."""
        return isinstance(self.saved, Weapon) and not self.bearer.in_fight

    @property
    def is_copy(self) -> bool:
        return not (self.is_new or self.can_rename or same_name(self.item.name, self.saved.name))

    def changed(self, more: Changes) -> "Card[Edited]":
        """Return the card with further changes. A field that is back at its saved value is no change."""
        item = Card(self.bearer, self.saved, self.changes | more).item
        changes: Changes = {name: getattr(item, name) for name in changed_fields(self.saved, item)}
        if (self.changes | more).get(DEFAULT):
            changes[DEFAULT] = True
        return Card(self.bearer, self.saved, changes)

    def require_unused(self, name: str) -> None:
        """Refuse the name of another power or weapon, which saving would overwrite."""
        profile, own = self.bearer.profile, self.bearer.own
        held = profile.powers if isinstance(self.saved, Power) else profile.weapons + own.weapons
        if taken := find_same_name(name, (x.name for x in held if x.name != self.saved.name)):
            raise Refusal(
                f"{self.bearer.name} already has a {self.kind} called {quote(taken)}. "
                "Choose another name, or open that one from the menu under Gear & powers…."
            )

    def renamed_on(self, sheet: Sheet) -> Sheet:
        """Return the sheet with a weapon renamed, so that `move` edits it. Its fire modes follow."""
        if self.is_new or not self.can_rename:
            return sheet
        old, name = self.saved.name, self.item.name
        renamed = (replace(x, name=name) if x.name == old else x for x in sheet.profile.weapons)
        weapons = (replace(x, feeds_from=name) if x.feeds_from == old else x for x in renamed)
        return replace(sheet, profile=replace(sheet.profile, weapons=tuple(weapons)))

    def move(self, who: int) -> AddPower | AddWeapon:
        """Return the move that saves the card."""
        item, saved = self.item, self.saved
        # The rules question every option that they are given, so an edit names only what it changes. But
        # such an edit would keep the old name's spelling, and the old damage's unit.
        named_anew = self.is_new or (item.name != saved.name and not self.can_rename)
        whole = named_anew or bool(_unit(saved.damage) and not _unit(item.damage))
        options = option_values(item) if whole else _changed_options(saved, item)
        if isinstance(item, Power):
            # The card showed how it is resolved, so a later edit mustn't change that by itself.
            return AddPower(who, item.name, options | ({"by": item.resolution} if self.is_new else {}), whole)
        assert isinstance(item, Weapon)
        return AddWeapon(who, item.name, options | {"ranged": item.ranged}, DEFAULT in self.changes, whole)


def _changed_options(old: Power | Weapon, new: Power | Weapon) -> dict[str, Setting]:
    before, after = option_values(old), option_values(new)
    options = {x: after.get(x, "none") for x in stats_of(type(new)) if before.get(x) != after.get(x)}
    if "grants" in options and new.grants:
        options["grants"] = f"none, {new.grants}"  # the whole list, and not an addition to the old one
    return options


def _unit(damage: str) -> dice.Unit | None:
    return dice.parse_damage(at_level(damage, 1, 1)).unit if damage else None
