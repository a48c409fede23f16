"""Exports the state of a fight as JSON, for people and scripts to read."""

import json
from itertools import zip_longest

from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import Combatant
from bot.combat.model.profiles import ammunition
from bot.combat.model.profiles.profile import POOLS
from bot.combat.visibility.sight import Sight
from bot.views.ui.post import Post, Upload

_FORMAT = 1


def report_post(sight: Sight) -> Post:
    """Build the reply to /init export."""
    report = {
        "format": _FORMAT,
        "name": sight.name,
        "rules": sight.rules,
        "house_rules": sight.house.settings,
        "round": sight.round,
        "ended": sight.ended,
        "scene": sight.scene,
        "up": sight.up.name if sight.up else None,
        "waiting_for": [one.name for one in sight.asked_out_of_turn],
        "combatants": [_combatant(sight, one) for one in sight.combatants],
    }
    data = json.dumps(report, indent=2, ensure_ascii=False).encode()
    return Post("The fight as it stands.", uploads=(Upload("encounter.json", data),))


def _combatant(sight: Sight, one: Combatant) -> dict[str, object]:
    pools, appearance = one.profile.pools, sight.appearance(one)
    layers = [name for name, _ in appearance.armor]
    points = [layer.points for layer in one.profile.armor]  # none for a secret enemy
    return {
        "name": one.name,
        "side": one.side,
        "group": one.group,
        "hidden": one.hidden,
        "initiative": one.initiative,
        "actions_left": len(one.left),
        "slots": [slot.at for slot in one.left] if sight.order == "chart" else None,
        "holding": one.this_round.holding,
        **{name: pools[name].left if name in pools else None for name in POOLS},
        "down": one.fallen,
        "out": one.out,
        "condition": appearance.status,
        "band": appearance.band,
        "armor": [{"name": name, "points": left} for name, left in zip_longest(layers, points)],
        "effects": [effect.name for effect in one.effects],
        "square": square_name(one.square) if one.square else None,
        "resources": {resource.name: resource.left for resource in one.profile.resources},
        "conditions": one.conditions,
        "temp_hp": None if sight.is_secret(one) else one.profile.temp_hp,
        "ammo": {x.name: ammunition.left(one.profile, x) for x in one.profile.weapons if x.ammo is not None},
        "reserve": {x.name: ammunition.reserve(x) for x in one.profile.weapons if x.ammo is not None},
        "recharging": list(one.recharging),
        "skills": {skill.name: skill.rating for skill in one.profile.skills},
        "suit": appearance.suit,
        "mode": appearance.mode,
        "auto": one.auto,
    }
