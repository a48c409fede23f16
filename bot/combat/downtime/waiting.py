"""Passes time for one combatant, stopping at each moment at which something about it changes."""

from collections.abc import Collection, Iterator

from bot.combat import dice, saves
from bot.combat.checkpoints import checkpoint
from bot.combat.damage import armor, healing, wounds
from bot.combat.downtime import many_rounds, recovery
from bot.combat.draft import Draft
from bot.combat.effects import lasting
from bot.combat.engine import each_round
from bot.combat.model import health
from bot.combat.model.combatant import Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import MeterChange, Recovered, Resting
from bot.combat.model.profiles import wear
from bot.combat.notation.amounts import Regeneration, read_each_round, read_regeneration
from bot.combat.notation.times import rounds_in
from bot.combat.record import replace

_MOST_STOPS = 1_000  # after these, recovery is added up in bulk, so that no wait takes long to work out


def endless_harm(encounter: Encounter, one: Combatant) -> str | None:
    """Return the name of something that damages a living combatant each round, and would never stop."""
    endless = replace(one, effects=tuple(x for x in one.effects if not (x.rounds or x.repeat)))
    harms = (name for name, text in each_round.in_play(encounter, endless) if not read_each_round(text).heals)
    return None if one.profile.dead else next(harms, None)


def wait(draft: Draft, who: int, rounds: int, resting: Collection[Resting]) -> None:
    """Pass this many rounds for a combatant, and report the sum of what they did to it."""
    before, game = draft[who], draft.state.rule_set.game
    minute = rounds_in("minute", game)
    effects = (replace(x, rounds=min(x.rounds or minute, minute)) if x.repeat else x for x in before.effects)
    one = replace(before, effects=tuple(effects), recharging=(), debt=0)
    alone = Draft(
        replace(draft.state, combatants={who: one}), draft.caller, draft.roll_unlimited, draft.next_id
    )
    done = stops = 0
    while done < rounds:
        checkpoint()
        moments = [x.rounds for x in alone[who].effects if x.rounds]
        moments += _recovery_moments(alone, who, resting) if stops < _MOST_STOPS else []
        span = min([rounds - done, *moments])
        _pass(alone, who, span, resting, done=done)
        done, stops = done + span, stops + 1
    after = draft.state.combatants[who] = alone[who]
    if before.suit and not after.suit:
        draft.releases |= alone.releases  # the suit was wrecked
    ended = tuple(x.name for x in before.effects if all(x.name != kept.name for kept in after.effects))
    gauges, status = tuple(_gauges(before, after)), health.status(after)
    changed = None if status == health.status(before) else status
    if gauges or ended or changed:
        draft.tell(Recovered(draft.snapshot(who), gauges, ended, changed))


def _slow_regeneration(one: Combatant) -> Regeneration | None:
    regeneration = read_regeneration(one.profile.regenerate) if one.profile.regenerate else None
    return regeneration if regeneration and regeneration.per != "round" else None


def _changes_each_round(encounter: Encounter, one: Combatant) -> bool:
    """Check whether a round could change a combatant. Healing alone can't change someone who is unhurt."""
    amounts = [read_each_round(text) for _, text in each_round.in_play(encounter, one)]
    if not all(amount.heals for amount in amounts):
        return True
    regenerates = one.profile.regenerate and not (one.down or _slow_regeneration(one))
    return bool((amounts or regenerates) and (_is_hurt(encounter, one) or (amounts and one.suit)))


def _is_hurt(encounter: Encounter, one: Combatant) -> bool:
    return health.band(replace(one, down=False), encounter.rule_set) != "unhurt"


def _recovery_moments(draft: Draft, who: int, resting: Collection[Resting]) -> list[int]:
    """Return the rounds until the next healing whose order matters, because other healing or harm goes on."""
    one, game = draft[who], draft.state.rule_set.game
    busy, slow = _changes_each_round(draft.state, one), _slow_regeneration(one)
    # Regeneration fills hit points before S.D.C., and does nothing for someone who is down.
    competes = slow and (one.down or sum(pool.wounds > 0 for pool in one.profile.pools.values()) > 1)
    if one.profile.dead or not (busy or (competes and _is_hurt(draft.state, one))):
        return []
    moments = [] if one.profile.mdc else recovery.rounds_until_healing(one.clocks, resting, game)
    may_rise = any(read_each_round(text).heals for _, text in each_round.in_play(draft.state, one))
    if slow and busy and (may_rise or not one.down):
        period = rounds_in(slow.per, game)
        moments.append(period - one.clocks.waited % period)
    safe = 0 if resting and game.long_rest else _rounds_clear_of_limits(draft.state, one)
    return [max(moment, safe) for moment in moments]


def _rounds_clear_of_limits(encounter: Encounter, one: Combatant) -> int:
    """Return for how long no pool can run out or fill up. Until then, healing adds up in any order."""
    amounts = [read_each_round(text).amount for _, text in each_round.in_play(encounter, one)]
    amounts += [read_regeneration(one.profile.regenerate).amount] if one.profile.regenerate else []
    # A vulnerability may double the damage, and a day's natural healing may fall in any round.
    most = 2 * sum(
        max(0, x.highest) * (dice.MEGA if "md" in (x.unit, encounter.house.unit) else 1) for x in amounts
    )
    room = min((min(pool.left, pool.wounds) for pool in one.profile.pools.values()), default=0)
    return max(0, (room - recovery.MOST_IN_A_DAY - 1) // (most + 1))


def _pass(draft: Draft, who: int, rounds: int, resting: Collection[Resting], *, done: int) -> None:
    """Pass a stretch in which no effect ends early. The wait's first `done` rounds came before it."""
    one, game = draft[who], draft.state.rule_set.game
    alive = 0 if one.profile.dead else rounds
    if alive and _changes_each_round(draft.state, one):
        alive = (
            many_rounds.play(draft, who, rounds, with_dice=max(0, many_rounds.WITH_DICE - done))
            - draft[who].profile.dead
        )
    lived = recovery.stretch(one.clocks, alive, resting, game)
    if not draft[who].profile.dead:
        _regenerate_slowly(draft, who, lived, since=one.clocks.waited - done)
        if not saves.is_dying(draft.state, draft[who]):
            wounds.set_profile(draft, who, recovery.healed(draft[who].profile, lived))
    one = draft[who]
    draft.edit(
        who,
        profile=recovery.refilled(one.profile, lived),
        suit=one.suit and replace(one.suit, profile=recovery.refilled(one.suit.profile, lived)),
        clocks=recovery.stretch(one.clocks, rounds, resting, game).after,
    )
    lasting.count_down(draft, who, rounds)
    draft.events.clear()


def _regenerate_slowly(draft: Draft, who: int, passed: recovery.Stretch, since: int) -> None:
    """Heal by a regeneration that is slower than a round. The wait began at `since` on the clock."""
    one, slow = draft[who], _slow_regeneration(draft[who])
    if slow is None or one.down or not _is_hurt(draft.state, one):
        return
    period = rounds_in(slow.per, passed.game)
    earlier, times = passed.before.waited // period - since // period, passed.ticks("waited", period)
    with_dice = min(times, max(0, many_rounds.WITH_DICE - earlier))
    high = (earlier + times) // 2 - (earlier + with_dice) // 2
    dice_and_counts = [(draft.roll_unlimited, 1)] * with_dice + [
        (many_rounds.average_die(high=True), high),
        (many_rounds.average_die(high=False), times - with_dice - high),
    ]
    points = 0
    for die, count in dice_and_counts:
        rolled = slow.amount.roll(die)
        unit = rolled.unit if draft.house.unit else None
        points += count * armor.in_body_points(one.profile, max(0, rolled.total), unit)
    healing.heal(draft, who, dice.Rolled(str(points), str(points), points))


def _gauges(before: Combatant, after: Combatant) -> Iterator[MeterChange]:
    """Yield each number of a combatant that differs. Armor that ended with its effect is left out."""
    old, new = before.fighting, after.fighting
    pairs: list[tuple[MeterChange, int]] = [
        *(
            (MeterChange(name, "", 0, x.left, x.maximum), old.pools[name].left)
            for name, x in new.pools.items()
        ),
        (MeterChange("tally", "", 0, new.tally, None), old.tally),
        (MeterChange("temp", "", 0, new.temp_hp, None), old.temp_hp),
    ]
    pairs += [
        (MeterChange("armor", x.name, 0, x.points, x.maximum), was.points)
        for x in new.armor
        if (was := wear.find_counterpart(x, old.armor))
    ]
    pairs += [
        (MeterChange("resource", x.name, 0, x.left, x.maximum), had.left)
        for x in new.resources
        if (had := old.resource(x.name))
    ]
    return (replace(gauge, change=gauge.left - was) for gauge, was in pairs if gauge.left != was)
