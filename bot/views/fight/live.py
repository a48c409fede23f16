"""Builds the live message: the current question, the chart, and the controls that answer the question."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

import discord

from bot.combat.model.events import Damaged, Event, Rewound
from bot.combat.model.waiting import PendingRound, PendingTurn
from bot.combat.visibility.sight import SeenAttack, SeenCheck, SeenSave, Sight
from bot.views.fight import picture_specs
from bot.views.fight.picture_uploads import upload
from bot.views.fight.prompts.check_prompt import check_prompt
from bot.views.fight.prompts.prompt import Prompt, lay_out
from bot.views.fight.prompts.reaction_prompt import reaction_prompt
from bot.views.fight.prompts.save_prompt import save_prompt
from bot.views.fight.prompts.turn_prompt import turn_prompt
from bot.views.pictures.specs import ChartSpec, MapSpec
from bot.views.pictures.turn_chart.text_chart import text_chart
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import (
    DANGER,
    PRIMARY,
    Button,
    ComponentMaker,
)
from bot.views.ui.controls import Control
from bot.views.ui.post import Post
from bot.views.wording.tactics import countdown
from bot.views.wording.text import ACCENT, CONTENT, bold


@dataclass(frozen=True)
class LiveMessage:
    """The newest message with the fight's buttons, before its picture has been drawn."""

    text: Post  # everything except the picture
    picture: ChartSpec | MapSpec | None = None

    def with_picture(self) -> Post:
        # An embed's frame would take room from the picture, and from the result above it.
        return replace(self.text, uploads=(upload(self.picture),)) if self.picture else self.text

    def looks_like(self, other: "LiveMessage") -> bool:
        """Check whether the two messages would look the same to a reader."""
        return (self.picture, _visible_parts(self.text)) == (other.picture, _visible_parts(other.text))


def more_control(encounter_id: int) -> Control:
    """Return the More… button's id. Only messages that prompt for a move carry it, so it marks them."""
    return Control("more", encounter_id, detail="live")


def live_message(
    sight: Sight,
    channel: ChannelContext,
    latest: Sequence[Event],
    notify: Collection[int],
    highlight: Collection[int] = (),
) -> LiveMessage:
    """Build the message that prompts for the next move. `latest` holds the events of the last move.

    Of the members who are asked to act, those in `notify` are pinged. If there are none, those in `highlight`
    are mentioned silently.
    """
    prompt = _prompt(sight, channel)
    wordings = ["\n".join([wording, *countdown(channel.deadlines)]) for wording in prompt.wordings]
    content = next((wording for wording in wordings if len(wording) <= CONTENT), wordings[-1])
    buttons = [*prompt.buttons, *_break_buttons(sight, channel, latest)]
    if sight.awaits_sheets:
        # This is Join under another label, since joining with a sheet fills in the blank combatant.
        buttons.append(
            ComponentMaker(channel.encounter_id).button("join", "Bring my sheet", PRIMARY, "sheet")
        )
    if sight.by_post and sight.round and not sight.beaten_camp:
        buttons.append(ComponentMaker(channel.encounter_id).button("orders", "Orders"))
    buttons.append(discord.ui.Button(label="More…", custom_id=str(more_control(channel.encounter_id))))
    text = Post(
        content,
        rows=lay_out(buttons, prompt.menus),
        notify=tuple(member for member in notify if f"<@{member}>" in content),
        highlight=tuple(member for member in highlight if f"<@{member}>" in content),
    )
    if channel.can_attach or not _has_chart(sight):
        return LiveMessage(text, live_picture(sight))
    block = f"```\n{text_chart(picture_specs.live_chart_spec(sight))}\n```"
    if channel.can_embed:
        return LiveMessage(replace(text, embeds=(discord.Embed(description=block, colour=ACCENT),)))
    fits = len(content) + len(block) < CONTENT
    return LiveMessage(replace(text, content=f"{content}\n{block}") if fits else text)


def live_picture(sight: Sight) -> ChartSpec | MapSpec | None:
    """Return what the live message's one picture shows, if it has one: the map, or else the chart."""
    saving = sight.waiting_for if isinstance(sight.waiting_for, SeenSave) else None
    in_an_area = bool(saving and saving.stakes and saving.stakes.area and sight.house.chart_in_turn)
    if sight.map and (_has_chart(sight) or (in_an_area and sight.map.area)):
        return picture_specs.live_map_spec(sight, sight.map)
    return picture_specs.live_chart_spec(sight) if _has_chart(sight) else None


def _has_chart(sight: Sight) -> bool:
    """Check whether the prompt shows the fight. A question in the middle of a turn needs no picture."""
    return bool(
        sight.house.chart_in_turn and sight.combatants and not (sight.scene or sight.asked_out_of_turn)
    )


def _prompt(sight: Sight, channel: ChannelContext) -> Prompt:
    match waiting := sight.waiting_for:
        case SeenAttack():
            return reaction_prompt(sight, channel, waiting)
        case SeenSave():
            return save_prompt(sight, channel, waiting)
        case SeenCheck():
            return check_prompt(sight, channel, waiting)
        case PendingTurn() | PendingRound():
            return turn_prompt(sight, channel, pictured=_has_chart(sight))
        case None:
            return _set_up_prompt(sight, channel)
        case _:
            assert_never(waiting)


def _set_up_prompt(sight: Sight, channel: ChannelContext) -> Prompt:
    lines = [
        f"{bold(sight.name or 'The fight')} is getting ready.",
        "Players: press **Join**.",
        "GM: add enemies under **More…**, then **Begin**.",
    ]
    join = ComponentMaker(channel.encounter_id).button("join", "Join", PRIMARY)
    begin = ComponentMaker(channel.encounter_id, sight.cue).button("begin", "Begin", PRIMARY)
    return Prompt(("\n".join(lines),), [join, begin])


def _break_buttons(sight: Sight, channel: ChannelContext, latest: Sequence[Event]) -> list[Button]:
    """Return a Break button for each combatant just hit while preparing a multi-turn attack or power."""
    if any(isinstance(event, Rewound) and not event.redone for event in latest):
        return []
    hit = map(sight.find, dict.fromkeys(event.who.id for event in latest if isinstance(event, Damaged)))
    winding = [(one, one.this_round.windup) for one in hit if one and one.this_round.windup]
    return [
        ComponentMaker(channel.encounter_id, windup.id).button(
            "break", f"Break {one.name}'s wind-up", DANGER, str(one.id)
        )
        for one, windup in winding
    ]


def _visible_parts(post: Post) -> tuple[object, ...]:
    controls = [item.to_component_dict() for row in post.rows for item in row]
    return post.content, [embed.description for embed in post.embeds], controls
