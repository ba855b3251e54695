import pickle
from functools import reduce

from helpers import BASE_ONLY, variant
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import subdivision_core as sub
from subdivision_core.testing import _invariants as invariants

SCARCE = (
    variant(sidewalk_supply=7, improvement_supply=19, passing=["right"], matching_price=1)
    .with_zone("civic", blocked=True, at_least=2, at_most=3)
    .with_zone("commercial", at_least=2)
    .with_zone("residential", at_least=2, at_most=2)
)
REGISTRY = BASE_ONLY.extended(SCARCE)
RANDOMS = st.randoms(use_true_random=True)


class Play(RuleBasedStateMachine):
    @initialize(
        players=st.integers(1, 4),
        seed=st.integers(),
        rules=st.sampled_from(["base", "base", SCARCE.id]),
        board=st.sampled_from(["ring-road", "crosstown"]),
    )
    def deal(self, players, seed, rules, board):
        self.game = sub.new_game(players, seed=seed, variant=rules, board=board, registry=REGISTRY)
        self.logged = 0
        self.snapshots = []

    @rule(chance=RANDOMS, count=st.integers(1, 12))
    def act(self, chance, count):
        self.snapshots.append((self.game.state, pickle.dumps(self.game.state)))
        for _ in range(count):
            if not self.game.is_over:
                seat = chance.choice(self.game.to_act)
                self.game = self.game.play(chance.choice(self.game.legal_actions(seat)))

    @rule(chance=RANDOMS)
    def accepted_exactly_when_listed(self, chance):
        invariants.check_legality(self.game.state, chance)
        for seat in self.game.to_act:
            listed = self.game.legal_actions(seat)
            assert [listed[index] for index in range(len(listed))] == list(listed)
            assert all(invariants.refusal(self.game.state, action) is None for action in listed)

    @rule(chance=RANDOMS)
    def any_interleaving_gives_an_equal_state(self, chance):
        queues = {}
        for state, action in zip(self.game.states(), self.game.actions, strict=False):
            queues.setdefault(state.step, []).append(action)
        shuffled = []
        for actions in queues.values():
            seats = [action.player for action in actions]
            chance.shuffle(seats)
            for seat in seats:
                shuffled.append(next(each for each in actions if each.player == seat))
                actions.remove(shuffled[-1])
        state = reduce(sub.apply, shuffled, self.game.at(0).state)
        assert (state, hash(state)) == (self.game.state, hash(self.game.state))

    @rule(chance=RANDOMS)
    def nothing_hidden_shows(self, chance):
        invariants.check_secrecy(self.game.state, chance)

    @invariant()
    def the_log_brings_back_every_step(self):
        for game in self.game.history()[self.logged :]:
            assert sub.loads(sub.dumps(game), registry=REGISTRY) == game
        self.logged = self.game.action_count + 1

    def teardown(self):
        if hasattr(self, "game"):
            assert all(pickle.loads(frozen) == state for state, frozen in self.snapshots)
            while not self.game.is_over and self.game.action_count < 1000:
                self.game = self.game.play(self.game.legal_actions(self.game.to_act[-1])[0])
            assert self.game.is_over


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=25, stateful_step_count=60)
