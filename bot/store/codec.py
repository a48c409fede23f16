"""Encoding stored values as JSON. Fight states are large and many, so they are also compressed."""

import zlib
from collections.abc import Iterable

from msgspec.json import Decoder
from msgspec.json import encode as encode

from bot.combat.dice import Rolled
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Damaged, Event, Healed
from bot.combat.model.profiles.profile import Profile
from bot.combat.record import replace
from bot.combat.rulebook import House
from bot.combat.tactics.deadlines import Deadline
from bot.sheets.cards.card import Changes
from bot.sheets.previews.preview import Preview
from bot.sheets.sheet import Sheet

decode_changes = Decoder(Changes).decode
decode_deadlines = Decoder(tuple[Deadline, ...]).decode
decode_house = Decoder(House).decode
decode_seats = Decoder(tuple[int, ...]).decode
decode_preview = Decoder(Preview).decode
decode_profile = Decoder(Profile).decode
decode_renames = Decoder(list[tuple[str, str]]).decode
decode_sheet = Decoder(Sheet).decode
_decode_events = Decoder(list[Event]).decode
_SAME_ROLL = Rolled("", "", 0)  # stands for the roll of the damage or healing before it
_decode_state = Decoder(Encounter).decode


def pack_state(state: Encounter) -> bytes:
    return zlib.compress(encode(state), 1)


def unpack_state(packed: bytes) -> Encounter:
    return _decode_state(zlib.decompress(packed))


def encode_events(events: Iterable[Event]) -> bytes:
    """Encode one command's events. A damage or healing roll that targets share is written only once."""
    stored: list[Event] = []
    last = None
    for event in events:
        if isinstance(event, Damaged | Healed):
            stored.append(replace(event, rolled=_SAME_ROLL) if event.rolled == last else event)
            last = event.rolled
        else:
            stored.append(event)
    return encode(stored)


def decode_events(stored: bytes) -> list[Event]:
    """Decode one command's events, giving each target its copy of a shared damage or healing roll."""
    events, last = _decode_events(stored), _SAME_ROLL
    for index, event in enumerate(events):
        if not isinstance(event, Damaged | Healed):
            continue
        if event.rolled == _SAME_ROLL:
            events[index] = replace(event, rolled=last)
        else:
            last = event.rolled
    return events
