"""Tries a card's move on a copy of its bearer, to find what stops it from being saved or from being used."""

import re
from typing import NamedTuple

from bot.combat.model.events import Obstacle, PowerChanged
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.refusal import Problems, Refusal
from bot.sheets import editing
from bot.sheets.cards.card import Card
from bot.sheets.sheet import Sheet

# The rules explain a conflict by a command's options. Each pattern finds one, to name the card's buttons.
_IN_THE_CARDS_WORDS = {
    "Half damage needs a kind": "Half damage needs a saving throw or a dodge. Untick it under Roll.",
    "Half damage on a save needs": "It deals half damage on a save, but has no damage. Press Damage.",
    "Half damage needs by:": "A hit deals all the damage, so untick half damage under Roll.",
    "A number to reach needs": "It has a number to reach, but no save or dodge. Clear it under Roll.",
    "by:.* needs something to do": "It does nothing yet. Give it damage, a condition or the like.",
    "by:save needs a kind": "It needs a kind of save. Press Saving throw.",
    "by:dodge needs the number": "It needs the number that a dodge must reach. Press Roll.",
    "by:weapon needs the weapon": "The weapon that it gives needs damage. Press Damage.",
    "by:.* needs no roll": "It needs no roll, but has a save. Change Roll or Saving throw.",
    "A bonus is added to": "It has a bonus, but no roll to add it to. Change either under Roll.",
    "“Until saved” needs": "It lasts until saved, but has no save to repeat. Press Saving throw.",
    "A power on yourself alone": "It is only for its caster, but has a roll. Change Roll or Targets.",
    "A bonus to strike goes to": "Its modifier would help the victim strike. For its own bonus, press Roll.",
    "holds no ammunition to use": "It uses rounds, but has none. Press Ammunition.",
    "feeds from another weapon, so": "It can't both share ammunition and hold its own. Press Ammunition.",
    "has no use for that unit": "This game has no M.D. or S.D.C. Give dice with no unit, like 1D8+3.",
}


class Review(NamedTuple):
    """What is wrong with a card."""

    problems: tuple[str, ...]  # each stops it from being saved
    unpaid: bool = False  # its bearer lacks the resource that it costs
    obstacles: tuple[Obstacle, ...] = ()  # it can be saved, but not yet cast


def review(card: Card[Power | Weapon]) -> Review:
    """Return everything that is wrong with a card, in words that name its buttons."""
    bearer, item, problems = card.bearer, card.item, Problems()
    told = None
    if isinstance(item, Power) and card.is_new and not item.targets:
        problems.add("Say how many targets it has, or how big its area is. Press Targets.")
    with problems.noted():
        card.require_unused(item.name)
        told = _try_out(card)
    try:
        problems.refuse()
    except Refusal as refusal:
        return Review(tuple(dict.fromkeys(map(_reworded, str(refusal).splitlines()))))
    if told is None:
        return Review(())
    # With no game known, the trial ran under Palladium's rules, where `dc` counts only for magic.
    has_number = bearer.rules is None and bearer.profile.dc
    return Review((), told.unpaid, tuple(x for x in told.obstacles if not (x == "no_number" and has_number)))


def _try_out(card: Card[Power | Weapon]) -> PowerChanged | None:
    bearer = card.bearer
    sheet = card.renamed_on(Sheet(bearer.name, bearer.profile))
    _, events = editing.with_move_played(sheet, card.move(0), bearer.rules, lambda sides: 1)
    return next((event for event in events if isinstance(event, PowerChanged)), None)


def _reworded(problem: str) -> str:
    return next((ours for theirs, ours in _IN_THE_CARDS_WORDS.items() if re.search(theirs, problem)), problem)
