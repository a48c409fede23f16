"""Builds the prompt that asks combatants to roll the check that the GM has called for."""

from bot.combat.visibility.sight import SeenCheck, SeenChecker, Sight
from bot.views.fight.prompts.prompt import Prompt, mention
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import PRIMARY, ComponentMaker
from bot.views.wording.power_lines import percent
from bot.views.wording.stat_lines import skill_text
from bot.views.wording.text import bold, escape, series, signed


def check_prompt(sight: Sight, channel: ChannelContext, call: SeenCheck) -> Prompt:
    mentions = " ".join(dict.fromkeys(mention(channel, x.checker.asked_seat) for x in call.waiting))
    names = series([bold(x.checker.name) for x in call.waiting], 4)
    options = call.roll_options
    terms = [
        "" if call.against is None else f"against {call.against}",
        f"at {signed(options.bonus)}" if options.bonus else "",
        f"with {options.advantage}" if options.advantage else "",
    ]
    question = f"🎯 {names}, roll {' '.join(filter(None, [bold(call.skill), *terms]))} · {mentions}"
    button = ComponentMaker(channel.encounter_id, sight.cue).button("check_roll", "Roll", PRIMARY)
    return Prompt(("\n".join([question, *map(_odds, call.waiting)]), question), [button])


def _odds(waiting: SeenChecker) -> str:
    notes = [escape(waiting.checker.name) + (f" has {skill_text(waiting.skill)}" if waiting.skill else "")]
    notes += [] if waiting.chance is None else [f"{percent(waiting.chance)} chance"]
    return " · ".join(notes)
