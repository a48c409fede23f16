"""The plain descriptions that pictures are drawn from.

A description is built from what one viewer may know, so the drawing code never has to keep a secret.
Descriptions are hashable, and equal ones give the same picture.
"""

from typing import Literal

from msgspec import Struct

Side = Literal["player", "ally", "enemy"]
Layout = Literal["chart", "phases", "pool"]
Ground = Literal["minor", "modest", "severe", "extreme", "blocked"]
HealthWord = Literal["unhurt", "hurt", "badly hurt", "down", "suit worn", "suit battered"]
# All of a map, or the action with a legend, or a low picture of the action under a strip of turns.
MapView = Literal["whole", "close", "live"]
Cell = tuple[int, int]  # column and row, from 0 at the top left
# held: kept for reactions only. erased: paid for a reaction. lost: passed while down or not yet here.
MarkState = Literal["left", "held", "spent", "erased", "lost"]


class Mark(Struct, frozen=True):
    """One of a combatant's actions, drawn as a symbol in its row.

    `at` is an initiative number (0 for leftover actions, -1 after those), a phase from 1, or 0 if neither.
    """

    at: int
    state: MarkState
    current: bool = False  # the action being taken now


class ChartRow(Struct, frozen=True):
    """One combatant on the turn chart, with its actions and its health."""

    name: str
    side: Side
    marks: tuple[Mark, ...] = ()  # empty before the first round and in a break
    initiative: int | None = None
    up: bool = False  # it is this combatant's turn
    asked: bool = False  # must answer the open attack
    down: bool = False
    body: float | None = None  # the share left, from 0 to 1; None if untracked or secret
    armor: float | None = None  # the share left of all its armor, like `body`
    band: HealthWord | None = None  # instead of bars, for a secret enemy
    place: int = 1  # its position in the whole fight, used to number a name that can't be drawn
    next: bool = False  # has the turn after this one
    labels: tuple[str, ...] = ()  # a word or two each, the most pressing first: "holding", "Stunned"
    health_text: str = ""  # only while no round is running: "H.P. 18/30", or "hurt"
    armor_text: str = ""  # like `health_text`: "20/40", or "worn"
    played: Literal["auto", "orders"] | None = None  # why the bot plays it
    out: str | None = None  # how it left the fight, if that is why it is down
    tally: str = ""  # a mob's health, in place of bars or a word: "2 hurt · 1 down"


class ChartSpec(Struct, frozen=True):
    """Everything needed to draw the turn chart."""

    layout: Layout
    title: str  # "Round 3"
    rows: tuple[ChartRow, ...]  # in a large fight, only those around whoever is up
    now: int | None = None  # the count or phase being played
    above: int = 0  # how many rows are left out before `rows`
    below: int = 0
    more: str = ""  # replaces `above` and `below` when the rows aren't consecutive: "+7 more (2 down)"


class MapToken(Struct, frozen=True):
    """One combatant on the map."""

    name: str
    side: Side
    cell: Cell
    up: bool = False
    down: bool = False
    crossing: tuple[Cell, int, int] | None = None  # a move of several turns: goal, turns spent, needed


class StripEntry(Struct, frozen=True):
    """One turn in the strip above a map."""

    words: str  # "Ash", or "Goblin ×3"
    name: str  # of the token to show beside the words
    up: bool = False


class MapSpec(Struct, frozen=True):
    """Everything needed to draw the map."""

    width: int
    height: int
    square: str  # the length of a square's side: "2 m"
    ground: frozenset[tuple[Cell, Ground]] = frozenset()  # open squares are left out
    tokens: tuple[MapToken, ...] = ()
    route: tuple[Cell, ...] = ()  # the last move, from its start; a leap has only its two ends
    reach: frozenset[tuple[Cell, int]] = frozenset()  # actions to get there; 0 is a free move
    view: MapView = "close"
    cover: frozenset[Cell] = frozenset()
    area: frozenset[Cell] = frozenset()  # of a power
    title: str = ""  # begins the strip: "Round 3"
    strip: tuple[StripEntry, ...] = ()
