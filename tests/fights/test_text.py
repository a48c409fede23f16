"""Whatever people type as a name stays text wherever it is shown, and pings nobody."""

import re
from collections.abc import Iterator

import pytest
from markdown_it import MarkdownIt

from tests.harness import Fight, Message

# Each holds "zq", which none of the bot's own words do.
HOSTILE = (
    "@everyone zq @here",
    "||zq|| ~~a~~ __b__ *c* **d",
    "{1} {0} {zq} %s \\1 zq\\",
    "<@{bystander}> zq <@&1> <#1>",
    "[zq](https://e.test) discord.gg/a",
    "# zq\n> a\r\n- b\u2028```\u202e",
    "-# zq </init:1> <t:1:R> :fire:",
)
ESCAPED = re.compile(r"\\[^a-zA-Z0-9\s]")
OUR_MARKUP = re.compile(
    r"\[Board\]\(<https://discord\.com/[\w/]+>\)|`/[a-z ]+`|^(?:-# |> |- |# (?!zq))", re.MULTILINE
)
STRUCK_LINE = re.compile(r"^~~(.*)~~$", re.MULTILINE)
CODE_BLOCK = re.compile(r"^```\n[^`]*\n```$", re.MULTILINE)
LIVE = re.compile(r"@everyone|@here|\|\||~~|__b|\*c|://|discord\.gg/|[<`\u202e]|:fire:|^(?:#|-#) zq")


def live_markup(markdown: str, fight: Fight) -> Iterator[str]:
    """Each line with a hostile name in which Discord would act on something that the bot didn't write."""
    for line in STRUCK_LINE.sub(r"\1", OUR_MARKUP.sub("", CODE_BLOCK.sub("", markdown))).splitlines():
        bare = ESCAPED.sub("·", line).replace(fight.gm.mention, "").replace(fight.ash.mention, "")
        if "zq" in line and (LIVE.search(bare) or bare.count("**") % 2):
            yield line


def as_shown(markdown: str) -> str:
    return ESCAPED.sub(lambda escape: escape[0][1], markdown).replace("\u200b", "")


def live_in_log(log: str) -> Iterator[str]:
    """The same for the log, which is ordinary Markdown: the bot writes only text, bold and italics there."""
    for line in MarkdownIt().parse(log):
        kinds = {part.type for part in line.children or ()}
        if "zq" in line.content and not kinds <= {
            "text",
            "strong_open",
            "strong_close",
            "em_open",
            "em_close",
        }:
            yield line.content


def live_in(message: Message, fight: Fight) -> list[str]:
    return [*live_markup(message.text, fight), *live_in_log(message.files.get("fight-log.md", b"").decode())]


@pytest.mark.parametrize("hostile", HOSTILE)
async def test_a_hostile_name_stays_text_everywhere(fight: Fight, hostile: str) -> None:
    typed = hostile.replace("{bystander}", str(fight.bystander.id))
    name = " ".join(typed.replace("\u202e", "").split())
    gm, ash = fight.gm, fight.ash
    boards = []
    fight.deny("attach_files")  # for the text chart
    fight.dice.always(15)

    await ash.run("sheet create", name=typed, hp=30, initiative=10, actions=2)
    await ash.run("weapon add", name=typed, damage="2D6", bonus=1)
    await ash.run("armor wear", name=typed, points=5, locations=f"{typed} 3")
    await ash.run("sheet list")
    await ash.run("sheet export")
    await ash.run("sheet import", file=next(iter(ash.last.files.items())))
    await ash.press("Save")
    await gm.run("init start", name=typed)
    await ash.run("init join")
    await fight.add(typed, count=3, initiative=20, actions=2, hp=5, armor="Vest 3")
    await gm.run("effect add", who=f"{name} 1", name=typed, strike=1, rounds=1)
    await gm.run("map new", width=4, height=4)
    await ash.run("map place", who=name, square="A1")
    await fight.begin()
    boards.append(fight.board)
    await gm.press("All attack")
    await gm.attack(name, style="called", location=typed)
    await gm.run("init hold", who=f"{name} 2, {name} 3")
    await ash.attack(f"{name} 2, {name} 3")
    boards.append(fight.board)
    await gm.press("Take it")
    await gm.choose("All")
    await gm.press("Fire")
    await ash.press("Take it")
    await gm.run("undo", steps=2)
    await gm.run("init edit", who=f"{name} 3", name=f"{name}!")
    for command in ("init show", "armor show", "map show", "sheet show"):
        await ash.run(command)
    for command, options in (
        ("attack", {"target": f"{typed}?"}),
        ("init join", {"name": typed}),
        ("init join", {"name": typed * 9}),
        ("init edit", {"armor": f"{typed}?"}),
        ("roll", {"dice": typed}),
        ("map place", {"who": name, "square": typed}),
        ("sheet rest", {}),
    ):
        await ash.refused(command, **options)
    assert name in await ash.suggestions("armor show", "who")
    await gm.run("init end")
    await gm.run("init log")
    await ash.run("sheet delete", name=typed)

    messages = [*boards, *gm.messages, *ash.messages]
    assert [line for message in messages for line in live_in(message, fight)] == []
    assert {member for message in messages for member in message.stored.ping_user_ids} <= {gm.id, ash.id}
    assert any(as_shown(message.content).startswith(f"**{name}** joins the fight.") for message in messages)
    assert name in [one["name"] for one in (await fight.report())["combatants"]]


@pytest.mark.parametrize("hostile", HOSTILE)
async def test_a_hostile_power_resource_or_kind_of_save_stays_text(fight: Fight, hostile: str) -> None:
    typed = hostile.replace("{bystander}", str(fight.bystander.id))
    gm, ash = fight.gm, fight.ash
    shown = []
    fight.deny("attach_files")
    fight.dice.always(2)

    await ash.run("sheet create", name="Mira", hp=30, initiative=20, actions=4)
    await ash.run("resource set", name=f"a {typed[:38]}", maximum="9")
    await ash.run(
        "power add", name=typed, cost=f"5 a {typed[:38]}", actions=2, save=typed, against=15, damage="2",
        armor=f"{typed} 5", condition="blinded", duration="1",
    )  # fmt: skip
    await gm.run("init start")
    await ash.run("init join")
    await fight.add(typed, initiative=1, actions=0, hp=30)
    await gm.run("traits", who=typed, horror=1)
    await gm.run("effect add", who="Mira", name=f"b {typed[:38]}", each_round="1 fire")
    await gm.run("effect add", who="Mira", name=f"c {typed[:38]}", each_round="heal 1")
    for step in (
        fight.begin,
        lambda: ash.press("Save"),
        lambda: ash.run("cast", power=typed, target=f"Mira, {typed}"),
        lambda: ash.press("Fire"),
        lambda: ash.press("Save"),
        lambda: gm.run("save call", who="Mira", kind=typed, against=1),
        lambda: ash.press("Save"),
        lambda: ash.run("init show"),
    ):
        await step()
        shown += [fight.live, fight.board]
    await ash.refused("cast", power=typed, target=typed)
    await gm.refused("save call", who="Mira", kind=typed)
    await ash.refused("damage", amount=f"2 {typed}")
    await ash.refused("damage", amount=f"2 [{typed}]")
    await ash.refused("traits", resist=f"{typed} half")
    await ash.refused("effect add", who="Mira", name="Mist", duration=typed)
    await ash.run("traits", saves="a ||zq|| *c* @everyone `b` +2")
    await ash.run("init next", actions=2)
    await ash.run("resource restore", name="a")
    await ash.run("resource remove", name="a")
    await ash.run("power remove", name=typed)
    await gm.run("init end")
    await gm.run("init log")
    await ash.run("sheet show")

    messages = [*shown, *gm.messages, *ash.messages]
    assert [line for message in messages for line in live_in(message, fight)] == []
    assert {member for message in messages for member in message.stored.ping_user_ids} <= {gm.id, ash.id}


@pytest.mark.parametrize("hostile", HOSTILE)
async def test_a_hostile_gun_mode_or_suit_stays_text(fight: Fight, hostile: str) -> None:
    typed = hostile.replace("{bystander}", str(fight.bystander.id))
    other = f"a {typed[:38]}"
    gm, ash = fight.gm, fight.ash
    shown = []
    fight.deny("attach_files")
    fight.dice.always(15)

    await ash.run("sheet create", name="Rook", hp=30, initiative=20, actions=9)
    await ash.run("sheet create", name=typed, mdc=9)
    await ash.run("weapon add", sheet=typed, name=typed, damage="1", missile=True, ammo=4)
    await ash.run("weapon add", sheet=typed, name=other, damage="1", feeds_from=typed, uses=2)
    for mode in (typed, other, "Plain"):
        await ash.run("suit define", name=typed, mode=mode, dodge=1)
    await ash.run("suit enter", name=typed)
    await gm.run("init start")
    await ash.run("init join")
    await fight.add("Ogre", initiative=1, actions=9, hp=30)
    await gm.run("weapon add", who="Ogre", name=typed, damage="1 MD", missile=True)
    for step in (
        fight.begin,
        lambda: ash.press("Mode"),
        lambda: ash.choose("a "),
        lambda: ash.attack("Ogre", volley=3, roll=1),
        lambda: gm.attack("Rook", who="Ogre", volley=2),
        lambda: ash.press("Shoot down"),
        lambda: gm.refused("attack", target="Ogre", who="Rook", weapon=other),
        lambda: gm.press("Reload", gm.last),
        lambda: gm.attack("Rook", who="Ogre", weapon="Fist", damage="1", style="disarm"),
        lambda: ash.press("Take it"),
        lambda: ash.run("init show"),
        lambda: ash.press("Pick up"),
        lambda: gm.run("suit leave", who="Rook"),
        lambda: gm.run("undo", steps=2),
        lambda: ash.run("suit define", name=typed, mode=typed, remove=True),
        lambda: gm.run("damage", who="Rook", amount="9 MD"),
        lambda: ash.refused("suit enter", name=typed),
    ):
        await step()
        shown += [fight.live, fight.board]
    await gm.run("init end")
    await gm.run("init log")

    messages = [*shown, *gm.messages, *ash.messages]
    assert [line for message in messages for line in live_in(message, fight)] == []
    assert {member for message in messages for member in message.stored.ping_user_ids} <= {gm.id, ash.id}


async def test_a_hostile_display_name_joins_by_button(fight: Fight) -> None:
    await fight.start()
    hostile = fight.newcomer("@everyone, ||zq||")
    await hostile.press("Join")
    reply = await hostile.submit()

    assert as_shown(reply.messages[0].text) == "**@everyone ||zq||** joins the fight."
    assert list(live_markup(reply.text, fight)) == []
    assert fight.pings == []


async def test_a_name_that_mentions_whoever_is_next_does_not_ping_them(fight: Fight) -> None:
    await fight.spar()
    await fight.gm.run("init edit", who="Bryn", name=fight.ash.mention)
    assert fight.pings == []

    await fight.bryn.press("Pass")
    assert fight.pings == ["Ash"]
    assert fight.live.content.count(fight.ash.mention) == 1


@pytest.mark.parametrize(
    "blank", [" ", "\n\t", "\u200b\u202e", "\u200d", "\u3164", "\u2800 \u2800", "\ufe0f"]
)
async def test_a_name_that_shows_nothing_is_refused(fight: Fight, blank: str) -> None:
    await fight.start()

    assert "can't be empty" in await fight.ash.refused("init join", name=blank)
