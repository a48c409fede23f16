"""Playing a forecast's fights: the fight as it is, and variants with one enemy more or fewer."""

from collections.abc import Iterator

from bot.combat.dice import Die
from bot.combat.draft import Draft
from bot.combat.forecast.variants import Variant, variants_of
from bot.combat.model.encounter import Encounter
from bot.combat.tactics import playing, playout

_FIGHTS_PER_VARIANT = 5  # each variant is played once for this many plays of the unchanged fight


def play_series(
    encounter: Encounter, next_id: int, die: Die, fights: int
) -> Iterator[tuple[Variant | None, playout.Playout]]:
    """Play the fight repeatedly, and yield each outcome with its variant, or None for the unchanged fight.

    The variants are spread through the series, so that a series that is cut short still includes each of
    them.
    """
    start = playout.on_tactics(encounter)
    variants = variants_of(start)
    for number in range(fights):
        yield None, playout.play_out(start, die, next_id)
        if number % _FIGHTS_PER_VARIANT == 0:
            for variant in variants:
                # Applied anew each time, since a newcomer to a running round rolls its initiative.
                draft = Draft(start, playing.AS_GM, die, next_id)
                variant.apply(draft)
                yield variant, playout.play_out(draft.state, die, draft.next_id)
