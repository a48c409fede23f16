"""Sums up many deeds one round at a time: first who did what, then what it cost everyone."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from bot.combat.dice import Unit
from bot.combat.model.events import (
    Attacked,
    Clashed,
    Damaged,
    Disarmed,
    EffectChanged,
    Event,
    Healed,
    Marked,
    Moved,
    OrdersEnded,
    PickedUp,
    PowerUsed,
    Pulled,
    Reacted,
    Reloaded,
    SaveCalled,
    Saved,
    Struggled,
    Unaffected,
    WoundUp,
)
from bot.combat.refusal import plural
from bot.views.narration import narrate
from bot.views.narration.compact.deeds import Deed, Opening
from bot.views.narration.compact.losses import losses
from bot.views.narration.damage import amount_text, is_harmless
from bot.views.narration.formatting import all_names, group_name, names_with_verb, times
from bot.views.ui.channel_context import ChannelContext
from bot.views.wording.text import escape, figure, series
from bot.views.wording.words import STYLES, Words

_Item = TypeVar("_Item")

# For each deed that isn't an attack: its emoji, and its verb in the singular and the plural.
_OTHER_DEEDS: dict[type[Opening], tuple[str, str, str]] = {
    Reloaded: ("🔁", "reloads", "reload"),
    PickedUp: ("🫴", "picks up a weapon", "pick up their weapons"),
    Struggled: ("🪢", "struggles to get free", "struggle to get free"),
    WoundUp: ("🎯", "winds up", "wind up"),
    Marked: ("✋", "keeps their actions for defence", "keep their actions for defence"),
}


def digest(deeds: Sequence[Deed], words: Words, channel: ChannelContext) -> Iterator[str]:
    for summed, run in groupby(deeds, _can_be_summed):
        if summed:
            yield from _sum_up_round(list(run), words, channel)
        else:
            yield from narrate([event for deed in run for event in deed.events], words, channel, brief=True)


def _can_be_summed(deed: Deed) -> bool:
    """Check whether an action can be merged into a summary. Healing can't: the health shown would be off.

    Nor can a hit that deals no damage, since a summary counts hits by their damage.
    """
    kinds = {type(event) for event in deed.events}
    on_itself = isinstance(deed.opening, PowerUsed) and not deed.opening.targets
    harmless_hit = (
        Attacked in kinds
        and Damaged not in kinds
        and not kinds.isdisjoint({Saved, EffectChanged, Unaffected})
    )
    return not (deed.opening is None or on_itself or harmless_hit or Healed in kinds)


def _sum_up_round(deeds: Sequence[Deed], words: Words, channel: ChannelContext) -> Iterator[str]:
    openings = [deed.opening for deed in deeds if deed.opening]
    yield from _moves(openings)
    for kind, (sign, singular, several) in _OTHER_DEEDS.items():
        if doers := [opening.who.name for opening in openings if type(opening) is kind]:
            yield f"{sign} {names_with_verb(doers, singular, several)}."
    attacks = [deed for deed in deeds if isinstance(deed.opening, Attacked | PowerUsed)]
    yield from map(_attacks, _group_by(attacks, _attacker_key))
    counted = [event for deed in deeds for event in deed.events if _is_counted(deed, event)]
    yield from map(_saves, _group_by((x for x in counted if isinstance(x, Saved)), lambda x: x.kind))
    yield from losses([event for event in counted if isinstance(event, Damaged | Reacted)], words)
    # Narrate every other event as usual, so that a new kind of event is never lost.
    rest = [event for deed in deeds for event in deed.events if not _is_counted(deed, event)]
    rest.sort(key=lambda event: event.why if isinstance(event, OrdersEnded) else "")
    for line, alike in groupby(narrate(rest, words, channel, brief=True)):
        count = len(list(alike))
        yield f"{line} ({times(count)})" if count > 1 else line


def _moves(openings: Sequence[Opening]) -> list[str]:
    """Say who moved, and set apart those who did nothing else while others attacked."""
    attackers = {opening.who.id for opening in openings if isinstance(opening, Attacked | PowerUsed)}
    movers = [opening.who for opening in openings if isinstance(opening, Moved)]
    only = "only " if attackers else ""
    sentences = [
        f"{names_with_verb(whose, f'{adverb}moves', f'{adverb}move')}."
        for adverb, attacked in (("", True), (only, False))
        if (whose := [who.name for who in movers if (who.id in attackers) == attacked])
    ]
    return [f"👣 {' '.join(sentences)}"] if sentences else []


def _is_counted(deed: Deed, event: Event) -> bool:
    match event:
        case Saved():
            return isinstance(deed.opening, PowerUsed) and not any(map(_calls_a_later_save, deed.events))
        case Attacked():
            return not event.counter
        case _:
            return event is deed.opening or isinstance(event, Damaged | Reacted | Clashed | Pulled)


def _calls_a_later_save(event: Event) -> bool:
    return isinstance(event, SaveCalled) and event.reason != "power"


def _attacker_key(deed: Deed) -> Hashable:
    """Return a key that groups actions into summary lines: by player character or NPC group, and power."""
    assert deed.opening is not None
    who, power = deed.opening.who, deed.opening.power if isinstance(deed.opening, PowerUsed) else None
    return who.id if who.side == "player" or who.seat else (who.side, group_name(who.name)), power


def _attacks(deeds: Sequence[Deed]) -> str:
    """Sum up one attacker's actions, like `⚔️ Ash attacks Goblin 2: 2 of 4 hit, for 17 damage in all.`"""
    openings = [deed.opening for deed in deeds if isinstance(deed.opening, Attacked | PowerUsed)]
    attackers, last = [opening.who.name for opening in openings], openings[-1]
    landed = [deed for deed in deeds if any(map(_does_harm, deed.events))]
    score = _score(len(deeds), len(landed), sum(map(_is_critical, landed)))
    dealt = _dealt(event for deed in landed for event in deed.events if isinstance(event, Damaged))
    targets = all_names(target for opening in openings for target in opening.targets) or "someone unseen"
    if isinstance(last, PowerUsed):
        how_often = f" {times(len(deeds))}" if len(deeds) > 1 else ""
        if any(isinstance(event, Attacked) for event in deeds[-1].events):
            how_often = f": {score}"
        who_uses = names_with_verb(attackers, "uses", "use")
        line = f"🔮 {who_uses} {escape(last.power)} on {targets}{how_often}{dealt}"
        if last.resource and len({*attackers}) == 1:
            line += f" ({escape(last.resource.name)} **{figure(last.resource.left)}** left)"
    else:
        line = (
            f"⚔️ {names_with_verb(attackers, 'attacks', 'attack')} {targets}{_missiles_and_styles(openings)}: "
        )
        line += score + dealt
    return line if line.endswith(".") else f"{line}."


def _does_harm(event: Event) -> bool:
    return isinstance(event, Disarmed) or (isinstance(event, Damaged) and not is_harmless(event))


def _score(attacks: int, landed: int, criticals: int) -> str:
    if not landed:
        return "no harm" + (f" in {attacks} attacks" if attacks > 1 else "")
    if attacks == 1:
        return "a **critical** hit" if criticals else "a hit"
    return f"{landed} of {attacks} hit" + (f" ({criticals} **critical**)" if criticals else "")


def _missiles_and_styles(openings: Sequence[Attacked | PowerUsed]) -> str:
    """List the missiles and special attacks used, since they explain the damage or use something up."""
    attacks = [opening for opening in openings if isinstance(opening, Attacked)]
    means = [escape(attack.weapon) for attack in attacks if attack.volley]
    means += [STYLES[attack.style] for attack in attacks if attack.style != "normal"]
    return f" ({', '.join(dict.fromkeys(means))})" if means else ""


def _is_critical(deed: Deed) -> bool:
    return any(isinstance(event, Attacked | Clashed) and event.critical for event in deed.events)


def _dealt(hits: Iterable[Damaged]) -> str:
    amounts: Counter[Unit | None] = Counter()
    harmful = [hit for hit in hits if not is_harmless(hit)]
    for hit in harmful:
        amounts[hit.unit] += hit.amount
    totals = [f"**{amount_text(amount, unit)}**" for unit, amount in amounts.items()]
    return f", for {series(totals)}{' in all' if harmful[1:] else ''}" if totals else ""


def _saves(saves: Sequence[Saved]) -> str:
    """Sum up saving throws against one thing, such as magic, grouping combatants with the same results."""
    savers: dict[tuple[int, int], list[str]] = {}
    for own in _group_by(saves, lambda save: save.who.id):
        savers.setdefault((sum(save.success for save in own), len(own)), []).append(own[0].who.name)
    results = [
        names_with_verb(names, f"makes {made} of {plural(rolled, 'save')}", f"each make {made} of {rolled}")
        if rolled > 1
        else names_with_verb(names, *(("saves", "save") if made else ("fails", "fail")))
        for (made, rolled), names in savers.items()
    ]
    return f"🎲 Against {escape(saves[0].kind)}, {'; '.join(results)}."


def _group_by(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    """Group the items by key, in the order in which each key first appears."""
    groups: dict[Hashable, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())
