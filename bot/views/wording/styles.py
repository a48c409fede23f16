"""What each style of attack does, in few enough words for a menu."""

from bot.combat.attacks.odds import lowest_hit
from bot.combat.model.combatant import Style
from bot.combat.model.styles import CALLED_HIT, PULLED_ON, STUN_ROUNDS, STYLE_RULES
from bot.combat.rulebook import House, OrderName
from bot.views.wording.text import signed


def style_effect(style: Style, house: House, order: OrderName, *, blind: bool) -> str:
    """Say what a style does, briefly enough for a menu. `blind` means defenders choose before the roll."""
    bonus = f"{signed(STYLE_RULES[style].bonus)} to strike"
    called = f"{CALLED_HIT}+ hits the location below"
    effects: dict[Style, str] = {
        "normal": "the target may defend" if blind else _hits_on(house),
        "power": "doubles the damage dice",
        "aimed": bonus,
        "wild": f"{bonus}, as when running or unsighted",
        "called": called,
        "aimed_called": f"{bonus}, and {called}",
        "sneak": "the target is unaware, and can't defend",
        "knockdown": f"a hit also costs them an action{_fall(house, order)}",
        "twin": "both blades, at one target or two; you can't parry until you are next up",
        "pull": f"a second roll of {PULLED_ON}+ halves the damage and leaves them standing",
        "disarm": "no damage; a hit makes them drop their weapon",
        "knockout": f"a hit on your knockout roll also stuns for {STUN_ROUNDS} rounds",
        "death_blow": "what gets past armor is doubled, straight to hit points",
    }
    return effects[style]


def _hits_on(house: House) -> str:
    close, far = lowest_hit(house, ranged=False), lowest_hit(house, ranged=True)
    return f"hits on {close}+" + ("" if far == close else f", or {far}+ at range") + " unless defended"


def _fall(house: House, order: OrderName) -> str:
    if house.lose_initiative == "skip":
        return ""
    behind = house.lose_initiative == "behind" and order == "chart"
    return " and drops them behind you" if behind else " and drops them to last"
