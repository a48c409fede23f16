"""Damage and repairs between fights for a sheet that is in a suit, which is a sheet of its own."""

from sqlite3 import Connection

from bot.combat import moves
from bot.combat.dice import Die
from bot.combat.model.events import Event
from bot.combat.refusal import Refusal
from bot.sheets import editing
from bot.sheets.editing import Rules
from bot.sheets.sheet import Sheet
from bot.store.members.sheets import SavedSheet
from bot.table.members.sheet_owner import SheetOwner
from bot.views.wording.text import bold


def play_in_suit(
    conn: Connection,
    owner: SheetOwner,
    pilot: SavedSheet,
    move: moves.Damage | moves.Repair,
    rules: Rules | None,
    die: Die,
) -> tuple[Sheet, list[Event], list[str]]:
    """Damage or repair a pilot and store the suit's share. Return the pilot's sheet, events and notes."""
    choice = pilot.sheet.profile.in_suit
    assert choice is not None
    saved = SheetOwner(owner.guild_id, pilot.member_id).named(conn, choice.name)
    if saved is None or saved.id == pilot.id or saved.sheet.profile.mdc is None or saved.sheet.profile.spent:
        note = f"-# {bold(choice.name)} is wrecked or gone, so it is left out."
        return *editing.with_move_played(pilot.sheet, move, rules, die), [note]
    sheet, suit, events = editing.with_move_played_in_suit(pilot.sheet, saved.sheet, move, rules, die)
    if suit == saved.sheet:
        return sheet, events, []
    if suit.npc:
        return (
            sheet,
            events,
            [f"-# {bold(suit.name)} is a template, so it is whole again for the next fight."],
        )
    if all(choice.id != saved.id for choice in owner.choices(conn)):
        raise Refusal(f"{suit.name} would be changed too, and its sheet isn't shared with you.")
    owner.update(conn, saved, suit)
    return (
        sheet,
        events,
        [f"-# That is on the sheet of {bold(suit.name)}, where `/sheet undo` takes it back."],
    )
