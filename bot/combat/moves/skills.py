"""Giving combatants skills, rolling one, and the GM's call for a check."""

from bot.combat import checks, limits, names
from bot.combat.draft import Draft
from bot.combat.model.checks import PendingCheck
from bot.combat.model.combatant import Combatant, RollOptions
from bot.combat.model.events import CheckCalled, Checked, CheckedForGm, SkillsChanged
from bot.combat.model.profiles import wear
from bot.combat.model.profiles.profile_checks import validate_profile
from bot.combat.model.profiles.skills import Skill, read_skills
from bot.combat.moves import access
from bot.combat.moves.equipment.gear import find_on_each
from bot.combat.moves.fighting.saving import asked_to_roll
from bot.combat.moves.move import Move, Name, Names
from bot.combat.record import replace
from bot.combat.refusal import Refusal, quote

_SECRET_CHECKS_KEPT = 6


class SetSkills(Move, frozen=True):
    """Add skills, or change those of the same names."""

    who: Name | None
    skills: str
    whole: bool = False  # the list is all of the skills, so any others are removed

    def apply(self, draft: Draft) -> None:
        typed = read_skills(self.skills)
        if not (typed or self.whole):
            raise Refusal("Give at least one skill, like “Prowl 55%” or “Perception +3”.")
        for one in access.controlled(draft, self.who):
            old, unnamed = (
                one.profile.skills,
                [x for x in one.profile.skills if not wear.find_counterpart(x, typed)],
            )
            removed = unnamed if self.whole else []
            skills = [wear.find_counterpart(x, typed) or x for x in old if x not in removed]
            skills += [x for x in typed if x not in skills]
            draft.edit(one.id, profile=validate_profile(replace(one.profile, skills=tuple(skills))))
            given = tuple(x for x in typed if not (self.whole and x in old))
            draft.tell(SkillsChanged(draft.snapshot(one.id), given, tuple(x.name for x in removed)))


class RemoveSkill(Move, frozen=True):
    """Remove one skill."""

    who: Name | None
    name: str

    def apply(self, draft: Draft) -> None:
        def find(one: Combatant) -> Skill:
            _require_known(draft, one)
            return names.find(self.name, ((x.name, x) for x in one.profile.skills), "skill")

        for one, skill in find_on_each(draft, self.who, find):
            skills = tuple(x for x in one.profile.skills if x != skill)
            draft.edit(one.id, profile=replace(one.profile, skills=skills))
            draft.tell(SkillsChanged(draft.snapshot(one.id), removed=(skill.name,)))


class Check(Move, frozen=True):
    """Roll a skill, or answer the call for it. If the GM names other people's characters, call for it."""

    who: Names | None
    skill: str
    against: int | None = None
    roll_options: RollOptions = RollOptions()
    secret: bool = False

    def apply(self, draft: Draft) -> None:
        limits.within("The number to reach", self.against, 1, limits.BONUS)
        limits.bonus("bonus", self.roll_options.bonus)
        access.check_entered_roll(draft, self.roll_options.entered)
        game, chosen = draft.state.rule_set.game, self._chosen(draft)
        name = checks.full_name(game, [one.profile for one in chosen], self.skill)
        skills = {x.id: skill for x in chosen if (skill := checks.skill_of(game, x.profile, name))}
        if self.roll_options.entered is not None and len(skills) > 1:
            raise Refusal("One entered roll answers for one combatant. Name it with who.")
        if self.against is not None and all(skill.percent for skill in skills.values()):
            raise Refusal(
                f"{quote(name)} is a percentage, so leave out against. A bonus like -10 makes it harder."
            )
        call = draft.state.check
        if (
            call
            and not self.secret
            and names.same_name(call.skill, name)
            and skills.keys() <= {*call.waiting}
        ):
            if self.against not in (None, call.against):
                raise Refusal("The GM has called for this check and set its number. Leave out against.")
            for who in skills:
                checks.answer(draft, who, self.roll_options)
        elif self._is_a_call(draft, chosen):
            self._call(draft, name, chosen, skills)
        else:
            for who, skill in skills.items():
                self._roll_now(draft, draft[who], skill)

    def _chosen(self, draft: Draft) -> list[Combatant]:
        chosen = access.controlled(draft, self.who)
        able = [one for one in chosen if not (one.fallen or draft.state.hindrance(one).disabled)]
        if not able:
            raise Refusal(f"{chosen[0].name} is down or helpless, and can't make a check.")
        for one in able:
            _require_known(draft, one)
        return able

    def _is_a_call(self, draft: Draft, chosen: list[Combatant]) -> bool:
        if self.secret or self.roll_options.entered is not None or not draft.caller.commands:
            return False
        others = any(one.asked_seat not in (None, draft.caller.seat) for one in chosen)
        return others or len(chosen) > 1

    def _call(self, draft: Draft, name: str, chosen: list[Combatant], skills: dict[int, Skill]) -> None:
        access.require_no_question(draft.state)
        seen = [one for one in chosen if not one.hidden]
        if checkers := tuple(one.name for one in seen if one.id in skills):
            unskilled = tuple(one.name for one in seen if one.id not in skills)
            draft.tell(CheckCalled(next(iter(skills.values())).name, checkers, unskilled))
        draft.set(check=PendingCheck(name, tuple(skills), self.against, self.roll_options))
        draft.new_cue()

    def _roll_now(self, draft: Draft, one: Combatant, skill: Skill) -> None:
        rolled = checks.roll(draft, one, skill, self.against, self.roll_options)
        draft.tell(Checked(draft.snapshot(one.id), rolled, self.secret))
        if self.secret and not draft.caller.gm:
            draft.tell(CheckedForGm(draft.snapshot(one.id), skill.name))
            draft.set(secret_checks=(*draft.state.secret_checks, (one.name, rolled))[-_SECRET_CHECKS_KEPT:])


class RollCheck(Move, frozen=True):
    """Roll the check that the GM called for: for one combatant, or else for all of the user's own."""

    who: Name | None = None
    everyone: bool = False  # roll for all whom the caller may roll for

    def apply(self, draft: Draft) -> None:
        if draft.state.check is None:
            raise Refusal("No check is waiting for a roll. Roll a skill of your own with /check.")
        for who in asked_to_roll(draft, "check", draft.state.check.waiting, self.who, everyone=self.everyone):
            checks.answer(draft, who, RollOptions())


def _require_known(draft: Draft, one: Combatant) -> None:
    if draft.state.is_secret(one) and not draft.caller.sees_secrets_of(one.seat):
        raise Refusal(f"Only the GM sees the skills of {one.name}.")
