"""What the preview of one sheet and that of a list have in common."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import discord

from bot.sheets.previews.merging import SaveOutcome, checksum
from bot.sheets.previews.preview import Preview
from bot.views.ui.components import PLAIN, ComponentMaker, Rows
from bot.views.ui.controls import Control
from bot.views.ui.overflow import text_file
from bot.views.ui.post import Component, Post
from bot.views.wording.text import ACCENT, CONTENT, DESCRIPTION, fit_lines

PreviewAction = Literal[
    "page", "open", "pick", "all", "none",  # on a list; the number in the control is its page
    "take", "drop", "answer", "merge", "replace",  # the number is a sheet's, or 0 on a list
]  # fmt: skip
"""What a preview's own controls ask for. These words are posted in custom_ids, so none may be renamed."""

CHECK = "⚠️ Check"

_KIND_QUESTION = "A character keeps its wounds. A monster is a template for copies, always at full health."

_SHORT_SECTION = 700  # four of these leave a preview room for what was read
_GREEN = discord.ButtonStyle.success


@dataclass(frozen=True)
class ShownPreview:
    """A preview with what its member's sheets and channel mean for it."""

    id: int
    preview: Preview
    outcomes: Mapping[int, SaveOutcome]  # by position: of those to save, and of the one that is shown
    wearers: Sequence[tuple[int, str]]  # the ids and names of sheets that could pilot or wear it
    fighting: Collection[str]  # the names of the member's sheets that are in a fight
    may_add: bool  # whether the member runs this channel's fight

    @property
    def to_save(self) -> list[SaveOutcome]:
        return [self.outcomes[at] for at in self.preview.to_save]

    def obstacles(self, outcomes: Iterable[SaveOutcome]) -> list[str]:
        """Why saving these would be refused, as plain text."""
        found = []
        for outcome in outcomes:
            if outcome.old and outcome.old.name in self.fighting:
                found.append(f"{outcome.old.name} is in a fight, so I can't save over it until it leaves.")
            if outcome.obstacle:
                found.append(outcome.obstacle)
        return found

    def button(
        self, action: PreviewAction, label: str, number: int = 0, style: discord.ButtonStyle = PLAIN
    ) -> Component:
        return ComponentMaker(self.id, number).button("preview", label, style, action)

    def several_menu(
        self, action: PreviewAction, placeholder: str, options: list[discord.SelectOption], number: int
    ) -> Rows:
        """A menu in which any number may be ticked."""
        custom_id = str(Control("preview", self.id, number, action))
        menu: Component = discord.ui.Select(
            custom_id=custom_id,
            placeholder=placeholder,
            options=options,
            min_values=0,
            max_values=len(options),
            required=False,  # or Discord refuses a minimum of 0
        )
        return ((menu,),)

    def save_buttons(self) -> list[Component]:
        """Save, or a Save for each kind. With nothing picked there is only Discard."""
        preview, count = self.preview, len(self.preview.to_save)
        save, plural = f"Save {count:,}" if preview.is_list else "Save", "s" * (count > 1)
        labels = {"pc": f"{save} as character{plural}", "npc": f"{save} as monster{plural}"}
        labels = labels if preview.asks_kind else {"read": save}
        controls = ComponentMaker(self.id, checksum(self.to_save))
        saves = [controls.button("save", label, _GREEN, kind) for kind, label in labels.items() if count]
        return [*saves, ComponentMaker(self.id).button("discard", "Discard")]

    def other_way_button(self, number: int) -> Component:
        if self.preview.merges:
            return self.button("replace", "Replace it whole", number)
        return self.button("merge", "Keep wounds & gear", number)


def section(heading: str, items: Sequence[str]) -> list[str]:
    """A heading and its items, which are markdown. With no items, nothing."""
    return ["", f"**{heading}**", *(f"- {item}" for item in items)] if items else []


def fitted_post(
    content: Sequence[str], read: list[str], sections: Sequence[list[str]], rows: Rows, *, asks_kind: bool
) -> Post:
    """What was read, and the sections under it. If they don't fit, a file has them all."""
    everything = [*read, *(line for each in sections for line in each)]
    shown, lines = "\n".join(everything), [line for line in content if line]
    overflows = len(shown) > DESCRIPTION
    if overflows:
        tail = "".join(f"\n{fit_lines(each, _SHORT_SECTION)}" for each in sections if each)
        shown = fit_lines(read, DESCRIPTION - len(tail)) + tail
        lines.insert(1, "It doesn't all fit here, so the attached file has the rest.")
    uploads = (text_file("preview.txt", everything),) if overflows else ()
    embed = discord.Embed(description=shown, colour=ACCENT)
    if asks_kind:  # beside the buttons that it explains, since a phone may not show the top
        embed.set_footer(text=_KIND_QUESTION)
    return Post(fit_lines(lines, CONTENT), (embed,), rows, uploads)
