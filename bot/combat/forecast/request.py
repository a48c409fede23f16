"""The steps before a forecast is played: checking that it is allowed, and listing what it assumes."""

from typing import Literal

from bot.combat import limits
from bot.combat.caller import Caller
from bot.combat.engine import camps
from bot.combat.model.encounter import Encounter
from bot.combat.names import list_names
from bot.combat.refusal import Refusal

Assumption = Literal["tactics", "spending", "orders", "hidden", "unarmed"]


def require_forecastable(encounter: Encounter, caller: Caller, fights: int | None, aim: int | None) -> None:
    """Refuse to simulate a fight unless the GM is asking and the fight can be played to an end."""
    if not caller.gm:  # checked first, because the other refusals could reveal hidden combatants
        raise Refusal("Only this fight's GM can ask for a forecast, since it would give their secrets away.")
    limits.within("fights", fights, 1, limits.FORECAST_FIGHTS)
    limits.within("aim", aim, 1, 99)
    if encounter.ended:
        raise Refusal("This fight has ended, so there is nothing to forecast. /init start opens a new one.")
    everyone = encounter.rows
    if all(one.down for one in camps.members(everyone, "party")):
        raise Refusal(
            "A forecast needs a player or an ally who is standing. "
            "To try the fight before the players join, use /init add with side:player."
        )
    if all(one.down for one in camps.members(everyone, "enemies")):
        raise Refusal("A forecast needs an enemy who is standing. Add one with /init add.")
    if untracked := [one.name for one in everyone if one.profile.life is None]:
        raise Refusal(
            "A forecast can't tell when someone with no hit points or M.D.C. goes down: "
            f"{list_names(untracked)}. Give them some with /init edit."
        )


def list_assumptions(encounter: Encounter) -> list[Assumption]:
    """Return the assumptions that affect a forecast of this particular fight."""
    standing = [one for one in encounter.rows if not one.down]
    applies: dict[Assumption, bool] = {
        "tactics": True,
        "spending": any(
            any(x.missile for x in one.outermost.weapons) or any(x.cost for x in one.profile.powers)
            for one in camps.members(standing, "party")
        ),
        "orders": any(one.orders for one in standing),
        "hidden": any(one.hidden for one in standing),
        "unarmed": any(not one.outermost.weapons for one in standing),
    }
    return [assumption for assumption, relevant in applies.items() if relevant]
