"""Turns breath weapons, and other actions that deal damage unless the target saves, into powers."""

import re

from bot.combat import limits
from bot.combat.model.options import validate_power
from bot.combat.model.profiles.powers import Power, Resource, resource_key
from bot.combat.notation.lists import ABILITIES
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote
from bot.sheets.importing.statblock.dnd.creature import Creature
from bot.sheets.importing.statblock.dnd.features import Feature
from bot.sheets.importing.statblock.dnd.stats.damage import find_damage, read_damage
from bot.sheets.importing.statblock.draft import SheetDraft
from bot.sheets.importing.statblock.terms import pattern

_KINDS = {
    **{word: name[:3] for name in ABILITIES for word in (name, name[:3])},
    "fortitude": "con",
    "fort": "con",
    "reflex": "dex",
    "ref": "dex",
    "will": "wis",
}
_KIND, _TARGET = rf"(?a:\b(?P<kind>{'|'.join(_KINDS)})\b)", r"\bdc ?(?P<against>[0-9]{1,2})\b"
_SAVES = (
    pattern(rf"{_TARGET} {_KIND} sav(?:ing throw|e)"),
    pattern(rf"{_KIND}(?: sav(?:ing throw|e))?[ :(]{{1,3}}{_TARGET}"),
)
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?= [A-Z]|$)")
_FAILURE = pattern(r"\bfail(?:s|ed|ure)\b")
_HALF = pattern(r"\bhalf (?:as much|(?:the |that |of the )?(?:\w+ )?damage)|\bfor half|[0-9] half|\bhalves\b")
_LATER = pattern(
    r"[^.]{0,20}\b(?:at the (?:start|end) of|every|each (?:round|turn|minute)|for (?:each|every))\b"
)
_BREATH = pattern(r"\bbreath weapon \((?P<text>[^()]{1,200})\)")
_USES = pattern(r"^(?P<uses>[1-9][0-9]?) ?/ ?(?:day|(?:short |long )?rest)|^recharges after")
_MORE_THAN_DAMAGE = pattern(
    r"\b(?:condition|prone|push(?:ed)?|pulled|blinded|stunned|restrained|grappled|poisoned|frightened|deafened"
    r"|paralyzed|incapacitated|cursed|dies|regains|speed|penalty|maximum|disadvantage|engulfed|swallow\w*)\b"
)


def read_powers(creature: Creature, draft: SheetDraft) -> tuple[tuple[Power, ...], tuple[Resource, ...]]:
    """Return damaging actions that allow a save, like a breath, and counters for those with limited uses."""
    if breath := creature.take("untracked", _BREATH):
        creature.features.append(Feature("Breath weapon", breath["text"], usage="see its block"))
    powers: dict[str, Power] = {}
    resources: list[Resource] = []
    for feature in creature.features:
        if feature.was_read or feature.section in ("trait", "lair action") or len(powers) == limits.POWERS:
            continue
        power = _read_power(feature, draft)
        if power is None or resource_key(power.name) in powers:
            continue
        uses = _USES.match(feature.usage)
        if uses and len(resources) < limits.RESOURCES:
            count = int(uses["uses"] or 1)
            resources.append(Resource(power.name, count, count))
            power = replace(power, cost=1, resource=power.name)
        _warn_of_differences(power, feature, draft)
        powers[resource_key(power.name)] = power
        feature.text, feature.was_read = "", True
    return tuple(powers.values()), tuple(resources)


def _read_power(feature: Feature, draft: SheetDraft) -> Power | None:
    """Return an action as a `Power` if failing its first saving throw deals damage at once, or else None."""
    text = feature.text
    save = min(filter(None, (x.search(text) for x in _SAVES)), key=lambda found: found.start(), default=None)
    if save is None:
        return None
    ends = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    start, end = max(x for x in ends if x <= save.start()), min(x for x in ends if x >= save.end())
    found = find_damage(text, start, end)
    if found is None and (failure := _FAILURE.search(text, end)):
        start, end = max(x for x in ends if x <= failure.start()), min(x for x in ends if x >= failure.end())
        found = find_damage(text, start, end)
    if found is None or not (found["dice"] or found["type"] or "d" in found["bare"].lower()):
        return None  # “If it takes 30 damage, it must save” is about the creature itself
    try:
        damage = read_damage(found, draft)
        if _LATER.match(text, damage.end):
            return None
        kind, against, half = _KINDS[save["kind"].lower()], int(save["against"]), bool(_HALF.search(text))
        name = draft.valid_name(feature.name)
        return validate_power(Power(name, damage=damage.text, save=kind, against=against, half=half))
    except Refusal:
        return None  # bad prose must not fail the block; the feature is reported as left out


def _warn_of_differences(power: Power, feature: Feature, draft: SheetDraft) -> None:
    """Warn of each part of an action's description that the imported `power` leaves out."""
    name = quote(power.name)
    if feature.usage and not power.cost:
        draft.notes.warn(f"Nothing limits the power {name}, so keep track of its limit ({feature.usage}).")
    if feature.section != "action":
        draft.notes.warn(f"{name} is a {feature.section}, but as a power it takes an ordinary action.")
    first = find_damage(feature.text)
    more_damage = (
        first and find_damage(feature.text, first.end()) and "+" not in power.damage.partition(" ")[2]
    )
    if more_damage or _MORE_THAN_DAMAGE.search(feature.text):
        draft.notes.warn(f"The power {name} has only a save and {power.damage}. Its text says more.")
        draft.notes.skip(f"{feature.name}. {feature.text}")
