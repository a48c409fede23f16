"""Turns picture specs into attachments. A picture on both the live message and the board is drawn once."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from bot.views.fight import picture_specs
from bot.views.pictures.drawing.canvas import Canvas
from bot.views.pictures.map.picture import draw_map
from bot.views.pictures.specs import ChartSpec, MapSpec
from bot.views.pictures.turn_chart.picture import draw_chart
from bot.views.ui.post import Upload

_CACHE_SIZE = 256  # cached pictures of each kind: about 3 MB, or a few seconds of the busiest bot

# Encoding is one long call that releases the GIL, so it runs on a thread. Drawing does not: it is a hundred
# short calls, and under load the thread would be slow to get the GIL back after each one.
_ENCODER = ThreadPoolExecutor(1, "png")

_HEAD_START = 0.0003  # seconds; an idle thread needs less, and a busy one isn't worth waiting for


@lru_cache(_CACHE_SIZE)
def start_chart(spec: ChartSpec) -> Future[bytes]:
    """Draw a chart, and start encoding it in the background."""
    return _start_encoding(draw_chart(spec))


@lru_cache(_CACHE_SIZE)
def start_map(spec: MapSpec) -> Future[bytes]:
    """Draw a map, and start encoding it in the background."""
    return _start_encoding(draw_map(spec))


def _start_encoding(canvas: Canvas) -> Future[bytes]:
    begun = threading.Event()

    def encode() -> bytes:
        begun.set()
        return canvas.png()

    png = _ENCODER.submit(encode)
    # Without this wait, the thread would not get the GIL until the caller had nothing left to do.
    begun.wait(_HEAD_START)
    return png


def chart_png(spec: ChartSpec) -> bytes:
    return start_chart(spec).result()


def map_png(spec: MapSpec) -> bytes:
    return start_map(spec).result()


def chart_upload(spec: ChartSpec) -> Upload:
    return Upload("turns.png", chart_png(spec), picture_specs.chart_alt(spec))


def map_upload(spec: MapSpec) -> Upload:
    return Upload("map.png", map_png(spec), picture_specs.map_alt(spec))
