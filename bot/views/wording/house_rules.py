"""Explains each house rule and each style of attack in plain words."""

from bot.combat.attacks.odds import lowest_hit
from bot.combat.fields import Setting
from bot.combat.model.combatant import Style
from bot.combat.model.styles import CALLED_HIT, PULLED_ON, STUN_ROUNDS, STYLE_RULES
from bot.combat.rulebook import House, OrderName
from bot.views.wording.tactics import minutes_text
from bot.views.wording.text import signed

_MEANINGS: dict[str, dict[Setting, str]] = {
    "steps": {
        "nearest": "Slots are spaced by initiative ÷ actions, to the nearest whole or half count.",
        "down": "Slots are spaced by initiative ÷ actions, rounded down.",
        "favor_players": "Slots are spaced by initiative ÷ actions: down for the party, up for enemies.",
    },
    "lose_initiative": {
        "last": "Losing initiative moves your next slot to the very end of the round.",
        "behind": "Losing initiative spreads your actions afresh, just behind whoever caused it.",
        "skip": "Losing initiative erases your next slot.",
    },
    "duel": {
        True: "Exactly two fighters with equal actions simply take turns about.",
        False: "Two fighters use the chart like any other number.",
    },
    "dodge_lasts": {
        "attack": "A dodge answers one attack.",
        "standing": "A paid dodge also stops later strikes that it beats, until the turn it cost comes.",
    },
    "borrow": {
        True: "With no actions left, a dodge can be paid from the next round.",
        False: "With no actions left, you can't pay for a dodge.",
    },
    "last_point": {
        True: "The last M.D.C. armor over a soft body stops the whole hit that destroys it.",
        False: "Damage beyond destroyed M.D.C. armor goes on to the wearer.",
    },
    "unit": {
        "sdc": "Damage that names no unit is S.D.C.",
        "md": "Damage that names no unit is M.D.",
    },
    "criticals": {
        True: "A critical hit doubles damage.",
        False: "A critical hit does ordinary damage.",
    },
    "free_move": {
        True: "On a map, your first move of a round costs nothing.",
        False: "On a map, every move costs an action.",
    },
    "reroll": {
        True: "Initiative is rolled afresh each round.",
        False: "Initiative is kept from round to round.",
    },
    "pause": {
        True: "There is a break after each round, until the GM begins the next.",
        False: "Each round follows the last by itself.",
    },
    "secret_enemies": {
        True: "Players see enemies only as unhurt, hurt, badly hurt or down.",
        False: "Players see enemies' exact numbers.",
    },
    "ties": {
        "rows": "On a tie, players go first, then allies, then enemies, each in order of joining.",
        "bonus": "On a tie, the higher initiative bonus goes first.",
    },
    "critical_dice": {
        "double": "With criticals on, the damage dice are rolled once and doubled.",
        "reroll": "With criticals on, the damage dice are rolled twice.",
    },
    "effect_rounds": {
        "current": "The current round counts as an effect's first.",
        "bearer": "The current round counts as an effect's first only if its bearer still has a turn in it.",
    },
    "death_saves": {
        True: "A player's combatant at 0 hit points saves against death at the start of each round.",
        False: "There are no death saves.",
    },
    "gunfire": {
        "off": "A ranged attack is dodged like any other.",
        "by_range": "Dodging a ranged attack is at −10 within 3 m, and at −5 within 15 m.",
        "flat": "Dodging any ranged attack is at −10.",
    },
    "ranges": {
        True: "On a map, an attack or a power needs reach and sight, and cover and areas count.",
        False: "On a map, the bot gives distances, and the GM decides what reaches.",
    },
    "chart_in_turn": {
        True: "A turn shows a picture of the chart or the map, and the pinned board is text.",
        False: "Only the pinned board shows pictures.",
    },
    "entered_rolls": {
        "everyone": "Anyone may enter a die that they rolled at the table.",
        "gm": "Only the GM may enter a die rolled at the table.",
    },
}


def setting_text(rule: str, value: Setting) -> str:
    """Show a house rule's name and value."""
    if rule in ("remind_after", "act_after"):
        return f"`{rule}` **{minutes_text(int(value)) if value else 'off'}**"
    shown = ("on" if value else "off") if isinstance(value, bool) else value
    return f"`{rule}` **{str(shown).replace('_', ' ')}**"


def explain_rule(rule: str, value: Setting) -> str:
    """Explain in one sentence what this value of a house rule does."""
    if rule == "ranged_hit":
        return f"A ranged strike needs {value} or more to hit."
    if rule == "aimed_called":
        return f"An aimed called shot costs {value} actions."
    if rule == "remind_after":
        return (
            f"Whoever is asked is reminded once, after {minutes_text(int(value))}."
            if value
            else "Nobody is reminded."
        )
    if rule == "act_after":
        return (
            f"The bot answers for a player who is silent for {minutes_text(int(value))}."
            if value
            else "The bot waits for a player however long it takes."
        )
    return _MEANINGS[rule][value]


def style_effect(style: Style, house: House, order: OrderName, *, blind: bool) -> str:
    """Explain an attack style, like aimed, for a menu. `blind` means defenders choose before the roll."""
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
        "knockdown": f"a hit also costs them an action{_knockdown_initiative(house, order)}",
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


def _knockdown_initiative(house: House, order: OrderName) -> str:
    if house.lose_initiative == "skip":
        return ""
    behind = house.lose_initiative == "behind" and order == "chart"
    return " and drops them behind you" if behind else " and drops them to last"
