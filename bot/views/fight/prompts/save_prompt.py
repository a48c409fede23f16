"""Builds the prompt that asks combatants to roll a save."""

from bot.combat.model.combatant import DEATH_SAVES
from bot.combat.visibility.sight import SeenSave, SeenSaver, Sight
from bot.views.fight.prompts.prompt import Prompt, mention
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import PRIMARY, ComponentMaker
from bot.views.wording.power_lines import percent, power_results, roll_terms_text
from bot.views.wording.text import bold, escape, series
from bot.views.wording.words import words_for


def save_prompt(sight: Sight, channel: ChannelContext, save: SeenSave) -> Prompt:
    """Ask for a saving throw from everyone who owes one, showing their odds and the cost of failing."""
    mentions = " ".join(dict.fromkeys(mention(channel, x.saver.asked_seat) for x in save.waiting))
    names = series([bold(x.saver.name) for x in save.waiting], 4)
    question = f"🎲 {names}, save {_purpose(save)} · {mentions}"
    lines = [
        question,
        *(f"-# {_odds(save, x)}" if save.waiting[2:] else _odds(save, x) for x in save.waiting),
    ]
    if stakes := _stakes(sight, save):
        lines.append(f"-# {stakes}")
    button = ComponentMaker(channel.encounter_id, sight.cue).button("save_roll", "Save", PRIMARY)
    return Prompt(("\n".join(lines), question), [button])


def _purpose(save: SeenSave) -> str:
    if save.reason == "repeat":
        return f"to end {escape(save.effect)} ({escape(save.kind)})"
    if save.reason == "concentration":
        return f"to keep concentrating on {escape(save.effect)} ({escape(save.kind)})"
    return f"against {_threat(save)}"


def _threat(save: SeenSave) -> str:
    if save.reason == "horror" and save.by:
        return f"the horror of {escape(save.by.group or save.by.name)}"
    if save.reason == "power" and save.stakes:
        return f"{escape(save.stakes.name)} ({escape(save.kind)})"
    return escape(save.kind)


def _odds(save: SeenSave, waiting: SeenSaver) -> str:
    one = waiting.saver
    notes = [f"{escape(one.name)} needs {waiting.against}"]
    if waiting.chance is not None and waiting.terms is not None:
        notes[0] += f" with {added}" if (added := roll_terms_text(waiting.terms)) else ""
        notes.append(f"{percent(waiting.chance)} chance")
    if save.reason == "death":
        notes.append(f"{one.death_saves.successes} made, {one.death_saves.failures} failed")
    return " · ".join(notes)


def _stakes(sight: Sight, save: SeenSave) -> str:
    if save.reason == "horror":
        return "Fail, and you lose an action and the initiative, and can't defend against its next attack."
    if save.reason == "death":
        return f"Make {DEATH_SAVES} to be stable; fail {DEATH_SAVES} and you die. A natural 20 gets you up."
    if save.stakes is None or not (
        results := power_results(save.stakes, words_for(sight.rule_set.procedure))
    ):
        return ""
    success = "half the damage" if save.stakes.half else "nothing"
    return f"On a failure: {escape(results)}. On a success: {success}."
