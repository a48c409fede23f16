"""What the live message's pictures show of a real fight."""

from io import BytesIO

import pytest
from PIL import Image

from bot.combat import moves
from bot.combat.rulebook import RULE_SETS
from bot.combat.visibility.sight import see
from bot.views.fight.live import live_message
from bot.views.fight.picture_specs import (
    LIVE_ROWS,
    chart_alt,
    live_chart_spec,
    live_map_spec,
)
from bot.views.pictures.map.framing import choose_frame
from bot.views.pictures.turn_chart.picture import draw_chart
from bot.views.pictures.turn_chart.text_chart import text_chart
from bot.views.ui.channel_context import ChannelContext
from tests.combat.table import GM
from tests.views.scenes import FRIENDS, afflict, gathered, public

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def live_rows(table):
    return {row.name: row for row in live_chart_spec(public(table)).rows}


@every_rule_set
def test_a_mob_is_one_row_with_a_count(rules):
    table = gathered(rules).begin()
    table.play(moves.Down("Goblin 1"))
    table.play(moves.Damage("Goblin 2, Goblin 3", "1", direct=True))
    table.next()
    rows = live_rows(table)
    assert list(rows) == [*FRIENDS, "Goblin ×10"]
    assert (rows["Goblin ×10"].up, rows["Goblin ×10"].tally) == (True, "2 hurt · 1 down")
    assert sum(mark.current for mark in rows["Goblin ×10"].marks) == 1


@every_rule_set
def test_a_large_fight_keeps_who_is_up_and_next_and_the_players(rules):
    table = gathered(rules)
    for number, name in enumerate(("Imp", "Orc", "Elf", "Ape", "Bat")):
        table.add(name, 40 - number, side="enemy")
    table.begin()
    table.play(moves.Down("Bat"))
    assert set(live_rows(table)) == {*FRIENDS, "Imp", "Orc"}
    spec = live_chart_spec(public(table))
    for told in (chart_alt(spec), text_chart(spec)):
        assert "+13 more (1 down)" in told


def test_many_players_do_not_crowd_out_whoever_is_up():
    table = gathered().add("Friend", 1, count=9).begin()
    table.next()
    assert len(live_rows(table)) == LIVE_ROWS
    assert live_rows(table)["Goblin ×10"].up


@every_rule_set
def test_the_chart_fits_a_phone_all_through_a_round(rules):
    table = gathered(rules)
    afflict(table, "Ash, Bryn, Cato", "Blessed")
    pictures = [draw_chart(live_chart_spec(public(table))).png()]
    table.begin()
    while table.state.running and table.state.round == 1:
        pictures.append(draw_chart(live_chart_spec(public(table))).png())
        table.next()
    pictures.append(draw_chart(live_chart_spec(public(table))).png())
    sizes = {Image.open(BytesIO(png)).size for png in pictures}
    assert max(height * 400 / width for width, height in sizes) <= 260


def test_set_up_shows_the_players_and_the_latest_arrivals():
    assert list(live_rows(gathered())) == [*FRIENDS, "Goblin ×10"]


def test_holds_wind_ups_and_effects_are_marked_everywhere():
    table = gathered().begin()
    afflict(table, "Cato", "Stunned")
    table.play(moves.Hold("Cato"))
    table.attack("Goblin 1", style="aimed")
    assert live_rows(table)["Ash"].labels == ("winding up",)
    assert live_rows(table)["Cato"].labels == ("only defending", "Stunned")
    spec = live_chart_spec(public(table))
    for told in (chart_alt(spec), text_chart(spec)):
        assert all(label in told for label in ("winding up", "only defending", "Stunned"))


def test_a_break_shows_how_things_stand_and_keeps_an_enemys_numbers():
    table = gathered().add("Ogre", 1, side="enemy", hp="777", armor="Hide 555 AR 12").begin()
    table.play(moves.Damage("Bryn, Ogre", "12", direct=True))
    table.play(moves.Damage("Bryn, Ogre", "5"))
    afflict(table, "Goblin 7", "Prone")
    table.finish_round()
    rows = live_rows(table)
    assert (rows["Bryn"].health_text, rows["Bryn"].armor_text) == ("H.P. 18/30", "35/40")
    assert (rows["Ogre"].health_text, rows["Ogre"].armor_text) == ("hurt", "worn")
    assert rows["Goblin ×10"].labels == ("1 Prone",)
    assert "765/777" in chart_alt(live_chart_spec(see(table.state, GM)))


def test_a_hidden_combatant_changes_nothing_that_is_drawn():
    plain, haunted = gathered().begin(), gathered().add("Ghost", 21, side="enemy", hidden=True).begin()
    afflict(haunted, "Ghost", "Cloaked")
    assert live_chart_spec(public(haunted)) == live_chart_spec(public(plain))


def test_the_live_map_is_the_part_around_whoever_is_up():
    table = gathered()
    for move in (moves.NewMap(52, 52), moves.Place("Ash", "AX50"), moves.Place("Bryn", "A1"), moves.Begin()):
        table.play(move)
    frame = choose_frame(live_map_spec(public(table), table.state.map))
    assert frame.contains(table["Ash"].square)
    assert not frame.contains(table["Bryn"].square)


def test_live_messages_that_differ_only_in_their_maps_do_not_look_alike():
    table = gathered()
    channel = ChannelContext(1, 2, 3, None, GM.seat, {GM.seat: 4})
    table.play(moves.NewMap(8, 8))
    before, again = (live_message(public(table), channel, [], []) for _ in range(2))
    table.play(moves.LayTerrain("B2", "blocked"))
    after = live_message(public(table), channel, [], [])
    assert after.text.content == before.text.content
    assert again.looks_like(before)
    assert not after.looks_like(before)
