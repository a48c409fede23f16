"""The books of guns and suits: they change only as an event says, wherever a suit is at the time."""

from collections import Counter

from bot.combat.model.events import (
    ArmorChanged,
    Attacked,
    Damaged,
    Reacted,
    Reloaded,
    SuitChanged,
    WeaponChanged,
)
from tests.combat.random_fights.random_equipment import DRAWS, SAVED_SUITS

BODY = "main body"


def holdings(state, sheets):
    """The points of every suit and the rounds that every gun has spent, by owner and then by what."""
    held = {link.id for one in state.rows for link in one.links if not state.ended}
    assert held == {saved.id for saved in sheets if saved.channel_id}, "a sheet is held while it is in use"
    suits = {saved.sheet.name: saved.sheet.profile for saved in sheets if saved.id not in held}
    for one in state.rows:
        assert not (one.suit and one.suit.profile.spent), "nobody stays in a wreck"
        for suit in filter(None, (one.suit, *one.parked)):
            if not (suit.sheet and state.ended):
                assert _owner(one.id, suit.name) not in suits, "a suit is in one place"
                suits[_owner(one.id, suit.name)] = suit.profile
    books = {owner: _guns(profile) | {BODY: profile.mdc.left} for owner, profile in suits.items()}
    return books | {one.id: _guns(one.profile) for one in state.rows}


def check_step(before, had, has, events):
    """`had` and `has` are the holdings on either side of the step."""
    expected = {owner: Counter(book) for owner, book in had.items()}
    riding = {one.id: one.suit and one.suit.name for one in before.rows}
    for event in events:
        if isinstance(event, SuitChanged):
            riding[event.who.id] = event.name if event.how == "entered" else None
        elif isinstance(event, Attacked | Reacted | Reloaded | WeaponChanged | Damaged | ArmorChanged):
            suit = riding.get(event.who.id)
            _enter(expected.get(_owner(event.who.id, suit), {}), suit, event)
    for owner in expected.keys() & has.keys():
        for what in expected[owner].keys() & has[owner].keys():
            assert has[owner][what] == expected[owner][what], (owner, what, events)


def _enter(book, suit, event):
    match event:
        case Attacked() | Reacted() if event.weapon in DRAWS:
            holder, uses = DRAWS[event.weapon]
            shots = 1
            if isinstance(event, Attacked):
                shots = event.volley or (2 if event.style == "twin" else len(event.targets))
            if holder in book:
                book[holder] += shots * uses
        case Reloaded(restocked=True):
            book[event.weapon] = 0
        case WeaponChanged(how="added"):
            book[event.weapon.name] = 0
        case Damaged() if BODY in book:
            book[BODY] -= sum(x.taken or 0 for x in event.parts if (x.kind, x.name) == ("layer", suit))
        case ArmorChanged(how="repaired") if event.name == suit:
            book[BODY] = event.layer.points


def _owner(who, suit):
    return who if suit is None else suit if suit in SAVED_SUITS else (who, suit)


def _guns(profile):
    guns = [weapon for weapon in profile.weapons if weapon.ammo is not None]
    assert all(0 <= x.fired <= x.ammo and 0 <= x.spares_used <= (x.spares or 0) for x in guns)
    return {x.name: x.fired + x.spares_used * x.ammo - x.loose for x in guns if x.spares is not None}
