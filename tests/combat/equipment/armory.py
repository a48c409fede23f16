"""Invented weapons and machines for the tests of the rules."""

from bot.combat import moves
from bot.combat.model.combatant import SheetLink, Suit
from bot.combat.model.profiles import ammunition, gear
from bot.combat.model.profiles.profile import Pool, Profile, Weapon
from tests.combat.defining import add_weapon, make_mode
from tests.combat.table import GM

WALKER = make_mode("Walker", parry=2)
JET = make_mode("Jet", dodge=4, speed="fast", scale="jet")
CANNON = Weapon("Cannon", "10 MD", ranged=True, ammo=5)


def arm(table, who, name, damage="5", **options):
    table.play(add_weapon(who, name, damage, **{"default": True} | options))
    return table


def with_rifle(table, who="Ash", **options):
    """A rifle of 20, in hand, and its burst of 6."""
    arm(table, who, "Rifle", ammo=20, **options)
    return arm(table, who, "Burst", "12", feeds_from="Rifle", uses=6, default=False)


def with_rack(table, who="Ash", damage="10", ammo=12):
    return arm(table, who, "Rack", damage, missile=True, ammo=ammo)


def rounds_left(table, who, weapon):
    profile = table[who].fighting
    return ammunition.left(profile, gear.find_weapon(profile, weapon))


def heron(*, sheet=None, stands_in=False, locations="", **stats):
    """A suit of 200 M.D.C. Without the id of a `sheet`, it is the copy of a template."""
    stats = {"mdc": Pool(200), "weapons": (CANNON,), "locations": gear.read_locations(locations)} | stats
    return Suit("Heron", Profile(**stats), SheetLink(sheet, GM.seat) if sheet else None, stands_in)


def board(table, who, suit):
    """Put someone in a suit. In a running round they get the action for it first."""
    if table.state.running:
        table.play(moves.ChangeActions(who, 1))
    return table.play(moves.EnterSuit(who, suit, GM.seat))


def suit_left(table, who):
    return table[who].suit.profile.mdc.left


def until_up(table, who):
    while table.up != who:
        table.next() if table.state.running else table.begin()


def miss(table, who="Ash", target="Bryn", **options):
    """Wait for their turn, and attack with a natural 1."""
    until_up(table, who)
    table.attack(target, 1, **options)


def damage_taken(table, who):
    return table[who].profile.life.wounds
