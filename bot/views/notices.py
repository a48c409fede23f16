"""Short replies that aren't part of a fight's results."""

from collections.abc import Sequence

import discord

from bot.combat.equipment.firing import NeedsReloading
from bot.combat.model.battlemap import square_name
from bot.combat.moves.fighting.attacking import Attack, Fire
from bot.combat.moves.fighting.reaching import OutOfReach
from bot.combat.moves.fighting.using_powers import Cast
from bot.combat.refusal import Refusal
from bot.combat.rulebook import RULE_SETS, House, RuleSetName
from bot.combat.visibility.sight import Sight
from bot.views.ui.components import PLAIN, PRIMARY, ComponentMaker, in_rows
from bot.views.ui.controls import Control
from bot.views.ui.post import Component, Post, card
from bot.views.wording import stat_lines
from bot.views.wording.house_rules import explain_rule, setting_text
from bot.views.wording.text import ACCENT, CONTENT, DESCRIPTION, bold, clip, escape, fit_lines, series
from bot.views.wording.words import words_for

_CANT_SEND = "I answer only when someone gives a command or presses a button, and can't keep a board"
_ADD_ME = "**Add me to this channel**: a server admin has to allow me View Channel in its permissions."
_WITHOUT_PERMISSION = {
    "Send Messages": _CANT_SEND,
    "Send Messages in Threads": _CANT_SEND,
    "Embed Links": "the board is plain text",
    "Attach Files": "the board has text in place of its pictures",
}


class NotInServer(Refusal):
    """The error for a server the bot hasn't joined. The invite link is kept apart so it isn't escaped."""

    def __init__(self, invite: str) -> None:
        super().__init__("I'm not in this server, so that did nothing. A server admin can invite me:")
        self.invite = invite


class Remedies(Refusal):
    """A refusal with buttons for what would help, such as Reload or Close in."""

    def __init__(self, refusal: Refusal, buttons: dict[str, Control]) -> None:
        super().__init__(str(refusal))
        self.buttons = buttons


def offer_reload(empty: NeedsReloading, encounter_id: int, cue: int) -> Remedies:
    detail = f"{empty.who}_{empty.weapon}_{'all' if empty.whole_run else ''}"
    return Remedies(empty, {"Reload": Control("reload", encounter_id, cue, detail)})


def offer_closing_in(far: OutOfReach, move: Attack | Cast | Fire, prompt: Control) -> Remedies:
    """Offer the move that brings a target in reach, and to a GM the same attack again, as `prompt`."""
    buttons = {}
    if far.way:
        detail = f"{far.who}_{square_name(far.way.square).lower()}"
        buttons[far.remedy] = prompt._replace(verb="close_in", detail=detail)
    if far.overrulable:
        buttons["Cast anyway" if isinstance(move, Cast) else "Attack anyway"] = prompt
    return Remedies(far, buttons)


class SceneOffer(Refusal):
    """Refuses something that a character can't do alone, and offers a button that starts a scene."""


class RefusedForm(Refusal):
    """Refuses a submitted form, quoting its answers and offering a Try again button."""

    def __init__(self, refusal: Refusal, answers: discord.Embed | None, again: Control) -> None:
        super().__init__(str(refusal), channel_id=refusal.channel_id)
        self.answers = answers
        self.again = again
        self.cause = refusal


def refusal_post(refusal: Refusal) -> Post:
    link = "" if refusal.channel_id is None else f"\nThat fight is in <#{refusal.channel_id}>."
    if isinstance(refusal, NotInServer):
        link = f"\n<{refusal.invite}>"
    message = "\n".join(map(escape, str(refusal).splitlines()))
    content = clip(f"🚫 {message}", CONTENT - len(link)) + link
    form = refusal if isinstance(refusal, RefusedForm) else None
    cause = form.cause if form else refusal
    controls = dict(cause.buttons) if isinstance(cause, Remedies) else {}
    controls |= {"Start a scene": Control("start_scene")} if isinstance(cause, SceneOffer) else {}
    controls |= {"Try again": form.again} if form else {}
    buttons: list[Component] = [
        discord.ui.Button(label=label, style=PLAIN if place else PRIMARY, custom_id=str(control))
        for place, (label, control) in enumerate(controls.items())
    ]
    return Post(content, (form.answers,) if form and form.answers else (), in_rows(buttons))


def solo_post(lines: Sequence[str], *, lasts: bool) -> Post:
    """Build the result of a move made alone. If something `lasts`, offer a scene, which would track it."""
    if not lasts:
        return Post(fit_lines(lines, CONTENT))
    hint = "\n-# I keep track of that only if it is cast in a scene."
    button = ComponentMaker(0).button("start_scene", "Start a scene")
    return Post(fit_lines(lines, CONTENT - len(hint)) + hint, rows=in_rows([button]))


def typed_embed(texts: Sequence[str]) -> discord.Embed | None:
    """Quote what was typed into a form so that it can be copied. Return None if nothing was typed."""
    lines = [f"> {escape(line)}" for text in texts for line in text.splitlines() if line.strip()]
    return discord.Embed(description=fit_lines(["You typed:", *lines], DESCRIPTION)) if lines else None


def fault_post(error_id: str) -> Post:
    """Build the reply for an unexpected error in the bot."""
    return Post(
        "Something went wrong on my side. `/init show` tells you where the fight stands. "
        f"If it happens again, give whoever hosts me this error id: `{error_id}`"
    )


def missing_permissions(names: Sequence[str]) -> str:
    """Say which permissions the bot lacks, and what it does without them."""
    instead = "; ".join(dict.fromkeys(_WITHOUT_PERMISSION[name] for name in names))
    return (
        f"⚠️ I'm missing {series([bold(name) for name in names])} in this channel. "
        f"Until a server admin allows {'them' if len(names) > 1 else 'it'}, {instead}."
    )


def cannot_view_channel() -> str:
    """Say how to add the bot to a private channel. Until it can see one, its other permissions do nothing."""
    return f"⚠️ {_ADD_ME} Until then, {_CANT_SEND}."


def shut_out_post() -> Post:
    """Say how to give the bot access, for when Discord blocks its posts though its permissions look right."""
    return Post(
        "⚠️ Discord won't let me post here by myself, so I can't keep a board. `/init show` still works. "
        "If this is a private thread, **@mention me** in it to let me in. "
        "Otherwise, ask a server admin to check my access to this channel."
    )


def reposting_post(*, live: bool, may_view: bool, may_send: bool, shut_out: bool) -> Post:
    """Say which messages `/init show repost` will move down. `live` is False once the fight has ended."""
    if may_send and not shut_out:
        return Post(
            f"Moving the board{' and the live message' if live else ''} to the bottom of the channel."
        )
    moving = "Moving the live message to the bottom of the channel. " if live else ""
    if not may_view:
        return Post(f"{moving}I can't post the board here. {_ADD_ME}")
    if shut_out:
        return Post(
            f"{moving}I can't post the board here. If this is a private thread, **@mention me** in it."
        )
    return Post(
        f"{moving}I need the Send Messages permission here to post the board. /init show works without."
    )


def pin_refused_post() -> Post:
    return Post(
        "⚠️ I couldn't pin the board. I need **Pin Messages** here, and room among the channel's pins. "
        "You can pin it yourself, or put that right and use `/init show repost:True`."
    )


def no_pins_post() -> Post:
    """Tell the GM why the fight's overview message isn't pinned in a voice or stage channel."""
    return Post(
        "⚠️ A voice channel's chat has no pins, so I couldn't pin the board. "
        "`/init show` shows you the fight, and `/init show repost:True` moves the board to the bottom."
    )


def upload_failed_post() -> Post:
    return Post("I couldn't upload the file to Discord. Try again in a moment.")


def rules_post(rules: RuleSetName, house: House, coming: House | None) -> Post:
    """Build the reply to /rules show. `coming` holds the house rules that start next round."""
    lines = []
    for rule, value in house.settings.items():
        lines.append(f"{setting_text(rule, value)}: {explain_rule(rule, value)}")
        if coming and (later := coming.settings[rule]) != value:
            lines.append(f"↳ From the next round, {setting_text(rule, later)}: {explain_rule(rule, later)}")
    title = f"{RULE_SETS[rules].title}: house rules"
    embed = discord.Embed(title=title, description="\n".join(lines), colour=ACCENT)
    return Post(embeds=(embed.set_footer(text="The GM changes these with /rules set."),))


def armor_post(sight: Sight, who: int) -> Post:
    """Build the reply to /armor show."""
    one, words = sight.find(who), words_for(sight.rule_set.procedure)
    if one is None:
        return Post("That combatant is no longer in sight.")
    profile, appearance = one.profile, sight.appearance(one)
    if sight.is_secret(one):
        worn, body = [f"🛡️ {escape(name)}: {wear}" for name, wear in appearance.armor], list[str]()
    else:
        worn, body = stat_lines.armor_lines(profile.armor, words), stat_lines.pools(profile, words)
    if profile.natural_ar is not None:
        body.append(f"natural {words.rating} {profile.natural_ar}")
    body += map(stat_lines.location_text, profile.locations)
    title = bold(one.name) + ("'s armor, outermost first" if len(appearance.armor) > 1 else "")
    lines = [title, *(worn or ["No armor worn."]), f"Body: {' · '.join(body) or appearance.band}"]
    return card(lines, "armor.txt")


def notes_post(sight: Sight) -> Post:
    """Show what the combatant whose turn it is can do beyond what the bot automates."""
    up = sight.up
    if up is None or sight.is_secret(up):
        raise Refusal("Only the GM can read the notes of an enemy.")
    if not (lines := stat_lines.note_lines(up.profile)):
        raise Refusal(f"{up.name} has no notes.")
    return card([f"{bold(up.name)}: what I leave to you", *lines], "notes.txt")
