"""Whole fights through the real bot, on a simulated Discord server.

The `fight` fixture is an empty channel with five accounts: `gm`, `ash`, `bryn`, `bystander` and
`manager` (who has Manage Server). Each action returns once the bot has finished with it.

    async def test_a_dodge_erases_the_next_slot(fight):
        await fight.spar()                      # Ash has 16, 12, 8, 4; Bryn has 17, 11, 5 and is up
        await fight.bryn.press("Pass")
        await fight.ash.attack("Bryn", roll=14)
        assert fight.pings == ["Bryn"]
        fight.dice.load(16)
        await fight.bryn.press("Dodge")
        assert await fight.slots("Bryn") == [5]
        assert "Ash" in await fight.bryn.refused("init next")

A test fails by itself on a refusal that it didn't ask for, an unanswered interaction, an ERROR log,
an exception in the bot, a mention in an embed, a request that Discord would reject as malformed,
a public message that pings nobody and isn't silent, or a public step that leaves anything but one live
message at the bottom of the channel.

    fight.py         Fight: the channel, what it shows, and what can happen to it
    player.py        Player: what one account can do
    world.py         World: the bot, its database, its dice, restarts and further servers
    dice.py          LoadedDice: the faces that the bot will roll
    processor.py     CountedTime: the clock by which work counts as long
    strict.py        StrictSimulator: simcord, made to behave more like Discord
    limits.py        the limits that simcord doesn't check
    test_harness.py  the example above, and tests of the harness itself
"""

from bot.demo.simcord_adapter.messages import Message, Reply
from tests.harness.fight import Fight
from tests.harness.player import Player
from tests.harness.world import World

__all__ = ["Fight", "Message", "Player", "Reply", "World"]
