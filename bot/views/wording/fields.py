"""Writes the declared fields of a record as a sheet shows them."""

from bot.combat.fields import Section, Stat, stats_of
from bot.combat.model.options import Definable
from bot.combat.model.profiles.profile import Profile
from bot.combat.notation.grants import TARGETS, read_grants
from bot.views.wording.text import figure, signed
from bot.views.wording.words import Words


def stat_label(stat: Stat, words: Words) -> str:
    """Return a stat's name in the game being played, such as `strike` or `attack`."""
    return stat.label.format_map(vars(words))


def field_texts(record: Definable | Profile, words: Words, *sections: Section, **instead: str) -> list[str]:
    """Return plain text, like `strike +2`, for each field of these sections that isn't at its default.

    `instead` gives the text of any field whose wording depends on more than its own value.
    """
    texts = []
    for name, stat in stats_of(type(record)).items():
        value = getattr(record, name)
        if (
            stat.section not in sections
            or value == stat.default
            or (stat.palladium_only and not words.palladium)
        ):
            continue
        if name == "grants":
            texts += modifier_texts(value, words)
        elif name in instead:
            texts.append(instead[name])
        else:
            template = stat.shown if isinstance(stat.shown, str) else stat.shown[value]
            if type(value) is int:
                value = signed(value) if stat.section == "bonus" else figure(value)
            texts.append(template.format(label=stat_label(stat, words), value=value))
    return list(filter(None, texts))


def modifier_texts(grants: str, words: Words) -> list[str]:
    """Return plain text, like `actions +1`, for each modifier in `grants` that the current game uses."""
    texts = []
    for modifier in read_grants(grants):
        rule, text = TARGETS.get(modifier.target), str(modifier)
        if rule and not modifier.kind:
            text = text.replace(modifier.target, rule.label.format_map(vars(words)), 1)
        if words.palladium or not (rule and rule.palladium_only):
            texts.append(text.replace(" -", " −"))
    return texts
