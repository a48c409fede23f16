import pytest

from bot.combat import limits
from bot.combat.refusal import Refusal
from bot.sheets.previews.preview import Preview
from bot.sheets.sheet import Sheet
from bot.store.fights.sheet_checkout import SheetChange
from bot.store.members import previews, sheets
from tests.store.helpers import CHANNEL, FRESH, GUILD, MEMBER, WOUNDED, StoredFight, count, save_sheet


@pytest.fixture
async def bryn(database):
    return await save_sheet(database)


@pytest.fixture
async def fight(database, bryn):
    fight = await StoredFight.start(database)
    await fight.step(SheetChange(bryn, True, FRESH))
    return fight


async def found(database, sheet_id):
    saved = await database.read(sheets.by_id, sheet_id)
    return saved.sheet.profile, saved.channel_id


async def test_the_first_character_is_active_until_one_is_chosen(database, bryn):
    ash = await save_sheet(database, "Ash")
    await save_sheet(database, "Goblin", npc=True)
    assert (await database.read(sheets.active, GUILD, MEMBER)).id == bryn
    await database.write(sheets.use, ash)
    await database.write(sheets.use, bryn)
    await save_sheet(database, "Cole")
    owned = await database.read(sheets.owned, GUILD, MEMBER)
    assert [saved.sheet.name for saved in owned if saved.active] == ["Bryn"]
    assert await database.read(sheets.active, GUILD + 1, MEMBER) is None


async def test_names_are_unique_in_any_case(database, bryn):
    street = await save_sheet(database, "Straße")
    with pytest.raises(Refusal, match="already have"):
        await save_sheet(database, "STRASSE")
    with pytest.raises(Refusal, match="already have"):
        await database.write(sheets.update, street, Sheet("BRYN", FRESH))
    assert await database.write(sheets.add, GUILD, MEMBER, [Sheet("BRYN", WOUNDED)], True) == [bryn]
    assert await database.read(sheets.names, GUILD, MEMBER) == [("BRYN", bryn), ("Straße", street)]


async def test_the_limit_counts_only_new_names(database):
    roster = [Sheet(f"Goblin {number}", FRESH) for number in range(limits.SHEETS)]
    await database.write(sheets.add, GUILD, MEMBER, roster, False)
    await database.write(sheets.add, GUILD, MEMBER, roster, True)
    with pytest.raises(Refusal, match="limit"):
        await save_sheet(database)


async def test_a_sheet_in_a_fight_is_changed_only_there(database, fight, bryn):
    other = await StoredFight.start(database, CHANNEL + 1)
    for attempt in (
        database.write(sheets.update, bryn, Sheet("Bryn", WOUNDED)),
        database.write(sheets.add, GUILD, MEMBER, [Sheet("Bryn", WOUNDED)], True),
        database.write(sheets.delete, bryn),
        other.step(SheetChange(bryn, True, FRESH)),
    ):
        with pytest.raises(Refusal, match="/sheet recall") as refused:
            await attempt
        assert refused.value.channel_id == CHANNEL
    assert (await other.latest())[0].depth == 0


async def test_a_sheet_that_changed_while_joining_is_refused(database, bryn):
    fight = await StoredFight.start(database)
    with pytest.raises(Refusal, match="just changed"):
        await fight.step(SheetChange(bryn, True, WOUNDED))


async def test_undo_and_redo_retrace_the_write_back(database, fight, bryn):
    await fight.step(SheetChange(bryn, False, WOUNDED), ended_at=1.0)
    assert await found(database, bryn) == (WOUNDED, None)
    await fight.travel(-1)
    assert await found(database, bryn) == (FRESH, CHANNEL)
    await fight.travel(-1)
    assert await found(database, bryn) == (FRESH, None)
    await fight.travel(2)
    assert await found(database, bryn) == (WOUNDED, None)


async def test_undo_never_overwrites_what_happened_to_a_sheet_since(database, fight, bryn):
    await fight.step(SheetChange(bryn, False, WOUNDED), ended_at=1.0)
    await database.write(sheets.update, bryn, Sheet("Bryn", FRESH))
    with pytest.raises(Refusal, match="Bryn has changed"):
        await fight.travel(-1)
    await (await StoredFight.start(database, CHANNEL + 1)).step(SheetChange(bryn, True, FRESH))
    with pytest.raises(Refusal, match="Bryn has joined another"):
        await fight.travel(-1)


async def test_undo_does_not_bring_back_a_deleted_sheet(database, fight, bryn):
    await fight.step(SheetChange(bryn, False, WOUNDED))
    await database.write(sheets.delete, bryn)
    await fight.travel(-1)
    await fight.step(SheetChange(bryn, False, WOUNDED))
    assert await database.read(count, "sheets") == 0
    assert await save_sheet(database) != bryn


async def test_a_preview_is_taken_once_and_only_by_its_owner(database):
    reading = Preview((Sheet("Bryn", FRESH),), skipped=("Alignment",))
    kept = [
        await database.write(previews.keep, GUILD, MEMBER, reading, 0.0)
        for _ in range(previews.PER_MEMBER + 1)
    ]
    assert await database.write(previews.find, kept[0], GUILD, MEMBER) is None
    assert await database.write(previews.find, kept[1], GUILD, MEMBER + 1) is None
    assert await database.write(previews.find, kept[1], GUILD, MEMBER) == reading
    await database.write(previews.remove, kept[1])
    assert await database.write(previews.find, kept[1], GUILD, MEMBER) is None
