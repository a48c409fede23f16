"""The calls that one exchange takes, at a pace that gives each of its steps a board edit of its own."""

from benchmarks.party import Party
from bot.settings import Settings

_THINKING = (
    Settings.board_interval + 0.75
)  # time enough for a busy machine to draw a board that was held back


async def per_exchange(party: Party) -> dict[str, float]:
    """The party must be at a turn, and is at one afterwards."""
    server = party.server
    while True:
        await server.quiet(_THINKING)
        start = len(server.calls)
        before_result = [await _calls_until_result(party)]
        if "dodge" in party.controls:  # else the attack missed, and there was nothing to react to
            await server.quiet(_THINKING)
            before_result.append(await _calls_until_result(party))
            if "target" in party.controls:
                break
        while "target" not in party.controls:
            await party.play()
    await server.quiet(_THINKING)
    return {"calls_before_result": max(before_result), "calls_per_exchange": len(server.calls) - start}


async def _calls_until_result(party: Party) -> int:
    calls = party.server.calls
    start = len(calls)
    await party.play()  # which accepts only a public reply
    return 1 + [call.kind for call in calls[start:]].index("reply")
