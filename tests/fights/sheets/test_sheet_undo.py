"""No edit, replacement or write-back of a sheet is final."""

import pytest

from tests.fights.sheets.saved_sheets import exported, saved


@pytest.fixture(autouse=True)
async def rook(fight):
    await fight.ash.run("sheet create", name="Rook", hp=30, armor="chain")


async def test_it_steps_back_through_every_kind_of_change(fight):
    versions = [await exported(fight.ash)]
    await fight.start()
    await fight.ash.press("Join")
    await fight.gm.run("damage", who="Rook", amount=65)
    await fight.gm.run("init end")
    for command, options in [
        ("sheet rest", {}),
        ("armor remove", {"name": "chain"}),
        ("sheet edit", {"name": "Rook", "rename": "Crow", "strike": 2}),
    ]:
        versions.append(await exported(fight.ash))
        await fight.ash.run(command, **options)
    versions.append(await exported(fight.ash))
    await fight.ash.run("sheet import", file=("a.csv", b"Name,HP\nCrow,5"))
    await fight.ash.press("Save")
    await fight.restart()
    for version in reversed(versions):
        assert (await fight.ash.run("sheet undo")).private
        assert await exported(fight.ash) == version
    assert "no change left" in await fight.ash.refused("sheet undo")


async def test_it_keeps_ten_changes_and_not_those_that_changed_nothing(fight):
    for strike in range(1, 13):
        await fight.ash.run("sheet edit", name="Rook", strike=strike)
        await fight.ash.run("sheet rest")
    for _ in range(10):
        await fight.ash.run("sheet undo")
    assert (await saved(fight.ash, "Rook")).strike == 2
    await fight.ash.refused("sheet undo")


async def test_what_it_replaces_comes_back_from_its_file(fight):
    await fight.ash.run("sheet edit", name="Rook", strike=7)
    (file,) = (await fight.ash.run("sheet undo")).messages[0].files.items()
    await fight.ash.run("sheet import", file=file)
    await fight.ash.press("Save")
    assert (await saved(fight.ash, "Rook")).strike == 7


async def test_a_write_back_that_was_undone_and_redone_is_one_change(fight):
    await fight.ash.run("sheet edit", name="Rook", strike=1)
    await fight.start()
    await fight.ash.press("Join")
    assert "in a fight" in await fight.ash.refused("sheet undo")
    await fight.ash.run("init edit", strike=2)
    for command in ("init end", "undo", "redo"):
        await fight.gm.run(command)
    for strike in (1, 0):
        await fight.ash.run("sheet undo")
        assert (await saved(fight.ash, "Rook")).strike == strike


async def test_an_old_name_that_is_taken_is_refused_and_kept_for_later(fight):
    await fight.ash.run("sheet edit", name="Rook", rename="Crow")
    await fight.ash.run("sheet create", name="Rook")
    assert "already" in await fight.ash.refused("sheet undo", name="Crow")
    await fight.ash.run("sheet delete", name="Rook")
    await fight.ash.run("sheet undo", name="Crow")
    assert (await saved(fight.ash, "Rook")).hp.maximum == 30
