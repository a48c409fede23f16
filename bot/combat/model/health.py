"""Describes the state of a body and its armor, as fractions and as words that reveal no numbers."""

from collections.abc import Sequence
from typing import Literal

from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles.profile import Layer, Pool, Profile
from bot.combat.model.profiles.suits import body_layer
from bot.combat.rulebook import RuleSet

Band = Literal["unhurt", "hurt", "badly hurt", "down"]
Wear = Literal["intact", "worn", "battered", "destroyed"]
Status = Literal["standing", "down", "coma", "dead"]


def body_share(profile: Profile, rule_set: RuleSet) -> float | None:
    """Return the fraction of a character's health that is left, or None if its health isn't tracked."""
    if profile.life is None:
        return None
    left = whole = 0
    for pool in _pools_in_play(profile, rule_set):
        left, whole = left + max(0, pool.left), whole + pool.maximum
    return left / whole


def armor_share(layers: Sequence[Layer]) -> float | None:
    """Return the fraction of these armor layers' total points that is left, or None if there are none."""
    return sum(x.points for x in layers) / sum(x.maximum for x in layers) if layers else None


def band(combatant: Combatant, rule_set: RuleSet) -> Band:
    """Return a word for how hurt the combatant looks, like `badly hurt` at half health or less."""
    profile = combatant.profile
    if combatant.fallen:
        return "down"
    if not (profile.tally or [pool for pool in _pools_in_play(profile, rule_set) if pool.wounds]):
        return "unhurt"
    share = body_share(profile, rule_set)
    return "badly hurt" if share is not None and share <= 0.5 else "hurt"


def layer_wear(layer: Layer) -> Wear:
    """Return a word for how damaged a piece of armor looks, like `battered` at half its points or less."""
    if layer.points == layer.maximum:
        return "intact"
    if not layer.points:
        return "destroyed"
    return "battered" if layer.points * 2 <= layer.maximum else "worn"


def suit_wear(combatant: Combatant) -> tuple[str, Wear] | None:
    """Return the name of the suit that a combatant pilots and a word for its damage, or None if on foot."""
    suit = combatant.suit
    return (suit.name, layer_wear(body_layer(suit.name, suit.profile))) if suit else None


def status(combatant: Combatant) -> Status:
    """Return whether the combatant is standing, down, in a coma or dead."""
    profile = combatant.profile
    if not combatant.fallen:
        return "standing"
    if profile.dead:
        return "dead"
    return "coma" if profile.spent and profile.pe is not None else "down"


def _pools_in_play(profile: Profile, rule_set: RuleSet) -> list[Pool]:
    """Return the character's kinds of health (hit points, S.D.C., M.D.C.), without S.D.C. under d20 rules."""
    sdc = profile.sdc if rule_set.game.damage_capacity else None
    return [pool for pool in (profile.hp, sdc, profile.mdc) if pool]
