"""The armor whose wear a forecast counts."""

from typing import Literal

from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import suits
from bot.combat.model.profiles.profile import Layer

PieceKey = tuple[Literal["over the suit", "suit", "worn"], str]


def pieces(one: Combatant) -> dict[PieceKey, Layer]:
    """Return the armor layers and suit body that still have points, outermost first.

    Armor created by a power is left out, since it would end with the fight anyway.
    """
    found: dict[PieceKey, Layer] = {}
    if suit := one.suit:
        found |= {("over the suit", layer.name): layer for layer in suit.profile.armor}
        found["suit", suit.name] = suits.body_layer(suit.name, suit.profile)
    found |= {("worn", layer.name): layer for layer in one.profile.armor if layer.power is None}
    return {key: layer for key, layer in found.items() if layer.points}
