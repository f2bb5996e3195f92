import random

import pytest

from dicegames import DiceGamesError, bots, crawl, duel, testing


def counting():
    calls = []
    return lambda state, actions, rng: calls.append(None) or actions[len(calls) // 7 % len(actions)]


def warming_up():
    calls = []
    return lambda state, actions, rng: calls.append(None) or actions[len(calls) < 2]


def own_dice():
    outside = random.Random(1)
    return lambda state, actions, rng: outside.choice(actions)


@pytest.mark.parametrize(
    ("make", "message", "error"),
    [
        (
            lambda: lambda state, actions, rng: actions[1 // (state.meat - 2) * 0],
            "ZeroDivisionError",
            ZeroDivisionError,
        ),
        (lambda: lambda state, actions, rng: crawl.Flip(0), "answered Flip", DiceGamesError),
        (
            lambda: lambda state, actions, rng: random.choice(actions),
            "the module random",
            AssertionError,
        ),
        (own_dice, "draws from outside rng", AssertionError),
        (counting, "carries something from one game into the next", AssertionError),
        (warming_up, "carries something", AssertionError),
    ],
)
def test_a_faulty_bot_fails_with_lines_that_replay_it(make, message, error):
    with pytest.raises(AssertionError, match=message) as caught:
        testing.check_bot(crawl, make())
    with pytest.raises(error):
        exec(str(caught.value).partition("\n")[2], {"bot": make()})


def test_honest_bots_pass():
    testing.check_bot(duel, bots.random)
    testing.check_bot(crawl, crawl.heuristic, crawl.EVEN)
    testing.check_bot(
        crawl, bots.with_events(lambda state, actions, rng, events: actions[-(len(events) % 2)])
    )
