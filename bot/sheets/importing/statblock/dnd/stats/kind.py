"""Reads a D&D creature's size and kind, which decide whom some attacks can affect."""

from bot.combat.notation.creatures import SIZES
from bot.sheets.importing.statblock.dnd.actions.whom import KINDS
from bot.sheets.importing.statblock.dnd.creature import CREATURE_TYPE, Creature
from bot.sheets.importing.statblock.terms import pattern

_OLDER_NAMES = {"animal": "beast", "vermin": "beast"}
_ELF = pattern(r" ?\([^()]{0,40}\b(?:elf|drow)\b")


def read_kind(creature: Creature) -> str:
    """Return words like `large undead`, or "" for a medium humanoid, which is what is assumed anyway."""
    unlabelled = [field.value for field in creature.labelled("", "other")]
    for line in [creature.kind, *unlabelled, *creature.prose.split("\n")]:
        if (found := CREATURE_TYPE.search(line)) and not line[: found.start()].endswith(("a ", "one ")):
            words = [_OLDER_NAMES.get(word, word) for word in found[0].lower().split()]
            size = next(word for word in words if word in SIZES)
            kinds = [word for word in words if word in (*KINDS, "swarm")] or ["creature"]
            kinds += ["elf"] if _ELF.match(line, found.end()) else []
            return "" if [size, *kinds] == ["medium", "humanoid"] else " ".join([size, *kinds])
    return ""
