"""The text demo, which plays a fight by itself and writes out the channel for a terminal."""

from collections.abc import Sequence

from bot.demo.account import Account, matching
from bot.demo.messages import Message, Reply
from bot.demo.scenarios import FIRST_MOVE_TO, WEAPONS_TO_SHOW
from bot.views.fight.prompts.cast_options import CAST

_MOST_CLICKS = 40
_ANSWERS = ("Save", "Fire", "Parry", "Auto-dodge", "Defend", "Dodge", "Take it")  # best first
_AGAINST_MISSILES = ("Shoot down", "Block")


async def play(accounts: Sequence[Account]) -> dict[int, str]:
    """Play a round or two as whichever member the bot mentions, then end the fight.

    The first account must be the GM's. Return captions such as "Alex presses Parry", keyed by the id of the
    message that the bot answered with.
    """
    gm = accounts[0]
    captions: dict[int, str] = {}
    powers_used: set[str] = set()
    weapons_left = list(WEAPONS_TO_SHOW)
    transformed: set[Account] = set()

    def note(account: Account, action: str, reply: Reply) -> None:
        captions[reply.messages[0].id] = f"{account.member.name} {action}"

    if "Move" in _live_message(gm).buttons:
        note(gm, f"types /move to: {FIRST_MOVE_TO}", await gm.run("move", to=FIRST_MOVE_TO))
    for _ in range(_MOST_CLICKS):
        prompt = _live_message(gm)
        # The member mentioned last must act. If nobody is mentioned, `max` gives the first account, the GM.
        asked = max(accounts, key=lambda account: prompt.content.rfind(account.member.mention))
        if "My view" in prompt.buttons:  # a hidden combatant is up, so the controls are private
            prompt = (await gm.press("My view", prompt)).messages[0]
        if answer := next((x for x in (*_AGAINST_MISSILES, *_ANSWERS) if matching(x, prompt.buttons)), None):
            note(asked, f"presses {answer}", await asked.press(answer, prompt))
        elif (pick := _pick(prompt, powers_used)) and "End the fight" not in prompt.buttons:
            if "Mode" in prompt.buttons and asked not in transformed:
                transformed.add(asked)
                captions[(await _change_mode(asked, prompt)).id] = f"{asked.member.name} presses Mode"
                continue
            if weapon := next((label for label in weapons_left if label in prompt.options), None):
                weapons_left.remove(weapon)
                await asked.choose(weapon, prompt)
                prompt = _live_message(gm)
            note(
                asked,
                f"picks {weapon}, then {pick}" if weapon else f"picks {pick}",
                await asked.choose(pick, prompt),
            )
        else:
            break
    note(gm, "types /init end", await gm.run("init end"))
    return captions


async def _change_mode(pilot: Account, prompt: Message) -> Message:
    """Press Mode, pick the first mode if the bot asks which, and return the public record of the change."""
    answer = (await pilot.press("Mode", prompt)).messages[0]
    if answer.private and answer.options:
        await pilot.choose(next(iter(answer.options)), answer)
    return next(x for x in pilot.newest_first() if not (x.private or x.is_live))


def _pick(prompt: Message, powers_used: set[str]) -> str | None:
    """Choose a power that isn't in `powers_used` and add it there, or else choose the first target."""
    for label, (_, value) in prompt.options.items():
        if value.startswith(CAST) and (power := value.split(":", 2)[2]) not in powers_used:
            powers_used.add(power)
            return label
    return next((label for label in prompt.options if not label.startswith("Other")), None)


def _live_message(reader: Account) -> Message:
    return next(message for message in reader.newest_first() if message.is_live)
