from random import Random

from dicegames import Answer, Seeded, duel
from tests.duel.test_referee import table, take


def choice(state):
    return duel.heuristic(state, duel.legal_actions(state), None)


def test_the_heuristic_takes_the_key_else_the_door():
    state = table("skull door meat book key heart")
    assert choice(state) == duel.Roll()
    assert choice(take(state, "book")[0]) == duel.Pick(4)
    assert choice(take(state, "key", "book")[0]) == duel.Pick(1)


def test_it_chooses_at_random_only_if_it_knows_none_of_the_actions():
    state, own = duel.new(None, Seeded(1)), [Answer("shop", item) for item in range(3)]
    assert {duel.heuristic(state, own, Random(seed)) for seed in range(20)} == set(own)
    for known in duel.Roll(), duel.Pick(0):
        assert duel.heuristic(state, [*own, known], None) == known
