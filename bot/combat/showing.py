"""Notes what a secret enemy shows of itself in play, which is all that the party's tactics may use."""

from collections.abc import Iterable

from bot.combat import limits
from bot.combat.draft import Draft
from bot.combat.model.encounter import Shown
from bot.combat.model.profiles.profile import Weapon
from bot.combat.modifiers import modifiers
from bot.combat.notation.lists import Resist
from bot.combat.record import replace


def note_attack(draft: Draft, who: int, weapon: Weapon) -> None:
    known = _known_of(draft, who)
    if known and (known.damage, known.ranged) != (weapon.damage, weapon.ranged):
        bonus = modifiers(draft.state, replace(draft[who], effects=()), "strike", weapon=weapon).total
        _note(draft, who, replace(known, damage=weapon.damage, ranged=weapon.ranged, bonus=bonus))


def note_defences(draft: Draft, who: int, resisted: Iterable[Resist] = (), *, mega: bool = False) -> None:
    """Note the resistances that a hit or a condition met, and whether it met mega-damage material."""
    if known := _known_of(draft, who):
        firmest_last = sorted((*known.resists, *resisted), key=lambda resist: not resist.unless)
        resists = tuple({x.type: x for x in firmest_last}.values())[-limits.RESISTANCES :]
        if (now := replace(known, resists=resists, mega=known.mega or mega)) != known:
            _note(draft, who, now)


def _known_of(draft: Draft, who: int) -> Shown | None:
    """Return what a combatant's kind has shown so far, or None if it has no secrets or nobody sees it."""
    one = draft[who]
    return draft.state.shown_by(one) if draft.state.is_secret(one) and not one.hidden else None


def _note(draft: Draft, who: int, shown: Shown) -> None:
    draft.set(shown=draft.state.shown | {draft[who].group_key: shown})
