"""Sets the maximum of a body's hit points, S.D.C. or M.D.C., and adjusts its wounds to match."""

from collections.abc import Mapping

from bot.combat import dice, limits
from bot.combat.dice import MEGA, Dice, Die
from bot.combat.model.profiles.profile import Pool, PoolName, Profile
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote

_SIGNS = ("+", "-", "−", "–", "—")
_LABELS: dict[PoolName, str] = {"hp": "hit points", "sdc": "S.D.C.", "mdc": "M.D.C."}


def read_pool(name: PoolName, text: str) -> Pool | None:
    """Parse a maximum for hit points, S.D.C. or M.D.C., like `30` or `3D6`. Return None for 0."""
    amount = _read_amount(name, text)
    if amount.random:
        limits.within(f"The most that {name} can roll", amount.highest, 1, limits.AMOUNT)
        return Pool(dice=amount.bare)
    limits.within(name, amount.lowest, 0, limits.AMOUNT)
    return Pool(amount.lowest) if amount.lowest else None


def is_relative(text: str) -> bool:
    """Check whether text like `+5` or `-1D6` adjusts a maximum instead of replacing it."""
    return text.strip().startswith(_SIGNS)


def with_pools(profile: Profile, typed: Mapping[PoolName, str], die: Die | None) -> Profile:
    """Return the profile with new maximum hit points, S.D.C. or M.D.C. With no `die`, dice stay unrolled."""
    pools = {name: _new_maximum(name, profile.pools.get(name), text) for name, text in typed.items()}
    _refuse_other_kind_of_body(profile, pools)
    for name, pool in pools.items():
        if pool is None:
            profile = profile.with_pool(name, None)
            continue
        if pool.dice is not None and die:
            pool = Pool(_roll_maximum(pool.dice, die))
        profile = _resized(profile, name, pool)
    return replace(profile, locations=()) if "mdc" in pools and not profile.mdc else profile


def roll_pools(profile: Profile, die: Die) -> Profile:
    """Roll each health maximum given as dice, like `3D6`. Cap old wounds so a low roll defeats nobody."""
    for name, pool in profile.pools.items():
        if pool.dice is not None:
            maximum = _roll_maximum(pool.dice, die)
            most = maximum if name == "sdc" else maximum - 1
            profile = profile.with_pool(name, Pool(maximum, min(pool.wounds, most)))
    return profile


def _read_amount(name: PoolName, text: str) -> Dice:
    amount = dice.parse(text)
    if "/" in amount.bare and not amount.random:
        raise Refusal(f"{quote(text)} could be two values. Give the maximum as one number, or as dice.")
    if amount.unit is not None and (amount.unit == "md") != (name == "mdc"):
        raise Refusal(f"{quote(text)} has the wrong unit for {name}.")
    return amount


def _roll_maximum(expression: str, die: Die) -> int:
    return max(1, dice.parse(expression).roll(die).total)


def _new_maximum(name: PoolName, old: Pool | None, text: str) -> Pool | None:
    if old is None or not is_relative(text):
        return read_pool(name, text)
    change = _read_amount(name, text).bare
    total = dice.parse(f"{old.dice or old.maximum}{'' if change.startswith('-') else '+'}{change}")
    if total.highest < 1:
        raise Refusal(f"{quote(text)} would leave no {_LABELS[name]} at all. To remove them, give {name}:0.")
    return read_pool(name, total.bare)


def _refuse_other_kind_of_body(profile: Profile, pools: Mapping[PoolName, Pool | None]) -> None:
    """Refuse to add M.D.C. if that would silently delete hit points or S.D.C., and the other way round."""
    adding = {name == "mdc" for name, pool in pools.items() if pool}
    lost = [name for name in profile.pools if name not in pools and adding == {name != "mdc"}]
    if lost:
        what = " and ".join(
            [*(_LABELS[name] for name in lost), *(["locations"] if profile.locations else [])]
        )
        raise Refusal(
            f"A body has S.D.C. and hit points, or M.D.C., not both, so that would delete its {what}. "
            f"If you mean it, add {' '.join(f'{name}:0' for name in lost)}. For a suit, use /armor wear."
        )


def _resized(profile: Profile, name: PoolName, new: Pool) -> Profile:
    """Change a health maximum without defeating anyone: 6/10 becomes 16/20 if raised, or 6/8 if lowered."""
    old = profile.pools.get(name)
    if old is None and name != "sdc":  # damage that was only tallied until now
        wounds = profile.tally // (MEGA if name == "mdc" else 1)
        return replace(profile, tally=0).with_pool(name, replace(new, wounds=wounds))
    if old is None:
        return profile.with_pool(name, new)
    stays_dead = profile.dead and name != "sdc"
    if stays_dead and new.dice is not None:
        raise Refusal(f"It is dead, so give its {_LABELS[name]} as a number, or use /heal with revive first.")
    wounds = old.wounds
    if new.dice is None and old.dice is None and (new.maximum < old.maximum or stays_dead):
        wounds = max(0, new.maximum - old.left)
    elif new.dice is None and old.dice is not None:
        wounds = min(wounds, new.maximum - 1)
    return profile.with_pool(name, replace(new, wounds=wounds))
