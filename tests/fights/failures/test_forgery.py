"""Buttons, menus, forms and autocomplete values that the bot never offered to that member do nothing."""

from collections.abc import Awaitable
from typing import get_args

import pytest
from discord import ComponentType, InteractionType
from simcord.actors import _component_interaction, _dispatch_actor_interaction

from bot.demo.simcord_adapter.messages import Reply
from bot.views.ui.controls import Control, Verb, read_control
from tests.harness import Fight, Message, Player

OPEN_TO_ALL = {"join", "view", "map", "more", "paste_again"}


def click(player: Player, message: Message, control: object, *values: str) -> Awaitable[Reply]:
    kind = ComponentType.select if values else ComponentType.button
    data = {"custom_id": str(control), "component_type": kind.value, "values": list(values)}
    return player._await_reply(_component_interaction(player.member, message.stored, data))


def send_form(player: Player, control: Control, **fields: str) -> Awaitable[Reply]:
    boxes = [{"type": 4, "custom_id": name, "value": value} for name, value in fields.items()]
    data = {"custom_id": str(control), "components": [{"type": 18, "component": box} for box in boxes]}
    kind = InteractionType.modal_submit.value
    return player._await_reply(_dispatch_actor_interaction(player.member, kind, player.channel, data))


def live_control(fight: Fight, verb: Verb, detail: str = "") -> Control:
    """A control with the right fight and moment, which anyone can read off the live message."""
    button = next(iter(fight.live.buttons.values()))
    return read_control(button["custom_id"])._replace(verb=verb, detail=detail)


@pytest.fixture
async def duel(fight: Fight) -> Fight:
    """Bryn is up against Ash, and a hidden Lurker looks on."""
    fight.deny("attach_files")  # drawing would be most of these tests' time
    await fight.spar()
    await fight.add("Lurker", hidden=True, initiative=1)
    return fight


async def test_an_unreadable_custom_id_is_refused(duel: Fight) -> None:
    real = str(live_control(duel, "next"))
    forged = (
        "",
        "next",
        real.replace("mb1", "mb2"),
        real.replace("next", "explode"),
        f"{real}:extra",
        f"{real}\n",
        "mb1:next:-1:1:",
        "mb1:next:١:١:",
        f"mb1:next:{'9' * 40}:1:",
    )
    for custom_id in forged:
        assert "can't read" in await duel.refused(click(duel.gm, duel.live, custom_id))


@pytest.mark.parametrize("attack_open", [False, True])
async def test_no_control_lets_a_bystander_change_the_fight_or_its_messages(
    duel: Fight, attack_open: bool
) -> None:
    ash = duel.live.options["Ash"][1]
    if attack_open:
        await duel.bryn.attack("Ash", roll=15)
    live, before = duel.live, [message.text for message in duel.messages]

    for verb in sorted(set(get_args(Verb)) - OPEN_TO_ALL):
        control = live_control(duel, verb, "take" if verb == "react_for" else ash)
        assert await duel.refused(click(duel.bystander, live, control, ash))
    assert [message.text for message in duel.messages] == before


async def test_a_private_page_is_never_turned_on_a_public_message(duel: Fight) -> None:
    board = duel.board
    for control, values in (
        (live_control(duel, "page", "0"), ()),
        (Control("help"), ("start",)),
        (Control("sheets", detail="0"), ()),
        (Control("forget"), ()),
    ):
        assert "can't read" in await duel.refused(click(duel.gm, board, control, *values))
    assert duel.board.text == board.text


async def test_a_control_from_another_channel_or_server_is_refused(duel: Fight) -> None:
    for elsewhere in (duel.other_channel(), duel.other_server()):
        await elsewhere.spar()
        for verb in ("next", "join", "view", "end"):
            foreign = live_control(elsewhere, verb)
            assert "another channel" in await duel.refused(click(duel.gm, duel.live, foreign))
        assert await elsewhere.slots("Bryn") == [17, 11, 5]


async def test_a_control_from_a_moment_yet_to_come_is_refused(duel: Fight) -> None:
    control = live_control(duel, "next")

    assert "moved on" in await duel.refused(
        click(duel.bryn, duel.live, control._replace(cue=control.cue + 1))
    )


async def test_a_forged_menu_value_is_refused_and_tells_nothing_of_the_hidden(duel: Fight) -> None:
    live, menu = duel.live, live_control(duel, "target")
    ash = live.options["Ash"][1]
    others = [str(number) for number in range(menu.cue + 4) if str(number) != ash]
    by_id = {await duel.refused(click(duel.bryn, live, menu, value)) for value in others}
    assert by_id == {
        "🚫 That combatant is no longer in sight.",
        "🚫 A combatant can't attack itself. Name another target.",
    }
    for values in ([], [ash, ash], ["Ash"], ["-1"], ["9" * 30], ["1e0"]):
        assert "can't read" in await duel.refused(click(duel.bryn, live, menu, *values))


async def test_a_forged_form_is_refused(duel: Fight) -> None:
    forms: list[dict[str, str]] = [
        {},
        {"target": "Lurker"},
        {"targets": "1,x"},
        {"target": "Ash", "style": "instant_kill"},
        {"target": "Ash", "weapon": "w:Excalibur"},
        {"target": "Ash", "weapon": "nuke"},
        {"target": "Ash", "advantage": "always"},
        {"target": "Ash", "damage": "__import__('os')"},
    ]
    for fields in forms:
        assert await duel.refused(send_form(duel.bryn, live_control(duel, "attack_form"), **fields))
    out_of_turn = send_form(duel.ash, live_control(duel, "attack_form"), target="Bryn")
    assert "isn't your turn" in await duel.refused(out_of_turn)


async def test_a_reaction_that_was_not_offered_or_is_for_another_is_refused(duel: Fight) -> None:
    ash = duel.live.options["Ash"][1]
    await duel.bryn.attack("Ash", roll=15, ranged=True)
    live = duel.live

    for verb in ("parry", "auto_dodge", "roll_with", "take_full", "next"):
        assert await duel.refused(click(duel.ash, live, live_control(duel, verb)))
    for value in (ash, "all"):
        assert await duel.refused(click(duel.bryn, live, live_control(duel, "react_for", "take"), value))
    assert "can't read" in await duel.refused(
        click(duel.ash, live, live_control(duel, "react_for", "end"), ash)
    )


async def test_another_members_preview_and_sheets_are_out_of_reach(fight: Fight) -> None:
    await fight.ash.run("sheet create", name="Pilot", hp=10)
    await fight.ash.run("sheet import", file=("suit.txt", b"Name: Suit\nM.D.C.: 200\nAttacks per melee: 4"))
    preview = fight.ash.last
    save = read_control(preview.buttons["Save as character"]["custom_id"])
    own = (await fight.bryn.run("help")).messages[0]

    for verb in ("save", "save_armor", "discard"):
        assert "preview" in await fight.refused(click(fight.bryn, own, save._replace(verb=verb), "1"))
    assert await fight.bryn.suggestions("init join", "sheet") == []
    assert await fight.bryn.refused("sheet show", name="Pilot")
    assert "Saved" in (await fight.ash.press("Save", preview)).text


async def test_a_value_that_autocomplete_never_offered_is_refused(duel: Fight) -> None:
    ash = duel.live.options["Ash"][1]
    for value in (ash, "Lurker", "%", ",", "\0", "' OR 1=1 --", "Ash," * 1_000, "x" * 6_000):
        assert "Lurker" not in await duel.bryn.suggestions("attack", "target", value, who=value)
        assert await duel.bryn.refused("attack", target=value)
        assert await duel.bryn.refused("attack", target="Ash", weapon=value)
        assert await duel.bystander.refused("init join", sheet=value)
