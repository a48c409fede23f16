"""The demo's fights, written as the slash commands that set them up."""

from typing import Literal, NamedTuple

from bot.combat.rulebook import RULE_SETS, RuleSetName

Person = Literal["GM", "Alex", "Sam", "Kit", "Noor"]  # the last two are in no fight until they join

FIRST_MOVE_TO = "E4"  # where the text demo moves whoever is up first, across the bridge
# What the text demo's pilots change to, one before each attack, so that it shows bursts and volleys.
WEAPONS_TO_SHOW = ("Cannon burst", "2 × Darts", "Cannon", "4 × Mortars", "Coil gun")


class TypedCommand(NamedTuple):
    """A slash command with its options, and who types it."""

    person: Person
    command: str
    options: dict[str, object]


class Scenario(NamedTuple):
    """One of the demo's fights: its name, the commands that add its combatants, and their map squares."""

    title: str
    combatant_commands: tuple[TypedCommand, ...]
    squares: dict[str, str]  # where each combatant starts, if there is a map
    scales: dict[str, str]  # the movement scale of each combatant whose scale isn't the map's


def _command(person: Person, command: str, **options: object) -> TypedCommand:
    return TypedCommand(person, command, options)


# The mooks on auto and each hidden horror act late, so a fight opens on a plain attack and defence.
# fmt: off
_TOLL_BRIDGE = Scenario(
    "Ambush at the toll bridge",
    (
        _command("Alex", "init join", name="Ash", initiative=16, actions=4, strike=4, parry=4, dodge=3,
                 hp="22", sdc="25", armor="Brigandine 38 AR 13"),
        _command("Alex", "weapon add", name="Longsword", damage="2D6+2"),
        _command("Alex", "weapon add", name="Shield bash", damage="1D6+2", blunt=True),
        _command("Sam", "init join", name="Bryn", initiative=14, actions=5, ranged_strike=4, parry=2, dodge=5,
                 hp="18", sdc="20", armor="Jerkin 20 AR 10"),
        _command("Sam", "weapon add", name="Longbow", damage="2D6", ranged=True),
        _command("Sam", "weapon add", name="Knife", damage="1D6"),
        _command("Sam", "resource set", name="P.P.E.", maximum="40"),
        _command("Sam", "power add", name="Cinder Fan", cost="8 P.P.E.", damage="3D6 fire", save="magic",
                 half=True),
        _command("Sam", "power add", name="Bramble Coat", cost="10 P.P.E.", armor="Brambles 30",
                 duration="2 rounds"),
        _command("Sam", "power add", name="Leaden Limbs", cost="12 P.P.E.", actions=2, save="magic",
                 against=15, condition="helpless", duration="1D4 rounds"),
        _command("Sam", "traits", level=3),
        _command("Sam", "power add", name="Ember Dart", cost="4 P.P.E.", by="dodge", against=17,
                 damage="1D6 fire per level", range="120 ft"),
        _command("GM", "init add", name="Bridge Troll", initiative=19, actions=3, strike=5, parry=2,
                 hp="30", sdc="25", natural_ar=8),
        _command("GM", "weapon add", who="Bridge Troll", name="Claws", damage="3D6"),
        _command("GM", "traits", who="Bridge Troll", regenerate="5 unless fire"),
        _command("GM", "init add", name="Cutthroat", count=2, initiative=9, actions=2, ranged_strike=3,
                 dodge=2, hp="12", sdc="10", armor="Padding 15 AR 8"),
        _command("GM", "weapon add", who="Cutthroat", name="Crossbow", damage="2D4", ranged=True),
        _command("GM", "init auto", who="Cutthroat"),
        _command("GM", "init add", name="Drowned Tollman", hidden=True, initiative=11, actions=2, strike=3,
                 hp="25", damage="2D4 cold"),
        _command("GM", "traits", who="Drowned Tollman", horror=12, resist="fire half"),
    ),
    {"Ash": "C4", "Bryn": "B6", "Bridge Troll": "H4", "Cutthroat 1": "K2", "Cutthroat 2": "K3",
     "Drowned Tollman": "E5"},
    {"Bridge Troll": "car"},
)
_SALT_FLATS = Scenario(
    "Firefight on the salt flats",
    (
        _command("Alex", "init join", name="Vesper", initiative=15, actions=5, ranged_strike=4, dodge=4,
                 hp="24", sdc="30", armor="Ranger Suit 70 MDC"),
        _command("Alex", "weapon add", name="Pulse rifle", damage="4D6 MD", ranged=True),
        _command("Alex", "weapon add", name="Revolver", damage="3D6 SDC", ranged=True),
        _command("Alex", "resource set", name="I.S.P.", maximum="30"),
        _command("Alex", "power add", name="White Noise", cost="6 I.S.P.", save="psionics",
                 condition="stunned", duration="1D4 melees"),
        _command("Alex", "power add", name="Glass Shell", cost="12 I.S.P.", armor="Shell 30 MDC",
                 duration="1 minute"),
        _command("Sam", "init join", name="Okoro", initiative=11, actions=4, strike=6, parry=5, dodge=2,
                 mdc="110", armor="Force Field 25 MDC"),
        _command("Sam", "weapon add", name="Arc blade", damage="3D6+4 MD"),
        _command("GM", "init add", name="Siege Walker", initiative=18, actions=4, ranged_strike=4,
                 mdc="120"),
        _command("GM", "weapon add", who="Siege Walker", name="Rail gun", damage="1D4x10 MD", ranged=True),
        _command("GM", "init add", name="Scavenger", initiative=7, actions=3, ranged_strike=2, dodge=3,
                 hp="14", sdc="12", armor="Scrap Plate 25 MDC"),
        _command("GM", "weapon add", who="Scavenger", name="Ion pistol", damage="2D6 MD", ranged=True),
        _command("GM", "init auto", who="Scavenger"),
        _command("GM", "init add", name="Brine Maw", hidden=True, initiative=5, actions=2, strike=3,
                 mdc="40", damage="2D6 MD"),
        _command("GM", "traits", who="Brine Maw", horror=12, regenerate="1D6"),
    ),
    {"Vesper": "B6", "Okoro": "C4", "Siege Walker": "H4", "Scavenger": "K2", "Brine Maw": "E5"},
    {"Siege Walker": "car"},
)
_GOBLIN_FORD = Scenario(
    "The knight at Goblin Ford",
    (
        _command("Alex", "init join", name="Dame Isolde", initiative=14, strike=6, dodge=1,
                 hp="44", armor="plate"),
        _command("Alex", "weapon add", name="Greatsword", damage="2D6+4"),
        _command("Sam", "init join", name="Squire Tam", initiative=9, strike=3, dodge=3,
                 hp="20", armor="chain"),
        _command("Sam", "weapon add", name="Spear", damage="1D8+2"),
        _command("Sam", "resource set", name="Level 1 slots", maximum="3"),
        _command("Sam", "resource set", name="Level 2 slots", maximum="1"),
        _command("Sam", "traits", dc=13),
        _command("Sam", "power add", name="Cinder Fan", cost="slot 1", save="dex", half=True,
                 damage="2D6 fire + 1D6 fire per extra level", targets="15 ft cone"),
        _command("Sam", "power add", name="Kind Word", cost="slot 1", actions=0, heal="1D4+3"),
        _command("Sam", "power add", name="Heron's Stare", cost="slot 2", save="wis", condition="paralyzed",
                 duration="1 minute, concentration, until saved", targets="1", range="30 ft"),
        _command("GM", "init add", name="Goblin", count=3, initiative=12, strike=2, dodge=1,
                 hp="7", damage="1D6"),
        _command("GM", "init auto", who="Goblin"),
        _command("GM", "init add", name="Fen Drake", initiative=17, actions=3, strike=4, dodge=1,
                 hp="34", natural_ar=12),
        _command("GM", "power add", who="Fen Drake", name="Topple", save="str", against=12,
                 condition="prone"),
        _command("GM", "power add", who="Fen Drake", name="Bog Breath", actions=3, recharge=5, save="con",
                 against=12, damage="3D6 acid", half=True, targets="15 ft cone"),
        _command("GM", "weapon add", who="Fen Drake", name="Bite", damage="2D4+2 piercing", per_round=1,
                 on_hit="Topple"),
        _command("GM", "weapon add", who="Fen Drake", name="Claw", damage="1D4+2 slashing", per_round=2),
        _command("GM", "traits", who="Fen Drake", regenerate="3 unless fire", resist="poisoned immune"),
        _command("GM", "init add", name="Reed Widow", hidden=True, initiative=5, strike=3,
                 hp="16", damage="1D8 cold"),
        _command("GM", "traits", who="Reed Widow", horror=11, resist="fire half"),
    ),
    {"Dame Isolde": "D4", "Squire Tam": "B5", "Goblin 1": "H3", "Goblin 2": "I5", "Goblin 3": "J2",
     "Fen Drake": "H4", "Reed Widow": "E5"},
    {"Fen Drake": "car"},
)
_SKYHOOK = Scenario(
    "Raid on the skyhook",
    (
        _command("Alex", "sheet create", name="Shrike", mdc="220", actions=1, ranged_strike=2, dodge=1),
        _command("Alex", "weapon add", sheet="Shrike", name="Cannon", damage="3D6 MD", ammo=20, spares=1),
        _command("Alex", "weapon add", sheet="Shrike", name="Cannon burst", damage="1D4x10 MD",
                 feeds_from="Cannon", uses=8),
        _command("Alex", "weapon add", sheet="Shrike", name="Darts", damage="3D6 MD", missile=True, ammo=8,
                 spares=0),
        _command("Alex", "suit define", name="Shrike", mode="Jet", dodge=4, speed="fast", scale="car"),
        _command("Alex", "suit define", name="Shrike", mode="Hover", ranged_strike=1, dodge=2),
        _command("Alex", "suit define", name="Shrike", mode="Walker", ranged_strike=2, parry=3),
        _command("Alex", "init join", name="Juno", initiative=17, actions=3, ranged_strike=3, dodge=2,
                 hp="20", damage="2D6", ranged=True),
        _command("Alex", "suit enter", name="Shrike"),
        _command("Sam", "sheet create", name="Bulwark", mdc="260", strike=2, parry=2),
        _command("Sam", "armor wear", sheet="Bulwark", name="Plating", points=60, mega=True,
                 locations="left arm 30, right arm 30"),
        _command("Sam", "weapon add", sheet="Bulwark", name="Coil gun", damage="5D6 MD", ammo=6, spares=2),
        _command("Sam", "weapon add", sheet="Bulwark", name="Mortars", damage="4D6 MD", missile=True, ammo=4,
                 spares=0),
        _command("Sam", "weapon add", sheet="Bulwark", name="Fists", damage="2D6 MD", paired=True),
        _command("Sam", "suit define", name="Bulwark", mode="Walker", parry=2),
        _command("Sam", "suit define", name="Bulwark", mode="Turret", ranged_strike=4, dodge=-4,
                 speed="slow"),
        _command("Sam", "init join", name="Teo", initiative=13, actions=3, ranged_strike=2, dodge=1,
                 hp="24", damage="1D6"),
        _command("Sam", "suit enter", name="Bulwark"),
        _command("GM", "sheet create", name="Mantis", npc=True, mdc="90", actions=1, ranged_strike=2,
                 dodge=1),
        _command("GM", "weapon add", sheet="Mantis", name="Rockets", damage="3D6 MD", missile=True, ammo=8,
                 spares=0),
        _command("GM", "weapon add", sheet="Mantis", name="Beam", damage="4D6 MD", ranged=True),
        _command("GM", "suit define", name="Mantis", mode="Flier", dodge=3, scale="car"),
        _command("GM", "suit define", name="Mantis", mode="Stalker", ranged_strike=2),
        _command("GM", "init add", name="Corsair", initiative=19, actions=4, ranged_strike=3, hp="18",
                 damage="2D6", ranged=True),
        _command("GM", "suit enter", name="Mantis", who="Corsair"),
        _command("GM", "init add", name="Drone", count=2, initiative=8, actions=2, ranged_strike=2, mdc="25",
                 damage="2D6 MD", ranged=True, react="always"),
        _command("GM", "init auto", who="Drone"),
    ),
    {"Juno": "C4", "Teo": "B6", "Corsair": "H4", "Drone 1": "K2", "Drone 2": "K3"},
    {},
)
# fmt: on
_SCENARIOS: dict[RuleSetName, Scenario] = {
    "chart": _TOLL_BRIDGE,
    "classic": _TOLL_BRIDGE,
    "pool": _SALT_FLATS,
    "d20": _GOBLIN_FORD,
}
_TERRAIN = {
    "F1:G3": "severe",
    "F6:G8": "severe",
    "E6:E8": "minor",
    "H6:H8": "minor",
    "B1:C2": "modest",
    "I1:I2": "blocked",
    "K5:L6": "extreme",
}
_COVER = ("D6:D7", "J3")


def setup_commands(rules: RuleSetName, *, with_map: bool, mecha: bool) -> list[TypedCommand]:
    """Every command that sets up the fight for these rules, until it is ready to begin."""
    scenario = _SKYHOOK if mecha else _SCENARIOS[rules]
    commands = [_command("GM", "init start", rules=rules, name=scenario.title), *scenario.combatant_commands]
    if with_map:
        commands.append(_command("GM", "map new", width=12, height=8))
        commands += [_command("GM", "map terrain", area=area, kind=kind) for area, kind in _TERRAIN.items()]
        commands += [_command("GM", "map terrain", area=area, cover=True) for area in _COVER]
        commands += [_command("GM", "traits", who=who, scale=scale) for who, scale in scenario.scales.items()]
        commands += [
            _command("GM", "map place", who=who, square=square) for who, square in scenario.squares.items()
        ]
    return commands


def scene_commands(rules: RuleSetName, *, mecha: bool) -> list[TypedCommand]:
    """Every command that seats the fight's heroes in a scene instead, with skills and a few wounds."""
    scenario = _SKYHOOK if mecha else _SCENARIOS[rules]
    heroes = [typed for typed in scenario.combatant_commands if typed.person != "GM"]
    alex, sam = (
        ("Athletics +5, Perception +2, Persuasion +3", "Stealth +5, Perception +4, Medicine +3")
        if RULE_SETS[rules].game.untrained_checks
        else ("Climbing 60%/50%, Intimidate 45%, Perception +2", "Prowl 55%, Pick Locks 40%, Perception +4")
    )
    return [
        _command("GM", "party start", rules=rules),
        *heroes,
        _command("Alex", "skill set", skills=alex),
        _command("Sam", "skill set", skills=sam),
        _command("GM", "damage", who="party", amount="9", direct=True),
    ]
