"""Finds the combatants that a command refers to, and checks that its caller has the right to give it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, assert_never

from bot.combat import limits, names
from bot.combat.caller import Caller
from bot.combat.draft import Draft
from bot.combat.engine import camps
from bot.combat.engine.camps import Camp
from bot.combat.model.checks import PendingCheck
from bot.combat.model.combatant import Combatant, RollOptions
from bot.combat.model.encounter import Encounter, PendingAttack, PendingSave
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.conditions import CONDITIONS
from bot.combat.model.profiles.powers import Power
from bot.combat.model.profiles.profile import Weapon
from bot.combat.model.waiting import PendingRound, PendingTurn, waiting_for
from bot.combat.moves.move import Name, Names
from bot.combat.refusal import Refusal, quote

_Means = TypeVar("_Means", bound=Weapon | Power)


def _anyone(_: Combatant) -> bool:
    return True


def visible_combatants(encounter: Encounter, caller: Caller) -> list[Combatant]:
    """Return the combatants that this user can see: players first, then allies, then enemies."""
    return [one for one in encounter.rows if not one.hidden or caller.sees_secrets_of(one.seat)]


def find_combatant(encounter: Encounter, caller: Caller, name: Name) -> Combatant:
    """Return the combatant with this name or id. Refuse if the caller can't see it."""
    if isinstance(name, str):
        return names.find(
            name, ((x.name, x) for x in visible_combatants(encounter, caller)), "combatant in sight"
        )
    found = encounter.combatants.get(name)
    if found is None or (found.hidden and not caller.sees_secrets_of(found.seat)):
        raise Refusal("That combatant is no longer in sight.")
    return found


def choose_one(draft: Draft, name: Name) -> Combatant:
    """Return the combatant with this name or id. If it is hidden, mark the command's reply as private."""
    return _note_hidden(draft, [find_combatant(draft.state, draft.caller, name)])[0]


def resolve_names(
    among: Sequence[Combatant], typed: str, *, in_crowd: Callable[[Combatant], bool] = _anyone
) -> list[Combatant]:
    """Return the combatants meant by a typed list of names, groups, `party` or `enemies`.

    A group, `party` or `enemies` means its members who pass the test `in_crowd`, or all if none passes.
    """
    groups: dict[str, list[Combatant]] = {}
    for member in among:
        if member.group:
            groups.setdefault(member.group, []).append(member)
    choices = [*((x.name, [x]) for x in among), *groups.items()]
    parts = [part for part in typed.split(",") if part.strip()] or [typed]
    if len(parts) > 1 and names.find_same_name(typed, (name for name, _ in choices)):
        parts = [typed]  # one name, typed with the comma that was dropped when it was given
    limits.at_most("names in a list", len(parts), limits.COMBATANTS)
    found: dict[int, Combatant] = {}
    for part in parts:
        camp = next((camp for camp in camps.CAMPS if camp == names.fold_name(part)), None)
        if camp and not names.find_same_name(part, (name for name, _ in choices)):
            members = _camp_members(among, camp)
        else:
            members = names.find(part, choices, "combatant in sight")
        found |= {x.id: x for x in list(filter(in_crowd, members)) or members}
    return list(found.values())


def choose_several(
    draft: Draft, who: Names, *, in_crowd: Callable[[Combatant], bool] = _anyone
) -> list[Combatant]:
    """Return the combatants that typed text or a menu's picks refer to, among those the caller can see."""
    if isinstance(who, str):
        return _note_hidden(
            draft, resolve_names(visible_combatants(draft.state, draft.caller), who, in_crowd=in_crowd)
        )
    found: dict[int, Combatant] = {}
    for pick in who if isinstance(who, tuple) else (who,):
        if isinstance(pick, int):
            found[pick] = find_combatant(draft.state, draft.caller, pick)
        else:
            members = _camp_members(visible_combatants(draft.state, draft.caller), pick)
            found |= {x.id: x for x in list(filter(in_crowd, members)) or members}
    return _note_hidden(draft, list(found.values()))


def is_open_to_attack(combatant: Combatant) -> bool:
    return not (combatant.down or combatant.hidden)


def default_candidates(
    among: Sequence[Combatant], asked: Sequence[Combatant], caller: Caller
) -> list[Combatant]:
    """Return who a command without `who` may mean: the user's combatants, or for a GM those in `asked`."""
    own = [x for x in among if caller.owns(x.seat)]
    if asked and (caller.gm or (caller.manager and not own)):
        return list(asked)
    return [x for x in asked if caller.owns(x.seat)] or own


def default_combatant(encounter: Encounter, caller: Caller) -> Combatant:
    """Return the combatant meant when a command's `who` option is left out. Refuse if that is unclear."""
    visible = visible_combatants(encounter, caller)
    candidates = default_candidates(visible, [x for x in visible if x is encounter.up], caller)
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise Refusal(f"Say who: you control {names.list_names([x.name for x in candidates])}.")
    if caller.commands:
        raise Refusal("Say who: name a combatant with the who option.")
    raise Refusal("You have no combatant in this fight. Press More… to join, or use /init join.")


def controlled(draft: Draft, who: Names | None) -> list[Combatant]:
    """Return the combatants that `who` names. Refuse unless the caller controls them all."""
    chosen = [default_combatant(draft.state, draft.caller)] if who is None else choose_several(draft, who)
    for each in chosen:
        require_control(draft, each)
    return _note_hidden(draft, chosen)


def own_holders(holders: Sequence[Combatant], caller: Caller) -> list[Combatant]:
    """Of those giving up their turns to defend, return the ones this user controls. Refuse if none."""
    if not holders:
        raise Refusal("Nobody in sight is keeping their actions for defence.")
    if own := [x for x in holders if caller.commands or caller.owns(x.seat)]:
        return own
    holding = names.list_names([x.name for x in holders])
    raise Refusal(f"You don't control {holding}. Only its player or the GM can resume its turns.")


def actor(draft: Draft, who: Name | None) -> Combatant:
    """Return the combatant who acts now: the one whose turn it is, or any that the GM names."""
    up, caller = require_turn(draft.state), draft.caller
    if who is None:
        chosen = up if acts_for_whoever_is_up(draft) else default_combatant(draft.state, caller)
    else:
        chosen = find_combatant(draft.state, caller, who)
    require_control(draft, chosen)
    require_seen(caller, chosen)
    require_able(draft.state, chosen)
    if chosen.id != up.id and not (caller.commands and who is not None):
        raise Refusal(f"It isn't {chosen.name}'s turn: {_whose_turn(caller, up)}.")
    _note_hidden(draft, [chosen])
    return chosen


def require_able(encounter: Encounter, one: Combatant) -> None:
    """Refuse a combatant who is down, helpless or leaving the fight."""
    require_in_fight([one])
    if one.down or one.fleeing:
        raise Refusal(f"{one.name} is {'fleeing' if one.fleeing else 'down'} and can't act.")
    if encounter.hindrance(one).disabled:
        raise Refusal(f"{one.name} is {' and '.join(one.conditions)}, and can't act.")


def require_in_fight(combatants: Iterable[Combatant]) -> None:
    """Refuse anyone who has fled or surrendered."""
    for one in combatants:
        if one.out:
            raise Refusal(f"{one.name} has {one.out}. The GM can bring them back with /init down down:False.")


def actors(draft: Draft, who: Name | None) -> list[Combatant]:
    """Return who acts: during a round, one combatant as `actor` does, and otherwise all that `who` names."""
    return [actor(draft, who)] if draft.state.running else controlled(draft, who)


def weapon(draft: Draft, wielder: Combatant, name: str) -> Weapon:
    """Return the wielder's named weapon, or refuse without listing weapons that are secret from the user."""
    try:
        return gear.find_weapon(wielder.fighting, name)
    except Refusal:
        if draft.state.is_secret(wielder) and not draft.caller.sees_secrets_of(wielder.seat):
            raise Refusal(f"No weapon of {wielder.name} goes by {quote(name)}. Ask the GM.") from None
        raise


def find_weapon_or_power(
    draft: Draft, owner: Combatant, name: str, owned: Iterable[_Means], what: str
) -> _Means:
    """Return the named weapon or power. If they are secret from the user, only the full name matches."""
    if not draft.state.is_secret(owner) or draft.caller.sees_secrets_of(owner.seat):
        return names.find(name, ((x.name, x) for x in owned), what)
    if found := next((x for x in owned if names.same_name(x.name, name)), None):
        return found
    raise Refusal(f"No {what} of {owner.name} goes by {quote(name)}. Ask the GM.")


def require_up(encounter: Encounter, caller: Caller) -> Combatant:
    """Return the combatant whose turn it is. Refuse unless this user may act for it."""
    up = require_turn(encounter)
    if not (caller.commands or caller.owns(up.seat)):
        raise Refusal(f"It isn't your turn: {_whose_turn(caller, up)}.")
    return up


def require_turn(encounter: Encounter) -> Combatant:
    """Return the combatant whose turn it is. Refuse between rounds, or while an attack or save is pending."""
    require_no_question(encounter)
    require_round(encounter)
    up = encounter.up
    assert up is not None  # a running round then always has someone up
    return up


def require_no_question(encounter: Encounter) -> None:
    """Refuse while the fight is waiting for someone to react to an attack, or to roll a save or a check."""
    match waiting := waiting_for(encounter):
        case PendingAttack():
            defenders = names.list_names([encounter.combatants[x.id].name for x in waiting.waiting])
            raise Refusal(f"An attack is waiting for {defenders} to react. The GM can answer for them.")
        case PendingSave():
            savers = names.list_names([encounter.combatants[x.id].name for x in waiting.waiting])
            raise Refusal(f"A save is waiting for {savers} to roll. The GM can roll for them.")
        case PendingCheck():
            checkers = names.list_names([encounter.combatants[who].name for who in waiting.waiting])
            raise Refusal(f"A check is waiting for {checkers} to roll. The GM can roll for them.")
        case PendingTurn() | PendingRound() | None:
            return
        case _:
            assert_never(waiting)


def require_free(encounter: Encounter, one: Combatant, deed: str) -> None:
    """Refuse if a condition keeps the combatant from `deed`: “attack”, or a way of moving, like “move”."""
    table = CONDITIONS[encounter.rule_set.procedure]
    for condition in one.conditions if one.effects else ():
        if table[condition].cannot_attack if deed == "attack" else table[condition].cannot_move:
            raise Refusal(f"{one.name} is {condition} and can't {deed}.")


def targets(draft: Draft, typed: Names, *, healing: bool = False) -> list[Combatant]:
    """Return the targets of a saving throw, a power or an explosion. Refuse a hidden target.

    A combatant named individually is included, even if defeated. A group, `party` or `enemies` leaves out
    hidden and dead members. Unless `healing`, it also leaves out the GM's defeated NPCs.
    """

    def in_crowd(member: Combatant) -> bool:
        return not member.hidden and member.is_open_to_powers(healing=healing)

    chosen = choose_several(draft, typed, in_crowd=in_crowd)
    require_in_sight(chosen)
    require_in_fight(one for one in chosen if not (healing and one.out == "surrendered"))
    return chosen


def require_in_sight(targets: Iterable[Combatant]) -> None:
    """Refuse a hidden target, since the result would be told in public."""
    for target in targets:
        if target.hidden:
            raise Refusal(f"{target.name} is hidden. Reveal it with /init edit first, or use /damage.")


def require_round(encounter: Encounter) -> None:
    """Refuse unless a round is running."""
    if encounter.scene:
        raise Refusal("That needs a fight, and this is a scene. The GM begins one with /init begin.")
    if not encounter.running:
        raise Refusal(f"Round {encounter.round + 1} hasn't begun. The GM begins it with /init begin.")


def require_control(draft: Draft, combatant: Combatant) -> None:
    """Refuse unless the caller is the combatant's player or may act as the GM."""
    if not (draft.caller.commands or draft.caller.owns(combatant.seat)):
        raise Refusal(f"You don't control {combatant.name}. Only its player or the GM can do that.")


def require_seen(caller: Caller, up: Combatant) -> None:
    """Refuse to let a user play the turn of a combatant hidden from them, as errors could reveal it."""
    if up.hidden and not caller.sees_secrets_of(up.seat):
        raise Refusal("It is the GM's turn. Pass it with /init next, or take over with /init gm.")


def require_gm(caller: Caller, deed: str) -> None:
    """Refuse a caller who may not act as the GM. `deed` ends the sentence “Only the GM can”."""
    if not caller.commands:
        raise Refusal(f"Only the GM can {deed}.")


def require_secrets(caller: Caller, seat: int | None, consequence: str) -> None:
    """Refuse a change that reveals secrets, unless the user is a GM or the player numbered `seat`."""
    if not caller.sees_secrets_of(seat):
        raise Refusal(f"{consequence}, which only the GM sees. Take over with /init gm first.")


def check_entered_roll(draft: Draft, entered: int | None) -> None:
    """Refuse a player's typed die roll if the house rules let only the GM enter rolls."""
    if entered is not None and draft.house.entered_rolls == "gm":
        require_gm(draft.caller, "enter a roll in this fight; leave the number out and the bot rolls")


def check_roll_options(draft: Draft, roll_options: RollOptions) -> None:
    """Refuse d20 options that are out of range, or that the caller may not use."""
    if roll_options.entered is not None:
        check_entered_roll(draft, roll_options.entered)
        limits.within("A natural d20 roll", roll_options.entered, 1, 20)
    if roll_options.bonus:
        limits.bonus("bonus", roll_options.bonus)


def acts_for_whoever_is_up(draft: Draft) -> bool:
    """Check whether the user plays any turn by default: a GM, or a server manager with no character."""
    caller = draft.caller
    return caller.gm or (
        caller.manager and not any(caller.owns(x.seat) for x in draft.state.combatants.values())
    )


def _whose_turn(caller: Caller, up: Combatant) -> str:
    return "the GM is up" if up.hidden and not caller.sees_secrets_of(up.seat) else f"{up.name} is up"


def _note_hidden(draft: Draft, chosen: list[Combatant]) -> list[Combatant]:
    """Mark the command's reply as private if it names a hidden combatant, which its events may not show."""
    for each in chosen:
        draft.meant_hidden |= each.hidden
    return chosen


def _camp_members(among: Sequence[Combatant], camp: Camp) -> list[Combatant]:
    if members := camps.members(among, camp):
        return members
    raise Refusal("No enemy is in sight." if camp == "enemies" else "Nobody of the party is in sight.")
