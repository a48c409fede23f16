"""Turns what a viewer may know into specs for the chart and map pictures, and writes their alt text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from bot.combat import limits
from bot.combat.maps import movement
from bot.combat.model import health
from bot.combat.model.battlemap import OPEN, BattleMap, Distance, square_name
from bot.combat.model.combatant import Combatant, Slot, Square
from bot.combat.visibility.sight import Sight
from bot.views.fight.mobs import health_tally, in_mobs, row_name, runs_to_come
from bot.views.fight.prompts import targets
from bot.views.pictures.specs import ChartRow, ChartSpec, Ground, MapSpec, MapToken, MapView, Mark, StripEntry
from bot.views.pictures.turn_chart.columns import actions_left
from bot.views.wording import stat_lines
from bot.views.wording.equipment import health_word
from bot.views.wording.text import clip, figure, series
from bot.views.wording.words import words_for

WINDOW = 14  # rows on a picture of the whole chart
_STRIP_TURNS = 5
LIVE_ROWS = 7  # four friends, plus whoever is up, asked and next; a phone fits no more
_FEWEST_LIVE_ROWS = 5  # always shown, however much room their labels take
_ALT_TEXT = 1_024
_ALT_LABELS = 4  # per row, so that later rows still fit in the alt text


def round_title(sight: Sight) -> str:
    if sight.ended:
        return "The scene is over" if sight.scene else "The fight is over"
    if sight.scene:
        return "Scene"
    if sight.running:
        return f"Round {sight.round}"
    return f"Break before round {sight.round + 1}" if sight.round else "Getting ready"


def chart_spec(sight: Sight, start: int) -> ChartSpec:
    """Return the data for a chart with a row for every combatant, beginning at row `start`."""
    return _window(sight, [[one] for one in sight.combatants], start, WINDOW)


def board_chart_spec(sight: Sight, most: int) -> ChartSpec:
    """Return the data for the whole chart. If it has more than `most` rows, it centres on whoever is up."""
    rows, turn = in_mobs(sight.combatants), sight.turn or sight.next
    focus = next((place for place, row in enumerate(rows) if turn and turn.who in [x.id for x in row]), 0)
    return _window(sight, rows, max(0, min(focus - most // 2, len(rows) - most)), most)


def live_chart_spec(sight: Sight) -> ChartSpec:
    """Return the data for a turn-order chart of only the rows that matter now, or all in a small fight."""
    rows = in_mobs(sight.combatants)
    if _fits_on_phone(rows):
        return _chart(sight, rows, range(len(rows)))
    place_of = {one.id: place for place, row in enumerate(rows) for one in row}
    ranked = _by_importance(sight) + (sight.combatants if len(rows) <= LIVE_ROWS else [])
    places = list(dict.fromkeys(place_of[one.id] for one in ranked))[:LIVE_ROWS]
    while not _fits_on_phone([rows[place] for place in places]):
        places.pop()
    rest = [one for one in sight.combatants if place_of[one.id] not in places]
    down = sum(one.down for one in rest)
    more = f"+{len(rest)} more" + (f" ({down} down)" if down else "")
    return replace(_chart(sight, rows, sorted(places)), more=more)


def _window(sight: Sight, rows: Sequence[Sequence[Combatant]], start: int, most: int) -> ChartSpec:
    places = range(len(rows))[start : start + most]
    return replace(_chart(sight, rows, places), above=start, below=len(rows) - start - len(places))


def chart_alt(chart: ChartSpec) -> str:
    """Describe the chart in words, for screen readers."""
    told = [f"Turn order. {chart.title}."]
    for row in chart.rows:
        flags = {
            "up": row.up,
            "must defend": row.asked,
            "next": row.next,
            "on auto": row.played == "auto",
            "has orders": row.played == "orders",
            row.out or "down": row.down and not row.health_text,
            f"{actions_left(row.marks)} left": bool(row.marks) and not row.down,
            row.health_text or row.tally: bool(row.health_text or row.tally),
            f"armor {row.armor_text}": bool(row.armor_text),
        }
        notes = (note for note, applies in flags.items() if applies)
        labels = [series(row.labels, _ALT_LABELS)] if row.labels else []
        told.append(", ".join([row.name, *notes, *labels]) + ".")
    if chart.more:
        told.append(f"{chart.more}.")
    return clip(" ".join(told), _ALT_TEXT)


def map_spec(sight: Sight, grid: BattleMap, view: MapView) -> MapSpec:
    """Return the data for drawing the map."""
    tokens = tuple(
        MapToken(one.name, one.side, one.square, _is_up(sight, one), one.down, _crossing(one))
        for one in sight.combatants
        if one.square
    )
    side = stat_lines.length_text(Distance(1, grid.scale), words_for(sight.rule_set.procedure))
    cover = frozenset((at % grid.width, at // grid.width) for at, gives in enumerate(grid.cover) if gives)
    return MapSpec(
        grid.width, grid.height, side, _ground(grid), tokens, grid.route,
        view=view, cover=cover, area=frozenset(grid.area),
    )  # fmt: skip


def live_map_spec(sight: Sight, grid: BattleMap) -> MapSpec:
    """Return the data for the map under a prompt, with a strip of who acts now and who is to come."""
    runs = [run for run, _ in islice(runs_to_come(sight), _STRIP_TURNS)]
    runs = runs if sight.running else in_mobs(sight.combatants)[:_STRIP_TURNS]
    strip = [StripEntry(sight.up.name, sight.up.name, up=True)] if sight.up else []
    strip += [StripEntry(row_name(run), run[0].name) for run in runs]
    title = round_title(sight) if sight.running else ""
    return replace(map_spec(sight, grid, "live"), title=title, strip=tuple(strip))


def map_alt(grid: MapSpec) -> str:
    """Describe the map in words, for screen readers."""
    order = [f"{grid.title}: {', '.join(x.words for x in grid.strip)}."] if grid.title else []
    places = (f"{token.name} on {square_name(token.cell)}." for token in grid.tokens)
    return clip(" ".join([*order, f"Map of {grid.width} by {grid.height} squares.", *places]), _ALT_TEXT)


def _ground(grid: BattleMap) -> frozenset[tuple[Square, Ground]]:
    # A large map is mostly open, so skip those squares by their bytes.
    squares = ((at % grid.width, at // grid.width) for at, cell in enumerate(grid.cells) if cell != OPEN)
    return frozenset((square, terrain) for square in squares if (terrain := grid.terrain(square)) != "open")


def _is_up(sight: Sight, one: Combatant) -> bool:
    return sight.turn is not None and sight.turn.who == one.id


def _fits_on_phone(rows: Sequence[Sequence[Combatant]]) -> bool:
    """Check whether these chart rows fit a phone. Status labels add about half a row's height each."""
    if len(rows) > LIVE_ROWS:
        return False
    labelled = sum(any(map(_labels, row)) for row in rows)
    return len(rows) <= max(_FEWEST_LIVE_ROWS, LIVE_ROWS - labelled // 2)


def _by_importance(sight: Sight) -> list[Combatant]:
    """Rank combatants for a place in the shortened turn chart, most important first. Some appear twice."""
    everyone = sight.combatants
    players = sorted((one for one in everyone if one.side == "player"), key=lambda one: one.down)
    if not sight.round:
        return [*players[: LIVE_ROWS - 1], *reversed(everyone)]  # the GM looks for the newest additions
    standing = [one for one in everyone if not one.down]
    if not sight.running:
        marked = (one for one in standing if one.effects or health_word(sight.appearance(one)) != "unhurt")
        return [*players, *marked, *standing]
    following = sight.find(sight.next.who) if sight.next else None
    winding_up = (one for one in standing if one.this_round.windup)
    rows = [*filter(None, [sight.up, following]), *players, *winding_up]
    if sight.up and not any(map(sight.up.opposes, rows)):
        rows += [one for one in targets.likely(sight, sight.up) if sight.up.opposes(one)][:1]
    return rows or everyone


def _chart(sight: Sight, rows: Sequence[Sequence[Combatant]], places: Iterable[int]) -> ChartSpec:
    now = sight.turn.at if sight.turn and sight.order != "pool" else None
    drawn = (_mob_row(sight, rows[x], x) if rows[x][1:] else _row(sight, rows[x][0], x) for x in places)
    return ChartSpec(sight.order, round_title(sight), tuple(drawn), now)


def _mob_row(sight: Sight, members: Sequence[Combatant], place: int) -> ChartRow:
    """Return one row for a group. At each count it shows the member who is acting, or has the most left."""
    able = [one for one in members if not one.down] or members
    current = sight.turn.slot if sight.turn else None
    best: dict[int, tuple[int, Combatant]] = {}
    for one in able:
        weights: dict[int, int] = {}
        for slot in one.this_round.slots:
            weight = limits.ACTIONS if slot.id == current and _is_up(sight, one) else slot.state == "left"
            weights[slot.at] = weights.get(slot.at, 0) + weight
        best |= {
            at: (weight, one) for at, weight in weights.items() if at not in best or weight > best[at][0]
        }
    marks = (
        _mark(sight, one, slot, slot.id == current and _is_up(sight, one))
        for at, (_, one) in sorted(best.items(), reverse=sight.order == "chart")
        for slot in one.this_round.slots
        if slot.at == at
    )
    ids, tally = {one.id for one in members}, " · ".join(health_tally(sight, members))
    labels = Counter(label for one in able for label in _labels(one))
    return ChartRow(
        row_name(members),
        members[0].side,
        tuple(marks),
        able[0].initiative if len({one.initiative for one in able}) == 1 else None,
        up=sight.turn is not None and sight.turn.who in ids,
        asked=any(one.id in ids for one in sight.asked_out_of_turn),
        down=able[0].down,
        place=place + 1,
        next=sight.next is not None and sight.next.who in ids,
        labels=tuple(f"{count} {label}" for label, count in labels.items()),
        health_text="" if sight.running else tally,
        played="auto" if all(one.auto and not one.down for one in able) else None,
        tally=tally,
    )


def _row(sight: Sight, one: Combatant, place: int) -> ChartRow:
    up = _is_up(sight, one)
    current = sight.turn.slot if sight.turn and up else None
    row = ChartRow(
        one.name,
        one.side,
        tuple(_mark(sight, one, slot, slot.id == current) for slot in one.this_round.slots),
        one.initiative,
        up,
        any(asked.id == one.id for asked in sight.asked_out_of_turn),
        one.down,
        body=health.body_share(one.profile, sight.rule_set),
        armor=health.armor_share(one.profile.armor),
        band=health_word(sight.appearance(one)) if sight.is_secret(one) else None,
        out=None if one.fallen else one.out,
        place=place + 1,
        next=sight.next is not None and sight.next.who == one.id,
        labels=_labels(one),
        played=None if one.down else "orders" if one.orders else "auto" if one.auto else None,
    )
    if sight.running:
        return row
    return replace(row, health_text=_health_text(sight, one), armor_text=_armor_text(sight, one))


def _labels(one: Combatant) -> tuple[str, ...]:
    """Return a combatant's status labels. Those that stop it acting come first, as a long list is cut."""
    if not (one.effects or one.fleeing or one.this_round.holding or one.this_round.windup):
        return ()
    states = {
        "fleeing": one.fleeing,
        "only defending": one.this_round.holding,
        "winding up": one.this_round.windup is not None,
    }
    doing = (label for label, applies in states.items() if applies and not one.down)
    others = (effect.name for effect in one.effects if effect.name.lower() != effect.condition)
    return (*one.conditions, *doing, *others)


def _health_text(sight: Sight, one: Combatant) -> str:
    if one.out and not one.fallen:
        return one.out
    if one.down:
        return {"coma": "in a coma", "dead": "dead"}.get(sight.appearance(one).status, "down")
    pools = [] if sight.is_secret(one) else stat_lines.pools(one.profile, words_for(sight.rule_set.procedure))
    return " · ".join(pools) or health_word(sight.appearance(one))


def _armor_text(sight: Sight, one: Combatant) -> str:
    """Return armor points like `20/40` or, if they're secret, a word for the outermost surviving layer."""
    if sight.is_secret(one):
        wears = [wear for _, wear in sight.appearance(one).armor]
        return next((wear for wear in wears if wear != "destroyed"), "destroyed") if wears else ""
    if not (layers := one.profile.armor):
        return ""
    return f"{figure(sum(x.points for x in layers))}/{figure(sum(x.maximum for x in layers))}"


def _mark(sight: Sight, one: Combatant, slot: Slot, current: bool) -> Mark:
    if slot.state == "left" and (one.down or sight.hindrance(one).disabled):
        return Mark(slot.at, "lost")  # lost unless the combatant recovers in time
    held = slot.state == "left" and (slot.passed or one.this_round.holding)
    return Mark(slot.at, "held" if held else slot.state, current)


def _crossing(one: Combatant) -> tuple[Square, int, int] | None:
    if one.crossing is None:
        return None
    return one.crossing.to, one.crossing.turns, movement.CROSSING_TURNS[one.profile.speed]
