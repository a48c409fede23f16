"""Heals a combatant, or gives it temporary hit points."""

from bot.combat.damage import armor, wounds
from bot.combat.dice import Rolled
from bot.combat.draft import Draft
from bot.combat.model import health
from bot.combat.model.combatant import DeathSaves
from bot.combat.model.events import Healed, TempHpGained
from bot.combat.model.profiles.profile import PoolName
from bot.combat.record import replace


def heal(
    draft: Draft, who: int, rolled: Rolled, cause: str | None = None, only: PoolName | None = None
) -> None:
    """Heal a combatant by a roll. This also revives the dead, so check first that reviving is allowed."""
    one = draft[who]
    body = armor.revived(one.profile)
    # Any S.D.C. that a sheet brought into a d20 fight takes no part in the game.
    unused = None if draft.state.rule_set.game.damage_capacity else body.sdc
    healed, parts = armor.heal(
        replace(body, sdc=None) if unused else body, max(0, rolled.total), rolled.unit, only
    )
    wounds.set_profile(draft, who, replace(healed, sdc=unused) if unused else healed)
    if one.awaited_sheet:
        wounds.note_earlier_hit(draft, one, rolled)
    if one.profile.dead:
        draft.edit(who, death_saves=DeathSaves())
    after = draft[who]
    band, rose = health.band(after, draft.state.rule_set), one.down and not after.down
    draft.tell(Healed(draft.snapshot(who), rolled, tuple(parts), band, rose, one.profile.dead, cause))


def give_temp_hp(draft: Draft, who: int, amount: int, power: str | None = None) -> None:
    """Give temporary hit points, unless it already has more. Those from a `power` end with its effect."""
    profile = draft[who].profile
    if amount >= profile.temp_hp:
        draft.edit(who, profile=replace(profile, temp_hp=amount), temp_hp_from=power)
    draft.tell(TempHpGained(draft.snapshot(who), amount, profile.temp_hp, power))
