"""What a forecast counts, and the variants that it plays."""

import pytest

from bot.combat import moves
from bot.combat.forecast.results import Length, Odds
from bot.combat.model.combatant import SheetLink, Suit
from bot.combat.model.profiles.profile import Pool, Profile
from bot.combat.record import replace
from tests.combat.forecast.forecasting import forecast_of
from tests.combat.table import RulesTable


@pytest.mark.parametrize(
    ("wins", "fights", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (1, 29, (0.0061, 0.1718))],
)
def test_the_margin_is_wilsons(wins, fights, interval):
    assert Odds(fights, wins, 0).interval == pytest.approx(interval, abs=0.00005)


def test_a_fight_that_nobody_can_win_is_a_draw_after_30_rounds():
    table = RulesTable().add("Ash", actions=1, mdc="10").add("Golem", actions=1, mdc="10", side="enemy")
    forecast = forecast_of(table, 2)
    assert (forecast.odds, forecast.rounds) == (Odds(2, 0, 2), Length(30, 30, 30))
    assert forecast.heroes[0].down == 0


@pytest.mark.parametrize("sheet", [None, SheetLink(1, 2)])
def test_a_wrecked_suit_and_the_armor_under_it_are_counted_apart(sheet):
    table = RulesTable().add("Ash", actions=0, hp="5", armor="Walker 7 MDC")
    table.add("Tank", side="enemy", mdc="99", damage="20 MD")
    suit = Suit("Walker", Profile(mdc=Pool(50, wounds=20)), sheet)
    table.state.combatants[table["Ash"].id] = replace(table["Ash"], suit=suit)
    (ash,) = forecast_of(table, 3).heroes
    assert [(x.points, x.lost, x.destroyed) for x in ash.armor] == [(30, 30, 1), (7, 7, 1)]
    assert ash.down == 1


def variants(table):
    return [(x.enemy, x.standing, x.change) for x in forecast_of(table, 1).variants]


def test_the_largest_group_is_that_with_most_standing():
    table = RulesTable().add("Ash", hp="5").add("Rat", side="enemy", count=4, hp="1")
    table.add("Wolf", side="enemy", count=3, hp="9")
    table.play(moves.Damage("Rat 1, Rat 2", "5"))
    assert variants(table) == [("Wolf", 2, -1), ("Wolf", 4, 1)]


def test_among_lone_enemies_the_toughest_is_varied_and_the_last_is_not_left_out():
    table = RulesTable().add("Ash", hp="5").add("Imp", side="enemy", hp="9")
    assert variants(table) == [("Imp", 2, 1)]
    table.add("Troll", side="enemy", hp="40")
    assert variants(table) == [("Troll", 0, -1), ("Troll", 2, 1)]


def test_one_more_comes_unhurt_and_acts_in_the_running_round():
    table = RulesTable("pool").add("Ash", 20, hp="5")
    table.add("Wolf", 10, side="enemy", count=2, hp="9", armor="Hide 6").begin()
    table.play(moves.Damage("Wolf", "8"))
    table.play(moves.Resize(table["Wolf 1"].id, 3))
    copy = table.state.rows[-1]
    assert (copy.name, copy.profile.hp.left, copy.profile.armor[0].points) == ("Wolf 3", 9, 6)
    assert (copy.initiative, len(copy.left)) == (10, 4)


@pytest.mark.parametrize("rules", ["chart", "classic", "pool", "d20"])
def test_one_fewer_can_be_the_one_whose_attack_is_open(rules):
    table = RulesTable(rules).add("Ash", 1, hp="9", damage="1D6")
    table.add("Imp", 2, side="enemy", hp="2").add("Troll", 20, side="enemy", hp="30", damage="3D6").begin()
    table.attack("Ash", 15)
    assert table.waiting == ["Ash"]
    forecast = forecast_of(table, 20)
    fewer, more = forecast.variants
    assert fewer.odds.chance > forecast.odds.chance >= more.odds.chance


@pytest.mark.parametrize(("hp", "fewest", "most"), [("3", 200, 390), ("99", 80, 80)])
def test_it_stops_once_the_margin_is_five_points(hp, fewest, most):
    table = (
        RulesTable()
        .add("Ash", actions=1, hp=hp, damage="1D6")
        .add("Imp", actions=1, side="enemy", hp="3", damage="1D6")
    )
    odds = forecast_of(table, None).odds
    assert odds.margin <= 0.05
    assert fewest <= odds.fights <= most


@pytest.mark.parametrize("start", [2, 9])
def test_an_aim_finds_the_number_that_the_party_just_beats(start):
    table = RulesTable().add("Ash", 20, 4, hp="1", damage="9", strike=20, react="never")
    table.add("Rat", 1, 1, side="enemy", count=start, hp="1", damage="9", strike=20, react="never")
    aim = forecast_of(
        table, 10, aim=0.8
    ).aim  # four attacks that hit 19 times in 20 fell four rats 81% of the time
    assert (aim.enemy, aim.standing, aim.change) == ("Rat", 4, 4 - start)
    assert aim.odds.margin <= 0.05


def test_the_copies_are_of_a_typical_member_and_get_squares_of_their_own():
    table = RulesTable().add("Ash", hp="5").add("Rat", side="enemy", count=3, hp="2")
    table.edit("Rat 1", hp="30")
    for move in (moves.Edit("Rat 2", hidden=True), moves.NewMap(5, 5), moves.Place("Rat", "C3")):
        table.play(move)
    table.play(moves.Resize(forecast_of(table, 1).variants[0].who, 5))
    copies = table.state.rows[-2:]
    assert [(x.profile.hp.maximum, x.hidden) for x in copies] == [(2, False)] * 2
    assert len({(2, 2), *(x.square for x in copies)}) == 3
