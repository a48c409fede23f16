"""Renames combatants so that their names and numbers don't reveal that others are hidden."""

from collections.abc import Iterable, Iterator
from itertools import count

from bot.combat import limits
from bot.combat.draft import Draft
from bot.combat.model.combatant import Combatant
from bot.combat.model.events import Edited
from bot.combat.names import fold_name


def free_names(stem: str, among: Iterable[Combatant]) -> Iterator[str]:
    """Yield `Goblin 1`, `Goblin 2` and so on, skipping the names that these combatants have."""
    taken = {fold_name(one.name) for one in among}
    return (name for number in count(1) if fold_name(name := f"{stem} {number}") not in taken)


def rename_hidden(draft: Draft, holder: Combatant, reserved: Iterable[str] = ()) -> None:
    """Rename a hidden combatant so that a visible one can have its name. Avoid the `reserved` names."""
    stem = holder.group if holder.group and _number(holder) else holder.name
    wanted = {fold_name(name) for name in reserved}
    names = free_names(stem[: limits.NAME - 4].strip(), draft.state.combatants.values())
    _rename(draft, holder.id, next(name for name in names if fold_name(name) not in wanted))


def take_lowest_number(draft: Draft, who: int) -> None:
    """Before revealing `Goblin 5`, swap names with the lowest hidden goblin, so no gap betrays the rest."""
    one = draft[who]
    fellows = [x for x in draft.state.rows if x.hidden and x.group == one.group and _number(x)]
    lowest = min(fellows, key=_number, default=one)
    if _number(lowest) < _number(one):
        _rename(draft, lowest.id, one.name)
        _rename(draft, who, lowest.name)


def _number(one: Combatant) -> int:
    """Return the 3 of `Goblin 3` in the group `Goblin`, or 0 if the combatant isn't named that way."""
    stem, _, number = one.name.rpartition(" ")
    return int(number) if stem == one.group and number.isdecimal() else 0


def _rename(draft: Draft, who: int, name: str) -> None:
    draft.tell(Edited(draft.snapshot(who), {"name": name}))
    draft.edit(who, name=name)
