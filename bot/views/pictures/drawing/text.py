"""Measuring, fitting and drawing text.

Lines are put together from cached glyphs, so a new name costs only a few pastes, and threads rarely wait
for the font's lock.
"""

import re
import threading
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from bot.views.pictures.drawing.palette import FULL, Colour
from bot.views.pictures.drawing.sprites import Sprite, make_sprite

_FONT_FILE = fontpkg.path("Noto Sans")
_FONT_LOCK = threading.Lock()  # FreeType faces are not thread-safe
_CAPITAL_HEIGHT = 0.714  # as a share of the font's size
_NARROW = 75  # percent of normal width
_DEVANAGARI = range(0x900, 0x980)  # in the font, but wrong when drawn letter by letter
_COPY_NUMBER = re.compile(r" ?#?\d{1,3}$")  # the " 12" of "Goblin 12"


class Style(NamedTuple):
    """A font's size in pixels, its weight and its width."""

    size: int
    weight: int = 600
    width: int = 100  # percent of normal


class TextSprite(NamedTuple):
    """A drawn line of text, with the offset needed to centre it vertically."""

    sprite: Sprite
    middle: int  # from the sprite's top to half way up its capitals


class _Glyph(NamedTuple):
    """One drawn character, with its offset from the pen and the distance that the pen then advances."""

    coverage: Image.Image
    left: int
    top: int  # from the baseline, so mostly negative
    advance: float


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    """Check whether the font can draw this character properly.

    The font draws the same box for every character that it lacks, so this compares against that box.
    """
    if unicodedata.category(character)[0] in "CM" or ord(character) in _DEVANAGARI:
        return False
    style = Style(20)
    return _glyph(character, style).coverage != _glyph("\uffff", style).coverage


@lru_cache(maxsize=1024)
def measure(words: str, style: Style) -> int:
    """Return the width of a line of text, in pixels."""
    return round(sum(_glyph(character, style).advance for character in words))


@lru_cache(maxsize=1024)
def fit(words: str, style: Style, max_width: int, narrow: bool = True) -> tuple[str, Style]:
    """Make text fit a width, and return it with the style to draw it in.

    The letters are narrowed first, if `narrow` allows. Then the text is cut short, but a number at its end
    is kept, since that is what tells "Goblin 1" from "Goblin 2".
    """
    if narrow and measure(words, style) > max_width:
        style = style._replace(width=_NARROW)
    if measure(words, style) <= max_width:
        return words, style
    number = _COPY_NUMBER.search(words)
    ending = "…" + (number[0] if number else "")
    spare: float = max_width - measure(ending, style)
    kept = ""
    for character in words:
        spare -= _glyph(character, style).advance
        if spare < 0:
            break
        kept += character
    return kept.rstrip() + ending, style


@lru_cache(maxsize=320)
def text_sprite(words: str, style: Style, colour: Colour, shades: tuple[int, int] = (0, FULL)) -> TextSprite:
    """Draw a line of text in a colour. `shades` gives the brightness of its background and its letters."""
    coverage, middle = render_line(words, style)
    return TextSprite(make_sprite(coverage, colour, *shades), middle)


def render_line(words: str, style: Style) -> tuple[Image.Image, int]:
    """Draw a line of text as a grey image. Also return the y of the middle of its capital letters."""
    glyphs = [_glyph(character, style) for character in words or " "]
    top = min(glyph.top for glyph in glyphs)
    bottom = max(glyph.top + glyph.coverage.height for glyph in glyphs)
    coverage = Image.new("L", (measure(words, style) + 2, bottom - top))
    draw = ImageDraw.Draw(coverage)
    pen = 1.0
    for glyph in glyphs:
        draw.bitmap((round(pen) + glyph.left, glyph.top - top), glyph.coverage, 255)
        pen += glyph.advance
    return coverage, -top - round(style.size * _CAPITAL_HEIGHT / 2)


@lru_cache(maxsize=2048)
def _glyph(character: str, style: Style) -> _Glyph:
    with _FONT_LOCK:
        font = _font(style)
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        coverage = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(coverage).text((-left, -top), character, 255, font, anchor="ls")
        return _Glyph(coverage, left, top, font.getlength(character))


@lru_cache(maxsize=6)
def _font(style: Style) -> ImageFont.FreeTypeFont:
    # The basic engine is the only one that every host has.
    font = ImageFont.truetype(str(_FONT_FILE), style.size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([style.weight, style.width])
    return font
