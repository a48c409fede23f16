"""`python -m bot.worker`: play one forecast's fights until they are done or the time is up."""

import random
import sys
import threading
from concurrent.futures import Future
from time import monotonic

from msgspec import json

from bot.combat.forecast.series import play_series
from bot.combat.forecast.tally import ForecastTally
from bot.worker.messages import Finished, ForecastJob, Progress

_FIRST_PROGRESS, _PROGRESS_EVERY = 0.1, 1.0  # seconds


def main() -> None:
    job = json.decode(sys.stdin.buffer.read(), type=ForecastJob)
    deadline = monotonic() + job.seconds
    tally, tally_lock = ForecastTally(job.encounter, job.aim), threading.Lock()
    played = Future[None]()
    uniform = random.Random(job.seed).random

    def die(sides: int) -> int:
        return int(uniform() * sides) + 1  # several times quicker than randint

    def play() -> None:
        try:
            for variant, playout in play_series(job.encounter, job.next_id, die, job.fights, job.aim):
                with tally_lock:
                    tally.add(variant, playout)
        except Exception as error:
            played.set_exception(error)
        else:
            played.set_result(None)

    # A daemon thread lets the process exit at the deadline, even in the middle of a long fight.
    threading.Thread(target=play, daemon=True).start()
    pause = _FIRST_PROGRESS
    while not _wait_until_done(played, min(pause, deadline - monotonic())) and monotonic() < deadline:
        with tally_lock:
            so_far = tally.result()
        pause = _PROGRESS_EVERY if so_far else pause
        _send(Progress(so_far.odds if so_far else None))  # it fails if the bot is gone, which ends the worker
    with tally_lock:
        _send(Finished(tally.result()))


def _wait_until_done(played: Future[None], within: float) -> bool:
    """Wait up to `within` seconds, and return whether all fights are played. Re-raise any error in them."""
    try:
        played.result(within)
    except TimeoutError:
        return False
    return True


def _send(message: Progress | Finished) -> None:
    sys.stdout.buffer.write(json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
