"""Lists the combatants as text, at several levels of detail."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import Combatant, RoundState, Side
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Sight
from bot.views.fight.mobs import health_tally, in_mobs, row_name
from bot.views.wording import stat_lines
from bot.views.wording.equipment import ammo_lines, dropped_text, health_word, mode_text
from bot.views.wording.power_lines import power_text, windup_name
from bot.views.wording.tactics import orders_text
from bot.views.wording.text import bold, escape, figure, fit_lines, pack, series
from bot.views.wording.words import Words, words_for

_SIDES: dict[Side, str] = {"player": "Players", "ally": "Allies", "enemy": "Enemies"}
_IN_BRIEF = ("Orders", "Health", "Resources", "Armor", "Bonuses", "Weapons", "Recharging", "Effects")
_DOT = " · "
_LONGEST_LIST = 500  # characters on one line; with its title, the line must fit the smallest page


def combatant_list(sight: Sight, limit: int, only: Sequence[Combatant] | None = None) -> str:
    """List all the combatants, or `only` these, in as much detail as fits in `limit` characters."""
    if not (shown := sight.combatants if only is None else only):
        return "Nobody is in sight yet."
    for layout in (_full, _compact):
        if len(text := "\n".join(layout(sight, shown))) <= limit:
            return text
    return short_list(sight, limit, shown)


def short_list(sight: Sight, limit: int, shown: Sequence[Combatant]) -> str:
    """List combatants with a line for each one or each mob. A heading would count towards "+3 more"."""
    lines = [_mob_line(sight, row) if row[1:] else _one_line(sight, row[0]) for row in in_mobs(shown)]
    return fit_lines(lines, limit) or "Nobody is in sight yet."


def full_details(sight: Sight, one: Combatant, *, brief: bool = False) -> list[str]:
    """Return lines with all that the viewer knows about a combatant, or if `brief` only the basics."""
    words, profile = _words(sight), one.profile
    details = {
        "Orders": _orders(sight, one),
        "Health": _health(sight, one),
        "Resources": stat_lines.resource_details(profile),
        "Armor": _armor(sight, one),
        "Locations": [stat_lines.location_text(x) for x in profile.locations],
        **{
            f"{escape(layer.name)} locations": [stat_lines.location_text(x) for x in layer.locations]
            for layer in profile.armor
        },
        "Bonuses": stat_lines.bonuses(profile, words),
        "Weapons": [stat_lines.weapon_text(weapon, words) for weapon in profile.weapons],
        "Modes": [mode_text(mode) for mode in sight.modes(one)],
        "Powers": [power_text(power, words) for power in profile.powers],
        "Recharging": [escape(name) for name in one.recharging],
        "Traits": stat_lines.traits(profile, words),
        "Effects": [stat_lines.effect_text(effect, words) for effect in one.effects],
        "Skills": list(map(stat_lines.skill_text, profile.skills)),
    }
    initiative = (
        [f"initiative {figure(one.initiative)}"] if sight.running and one.initiative is not None else []
    )
    lines = [
        _DOT.join([_name(sight, one), one.side, *initiative, _actions(sight, one), *_states(sight, one)])
    ]
    for title, items in details.items():
        if brief and title not in _IN_BRIEF:
            continue
        # Avoid a markdown list, which could swallow the next combatant's name.
        lines += [f"• {title}: {', '.join(some)}" for some in pack(items, _LONGEST_LIST, ", ")]
    for note in [] if brief else stat_lines.note_lines(profile):
        lines += [" ".join(some) for some in pack(note.split(" "), _LONGEST_LIST, " ")]
    return lines


def _full(sight: Sight, shown: Sequence[Combatant]) -> Iterator[str]:
    for heading, members in _by_side(shown):
        yield heading
        for one, *others in _rows(sight, members):
            if others:
                yield _mob_line(sight, [one, *others])
                continue
            # A secret combatant's health is a word or two, too short for a line of its own.
            band, pools = (_health(sight, one), []) if sight.is_secret(one) else ([], _health(sight, one))
            actions = [_actions(sight, one)] if one.down or not (sight.ended or sight.scene) else []
            yield _DOT.join([_name(sight, one), *actions, *band, *_states(sight, one)])
            effects = [stat_lines.effect_text(effect, _words(sight)) for effect in one.effects]
            armor = [] if one.down and sight.is_secret(one) else _armor(sight, one)
            if details := [
                *pools,
                *stat_lines.resources(one.profile),
                *armor,
                *ammo_lines(one.profile),
                *effects,
            ]:
                yield "-# " + _DOT.join(details)


def _compact(sight: Sight, shown: Sequence[Combatant]) -> Iterator[str]:
    for heading, members in _by_side(shown):
        yield heading
        yield from (_mob_line(sight, x) if x[1:] else _one_line(sight, x[0]) for x in _rows(sight, members))


def _rows(sight: Sight, shown: Sequence[Combatant]) -> Iterator[Sequence[Combatant]]:
    """Yield a mob as one row if its numbers are secret anyway, and everyone else alone."""
    for row in in_mobs(shown):
        yield from [row] if sight.is_secret(row[0]) else ([one] for one in row)


def _mob_line(sight: Sight, members: Sequence[Combatant]) -> str:
    able = [one for one in members if not one.down]
    up = "▶ " if sight.turn and any(one.id == sight.turn.who for one in members) else ""
    states = Counter(effect.name for one in able for effect in one.effects)
    states.update(word for one in able for word, on in (("fleeing", one.fleeing), ("auto", one.auto)) if on)
    counted = [escape(word if count == len(able) else f"{count} {word}") for word, count in states.items()]
    hidden = ["hidden"] if members[0].hidden else []
    return _DOT.join([up + bold(row_name(members)), *health_tally(sight, members), *hidden, *counted[:4]])


def _by_side(shown: Sequence[Combatant]) -> Iterator[tuple[str, Sequence[Combatant]]]:
    for side, title in _SIDES.items():
        if members := [one for one in shown if one.side == side]:
            yield f"__{title}__", members


def _one_line(sight: Sight, one: Combatant) -> str:
    left = [f"{len(one.left)} left"] if sight.running and not one.down else []
    down = [_actions(sight, one)] if one.down else []
    effects = [series([escape(effect.name) for effect in one.effects], 2)] if one.effects else []
    return _DOT.join([_name(sight, one), *left, *down, *_health(sight, one), *effects])


def _words(sight: Sight) -> Words:
    return words_for(sight.rule_set.procedure)


def _name(sight: Sight, one: Combatant) -> str:
    return ("▶ " if sight.turn and sight.turn.who == one.id else "") + bold(one.name)


def _actions(sight: Sight, one: Combatant) -> str:
    if one.out and not one.fallen:
        return one.out
    if one.down:
        return {"coma": "in a coma", "dead": "dead"}.get(sight.appearance(one).status, "down")
    if not sight.running:
        initiative = "" if one.initiative is None else f"{_DOT}initiative {figure(one.initiative)}"
        return plural(sight.actions_per_round(one), "action") + initiative
    return f"{len(one.left)} of {plural(len(one.this_round.slots), 'action')}"


def _states(sight: Sight, one: Combatant) -> list[str]:
    this_round = RoundState() if one.down else one.this_round
    appearance = sight.appearance(one)
    states = [
        square_name(one.square) if sight.map and one.square else "",
        "hidden" if one.hidden else "",
        "fleeing" if one.fleeing else "",
        "away" if one.away else "",
        "has orders" if one.orders else "auto" if one.auto else "",
        f"{escape(appearance.mode)} mode" if appearance.mode else "",
        f"dropped {dropped_text(appearance.dropped)}" if appearance.dropped else "",
        "can't parry" if one.off_guard and not one.down else "",
        "only defending" if this_round.holding else "",
        "taking hits" if this_round.taking else "",
        f"winding up: {windup_name(this_round.windup.plan)}" if this_round.windup else "",
        f"standing dodge {this_round.standing_dodge.roll.total}" if this_round.standing_dodge else "",
        f"owes {plural(one.debt, 'action')}" if one.debt else "",
        f"concentrating on {escape(power)}" if (power := sight.concentrating_on(one)) else "",
        _death_saves(one) if sight.is_dying(one) else "",
    ]
    return [state for state in states if state]


def _orders(sight: Sight, one: Combatant) -> list[str]:
    """Describe what the bot was told to do for a combatant, or nothing if the viewer may not know it."""
    target = sight.find(one.orders.target) if one.orders else None
    return [orders_text(one.orders, target.name)] if one.orders and target else []


def _death_saves(one: Combatant) -> str:
    count = one.death_saves
    return "stable" if count.stable else f"death saves: {count.successes} made, {count.failures} failed"


def _health(sight: Sight, one: Combatant) -> list[str]:
    if sight.is_secret(one):
        return [] if one.down else [health_word(sight.appearance(one))]
    return stat_lines.pools(one.profile, _words(sight))


def _armor(sight: Sight, one: Combatant) -> list[str]:
    if sight.is_secret(one):
        return [f"{escape(name)} {wear}" for name, wear in sight.appearance(one).armor]
    return [stat_lines.layer_text(layer, _words(sight)) for layer in one.profile.armor]
