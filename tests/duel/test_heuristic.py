from dicegames import duel
from tests.duel.test_referee import table, take


def choice(state):
    return duel.heuristic(state, duel.legal_actions(state), None)


def test_the_heuristic_takes_the_key_else_the_door():
    state = table("skull door meat book key heart")
    assert choice(state) == duel.Roll()
    assert choice(take(state, "book")[0]) == duel.Pick(4)
    assert choice(take(state, "key", "book")[0]) == duel.Pick(1)
