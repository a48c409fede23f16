"""Paying for a wind-up, and what carries over to the shot."""

import pytest

from bot.combat import moves
from bot.combat.model.events import Attacked
from tests.combat.defining import add_weapon
from tests.combat.table import face_off


def aiming(**options):
    """Ash has declared an aimed shot at Bryn and is up again to fire it."""
    table = face_off(bryn={"react": "never"})
    table.attack("Bryn", style="aimed", **options)
    table.next()
    return table


def test_a_bonus_and_advantage_given_when_declaring_count_when_firing():
    table = aiming(bonus=3, advantage="advantage")
    table.dice.load(4, 11)
    table.attack("Bryn")
    assert table.told(Attacked)[0].strike.total == 11 + 2 + 3


@pytest.mark.parametrize(("named", "hp"), [({}, 90), ({"weapon": "Rifle"}, 75)])
def test_a_weapon_named_when_firing_is_the_one_used(named, hp):
    table = aiming()
    table.play(add_weapon("Ash", "Rifle", "25"))
    table.attack("Bryn", 12, **named)
    assert table.points("Bryn") == {"hp": hp}


def test_a_wind_up_can_be_fired_on_the_last_action():
    table = face_off(ash={"actions": 2}, bryn={"actions": 1, "react": "never"})
    table.attack("Bryn", style="aimed")
    table.next()
    table.attack("Bryn", 12)
    assert table.points("Bryn") == {"hp": 90}


def test_a_long_wind_up_cannot_be_fired_early():
    table = face_off()
    table.attack("Bryn", style="aimed", actions=3)
    table.refuses(moves.Attack("Bryn", "Ash"), "2 more actions")


def test_someone_who_is_holding_has_no_turns_to_wind_up_in():
    table = face_off()
    table.play(moves.Hold("Ash"))
    table.refuses(moves.Attack("Bryn", "Ash", style="aimed"), "wind-up takes 2 turns")
