"""Passes a hit inward through the layers of armor to the body, and heals the body."""

from msgspec import Struct

from bot.combat.dice import MEGA, Unit
from bot.combat.model.events import Fate, Part
from bot.combat.model.locations import intact_arms
from bot.combat.model.profiles.profile import Layer, Location, Pool, PoolName, Profile
from bot.combat.names import same_name
from bot.combat.record import replace


class Blow(Struct, frozen=True):
    """Incoming damage, with everything that decides which layers of armor it hits."""

    amount: int  # the share that meets armor
    unit: Unit = "sdc"
    strike: int | None = None  # None for damage that comes with no attack roll
    location: str | None = None
    direct: int = 0  # a further share, which skips armor
    carried: int = 0  # a further share, such as a blade's poison, which counts only if the hit gets through
    last_point: bool = False
    deadly: bool = False  # what reaches the body is doubled, and skips its S.D.C.
    sparing: bool = False  # it leaves at least 1 point of life


_KEPT_OUT = Part("carried", "stopped")


def palladium_hit(profile: Profile, blow: Blow) -> tuple[Profile, list[Part]]:
    """Return a character's stats after a Palladium hit, and what it did to each armor layer and health."""
    worth = MEGA if blow.unit == "md" else 1
    force, parts = blow.direct * worth, list[Part]()  # counted in S.D.C. from here on
    if blow.amount or blow.carried:
        profile, through, parts = _through_armor(profile, blow, blow.amount * worth)
        if through is not None:
            force += through + blow.carried * worth
        elif blow.carried:
            parts.append(_KEPT_OUT)
    if not force:
        return profile, parts
    profile, inner = _hit_body(profile, force * (2 if blow.deadly else 1), blow)
    return profile, parts + inner


def _through_armor(profile: Profile, blow: Blow, force: int) -> tuple[Profile, int | None, list[Part]]:
    """Damage the armor. Return the new stats, the damage let through (None if stopped) and what was hit."""
    strike = blow.strike if blow.unit == "sdc" else None  # M.D. ignores every A.R.
    layers, parts = list(profile.armor), []
    for index, layer in enumerate(profile.armor):
        if not layer.points:
            continue
        if strike is not None and layer.ar is not None and strike > layer.ar:
            parts.append(Part("layer", "passed", layer.name, rating=layer.ar))
            continue
        if force and _has_location(layer.locations, blow.location):
            locations, part = _hit_location(layer.locations, blow.location, force // _sdc_per_point(layer))
            layers[index], force = replace(layer, locations=locations), 0
            parts.append(part)
        elif force:
            innermost = not profile.mdc and not any(x.mega and x.points for x in profile.armor[index + 1 :])
            swallows = blow.last_point and layer.mega and innermost
            layers[index], force, part = _hit_layer(layer, force, swallows)
            parts.append(part)
        if not force:
            return replace(profile, armor=tuple(layers)), None, parts
    profile = replace(profile, armor=tuple(layers))
    if strike is not None and profile.natural_ar is not None and strike <= profile.natural_ar:
        return profile, None, [*parts, Part("natural", "stopped", rating=profile.natural_ar)]
    return profile, force, parts


def blocked_hit(profile: Profile, blow: Blow, index: int | None) -> tuple[Profile, list[Part]]:
    """Apply a hit blocked with the arms of armor layer `index`, or the body's own arms if that is None.

    The arms absorb the damage one after another, and the excess hits the main body.
    """
    in_sdc = MEGA if blow.unit == "md" else 1
    force = blow.amount * in_sdc
    layer = None if index is None else profile.armor[index]
    locations, worth = (layer.locations, _sdc_per_point(layer)) if layer else (profile.locations, MEGA)
    parts = []
    for arm in intact_arms(locations):
        if force:
            locations, part = _hit_location(locations, arm.name, force // worth)
            force = max(0, force // worth - arm.points) * worth
            parts.append(part)
    if layer:
        worn = (replace(x, locations=locations) if x is layer else x for x in profile.armor)
        profile = replace(profile, armor=tuple(worn))
    else:
        profile = replace(profile, locations=locations)
    excess = Blow(
        force, direct=blow.direct * in_sdc, carried=blow.carried * in_sdc, last_point=blow.last_point
    )
    profile, inner = palladium_hit(profile, excess)
    return profile, parts + inner


def d20_hit(profile: Profile, blow: Blow, *, can_die: bool) -> tuple[Profile, list[Part]]:
    """Return a character's stats after an Active d20 hit, and what it did to armor and hit points.

    Damage reaches hit points if it has no attack roll or the roll is above the armor's AC; otherwise the
    armor takes it. With `can_die`, damage left over at 0 hit points kills if it is at least the maximum.
    """
    suit = next((layer for layer in profile.armor if layer.points), None)
    amount, parts = blow.amount + blow.carried, []
    if amount and suit and blow.strike is not None:
        if d20_armor_met(profile, blow.strike) is None:
            parts.append(Part("layer", "passed", suit.name, rating=suit.ar))
        else:
            amount = 0
            if blow.amount:
                worn, _, part = _hit_layer(suit, blow.amount * _sdc_per_point(suit), swallows=False)
                worn = replace(worn, ruined=not worn.points)
                profile = replace(profile, armor=tuple(worn if x == suit else x for x in profile.armor))
                parts.append(part)
            parts += [_KEPT_OUT] if blow.carried else []
    profile, amount, soaked = _hit_temp_hp(profile, amount + blow.direct)
    parts += soaked
    if not amount:
        return profile, parts
    taken = min(amount, max(0, profile.hp.left)) if profile.hp else amount
    if can_die and profile.hp and amount - taken >= profile.hp.maximum:
        profile = replace(profile, slain=True)
    profile, part = _wound(profile, "hp", taken)
    return profile, [*parts, part]


def d20_armor_met(profile: Profile, strike: int) -> Layer | None:
    """Return the worn armor that takes an Active d20 hit, or None if the attack roll gets past it."""
    suit = next((layer for layer in profile.armor if layer.points), None)
    return None if suit is None or (suit.ar is not None and strike > suit.ar) else suit


def heal(
    profile: Profile, amount: int, unit: Unit | None, only: PoolName | None = None
) -> tuple[Profile, list[Part]]:
    """Heal hit points, then S.D.C.; or M.D.C. if the body has it. With no `unit`, don't convert `amount`.

    With `only`, heal that pool alone, if the body has it.
    """
    amount = in_body_points(profile, amount, unit)
    pools = {only: profile.pools[only]} if only in profile.pools else profile.pools
    parts = []
    if mended := min(amount, profile.tally):
        profile, amount = replace(profile, tally=profile.tally - mended), amount - mended
        parts.append(Part("tally", "damaged", taken=-mended, left=profile.tally))
    for name, pool in pools.items():
        if mended := min(amount, pool.wounds):
            profile, part = _wound(profile, name, -mended)
            amount -= mended
            parts.append(part)
    return profile, parts


def in_body_points(profile: Profile, amount: int, unit: Unit | None) -> int:
    """Convert damage or healing to the kind of points that this body has, S.D.C. or M.D.C. (mega-damage)."""
    if unit is None or (unit == "md") == bool(profile.mdc):
        return amount
    return amount * MEGA if unit == "md" else amount // MEGA


def revived(profile: Profile) -> Profile:
    """Return a dead profile revived at 0 points, ready to be healed. A living profile is unchanged."""
    if not profile.dead or profile.life is None:
        return profile
    return replace(profile, slain=False).with_pool(
        "mdc" if profile.mdc else "hp", replace(profile.life, wounds=profile.life.maximum)
    )


def _sdc_per_point(layer: Layer) -> int:
    """Return how much S.D.C. damage one point of this layer absorbs."""
    return MEGA if layer.mega else 1


def _has_location(locations: tuple[Location, ...], name: str | None) -> bool:
    return name is not None and any(same_name(location.name, name) for location in locations)


def _hit_layer(layer: Layer, force: int, swallows: bool) -> tuple[Layer, int, Part]:
    """Damage one armor layer. Return the new layer, the damage let through, and a report of the result."""
    points = force // _sdc_per_point(layer)
    if not points:
        return layer, 0, Part("layer", "bounced", layer.name, left=layer.points)
    taken = min(points, layer.points)
    excess, layer = (points - taken) * _sdc_per_point(layer), replace(layer, points=layer.points - taken)
    fate: Fate = "damaged"
    if not layer.points:
        fate = "swallowed" if swallows and excess else "destroyed"
    return layer, 0 if swallows else excess, Part("layer", fate, layer.name, taken, layer.points)


def _hit_location(
    locations: tuple[Location, ...], name: str | None, points: int
) -> tuple[tuple[Location, ...], Part]:
    hit = next(location for location in locations if _has_location((location,), name))
    if not hit.points or not points:
        return locations, Part("location", "bounced" if hit.points else "gone", hit.name, left=hit.points)
    left = max(0, hit.points - points)
    part = Part("location", "damaged" if left else "destroyed", hit.name, hit.points - left, left)
    return tuple(replace(hit, points=left) if x == hit else x for x in locations), part


def _hit_body(profile: Profile, force: int, blow: Blow) -> tuple[Profile, list[Part]]:
    if profile.mdc:
        if _has_location(profile.locations, blow.location):
            locations, part = _hit_location(profile.locations, blow.location, force // MEGA)
            return replace(profile, locations=locations), [part]
        if force < MEGA:
            return profile, [Part("mdc", "bounced", left=profile.mdc.left)]
        profile, points, parts = _hit_temp_hp(profile, force // MEGA)
        if points:
            profile, part = _wound(profile, "mdc", _damage_to_life(profile, points, blow))
            parts.append(part)
        return profile, parts
    parts = []
    if profile.sdc and not blow.deadly and (soaked := min(force, profile.sdc.left)):
        profile, part = _wound(profile, "sdc", soaked)
        force -= soaked
        parts.append(part)
    profile, force, temp = _hit_temp_hp(profile, force)
    parts += temp
    if force:
        profile, part = _wound(profile, "hp", _damage_to_life(profile, force, blow))
        parts.append(part)
    return profile, parts


def _damage_to_life(profile: Profile, points: int, blow: Blow) -> int:
    return min(points, max(0, profile.life.left - 1)) if blow.sparing and profile.life else points


def _hit_temp_hp(profile: Profile, points: int) -> tuple[Profile, int, list[Part]]:
    """Use up temporary hit points. Return the new stats, the damage left over, and a report of any loss."""
    if not (taken := min(points, profile.temp_hp)):
        return profile, points, []
    left = profile.temp_hp - taken
    return replace(profile, temp_hp=left), points - taken, [Part("temp", "damaged", taken=taken, left=left)]


def _wound(profile: Profile, name: PoolName, amount: int) -> tuple[Profile, Part]:
    pool: Pool | None = getattr(profile, name)
    if pool is None:
        tally = profile.tally + amount
        return replace(profile, tally=tally), Part("tally", "damaged", taken=amount, left=tally)
    pool = replace(pool, wounds=pool.wounds + amount)
    return profile.with_pool(name, pool), Part(name, "damaged", taken=amount, left=pool.left)
