"""Makes weapons and powers from a creature's actions. What they leave out stays as each action's text."""

from dataclasses import dataclass, field

from bot.combat import limits
from bot.combat.model.options import validate_power
from bot.combat.model.profiles import gear
from bot.combat.model.profiles.conditions import ESCAPABLE
from bot.combat.model.profiles.powers import Power, Resource, resource_key
from bot.combat.model.profiles.profile import Weapon
from bot.combat.names import clean_name, find_same_name, fold_name
from bot.combat.record import replace
from bot.combat.refusal import Refusal
from bot.sheets.importing.statblock.dnd.actions.action import Action, Grip
from bot.sheets.importing.statblock.dnd.actions.damage import as_magic
from bot.sheets.importing.statblock.dnd.actions.reading import read_action
from bot.sheets.importing.statblock.dnd.features import ATTACK, Feature
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import pattern

_RECHARGE = pattern(r"recharge (?P<lowest>[2-6])(?: ?- ?6)?")
_USES = pattern(
    r"(?P<uses>[1-9][0-9]?) ?/ ?(?:day|(?:short |long )?rest)|recharges after an? [a-z ]{0,20}rest"
)
_GAZE = pattern(r"\b(?:gaze|glare|stare)\b")


@dataclass
class Repertoire:
    """A creature's weapons and powers, before a Multiattack limits them. Bonuses to hit are totals."""

    weapons: list[Weapon] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    resources: list[Resource] = field(default_factory=list)
    grips: dict[str, str] = field(default_factory=dict)  # the usual weapon, by the name of each other grip
    situational: set[str] = field(default_factory=set)  # weapons that need a prone or held target
    hold_several: set[str] = field(default_factory=set)  # weapons like a pair of claws that each grapple
    bonuses: list[int] = field(default_factory=list)  # to hit, with those of attacks that deal damage first

    @property
    def castable(self) -> list[Power]:
        return [x for x in self.powers if all(weapon.on_hit != x.name for weapon in self.weapons)]


def build_repertoire(features: list[Feature], draft: SheetDraft, *, magic_weapons: bool) -> Repertoire:
    """Automate each feature as far as its text can be read."""
    repertoire, harmless = Repertoire(), list[int]()
    for feature in features:
        is_gaze = feature.section == "trait" and bool(_GAZE.search(feature.name))
        is_attack = feature.section == "trait" and ATTACK.search(feature.text, 0, 100)
        if feature.was_read or not (feature.section in ("action", "bonus action") or is_gaze or is_attack):
            continue
        try:
            action = read_action(feature.name, feature.text, draft, is_gaze=is_gaze)
        except Refusal:
            if ATTACK.search(feature.text, 0, 100):
                raise
            continue  # bad prose must not fail the block, and the feature stays whole as a note
        if action is None:
            continue
        if action.bonus is not None:
            (repertoire.bonuses if action.grips[0].damage else harmless).append(action.bonus)
        if action.grips and (magic_weapons or action.magic):
            action.grips = [_magic_grip(grip) for grip in action.grips]
            action.hurt_damage = action.hurt_damage and as_magic(action.hurt_damage)
        _add(feature, action, repertoire, draft, is_free=is_gaze or feature.section == "bonus action")
    repertoire.bonuses += harmless
    return repertoire


def _magic_grip(grip: Grip) -> Grip:
    return Grip(grip.label, grip.damage and as_magic(grip.damage), grip.ranged, grip.range)


def _add(
    feature: Feature, action: Action, repertoire: Repertoire, draft: SheetDraft, *, is_free: bool
) -> None:
    """Add an action's weapons and power, unless they can't work or have no room."""
    name = draft.valid_name(feature.name[:1].upper() + feature.name[1:]) or gear.DEFAULT_WEAPON
    limit = _RECHARGE.match(feature.usage) or _USES.match(feature.usage)
    weapons: list[Weapon] = []
    try:
        if action.grips and not (limit or is_free):
            power = _power(_on_hit_name(name, action), action) if action.has_result else None
            weapons = [_weapon(name, grip, action, power) for grip in action.grips if grip.damage or power]
        else:  # a weapon can't recharge, run out or be free
            power = _strike(name, action) if action.grips else _power(name, action)
            power = replace(power, actions=0 if is_free else 1)
        power = power and validate_power(power)
    except Refusal:
        return
    if not (weapons or power) or not _has_room(repertoire, weapons, power):
        return
    power = power and _limited(power, feature, repertoire, draft)
    is_kept = limit and power and (power.recharge or power.cost)
    if unkept := feature.usage.removeprefix(limit[0] if limit and is_kept else ""):
        action.remarks.append(f"The bot doesn't enforce “{unkept.strip(' ,;')}”.")
    if feature.section == "trait" and is_free:
        action.remarks.append("The bot offers it once a round, for no action, on the creature's own turn.")
    if action.condition in ESCAPABLE and not action.escape:
        action.remarks.append("The bot also lets the target try to break free.")
    repertoire.weapons += weapons
    repertoire.powers += [power] if power else []
    repertoire.situational |= {name} if action.needs_opening else set()
    repertoire.hold_several |= {name} if action.holds_several else set()
    repertoire.grips |= {weapon.name: name for weapon in weapons[1:]}
    feature.text, feature.was_read = action.note(), True


def _has_room(repertoire: Repertoire, weapons: list[Weapon], power: Power | None) -> bool:
    names = {fold_name(x.name) for x in (*repertoire.weapons, *weapons)}
    if len(names) < len(repertoire.weapons) + len(weapons) or len(names) > limits.WEAPONS:
        return False
    taken = power and find_same_name(power.name, (x.name for x in repertoire.powers))
    return not (taken or (power and len(repertoire.powers) == limits.POWERS))


def _suffixed(name: str, suffix: str) -> str:
    return f"{name[: limits.NAME - len(suffix) - 1].rstrip()} {suffix}"


def _on_hit_name(name: str, action: Action) -> str:
    is_poison = action.condition == "poisoned" or action.damage.endswith("poison")
    is_poison &= "poison" not in name.lower()
    return _suffixed(name, "hold" if action.escape else "poison" if is_poison else "effect")


def _weapon(name: str, grip: Grip, action: Action, on_hit: Power | None) -> Weapon:
    name = _suffixed(name, f"({grip.label})") if grip.label else name
    blunt = grip.damage.partition(" + ")[0].endswith("bludgeoning")
    weapon = gear.new_weapon(name, grip.damage or gear.NO_DAMAGE, grip.ranged, blunt, action.bonus or 0)
    weapon = replace(weapon, range=grip.range, only=action.attacks_only, hurt_damage=action.hurt_damage)
    return replace(weapon, on_hit=clean_name(on_hit.name) if on_hit else "")


def _power(name: str, action: Action) -> Power:
    """Return what an action does, besides an attack's own damage."""
    return Power(
        name,
        by="save" if action.save else "automatic",
        save=action.save,
        against=action.against or action.escape,
        half=action.half,
        damage=action.damage,
        heal=action.heal,
        condition=action.condition,
        grants=", ".join(dict.fromkeys(action.grants)),
        duration=", ".join(filter(None, [action.duration, "until saved" * action.until_saved])),
        targets=action.targets,
        range=action.range,
        magic=action.magic,
        only=action.only,
        immune_after=action.immune_after,
    )


def _strike(name: str, action: Action) -> Power:
    """Return an attack as a power, which has only one grip and one amount of damage."""
    grip = action.grips[0]
    if action.damage or action.hurt_damage or len(action.grips) > 1:
        action.keep_whole("Only its first damage is automated.")
    elif action.only:  # the limit isn't on its damage, but a power has one for all that it does
        action.keep_whole("The bot applies all of it to any target.")
    power = replace(_power(name, action), by="strike", bonus=action.bonus or 0, half=False)
    return replace(power, damage=grip.damage, range=grip.range, only=action.attacks_only)


def _limited(power: Power, feature: Feature, repertoire: Repertoire, draft: SheetDraft) -> Power:
    """Return the power with its recharge or its uses. The options of one action share them."""
    if recharge := _RECHARGE.match(feature.usage):
        return replace(power, recharge=int(recharge["lowest"]), recharge_group=feature.group[: limits.NAME])
    if uses := _USES.match(feature.usage):
        return _with_uses(power, feature.group or power.name, int(uses["uses"] or 1), repertoire, draft)
    return power


def _with_uses(power: Power, name: str, count: int, repertoire: Repertoire, draft: SheetDraft) -> Power:
    """Return the power with a cost of one use from a resource of this name, if there is room for that."""
    name = draft.valid_name(name)
    shared = next((x for x in repertoire.resources if resource_key(x.name) == resource_key(name)), None)
    if shared is None:
        if len(repertoire.resources) == limits.RESOURCES or not resource_key(name):
            return power
        repertoire.resources.append(shared := Resource(name, count, count))
    return replace(power, cost=1, resource=shared.name)
