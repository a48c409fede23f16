"""Counting death saves, at tables that use them."""

from bot.combat.draft import Draft
from bot.combat.model.combatant import DEATH_SAVES, Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import DeathSavesChanged
from bot.combat.record import replace

KIND = "death"
TARGET = 10


def must_save(encounter: Encounter, one: Combatant) -> bool:
    """Whether it is a player's combatant that is at 0 hit points and not yet dead, stable or not."""
    return bool(encounter.house.death_saves) and one.has_player and one.profile.spent and not one.profile.dead


def count(draft: Draft, who: int, *, successes: int = 0, failures: int = 0) -> None:
    """Add to its count. The third failure kills it."""
    old = draft[who].death_saves
    new = replace(
        old, successes=old.successes + successes, failures=min(DEATH_SAVES, old.failures + failures)
    )
    draft.edit(who, death_saves=new, profile=replace(draft[who].profile, slain=new.failures == DEATH_SAVES))
    draft.tell(DeathSavesChanged(draft.snapshot(who), new))


def wounded(draft: Draft, who: int, *, critical: bool) -> None:
    """Damage at 0 hit points is one failure, or two from a critical. Someone who was stable starts afresh."""
    if (old := draft[who].death_saves).stable:
        draft.edit(who, death_saves=replace(old, successes=0, failures=0))
    count(draft, who, failures=2 if critical else 1)
