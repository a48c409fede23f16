"""The summary of a fight that is open again is struck through."""

import gc

import pytest


def summaries(fight):
    """Whether each summary in the channel is struck through, oldest first."""
    posted = [record.text for record in fight.records if "Still standing" in record.text]
    return [all(line.endswith("~~") for line in text.splitlines()) for text in posted]


async def end(fight):
    await fight.gm.run("init end")
    gc.collect()  # as happens sooner or later to an ended fight that nothing holds


async def test_the_summary_and_the_steps_before_it_are_struck_and_redo_puts_them_back(fight):
    fight.deny("read_message_history")
    await fight.spar()
    await fight.gm.run("damage", who="Bryn", amount=12)
    wound = fight.records[-1].id
    await end(fight)
    await fight.gm.run("undo", steps=2)
    assert summaries(fight) == [True]
    assert next(record for record in fight.records if record.id == wound).text.startswith("~~")
    await fight.gm.run("redo")
    await fight.gm.run("redo")
    assert summaries(fight) == [False]


@pytest.mark.parametrize("in_thread", [False, True], ids=["channel", "thread"])
async def test_it_is_found_after_a_restart(fight, in_thread):
    fight = fight.thread() if in_thread else fight
    for _ in range(2):
        await fight.spar()
        await end(fight)
    await fight.restart()
    await fight.bystander.run("roll", dice="1d6")
    await fight.gm.run("undo")
    assert summaries(fight) == [False, True]
    await fight.gm.run("redo")
    assert summaries(fight) == [False, False]


async def test_an_earlier_fights_summary_is_not_struck_in_place_of_a_deleted_one(fight):
    for _ in range(2):
        await fight.spar()
        await end(fight)
    await fight.delete(fight.records[-1])
    await fight.restart()
    await fight.gm.run("undo")
    assert summaries(fight) == [False]
