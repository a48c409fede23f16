"""Opening a channel's next fight, with what carries over from its last."""

from sqlite3 import Connection

from bot.combat import moves
from bot.combat.engine import camps
from bot.combat.model.combatant import Combatant, Suit
from bot.combat.model.events import SuitProblem
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.combat.rulebook import DEFAULT, RULE_SETS, House, RuleSetName, for_new_fight
from bot.store import rules as stored_rules
from bot.store.database import Database
from bot.store.members import piloted_suits, sheet_consent, sheets
from bot.table.cache import LoadedFight


async def rules_for(
    database: Database, guild_id: int, channel_id: int, wanted: RuleSetName | None = None
) -> tuple[RuleSetName, House]:
    """The channel's last rules if they suit, else the server's default, else the book's."""
    last = await database.read(stored_rules.channel_rules, channel_id)
    if last and wanted in (None, last[0]):
        return last[0], for_new_fight(*last)
    rules = wanted or DEFAULT
    saved = await database.read(stored_rules.server_default, guild_id, rules)
    return rules, for_new_fight(rules, saved) if saved else RULE_SETS[rules].house


async def start_move(
    database: Database, last: LoadedFight | None, gm_id: int, name: str | None, keep_party: bool
) -> moves.Start:
    """The move that opens the channel's next fight, or a refusal if the last is still open."""
    if last and not last.state.ended:
        raise Refusal("This channel already has a fight. Its GM ends it with /init end; /init show finds it.")
    if not keep_party:
        return moves.Start(name)
    if last is None:
        raise Refusal("This channel has no earlier fight to keep a party from. Leave out keep_party.")
    party, left_out = await _party(database, last, gm_id)
    return moves.Start(name, party, left_out, await database.read(_suits, last, party, gm_id))


async def _party(
    database: Database, last: LoadedFight, gm_id: int
) -> tuple[list[Combatant], tuple[str, ...]]:
    """The last fight's party, and the names of those left out because their sheets are in another fight.

    Anyone can start the next fight, so a new GM gets neither the last one's hidden allies nor any sheet
    that hasn't been played with them.
    """
    same_gm = gm_id in last.gm_ids
    party, left_out = [], []
    for one in camps.members(last.state.rows, "party"):
        if one.hidden and not same_gm:
            continue
        saved = await database.read(sheets.by_id, one.sheet.id) if one.sheet else None
        if one.sheet is None or saved is None or saved.sheet.npc:
            party.append(camps.carried_over(one, None))
        elif not await database.read(sheet_consent.allows, saved.id, gm_id):
            party.append(camps.blank_until_brought(one, one.sheet))
        elif saved.channel_id is None:
            kept = camps.carried_over(one, saved.sheet.profile)
            rested = await database.read(sheets.has_rested, saved.id)
            party.append(replace(kept, effects=(), down=kept.profile.spent) if rested else kept)
        elif not one.hidden:
            left_out.append(one.name)
    return party, tuple(left_out)


def _suits(
    conn: Connection, last: LoadedFight, party: list[Combatant], gm_id: int
) -> dict[int, Suit | SuitProblem]:
    """What each pilot comes in: the suit that they ended the last fight in, unless their sheet differs."""
    suits: dict[int, Suit | SuitProblem | None] = {}
    for one in party:
        stayed = one.profile.in_suit == last.state.combatants[one.id].profile.in_suit
        if one.suit and stayed and (link := one.suit.sheet):
            suits[one.id] = piloted_suits.available(conn, link, [gm_id], stands_in=one.suit.stands_in)
        elif one.suit and stayed:
            suits[one.id] = one.suit
        elif one.sheet and (saved := sheets.by_id(conn, one.sheet.id)):
            suits[one.id] = piloted_suits.suit_for(conn, last.row.guild_id, saved, one.sheet.owner, [gm_id])
    return {who: suit for who, suit in suits.items() if suit}
