from dataclasses import replace

import pytest

from bot.combat import limits
from bot.combat.model.events import HandedOver, RoundBegan
from bot.combat.refusal import Refusal
from bot.store.fights import encounters, history
from bot.store.fights.history import Step
from tests.store.helpers import CHANNEL, GUILD, StoredFight, count, state


@pytest.fixture
async def fight(database):
    return await StoredFight.start(database)


async def test_a_channel_has_one_open_encounter(database, fight):
    with pytest.raises(Refusal, match="already has"):
        await StoredFight.start(database)
    await StoredFight.start(database, CHANNEL + 1)
    await fight.step(ended_at=5.0)
    assert await database.read(encounters.open_channels, GUILD) == [CHANNEL + 1]
    assert await database.read(encounters.last_rules, CHANNEL) == ("chart", state(0).house)
    await StoredFight.start(database)
    assert await database.read(count, "states") == 3


async def test_undo_and_redo_mark_the_log(database, fight):
    for _ in range(3):
        await fight.step()
    assert await fight.crossed(-2) == [[RoundBegan(2)], [RoundBegan(3)]]
    await fight.travel(-2)
    await fight.travel(1)
    _, current = await fight.latest()
    assert current == state(2)
    log = await fight.log()
    assert [undone for undone, _ in log] == [False, False, False, True, False, False]


async def test_a_new_step_drops_what_could_be_redone(fight):
    await fight.step()
    await fight.step()
    await fight.travel(-2)
    await fight.step()
    assert await fight.span(1) is None
    assert await fight.span(-2) is None
    assert [step.number for step in (await fight.span(-1)).steps] == [5]


async def test_undo_skips_a_handover_which_leaves_redo_alone(database, fight):
    await fight.step()
    await fight.travel(-1)
    row, _ = await fight.latest()
    await database.write(
        history.commit, replace(row, revision=row.revision + 1, gm_seat=9), Step(1, [HandedOver(9)])
    )
    assert await fight.crossed(1) == [[RoundBegan(1)]]
    assert (await fight.latest())[0].gm_seat == 9


async def test_exactly_the_undo_limit_is_kept_and_the_whole_log(database, fight):
    neighbour = await StoredFight.start(database, CHANNEL + 1)
    for _ in range(limits.UNDO + 5):
        await fight.step()
    assert (await fight.span(-limits.UNDO)).state == state(5)
    assert await fight.span(-limits.UNDO - 1) is None
    assert await database.read(count, "steps") == limits.UNDO + 7
    assert (await neighbour.latest())[1] == state(0)


async def test_a_step_does_no_more_work_late_in_a_fight(database, fight):
    async def instructions():
        ticks = []
        await database.read(lambda conn: conn.set_progress_handler(lambda: ticks.append(1), 1))
        await fight.step()
        await database.read(lambda conn: conn.set_progress_handler(None, 1))
        return len(ticks)

    costs = []
    for _ in range(2):
        for _ in range(limits.UNDO + 5):
            await fight.step()
        costs.append(await instructions())
    assert costs[1] <= costs[0]


async def test_steps_and_deliveries_do_not_overwrite_each_other(database, fight):
    row, _ = await fight.latest()
    await fight.step()
    await database.write(encounters.save_delivery, replace(row, board_id=7, board_drawn=1, pinned=True))
    assert await database.read(encounters.unpublished_channels) == [CHANNEL]
    row, _ = await fight.latest()
    assert (row.revision, row.board_id, row.pinned) == (2, 7, True)
    await database.write(encounters.save_delivery, replace(row, board_drawn=3, live_drawn=3))
    await fight.step()
    assert await database.read(encounters.unpublished_channels) == []
