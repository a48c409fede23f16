"""The people in one channel. Like real ones, they read the live message and do what it asks."""

import re
from typing import NamedTuple

from benchmarks import payloads
from benchmarks.payloads import ChannelIds, Payload
from benchmarks.server import Server
from bot.views.ui.controls import read_control

_HEROES = ("Ash", "Bryn", "Cato", "Dara")
_EPHEMERAL = 64
_MENTION = re.compile(r"<@(\d+)>")
# Nobody falls and no armor gives out, so that a fight is as large at its last step as at its first.
_STATS = {"hp": "90000", "sdc": "30", "armor": "Vest 90000 AR 12", "damage": "2D6+3", "strike": 3, "dodge": 4}


class TimedStep(NamedTuple):
    verb: str
    seconds: float  # until the reply
    live_seconds: float  # until the next live message, with its picture and ping


def places(count: int) -> list[ChannelIds]:
    """Five channels to a server."""
    return [ChannelIds(10**17 + number // 5, 2 * 10**17 + number * 10) for number in range(count)]


class Party:
    def __init__(self, server: Server, place: ChannelIds) -> None:
        self.server = server
        self.place = place
        self.members = range(place.channel_id + 1, place.channel_id + 2 + len(_HEROES))
        self.gm, *self.players = self.members
        self.live: Payload = {}
        self.steps = 0

    @property
    def asked(self) -> int:
        return int(_MENTION.findall(self.live["content"])[-1])

    @property
    def controls(self) -> dict[str, Payload]:
        return {
            control.verb: component
            for row in self.live["components"]
            for component in row["components"]
            if (control := read_control(component["custom_id"]))
        }

    async def gather(self, combatants: int = 12) -> None:
        """Open a fight under the default rules: four heroes, and the rest mooks who each roll initiative."""
        await self.run(self.gm, "init start")
        for player, name in zip(self.players, _HEROES, strict=True):
            await self.run(player, "init join", name=name, actions=5, **_STATS)
        mooks = combatants - len(_HEROES)
        await self.run(self.gm, "init add", name="Mook", count=mooks, together=False, react="ask", **_STATS)
        await self.run(self.gm, "init begin")

    async def play(self) -> TimedStep:
        """Type /attack, or press Dodge; failing those, take the hit or begin the next round."""
        controls = self.controls
        if "target" in controls:
            return await self.attack()
        verb = next(x for x in ("dodge", "take", "take_full", "begin") if x in controls)
        press = payloads.click(self.place, self.asked, self.live, controls[verb]["custom_id"])
        return await self._step(verb, press)

    async def attack(self, **options: int) -> TimedStep:
        targets = self.controls["target"]["options"][:-1]  # the last is "Special attack…"
        target = targets[self.steps % len(targets)]["label"]
        return await self.run(self.asked, "attack", target=target, **options)

    async def pick_target(self) -> TimedStep:
        """Attack through the menu."""
        menu = self.controls["target"]
        pick = payloads.pick(
            self.place, self.asked, self.live, menu["custom_id"], menu["options"][0]["value"]
        )
        return await self._step("target", pick)

    def renamed(self, name: str) -> str:
        """Copied fights get names of their own, or the bot's caches of text would serve them all."""
        return f"{self.place.channel_id % 100_000} {name}"

    def take_over(self, original: "Party") -> None:
        """Carry on from where a copied fight stood. It must be at a turn, which needs no button."""
        member = self.members[original.members.index(original.asked)]
        menu = original.controls["target"]
        menu = menu | {"options": [{"label": self.renamed(x["label"])} for x in menu["options"]]}
        self.live = {"content": f"<@{member}>", "components": [{"components": [menu]}]}
        self.steps = original.steps

    async def pass_turn(self) -> None:
        await self.run(self.gm, "init next")

    async def end(self) -> None:
        answer = await self.server.ask(payloads.command(self.place, self.gm, "init end"))
        self._expect_public(answer.message)

    async def run(self, member: int, words: str, /, **options: str | int | bool) -> TimedStep:
        return await self._step(words, payloads.command(self.place, member, words, **options))

    async def _step(self, verb: str, interaction: Payload) -> TimedStep:
        reply, live, pictured = await self.server.step(interaction)
        if verb != "init add":  # which is rightly private
            self._expect_public(reply.message)
        self.live = live.message
        if "target" in self.controls and not pictured:
            raise RuntimeError(f"A turn came without its picture: {live.message['content']}")
        self.steps += 1
        return TimedStep(verb, reply.seconds, live.seconds)

    @staticmethod
    def _expect_public(reply: Payload) -> None:
        """A refusal must not pass for a quick step."""
        if reply["flags"] & _EPHEMERAL:
            raise RuntimeError(f"The bot refused a step: {reply['content']}")
