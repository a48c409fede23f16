"""The fields that a move may write, with their types, so that mypy checks every write to a draft."""

from typing import TypedDict

from bot.combat.dice import Rolled
from bot.combat.model.battlemap import BattleMap
from bot.combat.model.checks import CheckRoll, PendingCheck
from bot.combat.model.combatant import (
    Clocks,
    Crossing,
    DeathSaves,
    EarlierHit,
    Effect,
    Orders,
    Out,
    OwnVersion,
    PendingCast,
    Range,
    RoundState,
    SheetLink,
    Side,
    Slot,
    Square,
    StandingDodge,
    Suit,
    WindUp,
)
from bot.combat.model.encounter import (
    BlindChoice,
    Closing,
    Defender,
    GroupOrder,
    PendingAttack,
    PendingSave,
    Shown,
    Turn,
)
from bot.combat.model.profiles.profile import Layer, Profile
from bot.combat.rulebook import House, OrderName


class EncounterChanges(TypedDict, total=False):
    """The `Encounter` fields that may be changed, so that mypy can check keyword arguments."""

    name: str | None
    house: House
    coming_house: House | None
    round: int
    order: OrderName | None
    turn: Turn | None
    attack: PendingAttack | None
    group_order: GroupOrder | None
    cue: int
    map: BattleMap | None
    ended: bool
    had_orders: bool
    save: PendingSave | None
    cast: PendingCast | None
    on_hits: tuple[PendingCast, ...]
    queued_saves: tuple[PendingSave, ...]
    closing: Closing | None
    scene: bool
    had_scene: bool
    shown: dict[str, Shown]
    in_forecast: bool
    check: PendingCheck | None
    secret_checks: tuple[tuple[str, CheckRoll], ...]
    pursuers: dict[int, tuple[int, ...]]


class CombatantChanges(TypedDict, total=False):
    """The `Combatant` fields that may be changed, so that mypy can check keyword arguments."""

    name: str
    side: Side
    profile: Profile
    seat: int | None
    group: str | None
    batch: int | None
    hidden: bool
    fixed: bool
    away: bool
    down: bool
    initiative: int | None
    coming: int | None
    rolled: bool
    debt: int
    effects: tuple[Effect, ...]
    this_round: RoundState
    last_target: int | None
    square: Square | None
    crossing: Crossing | None
    sheet: SheetLink | None
    awaited_sheet: int | None
    earlier_hits: tuple[EarlierHit, ...]
    own: OwnVersion | None
    stowed: tuple[Layer, ...]
    horrors_faced: tuple[str, ...]
    death_saves: DeathSaves
    temp_hp_from: str | None
    has_cast: bool
    suit: Suit | None
    parked: tuple[Suit, ...]
    in_hand: str | None
    volley: int
    last_range: Range | None
    off_guard: bool
    auto: bool
    orders: Orders | None
    timeouts: int
    recharging: tuple[str, ...]
    immune_to: tuple[str, ...]
    regeneration_stopped: str
    out: Out | None
    fleeing: bool
    clocks: Clocks


class RoundStateChanges(TypedDict, total=False):
    """The `RoundState` fields that may be changed, so that mypy can check keyword arguments."""

    slots: tuple[Slot, ...]
    origin: int
    stride: int
    granted: int
    deferred: int
    late: int
    laps: int
    holding: bool
    taking: bool
    moved: bool
    standing_dodge: StandingDodge | None
    windup: WindUp | None
    frozen_by: tuple[str, ...]
    attacks_made: tuple[str, ...]
    free_powers_used: tuple[str, ...]


class PendingAttackChanges(TypedDict, total=False):
    """The `PendingAttack` fields that may be changed, so that mypy can check keyword arguments."""

    waiting: tuple[Defender, ...]
    guards: tuple[BlindChoice, ...]
    damage: Rolled | None
