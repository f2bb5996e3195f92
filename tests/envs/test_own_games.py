import pytest
from shut_the_box import shut_the_box

from dicegames import InvalidArgumentError, Memory, Referee, envs, make_game


def test_a_tuple_is_its_count_its_items_and_zeros():
    env = envs.gym(shut_the_box)
    observation, _ = env.reset(seed=1)
    assert observation[env.fields["tiles"]].tolist() == [9, *range(1, 10), *[0] * 7]


class Notes(Referee):
    notes = Memory(None)

    def every_action(self):
        return ["calm", "wild", 16, 17]

    def act(self, action):
        self.notes = action if isinstance(action, str) else (0,) * action


def observed(number):
    env = envs.gym(make_game(Notes, name="notes", seats=1))
    env.reset(seed=1)
    return tuple(env.step(number)[0][env.fields["notes"]])


def test_each_str_has_its_own_number():
    assert len({observed(0), observed(1), observed(2)}) == 3


def test_a_tuple_that_is_too_long_is_refused():
    with pytest.raises(InvalidArgumentError, match="notes with 17 items"):
        observed(3)


def test_a_game_needs_every_action():
    members = {"actions": lambda self: ["go"], "act": lambda self, action: self.end()}
    with pytest.raises(InvalidArgumentError, match="a referee with every_action"):
        envs.gym(make_game(type("Mine", (Referee,), members), name="mine"))
