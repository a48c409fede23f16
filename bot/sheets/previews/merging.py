"""Importing over a saved sheet, which keeps what play has done to it and what was added to it."""

from bot.combat import dice
from bot.combat.model.profiles import wear
from bot.combat.model.profiles.pools import with_pools
from bot.combat.model.profiles.powers import Resource
from bot.combat.model.profiles.profile import POOLS, Layer, Pool, PoolName, Profile, Weapon
from bot.combat.model.profiles.profile_checks import checked
from bot.combat.record import replace, with_values
from bot.sheets.sheet import Sheet

# Set at the table more often than written in a block, so an import that is silent on one keeps it.
_KEPT_UNLESS_GIVEN = ("react", "speed", "scale", "ignores_terrain", "saves", "resist", "regenerate")
_ORDINARY = Profile()


def merged(old: Sheet, new: Sheet) -> Sheet:
    """The new sheet's numbers, with the old one's wounds, wear, suit and other gear. It may be refused."""
    was, now = old.profile, new.profile
    silent = [name for name in _KEPT_UNLESS_GIVEN if getattr(now, name) == getattr(_ORDINARY, name)]
    profile = replace(
        with_values(_with_wounds(was, now, rolls_once=not new.npc), {x: getattr(was, x) for x in silent}),
        armor=_armor(was, now),
        weapons=_weapons(was, now),
        resources=_resources(was, now),
        powers=(*now.powers, *(x for x in was.powers if not wear.counterpart(x, now.powers))),
        modes=was.modes or now.modes,
        mode=was.mode if was.modes else now.mode,
        in_suit=was.in_suit or now.in_suit,
    )
    initiative = old.initiative if new.initiative is None else new.initiative
    return Sheet(new.name, checked(profile), new.npc, initiative)


def _with_wounds(was: Profile, now: Profile, *, rolls_once: bool) -> Profile:
    """Wounds don't carry over between a body of hit points and one of M.D.C."""
    if was.pools and now.pools and bool(was.mdc) != bool(now.mdc):
        return now
    maximums: dict[PoolName, str] = {}
    for name in POOLS if now.pools else ():
        old, new = was.pools.get(name), now.pools.get(name)
        if new is None:
            maximums[name] = "0"
        elif not (old and new.dice and rolls_once and (was.dead or _could_have_rolled(new.dice, old))):
            maximums[name] = new.dice or str(new.maximum)
    body = with_pools(was, maximums, None)
    locations = wear.locations_worn_like(now.locations, body.locations) or body.locations
    return replace(
        now,
        hp=body.hp,
        sdc=body.sdc,
        mdc=body.mdc,
        tally=body.tally,
        slain=body.slain and body.spent,
        locations=locations,
    )


def _could_have_rolled(expression: str, pool: Pool) -> bool:
    """A character rolls its pool once, so importing the same dice again must not roll it again."""
    amount = dice.parse(expression)
    return pool.dice is None and amount.lowest <= pool.maximum <= amount.highest


def _armor(was: Profile, now: Profile) -> tuple[Layer, ...]:
    """Layers keep their order, and new ones go on top."""
    layers = [x for x in now.armor if not wear.counterpart(x, was.armor)]
    for old in was.armor:
        new = wear.counterpart(old, now.armor) or old
        layers.append(wear.layer_worn_like(replace(new, locations=new.locations or old.locations), old))
    return tuple(layers)


def _weapons(was: Profile, now: Profile) -> tuple[Weapon, ...]:
    """The import's default stands, unless the sheet had that weapon too and preferred another."""
    weapons = [_loaded_like(x, wear.counterpart(x, was.weapons) or x) for x in now.weapons]
    weapons += [x for x in was.weapons if not wear.counterpart(x, now.weapons)]
    if now.weapons and wear.counterpart(now.weapons[0], was.weapons):
        preferred = wear.counterpart(was.weapons[0], weapons)
        weapons.sort(key=lambda x: x != preferred)
    spelt = {old.name: new.name for old in was.weapons if (new := wear.counterpart(old, weapons))}
    return tuple(replace(x, feeds_from=spelt.get(x.feeds_from or "", x.feeds_from)) for x in weapons)


def _loaded_like(new: Weapon, old: Weapon) -> Weapon:
    """An import that says nothing of a weapon's ammunition, or of its spares, leaves them as they were."""
    if new.ammo is None and new.feeds_from is None:
        new = replace(new, ammo=old.ammo, feeds_from=old.feeds_from, uses=old.uses)
    if new.ammo is not None and new.spares is None:
        new = replace(new, spares=old.spares)
    return wear.weapon_used_like(new, old)


def _resources(was: Profile, now: Profile) -> tuple[Resource, ...]:
    given = (wear.resource_spent_like(x, was.resource(x.name) or x) for x in now.resources)
    return (*given, *(x for x in was.resources if not now.resource(x.name)))
