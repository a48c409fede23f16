"""Calculates the damage of a hit, stores the result on the combatant, and reports it."""

from collections.abc import Callable, Collection, Iterable

from msgspec import Struct

from bot.combat import showing
from bot.combat.damage import dying
from bot.combat.damage.armor import Blow
from bot.combat.dice import MEGA, Rolled, Unit
from bot.combat.dice.damage_types import BODILY_TYPES
from bot.combat.dice.rolled import DIRECT, MAGIC, TypedPart
from bot.combat.draft import Draft
from bot.combat.effects import concentration, lasting
from bot.combat.equipment import piloting
from bot.combat.model import health
from bot.combat.model.combatant import Combatant, DeathSaves, EarlierHit
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Damaged, Factor, Part
from bot.combat.model.profiles.profile import POOLS, Profile
from bot.combat.modifiers import has_grants, resistances
from bot.combat.notation.amounts import read_regeneration
from bot.combat.notation.lists import ALL_DAMAGE, Resist, Resistance
from bot.combat.record import replace
from bot.combat.rulebook import House
from bot.combat.turns import actions

_MOST_EARLIER_HITS = 40
_BODY_PARTS = frozenset({*POOLS, "tally", "temp"})


class Harm(Struct, frozen=True):
    """The calculated damage of one hit, before armor absorbs any of it."""

    rolled: Rolled
    amount: int
    unit: Unit | None = None
    factors: tuple[Factor, ...] = ()
    by: int | None = None
    location: str | None = None
    missed_location: str | None = None
    resisted: tuple[tuple[str, Resistance], ...] = ()
    cause: str | None = None
    deadly: bool = False
    critical: bool = False  # a critical or a natural 20, which counts twice against someone who is dying
    strike: int | None = None  # the total of the attack roll, if there was one
    skipping: frozenset[str] = frozenset()  # the types that go straight to the body; `direct` stands for all
    direct: int = 0  # how much of the amount skips armor
    carried: int = 0  # how much of the amount counts only if the hit gets through armor
    carried_types: str = ""  # the damage types of the carried share, in words
    felt: frozenset[str] = frozenset()  # the words of the damage types that the target isn't immune to

    def blow(self, house: House, *, sparing: bool = False) -> Blow:
        """Convert this damage to a `Blow`, which is what the armor functions accept."""
        return Blow(
            self.amount - self.direct - self.carried, self.unit or "sdc", self.strike, self.location,
            self.direct, self.carried, bool(house.last_point), self.deadly, sparing,
        )  # fmt: skip


def damage_amount(rolled: Rolled | TypedPart, factors: tuple[Factor, ...]) -> int:
    """Return a roll's damage. The order is: double the dice, add the bonus, double for a critical, halve."""
    amount = rolled.dice * (2 if "power" in factors or "critical_dice" in factors else 1) + rolled.flat
    amount *= 2 if "critical" in factors else 1
    amount //= 2 if "pulled" in factors else 1
    return max(0, amount // 2 if "half" in factors else amount)


def resisted_by(one: Combatant, harm: Harm) -> Harm:
    """Apply all of a combatant's resistances to damage, as `apply_resistances` does."""
    if not (harm.rolled.types or one.profile.resist or has_grants(one)):
        return apply_resistances(harm, (), ())
    return apply_resistances(harm, resistances(one, inside=False), resistances(one, inside=True))


def apply_resistances(harm: Harm, outer: Collection[Resist], body: Collection[Resist]) -> Harm:
    """Apply resistances, and split the damage by whether it hits armor.

    Resistances apply after all other multipliers. Those of `outer` (a pilot's suit, or else the body) reduce
    damage that hits armor, and those of `body` reduce the rest. Damage such as a blade's poison is
    "carried": unless it skips armor, it counts only if the hit gets through.
    """
    if not (harm.rolled.types or any(resist.type == ALL_DAMAGE for resist in (*outer, *body))):
        return replace(harm, direct=harm.amount) if DIRECT in harm.skipping else harm
    shares: dict[tuple[str, Resistance] | None, list[TypedPart]] = {}  # by the resistance that they meet
    direct = [part for part in harm.rolled.parts if _skips_armor(harm, part)]
    for part in harm.rolled.parts:
        inside = part in direct or part.words & BODILY_TYPES
        shares.setdefault(_resistance_to(part, body if inside else outer), []).append(part)

    def amount_of(is_counted: Callable[[TypedPart], bool]) -> int:
        amount = 0
        for met, share in shares.items():  # unresisted types are added up first, to round only once
            parts = list(filter(is_counted, share))
            points = damage_amount(
                TypedPart("", sum(x.dice for x in parts), sum(x.flat for x in parts)), harm.factors
            )
            amount += (
                points if met is None else {"immune": 0, "half": points // 2, "double": points * 2}[met[1]]
            )
        return amount

    amount = amount_of(lambda _: True)
    skips_armor = min(amount, amount_of(lambda part: part in direct))
    spares_armor = min(amount, amount_of(lambda part: part in direct or bool(part.words & BODILY_TYPES)))
    carried_types = {word for x in harm.rolled.types if x not in direct for word in x.words & BODILY_TYPES}
    felt = [part for met, share in shares.items() if met is None or met[1] != "immune" for part in share]
    return replace(
        harm,
        amount=amount,
        resisted=tuple(filter(None, shares)),
        direct=skips_armor,
        carried=max(0, spares_armor - skips_armor),
        carried_types=" and ".join(sorted(carried_types)),
        felt=frozenset(word for part in felt if part.dice + part.flat > 0 for word in part.words),
    )


def _resistance_to(part: TypedPart, resists: Collection[Resist]) -> tuple[str, Resistance] | None:
    """Return the one resistance that counts, if any. Immunity wins, and a half with a double is neither."""
    words = part.words
    met = {x.how: x.type for x in resists if x.type in (*words, ALL_DAMAGE) and words.isdisjoint(x.unless)}
    if "immune" in met:
        return met["immune"], "immune"
    return next(((kind, how) for how, kind in met.items() if len(met) == 1), None)


def set_profile(draft: Draft, who: int, profile: Profile) -> None:
    """Replace a combatant's stats. If its health crosses 0, mark it as defeated or as able to fight."""
    before = draft[who]
    if not profile.spent:
        profile = replace(profile, slain=False)
        draft.edit(who, death_saves=DeathSaves())
    down = before.down if profile.spent == before.profile.spent else profile.spent
    draft.edit(who, profile=profile, down=down or before.out is not None)


def apply_hit(draft: Draft, who: int, harm: Harm, outcome: tuple[Profile, list[Part]]) -> None:
    """Store a hit's result on a combatant, mark it as defeated if necessary, and report the damage."""
    (profile, parts), before = outcome, draft[who]
    wounded = profile.life != before.profile.life
    draft.set_fighting(who, profile)
    slain = profile.slain and not before.profile.slain
    if slain or (wounded and profile.spent):
        draft.edit(who, down=True)
    if before.awaited_sheet and all(x.fate == "passed" or x.kind in (*POOLS, "tally") for x in parts):
        note_earlier_hit(draft, before, _as_dealt(harm), harm.strike)
    if (mega := is_mega_material(before.fighting)) or harm.resisted:
        # A plain hit doesn't show whether magic would get through.
        unless = () if any(MAGIC in part.words for part in harm.rolled.parts) else (MAGIC,)
        showing.note_defences(draft, who, [Resist(*met, unless) for met in harm.resisted], mega=mega)
    after = draft[who]
    status = health.status(after)
    draft.tell(
        Damaged(
            draft.snapshot(who),
            harm.rolled,
            harm.amount,
            tuple(replace(x, name=harm.carried_types) if x.kind == "carried" else x for x in parts),
            health.band(after, draft.state.rule_set),
            status,
            harm.unit,
            harm.factors,
            by=None if harm.by is None else draft.snapshot(harm.by),
            missed_location=harm.missed_location,
            location=harm.location,
            fell=status != health.status(before),
            resisted=harm.resisted,
            cause=harm.cause,
            deadly=harm.deadly,
            suit=health.suit_wear(after),
            massive=slain,
        )
    )
    if after.suit and after.suit.profile.spent:
        piloting.leave(draft, who, "wrecked")
    if not slain and dying.must_save(draft.state, before) and any(part.kind == "hp" for part in parts):
        dying.fail_from_damage(draft, who, critical=harm.critical)
    if after.down:
        actions.end_windup(draft, who, "broken")
    if after.effects and harm.amount:
        lasting.end_condition(draft, who, "asleep", "woke")
    if hurt := body_damage(parts):
        concentration.queue_save(draft, who, hurt)
        if harm.felt and (regenerate := after.profile.regenerate):
            stopping = (word for word in read_regeneration(regenerate).unless if word in harm.felt)
            draft.edit(who, regeneration_stopped=next(stopping, after.regeneration_stopped))


def body_damage(parts: Iterable[Part]) -> int:
    """Return how many points of a hit got past all armor, to the body or its temporary hit points."""
    return sum([part.taken or 0 for part in parts if part.kind in _BODY_PARTS])


def body_loss(profile: Profile) -> int:
    """Return the total damage to a body, in ordinary (S.D.C.) points. Mega-damage is converted."""
    return profile.tally + sum(x.wounds * (MEGA if name == "mdc" else 1) for name, x in profile.pools.items())


def note_earlier_hit(draft: Draft, before: Combatant, rolled: Rolled, strike: int | None = None) -> None:
    """Log damage or healing to apply once a player brings their sheet. Past a limit, keep only the sum."""
    points = body_loss(draft[before.id].profile) - body_loss(before.profile)
    if points and len(before.earlier_hits) < _MOST_EARLIER_HITS:
        draft.edit(before.id, earlier_hits=(*before.earlier_hits, EarlierHit(points, rolled, strike)))


def _skips_armor(harm: Harm, part: TypedPart) -> bool:
    return part.is_direct or not harm.skipping.isdisjoint((DIRECT, *part.words))


def _as_dealt(harm: Harm) -> Rolled:
    """Return the damage as a fixed number for each type, like `7 fire`, plus `direct` if it skipped armor."""
    parts = tuple(
        TypedPart(
            f"{x.type} {DIRECT}".strip() if _skips_armor(harm, x) and not x.is_direct else x.type,
            damage_amount(x, harm.factors),
        )
        for x in harm.rolled.parts
    )
    total = sum(part.dice for part in parts)
    return Rolled(str(total), str(total), total, unit=harm.unit, types=parts)


def is_mega(encounter: Encounter, rolled: Rolled) -> bool:
    """Check whether a roll is mega-damage: it is marked `MD`, or unmarked where `MD` is the default."""
    return encounter.house.unit is not None and (rolled.unit or encounter.house.unit) == "md"


def is_mega_material(target: Profile) -> bool:
    """Check whether a body, or any armor that it has left, is mega-damage (M.D.C.) material."""
    return target.mdc is not None or any(layer.mega and layer.points for layer in target.armor)
