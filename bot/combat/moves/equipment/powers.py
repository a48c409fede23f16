"""Defining powers, and using them."""

from typing import Literal

from bot.combat import dice, limits, names, saves
from bot.combat.attacks import exchange
from bot.combat.draft import Draft
from bot.combat.engine import casting
from bot.combat.model.combatant import Combatant, PendingCast, RollOptions, WindUp
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Obstacle, PowerChanged, WeaponChanged
from bot.combat.model.options import Options, validate_power, with_options
from bot.combat.model.profiles import gear, wear
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, Weapon
from bot.combat.moves import access
from bot.combat.moves.equipment.gear import find_on_each
from bot.combat.moves.move import Move, Name, Names
from bot.combat.moves.roster import check_damage_unit, check_grants
from bot.combat.notation.amounts import read_healing
from bot.combat.notation.distances import SELF
from bot.combat.notation.grants import granted
from bot.combat.notation.levels import at_level
from bot.combat.powers import paying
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
            power = _with_resource(one.profile, with_options(old or blank, self.options, whole=self.whole))
            power = validate_power(replace(power, name=blank.name) if self.whole else power)
            _check_typed(draft, power, typed.at_level(1))
            if old and old.damage and typed.damage and not self.whole:
                power = replace(power, damage=_in_unit_of(old.damage, power.damage))
            if not (old or power.targets or power.resolution == "save"):
                power = replace(power, targets="1")
            powers = [power if x == old else x for x in one.profile.powers] + ([] if old else [power])
            limits.at_most("powers", len(powers), limits.POWERS)
            draft.edit(one.id, profile=replace(one.profile, powers=tuple(powers)))
            how: Literal["added", "replaced"] = "replaced" if old else "added"
            unpaid = bool(power.cost) and not (
                one.fighting.resource(power.resource) or paying.slots_for(one.fighting, power)
            )
            draft.tell(
                PowerChanged(draft.snapshot(one.id), how, power, unpaid, obstacles(draft.state, one, power))
            )


def obstacles(encounter: Encounter, one: Combatant, power: Power) -> tuple[Obstacle, ...]:
    """Return the reasons why a combatant could never cast a power as things stand."""
    profile = one.fighting
    power, resource = paying.as_cast_by(encounter, profile, power), profile.resource(power.resource)
    found: dict[Obstacle, object] = {
        "no_number": power.save and saves.number_to_reach(encounter, power, Profile()) is None,
        "too_slow": power.actions > actions.own_actions(encounter, one) + actions.from_gear(encounter, one),
        "outgrown": not casting.is_within_limits(power),
        "too_costly": resource and power.cost > resource.maximum,
    }
    return tuple(obstacle for obstacle, applies in found.items() if applies)


def _with_resource(caster: Profile, power: Power) -> Power:
    """Spell a power's resource as the caster has it. A bare cost is paid from the caster's only resource."""
    if power.cost and not power.resource and len(caster.resources) == 1:
        return replace(power, resource=caster.resources[0].name)
    pays = caster.resource(power.resource)
    return replace(power, resource=pays.name) if pays else power


def _check_typed(draft: Draft, power: Power, typed: Power) -> None:
    """Refuse options that were just typed and can't be meant. What a power already had isn't questioned."""
    check_damage_unit(draft, typed.damage or None)
    check_grants(draft, typed.grants)
    for amount, _ in read_healing(typed.heal) if typed.heal else ():
        check_damage_unit(draft, str(amount))
    helps = any(not modifier.hinders for modifier in granted(power.grants, "strike"))
    if helps and power.deals_damage and (typed.damage or granted(typed.grants, "strike")):
        raise Refusal(
            "A bonus to strike goes to the power's target, so it would help the victim. "
            "To make the power itself hit more often, give it as bonus."
        )


def _in_unit_of(old: str, damage: str) -> str:
    """Return damage with the unit of a power's old damage, if it names none. Both may grow with a level."""
    unit, own = (dice.parse_damage(at_level(text, 1, 1)).unit for text in (old, damage))
    if own or not unit:
        return damage
    before, per, after = damage.partition(" per ")
    return f"{before} {dice.UNIT_NAMES[unit]}{per}{after}"


class RemovePower(Move, frozen=True):
    """Remove a power, also from any weapon's `on_hit`. Effects that it has already caused continue."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        for one, power in find_on_each(draft, self.who, lambda x: self._own_power(draft, x)):
            powers = tuple(other for other in one.profile.powers if other != power)
            draft.edit(
                one.id, profile=gear.without_in_multiattack(replace(one.profile, powers=powers), power.name)
            )
            draft.tell(PowerChanged(draft.snapshot(one.id), "removed", power))
            for weapon in dict.fromkeys((*one.profile.weapons, *one.outermost.weapons)):
                if names.same_name(weapon.on_hit, power.name) and not draft[one.id].fighting.power(
                    power.name
                ):
                    _take_off_hit(draft, one.id, weapon)

    def _own_power(self, draft: Draft, one: Combatant) -> Power:
        power = _find_power(draft, one, one.fighting, self.name)
        if one.suit and power not in one.profile.powers:
            raise Refusal(
                f"{power.name} belongs to {one.suit.name}. Remove it on that sheet, outside a fight."
            )
        return power


def _take_off_hit(draft: Draft, who: int, weapon: Weapon) -> None:
    plain, one = replace(weapon, on_hit=""), draft[who]
    if weapon in one.profile.weapons:
        draft.edit(who, profile=gear.with_weapon(one.profile, plain))
    if one.suit and weapon in one.suit.profile.weapons:
        draft.edit(who, suit=replace(one.suit, profile=gear.with_weapon(one.suit.profile, plain)))
    draft.tell(WeaponChanged(draft.snapshot(who), "changed", plain))


class Cast(Move, frozen=True):
    """Use a spell or other power, or release the one that the combatant has spent earlier turns preparing."""

    power: str
    target: Names | None = None
    who: Name | None = None
    roll: int | None = None
    level: int | None = None  # of the slot to spend

    def apply(self, draft: Draft) -> None:
        at_leisure = not draft.state.round
        caster = self._caster_at_leisure(draft) if at_leisure else access.actor(draft, self.who)
        power, roll_options = self._as_cast(draft, caster), RollOptions(entered=self.roll)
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
            if at_leisure:
                _require_peaceful(draft, caster, power, targets)
            plan = PendingCast(power, targets, caster.id, roll_options, 0 if at_leisure else power.actions)
            exchange.require_payable(draft.state, caster, plan, power.name)
            casting.begin(draft, caster.id, plan)
        draft.meant_hidden = draft[caster.id].hidden  # using it on anyone else reveals the caster

    def _caster_at_leisure(self, draft: Draft) -> Combatant:
        """Return the caster before any round has begun, when nobody has to wait for a turn."""
        if draft.state.save:
            access.require_no_question(draft.state)
        caster, *others = access.controlled(draft, self.who)
        if others:
            raise Refusal("Name one caster with who.")
        access.require_able(draft.state, caster)
        return caster

    def _as_cast(self, draft: Draft, caster: Combatant) -> Power:
        """Return the named power at the caster's level, and at the level of the slot that pays for it."""
        profile, windup = caster.fighting, caster.this_round.windup
        power = _find_power(draft, caster, profile, self.power)
        if power not in profile.castable:
            raise Refusal(
                f"{power.name} comes with a weapon's hit, so it isn't cast by itself. Attack instead."
            )
        if self.level is not None and power.slot is None:
            raise Refusal(f"{power.name} costs no spell slot, so leave out level.")
        limits.within(f"The slot for {power.name}", self.level, power.slot or 1, limits.SLOT_LEVEL)
        begun = windup.power.slot if windup and windup.power and windup.power.name == power.name else None
        return paying.as_cast_by(draft.state, profile, power, self.level or begun)


def _require_peaceful(draft: Draft, caster: Combatant, power: Power, targets: tuple[int, ...]) -> None:
    """Refuse a power that needs a round: any attack, and a player's power that harms or hinders others."""
    is_attack = power.resolution in ("strike", "dodge")
    if is_attack or (power.is_hostile and targets != (caster.id,) and not draft.caller.commands):
        why = "is an attack" if is_attack else "would harm or hinder someone else"
        raise Refusal(
            f"{power.name} {why}, so it has to wait until the GM begins a round. Nothing was spent."
        )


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
    if power.targets == SELF and chosen != [caster]:
        raise Refusal(f"{power.name} works only on its caster. Leave the target out.")
    if power.resolution in ("strike", "dodge") and not (
        chosen := [one for one in chosen if one.id != caster.id]
    ):
        raise Refusal("A combatant can't attack itself. Name another target.")
    if all(one.profile.dead for one in chosen):
        raise Refusal(f"{chosen[0].name} is dead. To bring them back, use /heal with revive:True.")
    limits.at_most("targets of one power", len(chosen), limits.TARGETS)
    if len(chosen) > power.most_targets:
        raise Refusal(
            f"{power.name} affects {plural(power.most_targets, 'target')}, and that is {len(chosen)}. "
            "Pick fewer, or change its targets with /power add."
        )
    return tuple(one.id for one in chosen)


def _find_power(draft: Draft, one: Combatant, profile: Profile, name: str) -> Power:
    return access.find_weapon_or_power(draft, one, name, profile.powers, "power")
