"""Lets a defender choose one reaction for a whole run, which is a group's attacks made one after another."""

from collections.abc import Sequence

from bot.combat.attacks.procedure import Offer, open_attack
from bot.combat.draft import Draft
from bot.combat.model.encounter import Defender, Encounter, RunAnswer
from bot.combat.model.events import RunAnswerLapsed
from bot.combat.model.reactions import REACTIONS, Reaction, Stage
from bot.combat.record import replace


def attacks_to_come(encounter: Encounter) -> int:
    """Count a group's members who have yet to attack. Players see this, so hidden ones are left out."""
    members = encounter.group_order.members if encounter.group_order else ()
    present = filter(None, map(encounter.combatants.get, members))
    return sum(encounter.takes_turns(one) and not one.hidden for one in present)


def repeatable_offers(encounter: Encounter, stage: Stage, offers: Sequence[Offer]) -> list[Offer]:
    """Return the reactions that a defender may choose once for all of a group's remaining attacks."""
    if stage != "defence" or not attacks_to_come(encounter):
        return []
    return [offer for offer in _not_borrowed(offers) if REACTIONS[offer.reaction].stage == "defence"]


def may_take_round(encounter: Encounter, stage: Stage, offers: Sequence[Offer]) -> bool:
    """Check whether to offer "take every hit this round": more attacks are coming and no defence is free."""
    must_pay = all(offer.price or offer.reaction == "take" for offer in offers)
    return must_pay and bool(repeatable_offers(encounter, stage, offers))


def set_run_answer(draft: Draft, who: int, reaction: Reaction | None) -> None:
    """Set a target's reaction to all of a group's remaining attacks. With None, it is asked each time."""
    order = draft.state.group_order
    assert order is not None
    others = tuple(answer for answer in order.answers if answer.id != who)
    draft.set(group_order=replace(order, answers=(*others, RunAnswer(who, reaction)) if reaction else others))


def run_answer(draft: Draft, defender: Defender, offers: Sequence[Offer]) -> Offer | None:
    """Return the reaction that a target chose for all of a group's attacks. Cancel it if now impossible."""
    order, one, plan = draft.state.group_order, draft[defender.id], open_attack(draft).plan
    reaction = next((x.reaction for x in order.answers if x.id == one.id), None) if order else None
    if reaction is None:
        return None
    wanted = reaction if defender.stage == "defence" else "take"  # the run's answer also skips Roll with
    if offer := next((x for x in _not_borrowed(offers) if x.reaction == wanted), None):
        return offer
    set_run_answer(draft, one.id, None)
    allowed = not REACTIONS[reaction].ruled_out(one, plan)
    draft.tell(RunAnswerLapsed(draft.snapshot(one.id), reaction, out_of_actions=allowed))
    return None


def _not_borrowed(offers: Sequence[Offer]) -> list[Offer]:
    """Leave out reactions that cost an action from next round, since a defender must agree to each one."""
    return [offer for offer in offers if not offer.borrows]
