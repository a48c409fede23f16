"""Builds the private messages that show the map: all of it, where to move, and whom an area would catch."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.combat.maps import movement
from bot.combat.maps.places import Destination
from bot.combat.model import battlemap
from bot.combat.model.battlemap import BattleMap, square_name, squares_between
from bot.combat.model.combatant import Combatant
from bot.combat.moves.fighting import aiming
from bot.combat.moves.fighting.aiming import ConfirmArea
from bot.combat.record import replace
from bot.combat.refusal import plural
from bot.combat.visibility.sight import Sight
from bot.views.fight import picture_specs
from bot.views.fight.picture_uploads import upload
from bot.views.fight.prompts.standing import actions_left
from bot.views.narration.formatting import all_names, names_with_verb
from bot.views.pictures.specs import MapSpec, MapView
from bot.views.ui.channel_context import ChannelContext
from bot.views.ui.components import DANGER, PRIMARY, ComponentMaker, in_rows
from bot.views.ui.controls import Control, item_key
from bot.views.ui.post import Post
from bot.views.ui.press import read_id, unreadable
from bot.views.wording.stat_lines import distance_text
from bot.views.wording.text import CONTENT, OPTION, bold, clip, fit_lines
from bot.views.wording.words import words_for

_PURPOSES = {
    "in_range": "In range of {}", "next_to": "Next to {}", "towards": "Towards {}",
    "cover": "Into cover", "away": "Away from the opponents",
}  # fmt: skip


def whole_map_post(sight: Sight, channel: ChannelContext, who: int | None) -> Post:
    """Show the whole map, shading the squares that the combatant `who` can reach."""
    grid, mover, words = sight.map, sight.find(who), words_for(sight.rule_set.procedure)
    if grid is None:
        return Post("This fight has no map. The GM lays one out under More…, or with /map new.")
    start, spec = mover.square if mover else None, _with_costs(sight, grid, mover, "whole")
    lines = [f"**Map** · {grid.width} by {grid.height} squares of {spec.square}"]
    if mover and start:
        stuck = "" if spec.reach else " It can't move now."
        lines.append(f"{bold(mover.name)} is on {square_name(start)}.{stuck}")
    elif mover:
        lines.append(f"{bold(mover.name)} is not on the map yet: use /map place.")
    placed = [(one, one.square) for one in sight.combatants if one.square and one.id != who]
    for one, square in sorted(placed, key=lambda pair: squares_between(start, pair[1]) if start else 0):
        distance = battlemap.distance(grid, start, square)
        away = f" · {distance_text(distance, words)}" if distance else ""
        lines.append(f"- {bold(one.name)} on {square_name(square)}{away}")
    return Post(fit_lines(lines, CONTENT), uploads=(upload(spec),) if channel.can_attach else ())


def move_post(sight: Sight, channel: ChannelContext, mover: Combatant) -> Post:
    """Ask where to move, with the cost of each square and a menu of useful places."""
    assert sight.map
    assert mover.square
    options = [
        discord.SelectOption(
            label=clip(_PURPOSES[place.purpose].format(place.name), OPTION),
            value=f"{square_name(place.square)}:{number}",  # two places may be one square
            description=f"{square_name(place.square)} · "
            + (f"{plural(place.actions, 'action')} · ends your turn" if place.actions else "free move"),
        )
        for number, place in enumerate(_likeliest_first(sight.destinations(mover)))
    ]
    controls, spec = (
        ComponentMaker(channel.encounter_id, sight.cue),
        _with_costs(sight, sight.map, mover, "close"),
    )
    return Post(
        f"Where does {bold(mover.name)} go from {square_name(mover.square)}? {actions_left(mover)}.",
        rows=controls.menu("go_to", "Pick a place", options)
        + in_rows([controls.button("move_square", "Any square…")]),
        uploads=(upload(spec),) if channel.can_attach else (),
    )


def _likeliest_first(places: Sequence[Destination]) -> list[Destination]:
    """Put cover and retreat after the first few places, or a crowd would push them out of the menu."""
    near_others = [place for place in places if place.name]
    return [*near_others[:3], *(place for place in places if not place.name), *near_others[3:]]


def _with_costs(sight: Sight, grid: BattleMap, mover: Combatant | None, view: MapView) -> MapSpec:
    spec = picture_specs.map_spec(sight, grid, view)
    if not (mover and mover.square) or mover.down:
        return spec
    actions = len(mover.spendable) if sight.running else sight.actions_per_round(mover) - mover.debt
    costs = movement.affordable(sight.house, grid, mover, mover.square, max(actions, 0))
    return replace(spec, reach=frozenset(costs.items()), route=(), area=frozenset())


def area_post(sight: Sight, channel: ChannelContext, question: ConfirmArea) -> Post:
    """Draw a power's area, say whom it would catch, and ask whether to cast it."""
    cast = question.cast
    caster, caught = sight.find(cast.caster), list(filter(None, map(sight.find, cast.targets)))
    assert sight.map
    assert caster
    assert cast.aim
    whom = all_names(one.name for one in caught) or "nobody in sight"
    lines = [f"🔮 {bold(cast.power.name)} at {square_name(cast.aim)} would catch {whom}."]
    bystanders = [one.name for one in caught if one.id in question.bystanders]
    if bystanders:
        side = "your" if cast.power.is_hostile else "the other"
        lines.append(f"⚠️ {names_with_verb(bystanders, 'is', 'are')} on {side} side.")
    lines.append("-# Nothing is spent until you cast it.")
    aimed = AimedCast(
        caster.id, item_key(cast.power), cast.power.slot or 0, cast.roll_options.entered or 0,
        int(question.if_far == "anyway"), *cast.aim, aiming.checksum(question.bystanders),
    )  # fmt: skip
    controls = ComponentMaker(channel.encounter_id, sight.cue)
    buttons = [
        controls.button(
            "area_cast",
            "Cast it anyway" if bystanders else "Cast it",
            DANGER if bystanders else PRIMARY,
            str(aimed),
        ),
        controls.button("area_aim", "Aim elsewhere…", detail=str(aimed)),
    ]
    spec = replace(picture_specs.map_spec(sight, sight.map, "close"), area=question.squares, route=())
    return Post(
        "\n".join(lines), rows=in_rows(buttons), uploads=(upload(spec),) if channel.can_attach else ()
    )


class AimedCast(NamedTuple):
    """All that an area's buttons need to cast it, as numbers for their custom_id. 0 stands for none."""

    caster: int
    power: int  # its `item_key`
    slot: int
    roll: int
    anyway: int
    column: int
    row: int
    bystanders: int  # their checksum

    def __str__(self) -> str:
        return "_".join(map(str, self))

    @classmethod
    def of(cls, control: Control) -> "AimedCast":
        numbers = [read_id(part) for part in control.detail.split("_")]
        if len(numbers) < len(cls._fields):
            raise unreadable()
        return cls(*numbers[: len(cls._fields)])
