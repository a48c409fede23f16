"""Builds the replies to /privacy, which shows and deletes what the bot stores about a member."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.combat.refusal import plural
from bot.views.ui.components import ComponentMaker
from bot.views.ui.controls import Control
from bot.views.ui.post import Post, text_file
from bot.views.wording.text import OPTION, clip, escape, fit_lines, series

_MOST_CHANNELS = 25
_LISTS = 1_100  # characters for the shares and the GMs together, which leaves room for the rest


class GmList(NamedTuple):
    """The GMs who may bring a member's sheets into a fight."""

    sheets: dict[int, list[str]]  # by each GM's id, the names of the sheets that they may bring
    withdrawn: int | None  # the GM who has just been taken off the list


def privacy_post(
    sheets: int,
    previews: int,
    cards: int,
    open_fights: int,
    known: bool,
    retention_days: int,
    shares: Sequence[str],
    gms: GmList,
) -> Post:
    """Build the reply to /privacy show. `shares` holds the lines that say who shares sheets with whom."""
    kept = plural(sheets, "sheet") + (f", {plural(previews, 'unsaved import')}" if previews else "")
    kept += f", unsaved changes on {plural(cards, 'card')}" if cards else ""
    yours = (
        f"Your member id, {kept}, and your part in {plural(open_fights, 'open fight')}."
        if known or sheets
        else "Nothing."
    )
    # A menu can't show a mention, so its options refer to this list by number.
    numbered = list(enumerate(gms.sheets.items(), 1))
    bringers = [f"GM {n}, <@{gm}>: {series([escape(x) for x in names], 3)}" for n, (gm, names) in numbered]
    options = [
        discord.SelectOption(label=f"GM {n}", value=str(gm), description=clip(", ".join(names), OPTION))
        for n, (gm, names) in numbered
    ]
    lists = {"Shared sheets": shares, "GMs who may bring your sheets into a fight": bringers}
    room = _LISTS // 2 if shares and bringers else _LISTS
    sharing = "".join(f"**{title}**\n{fit_lines(lines, room)}\n\n" for title, lines in lists.items() if lines)
    if gms.withdrawn:
        sharing += (
            f"<@{gms.withdrawn}> now has to ask you first. `/sheet recall` takes a sheet out of a fight.\n\n"
        )
    files = {"shares.txt": shares, "gms.txt": bringers}
    return Post(
        f"**What I have of yours in this server**\n{yours}\n\n"
        "**What I store**\n"
        "For each server: a member's id once they give a fight command, their sheets and whom they share "
        "them with, and fights, with their names and rolls. Of a file or message that you import, I keep "
        "only what its preview shows.\n\n"
        "**For how long**\n"
        f"An ended fight is kept for {plural(retention_days, 'day')}, and so is the data of a server that "
        "removes me. A preview, or an unsaved power or weapon, is kept for a day. "
        "Sheets and open fights don't expire.\n\n"
        "`/sheet export` gives you a copy of your sheets, and `/privacy delete` deletes your data."
        f"\n\n{sharing}".rstrip(),
        rows=ComponentMaker(0).menu("withdraw_gm", "Stop a GM from bringing my sheets", options),
        uploads=tuple(
            text_file(name, lines) for name, lines in files.items() if len("\n".join(lines)) > room
        ),
    )


def forget_post(running: Sequence[int]) -> Post:
    """Ask the member to confirm /privacy delete. `running` lists the channels where they are the GM."""
    confirm = discord.ui.Button[discord.ui.View](
        label="Delete my data", style=discord.ButtonStyle.danger, custom_id=str(Control("forget"))
    )
    warning = (
        f"⚠️ **You are the GM of {_fights(running)}.** Hand over first with `/init gm` there, or use "
        "`/init end`. In a fight with no GM, any player can give the GM's orders, or take over and see its "
        "secrets.\n\n"
        if running
        else ""
    )
    return Post(
        "**Delete your data in this server?**\n"
        "- Your sheets, previews and the link to your member id are deleted, and sharing by you or with you "
        "ends.\n"
        "- Your combatants in open fights go to the GM.\n"
        "- Their names stay in a fight's history until it expires.\n\n"
        f"{warning}"
        "`/undo` can't bring any of it back. To keep a copy of your sheets, use `/sheet export` first.",
        rows=((confirm,),),
    )


def forgotten_post(sheets: int, running: Sequence[int]) -> Post:
    """Build the message that replaces the confirmation question once the data is deleted."""
    left = f"\nThere is now no GM in {_fights(running)}. Any player there can take over with `/init gm`."
    return Post(
        f"Deleted: {plural(sheets, 'sheet')} and the link to your member id in this server. "
        f"Any combatants of yours now belong to the GM.{left if running else ''}"
    )


def _fights(channel_ids: Sequence[int]) -> str:
    links = ", ".join(f"<#{channel_id}>" for channel_id in channel_ids[:_MOST_CHANNELS])
    more = len(channel_ids) - _MOST_CHANNELS
    return f"{plural(len(channel_ids), 'open fight')}: {links}" + (f" and {more:,} more" if more > 0 else "")
