"""Turns picture specs into attachments."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from bot.views.fight import picture_specs
from bot.views.pictures.map.picture import draw_map
from bot.views.pictures.specs import ChartSpec, MapSpec
from bot.views.pictures.turn_chart.picture import draw_chart
from bot.views.ui.post import Upload

_CACHE_SIZE = 256  # pictures: about 5 MB, or a few seconds of the busiest bot

# Encoding is one long call that releases the GIL, so it runs on a thread. Drawing does not: it is a hundred
# short calls, and under load the thread would be slow to get the GIL back after each one.
_ENCODER = ThreadPoolExecutor(1, "png")

_HEAD_START = 0.0003  # seconds; an idle thread needs less, and a busy one isn't worth waiting for


@lru_cache(_CACHE_SIZE)
def start_drawing(spec: ChartSpec | MapSpec) -> Future[bytes]:
    """Draw a chart or a map, and start encoding it in the background."""
    canvas = draw_chart(spec) if isinstance(spec, ChartSpec) else draw_map(spec)
    begun = threading.Event()

    def encode() -> bytes:
        begun.set()
        return canvas.png()

    png = _ENCODER.submit(encode)
    # Without this wait, the thread would not get the GIL until the caller had nothing left to do.
    begun.wait(_HEAD_START)
    return png


def upload(spec: ChartSpec | MapSpec) -> Upload:
    """Return a chart or a map as a file, with its description for screen readers."""
    png = start_drawing(spec).result()
    if isinstance(spec, ChartSpec):
        return Upload("turns.png", png, picture_specs.chart_alt(spec))
    return Upload("map.png", png, picture_specs.map_alt(spec))
