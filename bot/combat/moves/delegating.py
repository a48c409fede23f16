"""The moves that let tactics play a combatant, on auto or under orders, and that take control back."""

from bot.combat import limits, saves
from bot.combat.attacks import procedure_of
from bot.combat.attacks.exchange import check_plan
from bot.combat.draft import Draft
from bot.combat.model import health
from bot.combat.model.combatant import AttackPlan, Combatant, Orders, Style
from bot.combat.model.events import Marked, OrdersEnded, OrdersGiven
from bot.combat.model.profiles.gear import UNARMED
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Profile, ReactSetting, Weapon
from bot.combat.model.styles import STYLE_RULES
from bot.combat.moves import access
from bot.combat.moves.move import Move, Name, Names
from bot.combat.notation.distances import SELF
from bot.combat.powers import paying
from bot.combat.refusal import Refusal


class SetAuto(Move, frozen=True):
    """Have the bot play combatants for the rest of this fight, or stop it from doing so."""

    who: Names | None
    auto: bool = True

    def apply(self, draft: Draft) -> None:
        chosen = access.controlled(draft, self.who)
        changing = [one for one in chosen if one.auto != self.auto]
        if not changing:
            raise Refusal(f"{chosen[0].name} is {'already' if self.auto else 'not'} on auto.")
        for one in changing:
            draft.edit(one.id, auto=self.auto)
            draft.tell(Marked(draft.snapshot(one.id), "auto", self.auto))


class GiveOrders(Move, frozen=True):
    """Tell the bot whom combatants attack, and how, so that it plays them for some rounds."""

    target: Name
    who: Name | None = None
    weapon: str | None = None  # the name of a weapon or a power
    style: Style | None = None
    react: ReactSetting | None = None
    rounds: int = 1
    volley: int | None = None
    first: str | None = None  # the name of a power to use before attacking

    def apply(self, draft: Draft) -> None:
        limits.within("rounds", self.rounds, 1, limits.ORDER_ROUNDS)
        limits.within("volley", self.volley, 1, limits.VOLLEY)
        target = _target(draft, self.target)
        for one in access.controlled(draft, self.who):
            if one.hidden:
                raise Refusal(
                    f"{one.name} is hidden, and playing it would reveal it. Give orders once it is seen."
                )
            if one.down:
                raise Refusal(f"{one.name} is down, and can't follow orders.")
            if one.id == target.id:
                raise Refusal("A combatant can't attack itself. Name another target.")
            means = self._weapon_or_power(draft, one)
            self._check(draft, one, target, means)
            orders = Orders(
                target.id, self.rounds, means.name if means else None, self.style, self.react, self.volley,
                first=self._opening(draft, one),
                starts_next=draft.state.running and not (one.turns and draft.state.takes_turns(one)),
                badly_hurt=health.band(one, draft.state.rule_set) == "badly hurt",
            )  # fmt: skip
            draft.edit(one.id, orders=orders)
            draft.set(had_orders=True)
            draft.tell(OrdersGiven(draft.snapshot(one.id), orders, target.name))

    def _weapon_or_power(self, draft: Draft, one: Combatant) -> Weapon | Power | None:
        if self.weapon is None:
            return None
        owned: list[Weapon | Power] = [*one.outermost.weapons, *one.fighting.castable]
        return access.find_weapon_or_power(draft, one, self.weapon, owned, "weapon or power")

    def _opening(self, draft: Draft, one: Combatant) -> str | None:
        """Return the name of the power to use first. One that can't be paid for is refused now."""
        if self.first is None:
            return None
        profile = one.fighting
        power = access.find_weapon_or_power(draft, one, self.first, profile.castable, "power")
        power = paying.as_cast_by(draft.state, profile, power, paying.lowest_slot(profile, power))
        if not profile.can_pay_for(power):
            paying.require_available(draft, one, power)
        _require_number_to_save(draft, power)
        return power.name

    def _check(self, draft: Draft, one: Combatant, target: Combatant, means: Weapon | Power | None) -> None:
        """Refuse impossible orders now, while the player is still there to read why."""
        procedure, style = procedure_of(draft.state), self.style or "normal"
        if style not in procedure.styles:
            raise Refusal(f"The styles of {draft.state.rule_set.title} are {', '.join(procedure.styles)}.")
        if STYLE_RULES[style].called:
            raise Refusal("Orders name no location, so they can't be for a called shot.")
        if self.volley:
            procedure.refuse_unused("volley")
        if isinstance(means, Power):
            means = paying.as_cast_by(draft.state, one.fighting, means)
            if not means.deals_damage or means.targets == SELF or self.style or self.volley:
                raise Refusal(
                    "Orders can name a power that deals damage, with no style or volley. "
                    "Any other power can be used first."
                )
            _require_number_to_save(draft, means)
            return
        if self.volley and means is None:
            raise Refusal("Name the missiles that the volley is fired from, as weapon.")
        weapons = [means] if means else one.outermost.weapons or [UNARMED]
        refusals = []
        for weapon in weapons:
            volley = self.volley or int(weapon.missile and not procedure.blind)
            try:
                check_plan(draft.house, AttackPlan((target.id,), weapon, style, volley=volley))
            except Refusal as refusal:
                refusals.append(refusal)
        if len(refusals) == len(weapons):  # the orders are valid if any one weapon allows the style
            raise refusals[0]


class ClearOrders(Move, frozen=True):
    """Cancel the orders by which the bot plays a combatant, so that its player is prompted again."""

    who: Name | None = None

    def apply(self, draft: Draft) -> None:
        chosen = access.controlled(draft, self.who)
        for one in chosen:
            if one.orders:
                draft.edit(one.id, orders=None)
                draft.tell(OrdersEnded(draft.snapshot(one.id), "cleared"))
        if not draft.events:
            raise Refusal(f"{chosen[0].name} has no orders.")


class GoOn(Move, frozen=True):
    """Resume automatic play after it paused at one command's limit on dice. Any other command does so too."""

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "let the fight go on")
        if not access.require_turn(draft.state).by_tactics:
            raise Refusal("Nobody on auto or under orders is waiting to go on.")


def _target(draft: Draft, name: Name) -> Combatant:
    """Return the combatant to be attacked. A group's name means its first member who can still fight."""
    named = access.choose_several(draft, name, in_crowd=access.is_open_to_attack)
    access.require_in_sight(named)
    if isinstance(name, str) and len(named) > 1 and "," in name:
        raise Refusal("Orders have one target. Name just one.")
    if named[0].down:
        raise Refusal(f"{named[0].name} is down. Name a target that is standing.")
    return named[0]


def _require_number_to_save(draft: Draft, power: Power) -> None:
    if power.save and saves.number_to_reach(draft.state, power, Profile()) is None:
        raise Refusal(f"{power.name} gives no number to save against. Add one with /power add.")
