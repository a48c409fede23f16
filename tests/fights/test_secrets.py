"""Nothing that a player or a manager can see gives away a hidden combatant, an enemy's numbers or a roll."""

import json
import re
from collections.abc import Awaitable
from types import SimpleNamespace
from typing import Any

import pytest

from bot.demo.account import RefusedError
from bot.views.fight import picture_uploads
from tests.harness import Fight, Message, Player, Reply

# Every secret in these fights has "quux" in its name, or is a number in the seventy thousands.
SECRET = re.compile(r"quux|(?<![\d.])7\d,?\d{3}(?!\d)", re.IGNORECASE)
PALLADIUM = re.compile(r"S\.D\.C|M\.D\.|A\.R\.|\bmelees?\b", re.IGNORECASE)
SUGGESTED = (
    ("attack", "target", {}),
    ("attack", "who", {}),
    ("attack", "weapon", {}),
    ("attack", "weapon", {"who": "Ogre"}),
    ("attack", "location", {"target": "Ogre"}),
    ("armor remove", "name", {"who": "Q"}),
    ("effect add", "name", {}),
    ("effect remove", "name", {"who": "Q"}),
    ("init add", "sheet", {}),
    ("map show", "who", {}),
    ("cast", "power", {"who": "Ogre"}),
    ("cast", "target", {}),
    ("resource spend", "name", {"who": "Ogre"}),
    ("save call", "kind", {}),
    ("suit mode", "name", {"who": "Ogre"}),
    ("suit enter", "name", {"who": "Ogre"}),
)
PRYING = (
    ("init show", {}),
    ("init log", {}),
    ("init export", {}),
    ("map show", {}),
    ("map show", {"who": "Q"}),
    ("armor show", {}),
    ("armor show", {"who": "Ogre"}),
    ("attack", {"target": "Q"}),
    ("attack", {"target": "Bryn", "weapon": "?"}),
    ("attack", {"target": "Bryn", "weapon": "?", "who": "Ogre"}),
    ("attack", {"target": "Bryn", "style": "aimed", "actions": 30}),
    ("move", {"to": "H8"}),
    ("counter", {"weapon": "?"}),
    ("weapon remove", {"name": "?"}),
    ("weapon remove", {"name": "?", "who": "Ogre"}),
    ("effect remove", {"who": "Ogre", "name": "?"}),
    ("init next", {"actions": 30}),
    ("init remove", {"who": "?"}),
    ("cast", {"power": "?", "who": "Ogre"}),
    ("cast", {"power": "Doom", "who": "Ogre"}),
    ("power remove", {"name": "?", "who": "Ogre"}),
    ("resource spend", {"name": "?", "amount": 1, "who": "Ogre"}),
    ("resource spend", {"name": "Q", "amount": 99_999, "who": "Ogre"}),
    ("save call", {"who": "Ogre", "kind": "gravity"}),
    ("weapon reload", {"who": "Ogre", "name": "Q"}),
    ("suit mode", {"who": "Ogre", "name": "?"}),
    ("shoot-down", {"weapon": "?"}),
    ("attack", {"target": "Bryn", "volley": 100}),
)
LOOKING = {"Move", "Map", "My view", "All attack", "More…", "Cast…", "Mode", "Notes"}


@pytest.fixture(autouse=True)
def legible_pictures(monkeypatch: pytest.MonkeyPatch) -> None:
    """Each picture is sent as all that it would be drawn from, so that it can be searched."""

    def written_out(spec):
        return SimpleNamespace(result=lambda: repr(spec).encode())

    monkeypatch.setattr(picture_uploads, "start_drawing", written_out)


def everything_in(message: Message) -> str:
    stored = message.stored
    alt_texts = [file.get("description") for file in stored.attachments]
    files = [data.decode() for data in message.files.values()]
    return "\n".join([message.text, json.dumps([stored.components, alt_texts], ensure_ascii=False), *files])


class Watch:
    """Plays a fight, and keeps all that some accounts could see at any moment of it."""

    def __init__(self, fight: Fight, *watchers: Player) -> None:
        self.fight = fight
        self.watchers = watchers
        self.seen: set[str] = set()
        self._read_up_to = 0

    def found(self, pattern: re.Pattern[str]) -> list[str]:
        lines = {line for text in self.seen for line in text.splitlines()}
        return sorted(line for line in lines if pattern.search(line))

    async def run(self, player: Player, command: str, /, **options: Any) -> Reply:
        reply = await self.do(player.run(command, **options))
        if not reply.messages[0].private:  # Discord shows everyone the options of a public reply
            self.seen.add(f"/{command} {[x for x in options.values() if not isinstance(x, Player)]}")
        return reply

    async def gm(self, command: str, /, **options: Any) -> Reply:
        return await self.run(self.fight.gm, command, **options)

    async def do(self, action: Awaitable[Reply]) -> Reply:
        reply = await action
        self._read()
        return reply

    async def pry(self) -> None:
        """Each watcher tries every way of looking, and many ways of being refused."""
        for watcher in self.watchers:
            for command, option, filled in SUGGESTED:
                self.seen.update(await watcher.suggestions(command, option, **filled))
            for command, options in PRYING:
                await self._attempt(watcher.run(command, **options))
            for live in [message for message in self.fight.messages if message.is_live]:
                for label in LOOKING & set(live.buttons):
                    await self._attempt(watcher.press(label, live))
                if "Special attack…" in live.options:
                    await self._attempt(watcher.choose("Special attack…", live))
        self._read()

    async def _attempt(self, action: Awaitable[Reply]) -> None:
        try:
            reply = await action
        except RefusedError as refusal:
            reply = refusal.reply
        assert reply.private, f"Prying was meant to change nothing: {reply}"
        self.seen.add(json.dumps(reply.result.modal, ensure_ascii=False))

    def _read(self) -> None:
        newest = self._read_up_to
        for watcher in self.watchers:
            for message in watcher.newest_first():
                if message.id <= self._read_up_to:
                    break
                self.seen.add(everything_in(message))
                newest = max(newest, message.id)
        self._read_up_to = newest
        stored = self.fight.env.backend.messages[self.fight.channel.id].values()
        self.seen.update(everything_in(Message(self.fight.env, x)) for x in stored if x.edited_timestamp)


async def lay_the_ambush(watch: Watch, rules: str) -> None:
    fight = watch.fight
    await watch.gm("init start", rules=rules)
    await watch.gm("map new", width=8, height=8)
    await watch.gm("map terrain", area="G7:H7", kind="blocked")
    await watch.gm("map terrain", area="G8", kind="blocked")  # so that a move to H8 is always refused
    await watch.run(fight.ash, "init join", name="Ash", initiative=15, actions=2, hp=300, damage="2D6")
    await watch.run(fight.bryn, "init join", name="Bryn", initiative=3, actions=1, hp=300)
    await watch.gm("init add", name="Ogre", initiative=18, actions=2, hp=77_777, armor="Hide 75000 AR 14")
    await watch.gm("sheet create", name="Quux dragon", npc=True, hp=74_000, actions=1, initiative=2)
    await watch.gm("init add", sheet="Quux dragon", name="Old man")
    await watch.gm("weapon add", who="Ogre", name="Club", damage="1D6")
    await watch.gm("weapon add", who="Ogre", name="Quux bomb", damage="71000")
    await watch.gm("init add", name="Imp", initiative=1, actions=0, hp="1D6+70000", damage="71000")
    await watch.gm("init add", name="Quux", hidden=True, initiative=20, actions=1, hp=72_000)
    await watch.gm("init add", name="Quuxling", hidden=True, count=2, initiative=19, actions=1)
    await watch.gm("weapon add", who="Quux", name="Quux fang", damage="1D4")
    await watch.gm("armor wear", who="Quux", name="Quux shell", points=70_000)
    await watch.gm("effect add", who="Quux", name="Quux cloak", rounds=1)
    await watch.gm("traits", who="Ogre", saves="quux +7", resist="quux immune", regenerate="71000")
    await watch.gm(
        "traits", who="Ogre", grants="quuxite half, check quux +7%, saves vs quux +1", dc=77, level=7
    )
    await watch.gm("traits", who="Quux", horror=15)
    await watch.gm("heal", who="Imp", amount=70_707, temp=True)
    await watch.gm("resource set", who="Ogre, Quux", name="Quux dust", maximum="79000")
    await watch.gm("power add", who="Ogre, Quux", name="Quux curse", damage="71000")
    await watch.gm("power add", who="Ogre", name="Doom", cost="79500 Quux dust", recharge=6)
    await watch.gm("power add", who="Ogre", name="Quux venom", save="quux", against=9, duration="7 days")
    await watch.gm("weapon add", who="Ogre", name="Quux bomb", on_hit="Quux venom", per_round=1)
    await watch.gm("weapon add", who="Ogre", name="Club", grants="quux half", range="70,000 ft")
    await watch.gm("armor wear", who="Ogre", name="Hide", grants="quux double")
    for who, square in (("Ash", "A1"), ("Ogre", "B2"), ("Quux", "C3"), ("Quuxling", "D4")):
        await watch.gm("map place", who=who, square=square)
    if rules == "chart":
        await watch.gm("init edit", who="Ogre", sdc=76_000)
        await watch.gm("armor wear", who="Ogre", name="Mail", points=73_000, locations="quux plate 70500")


@pytest.mark.parametrize("rules", ["chart", "d20"])
async def test_nothing_a_player_or_a_manager_can_see_holds_a_secret(fight: Fight, rules: str) -> None:
    watch = Watch(fight, fight.ash, fight.manager)
    fight.dice.always(12)
    await lay_the_ambush(watch, rules)
    await watch.gm("init begin")
    assert await fight.up() == "Quux"
    await watch.pry()

    await watch.gm("move", to="C5")
    await watch.gm("damage", who="Quux, Ogre", amount=5)
    await watch.gm("init down", who="Quux")
    await watch.gm("undo", steps=3)
    await watch.gm("redo")
    await watch.gm("init actions", who="Quux", change=1)
    await watch.gm("init hold", who="Quux")
    await watch.do(fight.gm.press("My view"))
    await watch.do(fight.gm.press("All pass"))
    await watch.gm("init lose", who="Old man", to="Quux")
    assert await fight.up() == "Ogre"
    await watch.pry()

    await watch.do(fight.gm.choose("Ash", fight.live))
    await watch.run(fight.ash, "take")
    await watch.do(fight.ash.choose("Ogre", fight.live))
    assert await fight.waiting_for() == ["Ogre"]
    await watch.pry()

    await watch.do(fight.manager.press("Take it"))
    await watch.gm("heal", who="Ogre", amount=3)
    await watch.gm("armor repair", who="Ogre")
    await watch.gm("traits", who="Quux, Ogre", critical=19)
    await watch.gm("weapon remove", who="Ogre", name="Quux bomb")
    await watch.gm("init edit", who="Quuxling 1", name="Stranger", hidden=False)
    await watch.gm("init remove", who="Quuxling 2")
    await watch.run(fight.manager, "undo", steps=7)
    for _ in range(7):
        await watch.run(fight.manager, "redo")
    await watch.gm("init end")
    await watch.pry()

    assert watch.found(SECRET) == []
    pictured = "\n".join(watch.found(re.compile(r"^ChartSpec\(")))
    bars = re.findall(r"Row\(name='Ogre'.*?body=(.*?), armor=(.*?),", pictured)
    assert set(bars) == {("None", "None")}
    looks = ("MapToken(name='Ogre'", "Turn order.", "# Fight log", '"band"', "attack_form", "Hardest hit")
    for proof in (*looks, ":live", "mb1:panel", "~~", " now: "):
        assert watch.found(re.compile(re.escape(proof))), f"The sweep never saw {proof}"
    assert SECRET.search(everything_in((await fight.gm.run("init log")).messages[0]))


@pytest.mark.parametrize("rules", ["chart", "d20"])
async def test_an_enemys_casting_shows_what_happens_and_no_more(fight: Fight, rules: str) -> None:
    watch = Watch(fight, fight.ash, fight.manager)
    fight.dice.always(12)
    await lay_the_ambush(watch, rules)
    await watch.gm("power add", who="Ogre, Quux", name="Shell", cost="1000 Quux dust", armor="Shell 70777")
    await watch.gm(
        "power add",
        who="Ogre",
        name="Glare",
        cost="70001 Quux dust",
        save="magic",
        against=12,
        damage="3",
        recharge=6,
    )
    await watch.gm("init edit", who="Ogre", actions=3)
    await watch.gm("init begin")
    await watch.gm("cast", power="Shell")
    await watch.gm("init down", who="Quuxling")
    assert await fight.up() == "Ogre"
    assert "Cast…" not in fight.live.buttons

    await watch.gm("cast", power="Shell")
    await watch.gm("cast", power="Glare", target="Ash", who="Ogre")
    assert await fight.waiting_for() == ["Ash"]
    await watch.pry()
    await watch.do(fight.ash.press("Save"))
    await watch.gm("save call", who="Ogre", kind="magic", against=20, damage="4 fire")
    await watch.gm("resource restore", who="Ogre", name="Quux dust", amount=70_000)
    await watch.gm("init down", who="Ash, Bryn, Old man")
    assert (await fight.up(), "Cast…" in fight.live.buttons) == ("Ogre", True)
    await watch.pry()
    await watch.gm("init hold", who="enemies")
    if rules == "chart":
        await watch.gm("init begin")
    await watch.gm("power remove", who="Ogre", name="Quux curse")
    await watch.run(fight.manager, "undo", steps=3)
    await watch.gm("init end")
    await watch.run(fight.ash, "init log")

    assert watch.found(SECRET) + watch.found(re.compile(r"🔋|🪫|Recharging|^ +\"Glare\"$")) == []
    assert "Glare back" in everything_in((await fight.gm.run("init log")).messages[0]).replace("*", "")
    for proof in ("uses **Shell**", "Glare (magic)", "**Ogre** fails to save"):
        assert watch.found(re.compile(re.escape(proof))), f"The sweep never saw {proof}"


async def test_an_enemys_suit_shows_its_name_and_its_mode_and_no_more(fight: Fight) -> None:
    watch = Watch(fight, fight.ash, fight.manager)
    fight.dice.always(12)
    await lay_the_ambush(watch, "chart")
    await watch.gm("sheet create", name="Crab", mdc=78_000, npc=True)
    await watch.gm("weapon add", sheet="Crab", name="Rack", damage="1", missile=True, ammo=79_000, uses=1_000)
    await watch.gm("weapon add", sheet="Crab", name="Quux gun", damage="1", ammo=70_900, spares=70_800)
    await watch.gm("weapon add", sheet="Crab", name="Quux burst", damage="1", feeds_from="Quux gun")
    for mode in ("Walker", "Jet", "Quux form"):
        await watch.gm("suit define", name="Crab", mode=mode, dodge=7)
    await watch.gm("suit enter", name="Crab", who="Ogre, Quux")
    await watch.run(fight.ash, "weapon add", name="Rockets", damage="2 MD", missile=True)
    await watch.gm("init edit", who="Ogre", actions=6)
    await watch.gm("init down", who="Quux, Quuxling")
    await watch.gm("init begin")
    await watch.do(fight.gm.press("Mode"))
    await watch.do(fight.gm.choose("Jet"))
    await watch.gm("attack", target="Ash", volley=2)
    await watch.run(fight.ash, "take")
    await watch.gm("attack", target="Ogre", who="Ash", weapon="Rockets", volley=2)
    assert await fight.waiting_for() == ["Ogre"]
    await watch.pry()

    await watch.do(fight.gm.press("Take it"))
    await watch.gm("init down", who="Ash, Bryn, Old man")
    assert (await fight.up(), "Reload" in fight.live.buttons) == ("Ogre", False)
    await watch.pry()
    await watch.gm("weapon reload", who="Ogre")
    await watch.gm("armor repair", who="Ogre")
    await watch.gm("suit leave", who="Ogre")
    await watch.run(fight.manager, "undo", steps=3)
    await watch.gm("init end")
    await watch.run(fight.ash, "init log")

    assert watch.found(SECRET) + watch.found(re.compile(r"dodge \+7")) == []
    for proof in ("climbs into **Crab**.", "**Jet** mode.", "volley of 2", "reloads Rack.", '"ammo": {}'):
        assert watch.found(re.compile(re.escape(proof))), f"The sweep never saw {proof}"


async def test_attacking_reveals_a_combatant_but_not_its_past(fight: Fight) -> None:
    await fight.start()
    await fight.ash.join(initiative=5)
    await fight.add("Quux", hidden=True, initiative=20, hp=77_777)
    await fight.gm.run("effect add", who="Quux", name="Quux cloak")
    await fight.gm.run("effect remove", who="Quux", name="Quux cloak")
    await fight.gm.run("init edit", who="Quux", name="Lurker")
    await fight.begin()
    await fight.gm.run("init next")
    await fight.gm.attack("Ash", roll=2)

    log = everything_in((await fight.ash.run("init log")).messages[0])
    told = [line for line in log.splitlines() if "Lurker" in line]
    assert len(told) == 2
    assert "comes out of hiding" in told[0]
    assert "attacks" in told[1]
    assert not SECRET.search(log)


async def test_a_manager_sees_secrets_only_after_taking_over_in_public(fight: Fight) -> None:
    await fight.start()
    await fight.add("Quux", hidden=True)
    assert "Quux" not in (await fight.manager.run("init show")).text

    assert not (await fight.manager.run("init gm", member=fight.manager)).private
    assert "Quux" in (await fight.manager.run("init show")).text
    assert "Quux" not in (await fight.gm.run("init show")).text


async def test_a_manager_can_pass_a_hidden_turn_but_not_play_it(fight: Fight) -> None:
    await fight.start()
    await fight.ash.join(initiative=5, actions=1)
    await fight.add("Quux", hidden=True, initiative=20, actions=1)
    await fight.begin()

    assert "/init gm" in await fight.manager.refused("attack", target="Ash")
    await fight.manager.run("init next")
    assert await fight.up() == "Ash"


async def test_a_hidden_players_turn_pings_the_gm_and_not_the_player(fight: Fight) -> None:
    await fight.spar()
    await fight.gm.run("init edit", who="Ash", hidden=True)
    await fight.bryn.press("Pass")

    assert "the GM's turn" in fight.live.text
    assert fight.pings == ["GM"]
    await fight.ash.press("My view")
    await fight.ash.choose("Bryn")
    assert "**Ash** comes out of hiding" in fight.records[-1].text


async def test_revealing_whoever_is_up_brings_its_buttons_into_the_open(fight: Fight) -> None:
    await fight.start()
    await fight.add("Lurker", hidden=True)
    await fight.begin()
    await fight.gm.run("init edit", who="Lurker", hidden=False)

    assert "**Lurker** is up" in fight.live.text
    assert "Pass" in fight.live.buttons


async def test_joining_under_a_hidden_name_does_not_give_it_away(fight: Fight) -> None:
    await fight.start()
    await fight.add("Lurker", hidden=True)

    assert (await fight.ash.join("Lurker")).messages[0].text == "**Lurker** joins the fight."


async def test_nobody_can_learn_a_d20_attack_roll_before_the_last_defender_chooses(fight: Fight) -> None:
    async def seen_by_everyone(table: Fight, roll: int) -> set[str]:
        watch = Watch(table, table.gm, table.ash)
        await table.spar("d20")
        await table.add("Ogre", initiative=1)
        await watch.run(table.bryn, "attack", target="Ash, Ogre", roll=roll)
        await watch.run(table.gm, "dodge", who="Ogre", roll=roll)
        await watch.gm("undo")
        await watch.gm("redo")
        await watch.pry()
        assert await table.waiting_for() == ["Ash"]
        return {re.sub(r"\d{15,}|mb1:[\w:]+", "", text) for text in watch.seen}

    other = fight.other_channel()
    assert await seen_by_everyone(fight, 1) == await seen_by_everyone(other, 20)
    assert fight.dice.thrown == []
    assert "natural 20" in (await other.ash.press("Take it")).text


async def test_a_d20_attack_is_not_rolled_until_the_defender_has_chosen(fight: Fight) -> None:
    await fight.spar("d20")
    await fight.bryn.attack("Ash", advantage="advantage")
    assert fight.dice.thrown == []

    await fight.ash.press("Defend")
    assert [sides for sides, _ in fight.dice.thrown[:3]] == [20, 20, 20]


async def test_d20_never_speaks_of_palladiums_terms_even_for_a_palladium_sheet(fight: Fight) -> None:
    await fight.ash.run("sheet create", name="Ash", hp=30, sdc=20, pe=12, damage="2D6 SDC", initiative=20)
    await fight.ash.run("armor wear", name="Vest", points=9, ar=12, locations="head 5")
    await fight.ash.run("damage", amount=5, direct=True)
    await fight.ash.run("weapon add", name="Laser", damage="1D6 MD")
    await fight.bryn.run("sheet create", name="Bryn", hp=30, armor="Suit 80 MDC", initiative=10)
    await fight.bystander.run("sheet create", name="Borg", mdc=200)
    for message in list(fight.env.backend.messages[fight.channel.id]):
        fight.env.backend.delete_message(fight.channel.id, message)

    watch = Watch(fight, fight.gm, fight.ash, fight.bryn)
    fight.dice.always(11)
    await watch.gm("init start", rules="d20")
    await watch.run(fight.ash, "init join")
    refusals = [
        await fight.bystander.refused("init join"),
        await fight.gm.refused("init add", name="Ogre", sdc=5),
        await fight.gm.refused("init add", name="Ogre", hp=5, armor="Suit 80 MDC"),
        await fight.gm.refused("damage", who="Ash", amount="2D6 MD"),
        await fight.gm.refused("rules set", unit="md"),
    ]
    watch.seen.update(refusals)
    await watch.run(fight.bryn, "init join")
    await watch.gm("init add", name="Ogre", initiative=1, hp=20, armor="chain", natural_ar=8)
    await watch.gm("init begin")
    watch.seen.add(
        json.dumps((await fight.ash.choose("Special attack…")).result.modal).replace('"value": "melee"', "")
    )
    await watch.run(fight.ash, "attack", target="Bryn, Ogre", weapon="Laser")
    await watch.run(fight.bryn, "take")
    await watch.gm("take")
    await watch.run(fight.bryn, "attack", target="Ash", damage="40")
    await watch.run(fight.ash, "take")
    for command, options in (("init show", {}), ("rules show", {}), ("armor show", {"who": "Bryn"})):
        await watch.gm(command, **options)
    await watch.gm("heal", who="Ash", amount=100)
    await watch.gm("init end")
    await watch.gm("init log")

    assert watch.found(PALLADIUM) == []
