"""The move that makes an enemy group larger or smaller, as a forecast tries and then offers."""

from bot.combat import limits
from bot.combat.draft import Draft
from bot.combat.engine import rounds
from bot.combat.maps import movement
from bot.combat.model.combatant import Combatant, Square
from bot.combat.model.encounter import Encounter
from bot.combat.model.events import Joined
from bot.combat.model.profiles import ammunition, wear
from bot.combat.model.profiles.profile import Profile
from bot.combat.moves import access, roster
from bot.combat.moves.move import Move
from bot.combat.record import replace
from bot.combat.refusal import Refusal


class Resize(Move, frozen=True):
    """Remove the last members of a combatant's group, or add unhurt copies, until `count` are standing."""

    who: int
    count: int

    def apply(self, draft: Draft) -> None:
        access.require_gm(draft.caller, "change the number of enemies")
        limits.within("count", self.count, 0, limits.COMBATANTS)
        if (model := draft.state.combatants.get(self.who)) is None:
            raise Refusal("That enemy has left the fight. Ask for a new forecast.")
        members = standing_like(draft.state, model)
        if len(members) == self.count:
            raise Refusal(f"The fight has {self.count} of them standing already.")
        for one in members[self.count :]:
            roster.Remove(one.id).apply(draft)
        if self.count > len(members):
            _add_copies(draft, model, self.count - len(members))


def standing_like(encounter: Encounter, model: Combatant) -> list[Combatant]:
    """Return those standing in a combatant's group. Copies of a lone one are in a group of its name."""
    group = model.group or model.name
    return [
        x
        for x in encounter.rows
        if (x.id == model.id or x.group == group) and x.side == model.side and not x.down
    ]


def _add_copies(draft: Draft, model: Combatant, count: int) -> None:
    """Add fully equipped copies around the model, with any initiative that is fixed or shared."""
    roster.require_room(draft, count)
    suit = model.suit and replace(model.suit, profile=_restored(model.suit.profile), sheet=None, own=None)
    pattern = Combatant(
        0, "", model.side, _restored(model.profile), group=model.group or model.name, batch=model.batch,
        hidden=model.hidden, fixed=model.fixed, suit=suit, auto=model.auto,
        initiative=model.initiative if model.batch or model.fixed else None,
    )  # fmt: skip
    newcomers = []
    for name in roster.names_for_copies(draft, model.group or model.name, count, hidden=model.hidden):
        newcomers.append(who := draft.new_id())
        draft.state.combatants[who] = replace(
            pattern, id=who, name=name, square=_square_near(draft.state, model)
        )
        draft.tell(Joined(draft.snapshot(who), pattern.group, with_numbers=True))
    if draft.state.running:
        rounds.add_latecomers(draft, newcomers)


def _square_near(encounter: Encounter, model: Combatant) -> Square | None:
    """Return the empty square that is nearest to a combatant, or else its own."""
    if not (encounter.map and model.square):
        return None
    taken = {x.square for x in encounter.combatants.values() if model.hidden or not x.hidden}
    around = movement.routes_from(encounter.map, model.fighting, model.square).nearest_first()
    return next((square for square, _ in around if square not in taken), model.square)


def _restored(profile: Profile) -> Profile:
    """Return the profile rested, with full ammunition and repaired armor."""
    whole = ammunition.restocked(wear.rested(profile.lasting))
    return replace(whole, armor=tuple(replace(x, points=x.maximum, ruined=False) for x in whole.armor))
