"""Drawing the turn chart's rows: each combatant's name, health and labels, and whether they must act."""

from functools import lru_cache

from bot.views.pictures.drawing import icons
from bot.views.pictures.drawing.canvas import CLEAR, MARGIN, WIDTH, Canvas
from bot.views.pictures.drawing.names import legible
from bot.views.pictures.drawing.palette import Colour
from bot.views.pictures.drawing.sprites import Sprite
from bot.views.pictures.drawing.text import Style, can_draw, fit, measure
from bot.views.pictures.specs import ChartRow, ChartSpec
from bot.views.pictures.turn_chart.geometry import NAME_LEFT, RowGeometry

CAPTION = Style(20, 500)

_TAG = Style(18, 500)

BAR_HEIGHT = 8
_BAR_GAP = 6
_BAND_COLOURS = {
    "unhurt": Colour.MUTED,
    "hurt": Colour.MODEST,
    "badly hurt": Colour.SEVERE,
    "down": Colour.MUTED,
    "suit worn": Colour.MODEST,
    "suit battered": Colour.SEVERE,
}

_LABEL_STYLE = Style(20)
_WIDEST_LABEL = 230
_LABEL_PADDING, _LABEL_GAP, _LABEL_HALF_HEIGHT = 8, 8, 12
_LABELS_RIGHT = WIDTH - MARGIN - 60  # leaves room for "+24"


def draw_row_backgrounds(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry) -> None:
    """Shade the rows. A combatant who must act gets a coloured row, and a defeated one gets no shading."""
    for position, row in enumerate(spec.rows):
        highlight = _highlight_colour(row)
        if highlight or not row.down:
            left, top, right, bottom = geometry.box(position)
            canvas.paste(_background(right - left, bottom - top, highlight), left, top)


def draw_names(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry, right: int) -> None:
    """Draw each row's symbol, name and health to the left of `right`, and outline rows that must act."""
    size = geometry.size
    room = right - NAME_LEFT - 8
    for position, row in enumerate(spec.rows):
        y = geometry.middle(position)
        highlight = _highlight_colour(row)
        if highlight:
            canvas.outline(geometry.box(position), 10, highlight)
        canvas.paste_centred(_symbol(row), MARGIN + 9, y)
        name = legible(row.name, row.side, row.place, can_draw)
        tag = (
            None if (row.band or row.tally) and not row.health_text else row.played
        )  # a word for health has room beside it
        tag_width = measure(tag, _TAG) + _BAR_GAP if tag else 0
        name, fitted = fit(name, size.name, room - tag_width)
        # A row with `health_text` shows its health in a separate column instead.
        if not row.health_text and _draw_health(canvas, row, y + size.small_print_y, size.small_print, room):
            y += size.name_y
        canvas.write(name, NAME_LEFT, y, fitted, highlight or (Colour.FAINT if row.down else Colour.TEXT))
        if tag:
            canvas.write(tag, NAME_LEFT + measure(name, fitted) + _BAR_GAP, y, _TAG, Colour.MUTED)


def health_colour(row: ChartRow) -> Colour:
    """Return the colour for the text that describes a row's health."""
    if row.down:
        return Colour.MUTED
    if row.tally:
        return _BAND_COLOURS["unhurt" if row.tally == "unhurt" else "hurt"]
    return _BAND_COLOURS[row.band] if row.band else Colour.TEXT


@lru_cache(maxsize=18)  # three sizes, with and without labels, in three colours
def _background(width: int, height: int, highlight: Colour | None) -> Sprite:
    row = Canvas(width, height)
    row.fill_rounded((0, 0, width, height), 10, highlight or Colour.MUTED, 2 if highlight else 1)
    return row.sprite()


def _highlight_colour(row: ChartRow) -> Colour | None:
    """Return the highlight colour for a row whose combatant must act, or None for any other row."""
    if row.asked:
        return Colour.ASKED
    return Colour.UP if row.up else None


def _symbol(row: ChartRow) -> Sprite:
    """Return the icon before a name: must react, acting, next or defeated, or else the side's symbol."""
    if row.asked:
        return icons.alert()
    if row.up:
        return icons.arrow(icons.RIGHT, 12, Colour.UP)
    if row.next:
        return icons.next_arrow()
    return icons.skull() if row.down and not row.out else icons.mark_icon("left", row.side, 7)


def _draw_health(canvas: Canvas, row: ChartRow, y: int, style: Style, room: int) -> bool:
    """Draw health under the name, as bars or a word. Return whether there was any to draw."""
    band = row.tally or ((row.out or "down") if row.down else row.band)
    if band:
        words, fitted = fit(f"{band} · {row.played}" if row.played else band, style, room)
        canvas.write(words, NAME_LEFT, y, fitted, health_colour(row))
        return True
    # The body and armor bars have fixed positions, so that they can be told apart without colour.
    room = min(room, 200)
    split = NAME_LEFT + room * 3 // 5
    if row.body is not None:
        draw_bar(canvas, (NAME_LEFT, split), y, row.body, Colour.BODY)
    if row.armor is not None:
        canvas.paste_centred(icons.shield(), split + _BAR_GAP + 6, y)
        draw_bar(canvas, (split + _BAR_GAP + 15, NAME_LEFT + room), y, row.armor, Colour.ARMOR)
    return row.body is not None or row.armor is not None


def draw_bar(canvas: Canvas, span: tuple[int, int], y: int, share: float, colour: Colour) -> None:
    """Draw a bar across `span` (its left and right x). `share` is the fraction to fill, from 0 to 1."""
    left, right = span
    width = right - left
    filled = max(BAR_HEIGHT, round(width * min(share, 1))) if share > 0 else 0
    canvas.paste(_bar(width, filled, colour), left, y - BAR_HEIGHT // 2)


@lru_cache(maxsize=512)
def _bar(width: int, filled: int, colour: Colour) -> Sprite:
    bar = Canvas(width, BAR_HEIGHT, CLEAR)
    if filled < width:
        bar.fill_rounded((0, 0, width, BAR_HEIGHT), BAR_HEIGHT // 2, Colour.MUTED, 4)
    if filled:
        bar.fill_rounded((0, 0, filled, BAR_HEIGHT), BAR_HEIGHT // 2, colour)
    return bar.sprite()


def draw_labels(canvas: Canvas, spec: ChartSpec, geometry: RowGeometry) -> None:
    """Draw as many of each row's status labels as fit on a line, then `+N` for the rest."""
    for position, row in enumerate(spec.rows):
        x, y = NAME_LEFT, geometry.labels_middle(position)
        for shown, label in enumerate(row.labels):
            words, style = fit(legible(label, "effect", shown + 1, can_draw), _LABEL_STYLE, _WIDEST_LABEL)
            if x + measure(words, style) + 2 * _LABEL_PADDING > _LABELS_RIGHT:
                _draw_label(canvas, f"+{len(row.labels) - shown}", _LABEL_STYLE, x, y)
                break
            x = _draw_label(canvas, words, style, x, y) + _LABEL_GAP


def _draw_label(canvas: Canvas, words: str, style: Style, left: int, y: int) -> int:
    """Draw one label, and return the x at which it ends."""
    right = left + measure(words, style) + 2 * _LABEL_PADDING
    canvas.fill_rounded((left, y - _LABEL_HALF_HEIGHT, right, y + _LABEL_HALF_HEIGHT), 6, Colour.LABEL, 3)
    canvas.write(words, left + _LABEL_PADDING, y - 1, style, Colour.LABEL)
    return right
