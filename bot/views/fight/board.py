"""Builds the pinned board, a viewer's private copy of it, and the message with the whole map."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import discord

from bot.combat.engine import movement
from bot.combat.model import battlemap
from bot.combat.model.battlemap import square_name
from bot.combat.model.combatant import Combatant
from bot.combat.model.waiting import PendingTurn
from bot.combat.visibility.sight import SeenCheck, SeenSave, Sight
from bot.views.fight import picture_specs
from bot.views.fight.combatant_list import combatant_list, full_details
from bot.views.fight.picture_uploads import chart_upload, map_upload
from bot.views.fight.prompts.prompt import mention, moment
from bot.views.fight.prompts.turn_prompt import next_text, turn_controls
from bot.views.pictures.specs import ChartSpec
from bot.views.pictures.turn_chart.text_chart import text_chart
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import PRIMARY, ComponentMaker, Rows, in_rows
from bot.views.ui.post import Post, Upload
from bot.views.wording.stat_lines import distance_text
from bot.views.wording.text import CONTENT, DESCRIPTION, bold, escape, fit_lines, pack, series

_COLOUR = discord.Colour.blurple()
_PAGE_OVERHEAD = 1_350  # the most characters that the title, status and text chart take together


def board_post(sight: Sight, channel: ChannelContext) -> Post:
    """Build the board: the pinned message that shows the whole fight."""
    if sight.scene:
        board = party_post(sight, channel, sight.combatants)
        return replace(board, content=f"Run by {_gm_mentions(channel)}") if channel.can_embed else board
    controls = ComponentMaker(channel.encounter_id)
    buttons = [controls.button("join", "Join")]
    if sight.round:
        buttons.append(controls.button("view", "My view"))
    else:
        buttons.append(ComponentMaker(channel.encounter_id, sight.cue).button("begin", "Begin", PRIMARY))
    buttons.append(controls.button("more", "More…"))
    chart = picture_specs.chart_spec(sight, picture_specs.window_start(sight))
    board = _board(
        sight,
        channel,
        chart,
        lambda limit: combatant_list(sight, limit),
        () if sight.ended else in_rows(buttons),
    )
    return replace(board, content=f"Run by {_gm_mentions(channel)}") if channel.can_embed else board


def party_post(sight: Sight, channel: ChannelContext, shown: Sequence[Combatant]) -> Post:
    """Show these combatants' health, armor, resources and effects, with a scene's buttons and no chart."""
    title, head = escape(sight.name or "The party"), f"{_status(sight, channel)}\n\n"
    rows = _scene_buttons(sight, channel) if sight.scene and not sight.ended else ()
    if not channel.can_embed:
        head = f"**{title}**\n{head}"
        return Post(head + combatant_list(sight, CONTENT - len(head), shown), rows=rows)
    body = head + combatant_list(sight, DESCRIPTION - len(head), shown)
    embed = discord.Embed(title=title, description=body, colour=_COLOUR).set_footer(text=sight.rule_set.title)
    return Post(embeds=(embed,), rows=rows)


def _scene_buttons(sight: Sight, channel: ChannelContext) -> Rows:
    controls = ComponentMaker(channel.encounter_id)
    doing = [controls.button("check", "Check…", PRIMARY)]
    if any(one.profile.castable for one in sight.combatants):
        doing.append(controls.button("scene_cast", "Cast…", PRIMARY))
    others = [controls.button("join", "Join")]
    if sight.awaits_sheets:
        others.append(controls.button("join", "Bring my sheet", PRIMARY, "sheet"))
    others.append(ComponentMaker(channel.encounter_id, sight.cue).button("begin", "Begin"))
    return in_rows([*doing, controls.button("more", "More…")]) + in_rows(others)


def private_view(sight: Sight, channel: ChannelContext, page: int) -> Post:
    """Build a page of the private My view reply. Pages count from 0, and `page` is clamped to fit."""
    limit = (DESCRIPTION if channel.can_embed else CONTENT) - _PAGE_OVERHEAD
    pages = [
        (start, lines)
        for start in range(0, len(sight.combatants), picture_specs.WINDOW)
        for lines in pack(
            (
                line
                for one in sight.combatants[start : start + picture_specs.WINDOW]
                for line in full_details(sight, one)
            ),
            limit,
        )
    ] or [(0, ["Nobody is in sight yet."])]
    page = max(0, min(page, len(pages) - 1))
    start, lines = pages[page]
    page_buttons = [
        ComponentMaker(channel.encounter_id).button(
            "page", f"{label} ({to + 1}/{len(pages)})", detail=str(to)
        )
        for label, to in (("Back", page - 1), ("More", page + 1))
        if 0 <= to < len(pages)
    ]
    rows = _hidden_controls(sight, channel) + in_rows(page_buttons)
    return _board(
        sight, channel, picture_specs.chart_spec(sight, start), lambda most: fit_lines(lines, most), rows
    )


def map_post(sight: Sight, channel: ChannelContext, who: int | None) -> Post:
    """Show the whole map, shading the squares that the combatant `who` can reach."""
    grid, mover = sight.map, sight.find(who)
    if grid is None:
        return Post("This fight has no map. The GM can lay one with /map new.")
    start = mover.square if mover else None
    reach = None
    if mover and start and not mover.down:
        actions = len(mover.spendable) if sight.running else sight.actions_per_round(mover) - mover.debt
        reach = movement.affordable(sight.house, grid, mover, start, max(actions, 0))
    spec = picture_specs.map_spec(sight, grid, whole=True, reach=reach)
    lines = [f"**Map** · {grid.width} by {grid.height} squares of {spec.square}"]
    if mover and start:
        lines.append(
            f"{bold(mover.name)} is on {square_name(start)}." + ("" if reach else " It can't move now.")
        )
    elif mover:
        lines.append(f"{bold(mover.name)} is not on the map yet: use /map place.")
    placed = [(one, one.square) for one in sight.combatants if one.square and one.id != who]
    for one, square in sorted(
        placed, key=lambda pair: battlemap.squares_between(start, pair[1]) if start else 0
    ):
        distance = battlemap.distance(grid, start, square)
        away = f" · {distance_text(distance)}" if distance else ""
        lines.append(f"- {bold(one.name)} on {square_name(square)}{away}")
    return Post(fit_lines(lines, CONTENT), uploads=(map_upload(spec),) if channel.can_attach else ())


def _board(
    sight: Sight, channel: ChannelContext, chart: ChartSpec, body: Callable[[int], str], rows: Rows
) -> Post:
    """Lay out an overview of the fight. `body(limit)` lists the combatants within `limit` characters."""
    title = escape(sight.name or sight.rule_set.title)
    head = _status(sight, channel)
    if not channel.can_attach:
        head += f"\n```\n{text_chart(chart)}\n```"
    uploads: list[Upload] = []
    if channel.can_attach:
        uploads.append(chart_upload(chart))
        uploads += [map_upload(picture_specs.map_spec(sight, sight.map))] if sight.map else []
    if not channel.can_embed:
        head = f"**{title}**\n{head}\n\n"
        return Post(head + body(CONTENT - len(head)), rows=rows, uploads=tuple(uploads))
    head += "\n\n"
    embeds = [discord.Embed(title=title, description=head + body(DESCRIPTION - len(head)), colour=_COLOUR)]
    if sight.name:
        embeds[0].set_footer(text=sight.rule_set.title)
    embeds += [discord.Embed(colour=_COLOUR) for _ in uploads[1:]]
    for embed, upload in zip(embeds, uploads, strict=False):
        embed.set_image(url=f"attachment://{upload.name}")
    return Post(embeds=tuple(embeds), rows=rows, uploads=tuple(uploads))


def _gm_mentions(channel: ChannelContext) -> str:
    return ", ".join(mention(channel, seat) for seat in (None, *channel.co_gm_seats))


def _status(sight: Sight, channel: ChannelContext) -> str:
    # In an embed, a mention shows as a bare id to anyone whose client hasn't met that member.
    run_by = "" if channel.can_embed else f" · run by {_gm_mentions(channel)}"
    lines = [f"**{picture_specs.round_title(sight)}**{run_by}"]
    if sight.ended:
        return lines[0]
    if sight.scene:
        lines.append("-# Nobody has a turn. The GM passes time and adds enemies under **More…**.")
    elif not sight.round:
        lines.append("Press **Join**. The GM adds enemies under **More…**, then presses **Begin**.")
    if sight.turn and (up := sight.up):
        lines.append(f"▶ {bold(up.name)} is up{moment(sight, sight.turn.at)}")
    elif sight.hidden_turn:
        lines.append("▶ It is the GM's turn")
    if sight.asked_out_of_turn:
        deeds: dict[type, str] = {SeenSave: "save", SeenCheck: "roll"}
        deed = deeds.get(type(sight.waiting_for), "react")
        lines.append(f"Waiting for {series([bold(x.name) for x in sight.asked_out_of_turn], 2)} to {deed}")
    return "\n".join(filter(None, [*lines, next_text(sight)]))


def _hidden_controls(sight: Sight, channel: ChannelContext) -> Rows:
    """Return the controls for a hidden combatant's turn, which can't go on the public message."""
    up = sight.up if isinstance(sight.waiting_for, PendingTurn) else None
    return turn_controls(sight, channel, up) if up and up.hidden else ()
