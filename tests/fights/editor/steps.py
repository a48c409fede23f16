"""Filling in a card, and reading what it saved."""

from collections.abc import Mapping

from tests.harness import Fight, Message, Player, Reply

Parts = Mapping[str, Mapping[str, object]]


def card(player: Player) -> Message:
    """The newest card that the player sees."""
    return next(x for x in player.newest_first() if "Resistances" in x.buttons)


async def fill(player: Player, part: str, /, **answers: object) -> Reply:
    """Press one of the card's buttons, and send the form that it opens."""
    await player.press(part, card(player))
    return await player.submit(**answers)


async def build(player: Player, button: str, parts: Parts | None = None, /, **first: object) -> Reply:
    """From a Gear & powers… page, send the first form, then the forms of `parts`, and save."""
    await player.press(button)
    await player.submit(**first)
    for part, answers in (parts or {}).items():
        await fill(player, part, **answers)
    return await save(player)


async def save(player: Player) -> Reply:
    return await player.press("Save", card(player))


async def profile(fight: Fight, name: str):
    """A combatant's own profile, as the bot holds it."""
    state = (await fight.world.bot.table.fights.latest(fight.channel.id)).state
    return next(one.profile for one in state.combatants.values() if one.name == name)
