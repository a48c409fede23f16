"""A saved character, and what a reader made of a text."""

from bot.combat.model.profiles.profile import Profile
from bot.combat.model.profiles.wear import whole
from bot.combat.record import Record, replace


class Sheet(Record, frozen=True):
    """A profile that is kept between fights under a name."""

    name: str
    profile: Profile
    npc: bool = False  # a template: copied into fights and never written back
    initiative: int | None = None  # an entered total that it joins every fight with


def whole_if_template(sheet: Sheet) -> Sheet:
    """A template at full health, with nothing worn or spent. Any other sheet stays as it is."""
    return replace(sheet, profile=whole(sheet.profile)) if sheet.npc else sheet


class Choice(Record, frozen=True):
    """Something that a file lists without saying whether it applies, such as a suit's bonuses."""

    name: str
    adds: Profile  # its numbers are added to the sheet's, and its gear joins the sheet's


class ImportQuestion(Record, frozen=True):
    """Which of these choices apply to a sheet? Any number may. `choices.answered` takes the answer."""

    sheet: str  # by name
    text: str
    choices: tuple[Choice, ...]  # at most as many as one menu holds
    warning: str  # the reading's warning that they are left out, which an answer removes


class Reading(Record, frozen=True):
    """What a preview shows before anything is saved."""

    sheets: tuple[Sheet, ...]
    skipped: tuple[str, ...] = ()  # pieces of the text that were not used
    warnings: tuple[str, ...] = ()  # whole sentences: every guess, repair and doubt
    question: ImportQuestion | None = None
