"""The two attack procedures, behind one small interface."""

from bot.combat.attacks.d20 import ActiveD20
from bot.combat.attacks.palladium import Palladium
from bot.combat.attacks.procedure import Procedure
from bot.combat.model.encounter import Encounter

_PROCEDURES: dict[str, Procedure] = {"palladium": Palladium(), "d20": ActiveD20()}


def procedure_of(encounter: Encounter) -> Procedure:
    """Return the attack rules that this fight uses: Palladium or Active d20."""
    return _PROCEDURES[encounter.rule_set.game.procedure]
