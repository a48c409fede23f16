"""Sums up what many attacks cost their targets. Targets whose numbers are secret share one line."""

from collections.abc import Iterator, Sequence

from bot.combat.model.events import Damaged, Part, Reacted
from bot.combat.model.health import Status
from bot.combat.refusal import plural
from bot.views.narration.compact.group_attacks import merge_parts
from bot.views.narration.damage import is_harmless, part_text
from bot.views.narration.formatting import name, names_with_verb
from bot.views.wording.text import escape, series
from bot.views.wording.words import Words

_FALLEN: dict[Status, str] = {
    "down": "🔻 {} **down**!",
    "coma": "🔻 {} down and **in a coma**!",
    "dead": "💀 {} **dead**!",
}


def losses(events: Sequence[Damaged | Reacted], words: Words) -> Iterator[str]:
    looking: dict[str, list[str]] = {}
    defending: dict[int, list[str]] = {}  # enemies, by the actions that they spent on it
    fallen: dict[Status, list[str]] = {}
    for who in sorted({event.who.id: event.who for event in events}.values(), key=lambda who: who.id):
        own = [event for event in events if event.who.id == who.id]
        hits = [event for event in own if isinstance(event, Damaged) and not is_harmless(event)]
        if fell := any(hit.fell for hit in hits):
            fallen.setdefault(words.status(hits[-1].status), []).append(who.name)
        if (
            who.side == "enemy"
            and not fell
            and (paid := sum(isinstance(x, Reacted) and bool(x.price) for x in own))
        ):
            defending.setdefault(paid, []).append(who.name)
        if who.side == "enemy" and (fell or not hits):
            continue
        if hits and who.secret and all(part.left is None for hit in hits for part in hit.parts):
            looking.setdefault(_looks(hits), []).append(who.name)
        elif lost := _describe_harm(hits, words) + ([] if who.side == "enemy" else _actions_paid(own)):
            yield f"{'💥' if hits else '🛡️'} {name(who)}: {' · '.join(lost)}."
    if defending:
        told = [
            f"{names_with_verb(names, 'spends', 'each spend')} {plural(paid, 'action')}"
            for paid, names in defending.items()
        ]
        yield f"🛡️ {' and '.join(told)} defending."
    if looking:
        told = [f"{names_with_verb(names, 'is', 'are')} {how}" for how, names in looking.items()]
        yield f"💥 {'; '.join(told)}."
    for status, names in fallen.items():
        yield _FALLEN[status].format(names_with_verb(names, "is", "are"))


def _harmed_parts(hits: Sequence[Damaged]) -> tuple[Part, ...]:
    """Total the damage to each armor layer, body part and kind of health that was harmed, health last."""
    parts = [x for hit in hits for x in hit.parts if x.fate in ("damaged", "destroyed", "swallowed")]
    return merge_parts(sorted(parts, key=lambda part: part.kind not in ("layer", "location")))


def _describe_harm(hits: Sequence[Damaged], words: Words) -> list[str]:
    return [part_text(part, words) for part in _harmed_parts(hits)]


def _actions_paid(events: Sequence[Damaged | Reacted]) -> list[str]:
    prices = [event.price for event in events if isinstance(event, Reacted) and event.price]
    borrowed = sum(price.borrowed for price in prices)
    note = f" ({borrowed} from the next round)" if borrowed else ""
    return [f"{plural(len(prices), 'action')} spent defending{note}"] if prices else []


def _looks(hits: Sequence[Damaged]) -> str:
    """Describe a target whose stats are secret, like `hurt, with Vest **destroyed**`, to follow “is”."""
    last = hits[-1]
    if last.suit and last.suit[1] != "destroyed":
        return f"in {escape(last.suit[0])}, which looks {last.suit[1]}"
    gone = [
        escape(x.name) for x in _harmed_parts(hits) if x.kind in ("layer", "location") and x.fate != "damaged"
    ]
    band = "hit only on the armor" if last.band == "unhurt" else last.band
    return f"{band}, with {series(gone)} **destroyed**" if gone else band
