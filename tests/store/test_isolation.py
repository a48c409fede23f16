"""No query reads or changes the data of another server, or of another member.

Each call is made twice: in a database that holds only the caller's data, and in one that also holds
neighbours with the same ids and names. It must return the same result and change the same rows in both.
"""

import inspect
import pkgutil
import re
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module

import pytest

import bot.store
from bot.combat.model.profiles.profile import Profile, SuitChoice
from bot.combat.refusal import Refusal
from bot.combat.rulebook import DEFAULT, RULE_SETS
from bot.sheets.previews.preview import Preview
from bot.sheets.sheet import Sheet
from bot.store import retention, states
from bot.store.fights import encounters, history
from bot.store.fights.encounters import EncounterRow
from bot.store.fights.history import Step
from bot.store.fights.sheet_checkout import SheetChange
from bot.store.file import opening
from bot.store.file.opening import IN_MEMORY
from bot.store.members import (
    cards,
    piloted_suits,
    previews,
    seats,
    sheet_consent,
    sheet_offers,
    sheet_shares,
    sheets,
)
from bot.store.members.sheet_shares import Recipient
from bot.store.members.sheets import SavedSheet
from tests.store.helpers import FRESH, WOUNDED, state

# The caller is in the middle, so that a query which takes the first or the last row finds a neighbour's.
GUILDS, GUILD = (1, 2, 3), 2
MEMBERS, MEMBER = (20, 40, 60), 40
FRIEND, ROLE = 10, 7  # every server has both
DAY = 24 * 60 * 60
NOW = 100 * DAY
HOUSE = RULE_SETS[DEFAULT].house
PILOT = Sheet("Bryn", Profile(in_suit=SuitChoice("Glitter")))
PREVIEW = Preview((PILOT,))


def first_id(guild_id, member_id):
    """Return the id of a member's seat and channel, and of their first sheet, preview and fight."""
    return 1_000 * guild_id + member_id


OWN = first_id(GUILD, MEMBER)
EVERYONES = [first_id(guild_id, member_id) for guild_id in GUILDS for member_id in MEMBERS]

SERVER_CALLS = [
    (encounters.open_channels, GUILD),
    (encounters.rules_in_channel, GUILD, 5),
    (retention.delete_expired, NOW + 30 * DAY, 30),
    (retention.stop_countdown, GUILD),
    (retention.start_countdown, GUILD, NOW + 5),
    (retention.restart_countdown, GUILD, NOW + 5),
    (retention.guilds_without_fights,),
    (retention.update_countdowns, (1, 3), NOW + 5),
    (retention.delete_unused_seats, GUILD),
    (encounters.save_last_rules, GUILD, 5, DEFAULT, HOUSE),
    (encounters.save_default_rules, GUILD, DEFAULT, RULE_SETS["d20"].house),
    (encounters.default_rules, GUILD, DEFAULT),
    (seats.add, GUILD, {5: 5}),
    (seats.members, GUILD),
    *((encounters.channels_run_by, GUILD, first_id(guild_id, MEMBER)) for guild_id in GUILDS),
]
MEMBER_CALLS = [
    (cards.count, GUILD, MEMBER),
    (cards.find, GUILD, MEMBER, "0"),
    (cards.keep, GUILD, MEMBER, "new", {"name": "Dart"}, NOW),
    (cards.remove, GUILD, MEMBER, "0"),
    (encounters.channels_run_by, GUILD, OWN),
    (encounters.run_only_by, GUILD, OWN),
    (piloted_suits.follow_rename, GUILD, MEMBER, "Glitter", "Shine"),
    (piloted_suits.pilots_of, GUILD, MEMBER, "Glitter"),
    (piloted_suits.suit_for, GUILD, SavedSheet(OWN, MEMBER, PILOT, None, True), OWN, [MEMBER]),
    (previews.count, GUILD, MEMBER),
    (previews.keep, GUILD, MEMBER, PREVIEW, NOW),
    (seats.forget, GUILD, MEMBER),
    (seats.forget_sheets, GUILD, MEMBER),
    (seats.seat_of, GUILD, MEMBER),
    (sheet_consent.given, GUILD, MEMBER),
    (sheet_consent.record_if_brought_by_owner, OWN, OWN),
    (sheet_consent.withdraw, GUILD, MEMBER, FRIEND),
    (sheet_offers.sheets_with_offers, GUILD, MEMBER),
    (sheet_shares.any_names, GUILD, MEMBER),
    (sheet_shares.given, GUILD, MEMBER),
    (sheet_shares.keep_roles, GUILD, MEMBER, []),
    (sheet_shares.received, GUILD, MEMBER, []),
    (sheet_shares.require_room, GUILD, MEMBER),
    (sheet_shares.set_given, GUILD, MEMBER, Recipient(FRIEND, False), set()),
    (sheets.active, GUILD, MEMBER),
    (sheets.add, GUILD, MEMBER, [Sheet("Bryn", WOUNDED), Sheet("Dara", FRESH)], True),
    (sheets.by_id, OWN),
    (sheets.choices, GUILD, MEMBER),
    (sheets.names, GUILD, MEMBER),
    (sheets.namesakes, GUILD, MEMBER, [PILOT]),
    (sheets.owned, GUILD, MEMBER),
    (sheets.use, OWN + 1),
    *((previews.find, preview_id, GUILD, MEMBER) for preview_id in EVERYONES),
    *((sheet_consent.allows, first_id(GUILD, member_id), MEMBER) for member_id in MEMBERS),
]


def set_next_id(conn, next_id):
    conn.execute("DELETE FROM sqlite_sequence")
    for table in ("encounters", "previews", "seats", "sheets"):
        conn.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, next_id - 1))


def add_member(conn, guild_id, member_id):
    """Store one of everything that a member can have. The friend runs one of the member's two fights."""
    own, friend_seat = first_id(guild_id, member_id), first_id(guild_id, FRIEND)
    set_next_id(conn, own)
    seats.add(conn, guild_id, {own: member_id})
    pilot, _, fighter = sheets.add(
        conn, guild_id, member_id, [PILOT, Sheet("Glitter", FRESH), Sheet("Cato", FRESH)], False
    )
    sheets.use(conn, pilot)
    for _ in range(previews.PER_MEMBER):
        previews.keep(conn, guild_id, member_id, PREVIEW, NOW + 30 * DAY)
    for address in range(cards.PER_MEMBER):
        cards.keep(conn, guild_id, member_id, str(address), {"name": str(own)}, NOW + 30 * DAY)
    history.create(conn, EncounterRow(0, guild_id, own, own, revision=1), Step(own, [], state(0)))
    joining = Step(own, [], state(0), sheets=[SheetChange(fighter, True, FRESH)])
    fight = history.create(conn, EncounterRow(0, guild_id, own + 1, friend_seat, revision=1), joining)
    sheet_offers.add(conn, pilot, states.key(fight, 1), FRESH, WOUNDED)
    sheet_shares.set_given(conn, guild_id, member_id, Recipient(FRIEND, False), {None})
    sheet_shares.set_given(conn, guild_id, member_id, Recipient(ROLE, True), {pilot})
    sheet_shares.set_given(conn, guild_id, FRIEND, Recipient(member_id, False), {None})
    encounters.save_last_rules(conn, guild_id, own, DEFAULT, HOUSE)
    encounters.save_default_rules(conn, guild_id, DEFAULT, HOUSE)


@pytest.fixture
def filled():
    """Return a function that makes a database from the members of each server."""
    with ExitStack() as held:

        def fill(members_by_guild):
            conn = opening.connect(IN_MEMORY, held)
            for guild_id, member_ids in sorted(members_by_guild.items()):
                set_next_id(conn, first_id(guild_id, FRIEND))
                seats.add(conn, guild_id, {first_id(guild_id, FRIEND): FRIEND})
                sheets.add(conn, guild_id, FRIEND, [PILOT], False)
                retention.start_countdown(conn, guild_id, NOW if guild_id == GUILD else NOW + 1)
                for member_id in member_ids:
                    add_member(conn, guild_id, member_id)
            set_next_id(conn, 10_000)
            return conn

        yield fill


def all_rows(conn):
    rows = set()
    for (table,) in conn.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        found = conn.execute(f"SELECT * FROM {table}")
        # These tables number a new row after their highest, so the neighbours affect its id.
        skip_id = table.startswith("sheet_") and found.description[0][0] == "id"
        rows |= {(table, *row[skip_id:]) for row in found}
    return rows


def outcome(conn, function, *arguments):
    """Return what a call answers, the rows that it removes, and the rows that it adds."""
    before = all_rows(conn)
    try:
        result = function(conn, *arguments)
        if isinstance(result, Iterator):
            result = sum(result)
    except Refusal as refusal:
        result = str(refusal)
    after = all_rows(conn)
    return result, before - after, after - before


def call_name(call):
    return f"{call[0].__module__.rpartition('.')[2]}.{call[0].__name__}"


@pytest.mark.parametrize("call", SERVER_CALLS + MEMBER_CALLS, ids=call_name)
def test_other_servers_make_no_difference(filled, call):
    # A missing filter may only show when the member, or the whole server, has nothing stored.
    for members in ([MEMBER], [MEMBERS[0]], []):
        alone = filled({GUILD: members})
        crowded = filled({**dict.fromkeys(GUILDS, MEMBERS), GUILD: members})
        if call[0] is retention.update_countdowns:  # it would rightly stop the neighbours' countdowns
            for conn in (alone, crowded):
                conn.execute("DELETE FROM removed_guilds")
        assert outcome(crowded, *call) == outcome(alone, *call)


@pytest.mark.parametrize("call", MEMBER_CALLS, ids=call_name)
def test_other_members_make_no_difference(filled, call):
    for members in ([MEMBER], []):
        crowded = filled({GUILD: sorted({*MEMBERS} - {MEMBER} | {*members})})
        assert outcome(crowded, *call) == outcome(filled({GUILD: members}), *call)


def test_a_member_is_given_their_own_seat(filled):
    assert seats.seat_of(filled(dict.fromkeys(GUILDS, MEMBERS)), GUILD, MEMBER) == OWN


def test_members_own_sheets_do_not_count_as_shared_with_them_or_as_lent_to_a_gm(filled):
    conn = filled({GUILD: [MEMBER]})
    assert [x.shared_by for x in sheet_shares.received(conn, GUILD, MEMBER, [ROLE])] == [FRIEND]
    assert sheet_consent.record_if_brought_by_owner(conn, OWN, OWN)  # to the fight that the member runs
    assert list(sheet_consent.given(conn, GUILD, MEMBER)) == [FRIEND]


def test_ending_one_share_leaves_the_owners_other_shares(filled):
    conn = filled({GUILD: [MEMBER]})
    sheet_shares.set_given(conn, GUILD, MEMBER, Recipient(FRIEND, False), set())
    assert sheet_shares.given(conn, GUILD, MEMBER) == {Recipient(ROLE, True): {OWN}}


def test_consent_is_given_only_by_the_owner_and_withdrawn_from_only_one_gm(filled):
    conn, other = filled({GUILD: MEMBERS}), MEMBERS[0]
    assert not sheet_consent.record_if_brought_by_owner(conn, OWN, first_id(GUILD, other))
    assert not sheet_consent.allows(conn, OWN + 2, other)
    sheet_consent.withdraw(conn, GUILD, MEMBER, other)
    assert sheet_consent.given(conn, GUILD, MEMBER) == {FRIEND: ["Cato"]}


def test_every_store_function_that_names_a_server_or_a_member_is_called_above():
    modules = [import_module(x.name) for x in pkgutil.walk_packages(bot.store.__path__, "bot.store.")]
    scoped = {
        function
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
        if re.search(r"\b(guild|member|owner)_id\b", inspect.getsource(function))
    }
    scoped.remove(piloted_suits.suit_if_available)  # it only passes its readers on to `sheet_consent.allows`
    assert scoped == {function for function, *_ in SERVER_CALLS + MEMBER_CALLS}
