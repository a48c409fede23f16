"""Turns what a viewer may know into specs for the chart and map pictures, and writes their alt text."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.combat.engine import movement
from bot.combat.model import health
from bot.combat.model.battlemap import METRES, OPEN, BattleMap, square_name
from bot.combat.model.combatant import Combatant, Slot, Square
from bot.combat.visibility.sight import Sight
from bot.views.fight.prompts import targets
from bot.views.pictures.specs import ChartRow, ChartSpec, Ground, MapSpec, MapToken, Mark
from bot.views.pictures.turn_chart.columns import actions_left
from bot.views.wording import stat_lines
from bot.views.wording.equipment import health_word
from bot.views.wording.text import clip, figure, series
from bot.views.wording.words import words_for

WINDOW = 14  # rows on the board's chart: enough for four friends and ten goblins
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


def window_start(sight: Sight) -> int:
    """Return the first row to show, so that the chart is centred on the combatant whose turn it is."""
    turn = sight.turn or sight.next
    focus = next((index for index, one in enumerate(sight.combatants) if turn and one.id == turn.who), 0)
    return max(0, min(focus - WINDOW // 2, len(sight.combatants) - WINDOW))


def chart_spec(sight: Sight, start: int) -> ChartSpec:
    """Return the data for drawing the turn-order chart, beginning at row `start`."""
    places = range(len(sight.combatants))[start : start + WINDOW]
    return replace(_chart(sight, places), above=start, below=len(sight.combatants) - start - len(places))


def live_chart_spec(sight: Sight) -> ChartSpec:
    """Return the data for a turn-order chart of only the rows that matter now, or all in a small fight."""
    if _fits_on_phone(sight.combatants):
        return chart_spec(sight, 0)
    rows = list({one.id: one for one in _by_importance(sight)}.values())[:LIVE_ROWS]
    while not _fits_on_phone(rows):
        rows.pop()
    shown = {one.id for one in rows}
    places = [place for place, one in enumerate(sight.combatants) if one.id in shown]
    rest = [one for one in sight.combatants if one.id not in shown]
    down = sum(one.down for one in rest)
    return replace(_chart(sight, places), more=f"+{len(rest)} more" + (f" ({down} down)" if down else ""))


def chart_alt(chart: ChartSpec) -> str:
    """Describe the chart in words, for screen readers."""
    told = [f"Turn order. {chart.title}."]
    for row in chart.rows:
        flags = {
            "up": row.up,
            "to react": row.asked,
            "next": row.next,
            "on auto": row.played == "auto",
            "has orders": row.played == "orders",
            row.out or "down": row.down and not row.health_text,
            f"{actions_left(row.marks)} left": bool(row.marks) and not row.down,
            row.health_text: bool(row.health_text),
            f"armor {row.armor_text}": bool(row.armor_text),
        }
        notes = (note for note, applies in flags.items() if applies)
        labels = [series(row.labels, _ALT_LABELS)] if row.labels else []
        told.append(", ".join([row.name, *notes, *labels]) + ".")
    if chart.more:
        told.append(f"{chart.more}.")
    return clip(" ".join(told), _ALT_TEXT)


def map_spec(
    sight: Sight, grid: BattleMap, *, whole: bool = False, reach: dict[Square, int] | None = None
) -> MapSpec:
    """Return the data for drawing the map, with the squares in `reach` shaded."""
    tokens = tuple(
        MapToken(one.name, one.side, one.square, _is_up(sight, one), one.down, _crossing(one))
        for one in sight.combatants
        if one.square
    )
    side = stat_lines.length_text(METRES[grid.scale])
    shaded = frozenset((reach or {}).items())
    return MapSpec(grid.width, grid.height, side, _ground(grid), tokens, grid.route, shaded, whole)


def live_map_spec(sight: Sight) -> MapSpec | None:
    """Return the data for the map under a prompt, if any. A large map is cropped around whoever acts."""
    return map_spec(sight, sight.map) if sight.map else None


def map_alt(grid: MapSpec) -> str:
    """Describe the map in words, for screen readers."""
    places = (f"{token.name} on {square_name(token.cell)}." for token in grid.tokens)
    return clip(" ".join([f"Map of {grid.width} by {grid.height} squares.", *places]), _ALT_TEXT)


def _ground(grid: BattleMap) -> frozenset[tuple[Square, Ground]]:
    # A large map is mostly open, so skip those squares by their bytes.
    squares = ((at % grid.width, at // grid.width) for at, cell in enumerate(grid.cells) if cell != OPEN)
    return frozenset((square, terrain) for square in squares if (terrain := grid.terrain(square)) != "open")


def _is_up(sight: Sight, one: Combatant) -> bool:
    return sight.turn is not None and sight.turn.who == one.id


def _fits_on_phone(rows: Sequence[Combatant]) -> bool:
    """Check whether these chart rows fit a phone. Status labels add about half a row's height each."""
    labelled = sum(bool(_labels(one)) for one in rows)
    return len(rows) <= max(_FEWEST_LIVE_ROWS, LIVE_ROWS - labelled // 2)


def _by_importance(sight: Sight) -> list[Combatant]:
    """Rank combatants for a place in the shortened turn chart, most important first. Some appear twice."""
    everyone, asked = sight.combatants, sight.asked_out_of_turn
    players = sorted((one for one in everyone if one.side == "player"), key=lambda one: one.down)
    if not sight.round:
        return [*players[: LIVE_ROWS - 1], *reversed(everyone)]  # the GM looks for the newest additions
    standing = [one for one in everyone if not one.down]
    if not sight.running:
        marked = (one for one in standing if one.effects or health_word(sight.appearance(one)) != "unhurt")
        return [*players, *marked, *standing]
    following = sight.find(sight.next.who) if sight.next else None
    winding_up = (one for one in standing if one.this_round.windup)
    # A blast can ask a dozen at once, and they must not crowd out whoever is next.
    pressing = filter(None, [sight.up, *asked[:1], following, *asked[1:]])
    rows = [*pressing, *players, *winding_up]
    if sight.up and not any(map(sight.up.opposes, rows)):
        rows += [one for one in targets.likely(sight, sight.up) if sight.up.opposes(one)][:1]
    # A small fight only loses rows to make room for labels, so it keeps as many as fit.
    return [*rows, *everyone] if len(everyone) <= LIVE_ROWS else rows or everyone


def _chart(sight: Sight, places: Iterable[int]) -> ChartSpec:
    now = sight.turn.at if sight.turn and sight.order != "pool" else None
    return ChartSpec(sight.order, round_title(sight), tuple(_row(sight, place) for place in places), now)


def _row(sight: Sight, place: int) -> ChartRow:
    one = sight.combatants[place]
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
    states = {
        "fleeing": one.fleeing,
        "holding": one.this_round.holding,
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
