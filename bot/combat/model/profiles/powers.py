"""Powers, and the resources that pay for them."""

from typing import Annotated, Literal

from bot.combat import limits
from bot.combat.fields import Stat
from bot.combat.model.profiles.conditions import Condition
from bot.combat.names import fold_name, tidy
from bot.combat.notation.amounts import read_amount, read_cost, read_duration
from bot.combat.notation.grants import Grants
from bot.combat.notation.lists import save_kind
from bot.combat.record import Record, replace

Resolution = Literal["automatic", "strike", "save"]
Gate = Literal["strike", "save"]


class Resource(Record, frozen=True):
    """A named counter with a maximum, such as P.P.E. or spell slots. It is never health."""

    name: str
    maximum: int
    left: int


def _read_cost(power: "Power") -> str | None:
    return f"{power.cost} {power.resource}" if power.cost else None


def _write_cost(power: "Power", text: str | None) -> "Power":
    cost, resource = read_cost(text or "")
    return replace(power, cost=cost, resource=resource)


# fmt: off
class Power(Record, frozen=True):
    """A spell, psionic power, breath or trick. Its dice, armor and duration are kept as text."""

    name: str
    cost: Annotated[int, Stat(
        "cost", "cost", "A number and a resource, like 10 P.P.E.", (0, limits.AMOUNT), typed="{value}",
        kind=str, read=_read_cost, write=_write_cost,
    )] = 0
    resource: str = ""
    actions: Annotated[int, Stat(
        "cost", "actions", "What it takes, 1 to 30 (default: 1)", (1, limits.ACTIONS),
        shown="{value} actions", typed="{value} actions", synonyms="action",
    )] = 1
    damage: Annotated[str, Stat(
        "does", "damage", "Like 4D6 fire. With no save, the power is a ranged attack", example="3D6 fire",
        validate=lambda text: str(read_amount(text)),
    )] = ""
    save: Annotated[str, Stat(
        "save", "save", "The kind of save that avoids it, like magic or dex", shown="{value} save",
        typed="{value}", validate=save_kind,
    )] = ""
    against: Annotated[int | None, Stat(
        "save", "against", "The number that the save needs (default: the saver's own, or the usual one)",
        shown="{value}", typed="{value}",
    )] = None
    half: Annotated[bool, Stat(
        "save", "half", "A save halves the damage instead of avoiding it", shown="for half", typed="half",
    )] = False
    heal: Annotated[str, Stat(
        "does", "heal", "What it heals, like 2D6", shown="heals {value}", example="2D6", synonyms="heals",
        validate=lambda text: str(read_amount(text, healing=True)),
    )] = ""
    armor: Annotated[str, Stat(
        "does", "armor", "Armor that it gives, like Ward 40 MDC. In d20, temporary hit points",
        shown="{value}", example="Ward 40", validate=tidy,
    )] = ""
    condition: Annotated[Condition | None, Stat(
        "does", "condition", "A condition that it causes", shown="{value}", typed="{value}",
    )] = None
    duration: Annotated[str, Stat(
        "duration", "duration", "Of its armor, condition and bonuses, like 1D4 rounds or 2 minutes",
        validate=lambda text: str(read_duration(text)),
    )] = ""
    grants: Grants = ""  # the modifiers of the effect that the power leaves
    by: Annotated[Resolution | None, Stat(
        "does", "by", "How it is resolved (default: by its save, else by a strike if it deals damage)",
        shown="", rare=True,
    )] = None

    @property
    def gates(self) -> tuple[Gate, ...]:
        """The rolls that can stop the power, in order: an attack roll, a saving throw, both or neither."""
        strikes = self.by == "strike" if self.by else bool(self.damage) and not self.save
        save: tuple[Gate, ...] = ("save",) if self.save else ()
        return ("strike", *save) if strikes else save

    @property
    def is_attack(self) -> bool:
        """Whether the power begins with a ranged attack."""
        return "strike" in self.gates

    @property
    def needs_target(self) -> bool:
        """Whether the power must be aimed. Any other power goes to its caster if no target is named."""
        return bool(self.damage or self.save)

    @property
    def lasts(self) -> bool:
        """Whether the power leaves an effect behind."""
        return any((self.armor, self.condition, self.duration, self.grants))
# fmt: on


def resource_key(name: str) -> str:
    """Return a key that is equal for all spellings of a resource's name, like `ppe` and `P.P.E.`."""
    return fold_name(name).replace(".", "").replace(" ", "")
