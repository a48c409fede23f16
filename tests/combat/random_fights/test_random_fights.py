"""Random legal and illegal moves, and what must hold whatever they are.

For a search 50 times as long: `FIGHTS_TIMES=50 pytest tests/combat/random_fights`.
"""

import os
import sqlite3
from copy import copy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bot.combat import moves
from bot.combat.caller import Caller
from bot.combat.model.events import Rewound
from bot.combat.model.waiting import open_questions
from bot.combat.refusal import Refusal
from bot.combat.rulebook import RULE_SETS
from bot.combat.tactics.playing import TimeOut
from bot.combat.visibility import sight
from bot.combat.visibility.events import see_events
from bot.sheets.sheet import Sheet
from bot.store import codec
from bot.store.fights import encounters, history
from bot.store.fights.encounters import EncounterRow
from bot.store.fights.history import Step
from bot.store.file import schema
from bot.store.members import sheets
from bot.store.members.piloted_suits import as_suit
from bot.table.steps import step_of
from bot.views.fight.combatant_list import combatant_list
from bot.views.fight.live import live_message
from bot.views.fight.record import record_post
from bot.views.narration import narrate
from bot.views.ui.channel_context import ChannelContext
from bot.views.wording.words import words_for
from tests.combat.random_fights import action_accounts, equipment_accounts, power_checks
from tests.combat.random_fights.random_equipment import SAVED_SUITS
from tests.combat.random_fights.random_moves import PLAYERS, RandomMoves
from tests.combat.table import GM, PUBLIC, RulesTable
from tests.combat.tactics.random_delegation import RandomDelegation

FIGHTS = 15 * int(os.environ.get("FIGHTS_TIMES", "1"))
CHANNEL = 10
SUIT_OWNER = (1, 101)  # the server, and the GM in it
ROOM = ChannelContext(1, 1, CHANNEL, 5, GM.seat, {1: 101, 2: 102, 3: 103})


class RandomFight(RuleBasedStateMachine):
    """Hypothesis chooses the seed and the kinds of step. The seed fills in the rest, which is far quicker."""

    def __init__(self, rules):
        super().__init__()
        self.rules = rules
        self.conn = sqlite3.connect(":memory:", isolation_level=None)
        self.typed_actions = None

    def teardown(self):
        self.conn.close()

    @initialize(seed=st.integers(0, 2**32))
    def set_the_scene(self, seed):
        chance = Random(seed)
        self.random_moves = random_moves = RandomMoves(chance, self.rules)
        self.table = RulesTable(self.rules, **random_moves.house(0.5))
        self.table.dice = lambda sides: chance.randint(1, sides)
        schema.migrate(self.conn)
        self.conn.execute("PRAGMA foreign_keys = ON")  # an undone step takes its changes to sheets with it
        row = EncounterRow(0, 1, CHANNEL, GM.seat, revision=1)
        history.create(self.conn, row, Step(GM.seat, self.table.events, self.table.state))
        sheets.add(self.conn, *SUIT_OWNER, [Sheet(*each) for each in SAVED_SUITS.items()], replace=False)
        self.past = [(self.table.state, self.typed_actions, self.holdings())]
        self.load()
        for _ in range(chance.randint(2, 4)):
            self.attempt(random_moves.add(), GM)
        for one in self.table.state.rows if random_moves.flag(0.6) else ():
            for move in random_moves.training(one.id) if random_moves.flag(0.6) else ():
                self.attempt(move, GM)
        if self.table.state.house.death_saves:
            self.attempt(moves.Join(moves.Recruit("Dying"), {"hp": "8"}), PLAYERS[1])
            self.attempt(moves.Damage("Dying", "8"), GM)
        for one in self.table.state.rows if random_moves.flag(0.6) else ():
            for move in random_moves.equipment.outfitting(one.id):
                self.attempt(move, GM)
        if random_moves.flag(0.4):
            self.attempt(moves.NewMap(6, 5, random_moves.pick("human", "human", "car")), GM)
            for one in self.table.state.rows:
                self.attempt(moves.Place(one.id, random_moves.square()), GM)

    @rule(times=st.integers(1, 5))
    def fight_on(self, times):
        for _ in range(times):
            self.attempt(self.random_moves.fighting(), self.random_moves.caller())

    @rule()
    def meddle(self):
        self.attempt(self.random_moves.pick(*self.random_moves.meddling()), self.random_moves.caller())
        self.fight_on(1)

    @rule()
    def do_anything_else(self):
        self.attempt(self.random_moves.pick(*self.random_moves.anything_else()), self.random_moves.caller())
        if self.table.state.ended:
            self.table.refuses(self.random_moves.fighting(), "has ended")
            self.travel(-1)
            self.past.pop()
        self.fight_on(1)

    @rule()
    def step_back_from_the_fight(self):
        for _ in range(2):
            self.attempt(
                self.random_moves.pick(*self.random_moves.between_fights()), self.random_moves.caller()
            )
        self.fight_on(1)

    @rule(steps=st.integers(1, 4), redo=st.booleans())
    def undo(self, steps, redo):
        steps = min(steps, len(self.past) - 1, self.reachable())
        self.travel(-steps)
        if redo:
            for _ in range(steps):
                self.travel(1)
        else:
            del self.past[len(self.past) - steps :]
        self.fight_on(2)

    @invariant()
    def those_who_are_asked_can_bring_the_round_to_an_end(self):
        trial = copy(self.table)
        number, state = trial.state.round, trial.state
        turns = sum(len(one.left) for one in state.rows)
        answers = 2 * len(state.rows) * (1 + len(state.group_order.members if state.group_order else ()))
        saves = len(state.rows) * (4 + len(state.rows) + len(state.queued_saves)) + 2 * answers
        for _ in range(turns + answers + saves + 1):
            if not trial.state.running or trial.state.round != number:
                return
            who, question, seat = open_questions(trial.state)[0]
            assert question in ("save", "check") or not trial.state.combatants[who].down
            rolls = {"turn": moves.Next(), "save": moves.RollSave(who), "check": moves.RollCheck(who)}
            move = rolls.get(question, moves.React("take", who))
            trial.play(move, Caller(seat) if seat else GM)
        pytest.fail("The round goes on for ever.")

    def attempt(self, move, caller):
        before, saved = self.table.state, codec.encode(self.table.state)
        try:
            outcome, refused = self.table.play(move, caller), ""
        except Refusal as refusal:
            outcome, refused = None, str(refusal)
        assert not [x for x in hidden_names(before, before, caller) if x in refused and x not in repr(move)]
        assert codec.encode(before) == saved, "a move must leave the state that it was given alone"
        if outcome:
            if isinstance(move, moves.Attack):
                self.typed_actions = move.actions
            self.random_moves.state = outcome.encounter
            self.check_rules(move, before, outcome.encounter, outcome.events)
            self.check_views(before, outcome.encounter, outcome.events)
            self.save(caller, before, outcome)

    def check_rules(self, move, before, after, events):
        action_accounts.check_shares(after)
        power_checks.check_state(after)
        power_checks.check_step(before, after, events)
        if before.running and after.running and before.round == after.round:
            action_accounts.check_payments(before, after, move, events, self.typed_actions)
            assert before.turn is None or clock(before) <= clock(after)
        # An order, and the answers given for it, are kept only while an attack or a save holds it up.
        assert after.group_order is None or after.attack or after.save
        for one in after.rows:
            assert all(0 <= layer.points <= layer.maximum for layer in one.profile.armor)
            assert all(pool.wounds >= 0 for pool in one.profile.pools.values())
            assert one.profile.sdc is None or one.profile.sdc.left >= 0
            assert one.down or not one.out
            assert one.fleeing == (one.id in after.pursuers)

    def check_views(self, before, after, events):
        for viewer in (PUBLIC, PLAYERS[0], GM):
            seen, told = sight.see(after, viewer), see_events(events, viewer)
            live, record = live_message(seen, ROOM, told, notify=()), record_post(seen, ROOM, told)
            post = live.text
            shown = [post.content, live.picture, combatant_list(seen, 4096), told]
            shown += [record.content, [x.description for x in record.embeds]]
            shown += [[item.to_component_dict() for row in post.rows for item in row], seen.combatants]
            shown += [narrate(told, words_for(after.rule_set.procedure), ROOM, brief=True)]
            text = repr(shown)
            assert not [name for name in hidden_names(before, after, viewer) if name in text], text

    def save(self, caller, before, outcome):
        assert codec.decode_events(codec.encode_events(outcome.events)) == outcome.events
        row = encounters.latest_row(self.conn, CHANNEL)
        row = replace(row, revision=row.revision + 1, depth=row.depth + 1, top=row.depth + 1)
        history.commit(self.conn, row, step_of(caller, outcome))
        had, has = self.past[-1][-1], self.holdings()
        equipment_accounts.check_step(before, had, has, outcome.events)
        self.past.append((outcome.encounter, self.typed_actions, has))
        self.load()

    def holdings(self):
        _, state = encounters.latest(self.conn, CHANNEL)
        return equipment_accounts.holdings(state, sheets.owned(self.conn, *SUIT_OWNER))

    def reachable(self):
        return self.conn.execute("SELECT count(*) - 1 FROM states").fetchone()[0]

    def travel(self, by):
        row = encounters.latest_row(self.conn, CHANNEL)
        span = history.span(self.conn, row.id, row.depth, row.depth + by)
        moved = replace(row, revision=row.revision + 1, depth=row.depth + by)
        history.undo_or_redo(
            self.conn, moved, row.depth, span.state, Step(GM.seat, [Rewound(abs(by), by > 0)])
        )
        self.load()

    def load(self):
        """Play goes on from the database's copy, which must be the very state that was reached there."""
        row, state = encounters.latest(self.conn, CHANNEL)
        expected, self.typed_actions, holdings = self.past[row.depth]
        assert self.holdings() == holdings
        assert (state, list(state.combatants)) == (expected, list(expected.combatants))
        self.table.state = self.random_moves.state = state
        self.random_moves.equipment.saved_suits = [
            as_suit(saved, GM.seat, stands_in=False) for saved in sheets.owned(self.conn, *SUIT_OWNER)
        ]


def clock(state):
    return -state.turn.at if state.order == "chart" else state.turn.at, state.turn.lap


def hidden_names(before, after, viewer):
    """The names of those whom the viewer knew of neither before a step nor after it."""
    everyone = [*before.rows, *after.rows]
    known = [one for one in everyone if not one.hidden or viewer.sees_secrets_of(one.seat)]
    ids, names = {one.id for one in known}, " ".join(f"{one.name} {one.group}" for one in known)
    return {one.name for one in everyone if one.id not in ids and one.name not in names}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_fights(rules):
    run_state_machine_as_test(
        lambda: RandomFight(rules), settings=settings(max_examples=FIGHTS, stateful_step_count=30)
    )


def test_every_kind_of_move_is_improvised():
    random_moves = RandomMoves(Random(0), "chart")
    random_moves.state = RulesTable().state
    made = random_moves.meddling() + random_moves.anything_else() + random_moves.between_fights()
    improvised = {type(move) for move in made}
    delegation = RandomDelegation(Random(0), "chart")  # which the tests of tactics play, with their timers
    delegation.state = random_moves.state
    delegated = {type(delegation.delegating()) for _ in range(100)}
    assert improvised | delegated | {moves.Start, TimeOut} == set(moves.Move.__subclasses__())
