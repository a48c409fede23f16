"""Loads the generic opponents that come with the bot, so that a GM can run a fight without typing stats."""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from bot.combat.model.profiles.profile import Profile
from bot.combat.moves import Recruit
from bot.combat.record import Record
from bot.combat.rulebook import ProcedureName


class Opponent(Record, frozen=True):
    """A generic enemy that comes with the bot. Each fight gets its own copy."""

    name: str
    rank: Literal["weak", "average", "strong", "boss"]
    profile: Profile

    @property
    def label(self) -> str:
        """Return the name shown in menus. It has a comma, so it can never equal the name of a sheet."""
        return f"{self.name} (built-in, {self.rank}{' M.D.C.' if self.profile.mdc else ''})"

    def recruit(self, name: str | None = None) -> Recruit:
        return Recruit(name or self.name, self.profile, saved=True)


@cache
def opponents_for(procedure: ProcedureName) -> tuple[Opponent, ...]:
    """Return the built-in enemies for the Palladium or the Active d20 rules, ordered from weak to boss."""
    text = (files(__name__) / f"{procedure}.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, tuple[Opponent, ...]])["opponent"]
