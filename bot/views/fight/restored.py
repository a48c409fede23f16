"""Describes what an undo or redo changed, by comparing the fight before and after it."""

from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import Combatant
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Sight
from bot.views.narration.formatting import all_names, names
from bot.views.wording import stat_lines
from bot.views.wording.equipment import ammo_lines, dropped_text
from bot.views.wording.text import bold, escape, fit_lines, series
from bot.views.wording.words import words_for

_LONGEST = 700
_STATUSES = {"standing": "back up", "down": "down", "coma": "in a coma", "dead": "dead"}


def describe_restored(before: Sight, after: Sight) -> list[str]:
    """Return a line for each change, with whom it happened to, like `**Bryn** now: back up · H.P. 18/18`."""
    if before.ended != after.ended:
        return [] if after.ended else ["The fight is open again."]
    lines = []
    alike: dict[str, list[str]] = {}
    for one in after.combatants:
        was = before.find(one.id)
        if was is None:
            lines.append(f"{bold(one.name)} is in the fight.")
            continue
        old, new = _facts(before, was), _facts(after, one)
        if before.round != after.round or not (before.running and after.running):
            del new["actions"]  # they would differ for everyone
        if changed := [fact for kind, fact in new.items() if fact and fact != old[kind]]:
            alike.setdefault(" · ".join(changed), []).append(one.name)
    lines += [f"{all_names(whose)} now: {facts}" for facts, whose in alike.items()]
    if gone := [one.name for one in before.combatants if after.find(one.id) is None]:
        # A player can't tell whether these combatants have left or are only hidden again.
        lines.append(f"{'Out of the fight' if after.viewer.gm else 'No longer in sight'}: {names(gone)}.")
    return fit_lines(lines, _LONGEST).splitlines()


def _facts(sight: Sight, one: Combatant) -> dict[str, str]:
    words, appearance = words_for(sight.rule_set.procedure), sight.appearance(one)
    if sight.is_secret(one):
        health: list[str] = [] if one.down else [appearance.band]
        armor = [f"{escape(name)} {wear}" for name, wear in appearance.armor]
    else:
        health = stat_lines.pools(one.profile, words) or ["no damage taken"]
        armor = [stat_lines.layer_text(layer, words) for layer in one.profile.armor]
    return {
        "status": one.out or ("fleeing" if one.fleeing else _STATUSES[words.status(appearance.status)]),
        "health": " · ".join(health),
        "resources": " · ".join(stat_lines.resources(one.profile)),
        "ammunition": " · ".join(ammo_lines(one.profile)),
        "suit": f"in {escape(appearance.suit)}" if appearance.suit else "on foot",
        "mode": f"{escape(appearance.mode)} mode" if appearance.mode else "",
        "weapon": f"has dropped {dropped_text(appearance.dropped)}" if appearance.dropped else "armed",
        "armor": " · ".join(armor) or "no armor",
        "effects": series([escape(effect.name) for effect in one.effects], 4) or "under no effect",
        "actions": "" if one.down else f"{plural(len(one.left), 'action')} left",
        "holding": "holding" if one.this_round.holding else "not holding",
        "square": f"on {square_name(one.square)}" if one.square else "",
    }
