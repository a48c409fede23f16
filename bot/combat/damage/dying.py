"""Counts death saves, in fights whose house rules use them."""

from bot.combat.draft import Draft
from bot.combat.model.combatant import DEATH_SAVES, Combatant
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import DeathSavesChanged
from bot.combat.record import replace

KIND = "death"
TARGET = 10


def must_save(encounter: Encounter, one: Combatant) -> bool:
    """Check whether death saves apply: a player's combatant is at 0 hit points and alive, even if stable."""
    return bool(encounter.house.death_saves) and one.has_player and one.profile.spent and not one.profile.dead


def add_death_saves(draft: Draft, who: int, *, successes: int = 0, failures: int = 0) -> None:
    """Add successes or failures to a combatant's death saves. The third failure kills."""
    old = draft[who].death_saves
    new = replace(
        old, successes=old.successes + successes, failures=min(DEATH_SAVES, old.failures + failures)
    )
    draft.edit(who, death_saves=new, profile=replace(draft[who].profile, slain=new.failures == DEATH_SAVES))
    draft.tell(DeathSavesChanged(draft.snapshot(who), new))


def fail_from_damage(draft: Draft, who: int, *, critical: bool) -> None:
    """Count damage at 0 hit points as a failed death save (two if critical), ending any stable state."""
    if (old := draft[who].death_saves).stable:
        draft.edit(who, death_saves=replace(old, successes=0, failures=0))
    add_death_saves(draft, who, failures=2 if critical else 1)
