"""Defining powers, and using them."""

from bot.combat import limits, names
from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.engine import casting
from bot.combat.model.combatant import Combatant, PendingCast, RollOptions, WindUp
from bot.combat.model.events import PowerChanged
from bot.combat.model.options import Options, validate_power, with_options
from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.powers import Power
from bot.combat.moves import access
from bot.combat.moves.equipment.gear import find_on_each
from bot.combat.moves.move import Move, Name, Names
from bot.combat.moves.roster import check_damage_unit
from bot.combat.record import replace
from bot.combat.refusal import Refusal, plural
from bot.combat.turns import actions


class AddPower(Move, frozen=True):
    """Give a combatant a spell or other power. If it has one of that name, update the given options."""

    who: Name | None
    name: str
    options: Options
    whole: bool = False  # the options describe all of the power, so any others are cleared

    def apply(self, draft: Draft) -> None:
        blank = Power(names.clean_name(self.name))
        typed = with_options(blank, self.options)
        for one in access.controlled(draft, self.who):
            old = wear.find_counterpart(blank, one.profile.powers)
            power = with_options(old or blank, self.options, whole=self.whole)
            power = validate_power(replace(power, name=blank.name) if self.whole else power)
            if old and old.damage and typed.damage and not self.whole:
                power = replace(power, damage=gear.in_unit_of(old.damage, typed.damage))
            for amount in filter(None, (typed.damage, typed.heal)):
                check_damage_unit(draft, amount)
            pays = one.profile.resource(power.resource)
            power = replace(power, resource=pays.name) if pays else power
            powers = [power if x == old else x for x in one.profile.powers] + ([] if old else [power])
            limits.at_most("powers", len(powers), limits.POWERS)
            draft.edit(one.id, profile=replace(one.profile, powers=tuple(powers)))
            unpaid = bool(power.cost) and pays is None
            draft.tell(PowerChanged(draft.snapshot(one.id), "replaced" if old else "added", power, unpaid))


class RemovePower(Move, frozen=True):
    """Remove a power. Effects that it has already caused continue."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        for one, power in find_on_each(draft, self.who, lambda x: _find_power(draft, x, self.name)):
            powers = tuple(other for other in one.profile.powers if other != power)
            draft.edit(one.id, profile=replace(one.profile, powers=powers))
            draft.tell(PowerChanged(draft.snapshot(one.id), "removed", power))


class Cast(Move, frozen=True):
    """Use a spell or other power, or release the one that the combatant has spent earlier turns preparing."""

    power: str
    target: Names | None = None
    who: Name | None = None
    roll: int | None = None

    def apply(self, draft: Draft) -> None:
        caster = access.actor(draft, self.who)
        power, roll_options = _find_power(draft, caster, self.power), RollOptions(entered=self.roll)
        access.check_roll_options(draft, roll_options)
        if power.is_attack:
            access.require_free(draft.state, caster, "attack")
        elif self.roll is not None:
            raise Refusal(f"{power.name} makes no attack roll, so leave out roll.")
        windup = caster.this_round.windup
        if windup and isinstance(windup.plan, PendingCast) and windup.power == power:
            require_last_action(caster, windup, power.name)
            aim = draft.state.windup_targets(caster) if self.target is None else ()
            plan = replace(windup.plan, targets=aim or power_targets(draft, caster, power, self.target))
            casting.fire(draft, caster.id, replace(plan, roll_options=roll_options) if self.roll else plan)
        else:
            targets = power_targets(draft, caster, power, self.target)
            plan = PendingCast(power, targets, caster.id, roll_options, power.actions)
            exchange.require_payable(draft.state, caster, plan, power.name)
            casting.begin(draft, caster.id, plan)
        draft.meant_hidden = draft[caster.id].hidden  # using it on anyone else reveals the caster


def require_last_action(one: Combatant, windup: WindUp, what: str) -> None:
    """Refuse to release a multi-turn attack or power before its last action. `what` names it in errors."""
    if windup.owed > 1:
        raise Refusal(f"{one.name} needs {plural(windup.owed, 'more action')} to finish winding up.")
    actions.require(one, 1, what)


def power_targets(draft: Draft, caster: Combatant, power: Power, typed: Names | None) -> tuple[int, ...]:
    """Return the ids of a power's targets. A hidden caster may target itself."""
    if typed is None and power.needs_target:
        raise Refusal(f"{power.name} needs a target.")
    chosen = [caster] if typed is None else access.choose_several(draft, typed)
    if typed is not None and chosen != [caster]:
        chosen = access.targets(draft, typed, healing=bool(power.heal))
    if power.is_attack and not (chosen := [one for one in chosen if one.id != caster.id]):
        raise Refusal("A combatant can't attack itself. Name another target.")
    if all(one.profile.dead for one in chosen):
        raise Refusal(f"{chosen[0].name} is dead. To bring them back, use /heal with revive:True.")
    limits.at_most("targets of one power", len(chosen), limits.TARGETS)
    return tuple(one.id for one in chosen)


def _find_power(draft: Draft, one: Combatant, name: str) -> Power:
    return access.find_weapon_or_power(draft, one, name, one.profile.powers, "power")
