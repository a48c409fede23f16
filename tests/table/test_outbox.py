"""The delivery state machine by itself, with no Discord."""

import pytest

from bot.combat.model.events import RoundBegan
from bot.store.fights.encounters import EncounterRow
from bot.table.delivery.outbox import Outbox, Posted, UnsentResult

STATE = object()


@pytest.fixture
def row():
    return EncounterRow(1, 1, 1, gm_seat=1, revision=5, cue_due=5, cue_sent=4, live_drawn=4)


@pytest.fixture
def outbox(row):
    return Outbox(row)


def land(outbox, message_id):
    with outbox.sending_live(STATE) as snapshot:
        outbox.live_landed(Posted(message_id), snapshot)


def test_a_live_message_is_owed_until_it_lands(row, outbox):
    outbox.ping([7])
    assert (outbox.live_owed, outbox.ping_owed) == (True, True)
    land(outbox, 100)
    assert (outbox.settled, outbox.ping_owed, outbox.to_ping) == (True, False, set())
    assert (row.live_id, row.live_drawn, row.cue_sent) == (100, 5, 5)


def test_a_reply_on_its_way_holds_the_live_message_back(outbox):
    with outbox.replying():
        assert (outbox.live_owed, outbox.live_must_wait) == (True, True)
    assert (outbox.live_owed, outbox.live_must_wait) == (True, False)


def test_a_new_board_holds_back_only_a_message_without_a_ping(outbox):
    with outbox.posting_board():
        assert not outbox.live_must_wait
        land(outbox, 100)
        assert outbox.live_must_wait


def test_a_later_step_is_still_owed_when_an_earlier_message_lands(row, outbox):
    with outbox.sending_live(STATE) as snapshot:
        row.revision = row.cue_due = 6
        outbox.ping([7])
        outbox.live_landed(Posted(100), snapshot)
    assert (outbox.live_owed, outbox.ping_owed, outbox.to_ping) == (True, True, {7})


@pytest.mark.parametrize("heard_first", [True, False])
@pytest.mark.parametrize(("message_id", "owed"), [(99, False), (101, True)])
def test_only_a_newer_message_buries_the_live_one(outbox, heard_first, message_id, owed):
    landings = [lambda: outbox.other_landed(message_id), lambda: land(outbox, 100)]
    for landing in landings if heard_first else reversed(landings):
        landing()
    assert outbox.live_owed == owed


def test_a_replaced_live_message_is_to_be_deleted(outbox):
    land(outbox, 100)
    outbox.owe_ping_again()
    assert (outbox.live_owed, outbox.ping_owed) == (True, True)
    land(outbox, 102)
    assert (outbox.spent, outbox.settled) == ((Posted(100),), False)
    outbox.mark_deleted(Posted(100))
    assert outbox.settled


def test_a_live_message_that_became_a_record_is_never_deleted(outbox):
    land(outbox, 100)
    assert outbox.take_live(99) is None
    assert outbox.take_live(100) == Posted(100)
    land(outbox, 101)
    assert outbox.spent == ()


def test_it_becomes_a_record_only_where_that_keeps_records_in_order(outbox):
    land(outbox, 100)
    earlier = UnsentResult(4, [RoundBegan(1)], "")
    outbox.queue(earlier)
    assert outbox.take_live(100) is None
    outbox.remove(earlier)
    outbox.record_landed(4, Posted(101), "Round 1")
    assert outbox.take_live(100) is None


def test_after_a_crash_the_stored_message_is_searched_for_instead_of_trusted(row):
    row.live_id = 100
    outbox = Outbox(row, from_disk=True)
    land(outbox, 105)
    assert (outbox.spent, outbox.needs_tidying) == ((), True)
    outbox.searched_for_strays([103], outbox.uncertain_sends)
    assert (outbox.spent, outbox.uncertain_sends) == ((Posted(103),), 0)


def test_pings_add_up_but_spare_whoever_just_acted(outbox):
    outbox.ping([7, 8])
    outbox.ping([9], but=7)
    assert outbox.to_ping == {8, 9}


def test_results_keep_their_order_and_empty_ones_are_dropped(outbox):
    first, second = (UnsentResult(number, [RoundBegan(number)], "") for number in (1, 2))
    for result in (first, UnsentResult(3, [], ""), second):
        outbox.queue(result)
    assert outbox.results == (first, second)
    outbox.remove(first)
    assert outbox.results == (second,)
