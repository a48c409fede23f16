"""What a forecast takes for granted. Only what bears on this fight is listed."""

from typing import Literal

from bot.combat.engine import camps
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter

Assumption = Literal["tactics", "defending", "sparing", "powers", "orders", "hidden", "unarmed"]


def assumptions(encounter: Encounter) -> list[Assumption]:
    """Return the assumptions that affect a forecast of this particular fight."""
    standing = [one for one in encounter.rows if not one.down]
    applies: dict[Assumption, bool] = {
        "tactics": True,
        "defending": _may_only_defend(encounter, standing),
        "sparing": any(
            any(x.missile for x in one.outermost.weapons) or any(x.cost for x in one.profile.powers)
            for one in standing
            if one.has_player
        ),
        "powers": any(one.profile.powers for one in standing),
        "orders": any(one.orders for one in standing),
        "hidden": any(one.hidden for one in standing),
        "unarmed": any(not one.outermost.weapons for one in standing),
    }
    return [assumption for assumption, relevant in applies.items() if relevant]


def _may_only_defend(encounter: Encounter, standing: list[Combatant]) -> bool:
    """Check whether a mob could make the party spend every action on defence, as no real player would."""
    party, enemies = camps.members(standing, "party"), camps.members(standing, "enemies")
    defences_cost = encounter.rule_set.procedure == "d20" or any(
        weapon.ranged for one in enemies for weapon in one.outermost.weapons
    )
    return defences_cost and len(enemies) > len(party) and any(x.profile.react == "ask" for x in party)
