"""A game as OpenSpiel's tree: a decision node for each move, then a chance node for each roll."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import inf
from random import Random
from typing import Any, NamedTuple

import attrs
import pyspiel

from dicegames import InvalidArgumentError, LimitError, Record, RecordView, Seeded
from dicegames._frontend import Playable, must_be, payoff_of, refereed_of, show
from dicegames.envs._digests import digest
from dicegames.envs._games import DEALS, A, S, reward

MAX_SIDES = 10_000
_NODES_KEPT = 2**15  # CFR visits the whole tree in each iteration. A cache makes that much quicker.


class _NextRollError(BaseException):
    """Stops a move at a roll that has no face yet. A rule cannot catch it as an Exception."""


@attrs.define
class _Faces:
    """Dice that give the faces which are known, in order."""

    left: list[int]

    def roll(self, sides: int, ply: int, index: int, /) -> int:
        if not self.left:
            raise _NextRollError(sides)
        return self.left.pop(0)


@attrs.frozen(eq=False)
class _Node:
    """The completed moves, and the action and faces of the move in progress."""

    record: Any = None  # None during the deal. For a bot, it is only its seat's RecordView.
    action: object = None
    faces: tuple[int, ...] = ()
    sides: int = 0  # The sides of the next die, or 0 between moves.
    texts: dict[int, str] = attrs.Factory(dict)  # The seats' information states, once asked for.

    def __deepcopy__(self, memo: object) -> "_Node":
        return self  # OpenSpiel clones a state by copying its attributes.


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """What `open_spiel` returns."""

    def __init__(
        self, game: Playable[S, A, object], rules: object, zero_sum: bool, max_plies: int
    ) -> None:
        lister = game if hasattr(game, "every_action") else refereed_of(game)
        starts = [game.new(rules, Seeded(seed)) for seed in range(DEALS)]
        listed = [each for start in starts for each in lister.every_action(start)] if lister else ()
        if not listed:
            raise must_be("game", "a game with every_action, which numbers the actions", game.name)
        self.game, self.rules, self.max_plies = game, starts[0].rules, max_plies
        self.zero_sum = zero_sum
        self.actions = tuple(dict.fromkeys(listed))
        self.numbers = {action: number for number, action in enumerate(self.actions)}
        kinds, seats = pyspiel.GameType, starts[0].seats
        most = inf if payoff_of(game) == "score" else 1.0
        kind = pyspiel.GameType(
            short_name="dicegames",
            long_name=game.name,
            dynamics=kinds.Dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kinds.Information.IMPERFECT_INFORMATION,
            utility=kinds.Utility.ZERO_SUM if zero_sum else kinds.Utility.GENERAL_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=seats,
            min_num_players=seats,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=False,
        )
        sizes = pyspiel.GameInfo(
            num_distinct_actions=len(self.actions),
            max_chance_outcomes=MAX_SIDES,
            num_players=seats,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0 if zero_sum else None,
            max_game_length=max_plies,
        )
        super().__init__(kind, sizes, {})
        self.child = lru_cache(_NODES_KEPT)(self._child)
        self.root = self._continued(_Node())

    def __reduce__(self) -> tuple[object, ...]:
        return SpielGame, (self.game, self.rules, self.zero_sum, self.max_plies)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self.root)

    def max_chance_nodes_in_history(self) -> int:
        return 2**30  # A move may roll any number of dice.

    def make_py_observer(
        self, kind: pyspiel.IIGObservationType = None, params: object = None
    ) -> "_Observer":
        sees_all = kind and kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or sees_all or (kind and not kind.public_info):
            raise InvalidArgumentError("An observer can only show all that one seat sees.")
        return _Observer(bool(kind and kind.perfect_recall), {})

    def _child(self, node: _Node, number: int) -> _Node:
        if isinstance(node.record, RecordView):
            raise InvalidArgumentError("A bot's policy cannot look ahead: it has only a view.")
        if not 0 <= number < (count := node.sides or len(self.actions)):
            raise must_be("An action's number", f"from 0 to {count - 1}", number)
        if node.sides:
            return self._continued(attrs.evolve(node, faces=(*node.faces, number + 1)))
        return self._continued(attrs.evolve(node, action=self.actions[number]))

    def _continued(self, node: _Node) -> _Node:
        """Make a node's move from its beginning, up to its end or to a roll without a face."""
        dice = _Faces([*node.faces])
        try:
            if node.record is None:
                return _Node(Record(self.game, self.game.new(self.rules, dice)))
            return _Node(node.record.step(node.action, dice))
        except _NextRollError as stop:
            sides = stop.args[0]
        if sides > MAX_SIDES:
            raise LimitError(f"A chance node has at most {MAX_SIDES:,} outcomes, not {sides:,}.")
        return attrs.evolve(node, sides=sides)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A place in the tree. OpenSpiel's states are mutable, so this only points to a node."""

    def __init__(self, game: SpielGame, node: _Node) -> None:
        super().__init__(game)
        self._node = node

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.history())

    def __str__(self) -> str:
        return " ".join(map(str, self.history()))

    @property
    def record(self) -> Any:
        return self._node.record

    def current_player(self) -> pyspiel.PlayerId:
        if self._node.sides:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self._node.record.state.to_move

    def is_terminal(self) -> bool:
        if self._node.sides:
            return False
        state = self._node.record.state
        return bool(state.over or state.ply >= self.get_game().max_plies)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(face, 1 / self._node.sides) for face in range(self._node.sides)]

    def returns(self) -> list[float]:
        game, seats = self.get_game(), range(self.num_players())
        if self._node.sides or not (state := self._node.record.state).over:
            return [0.0 for _ in seats]
        gains = [reward(game.game, state, seat) for seat in seats]
        if game.zero_sum and sum(gains):
            raise InvalidArgumentError(
                f"zero_sum is true, but a game has ended with the returns {[*map(int, gains)]}. "
                "Leave it out."
            )
        return gains

    def _legal_actions(self, player: int) -> list[int]:
        game = self.get_game()
        legal = game.game.legal_actions(self._node.record.state)
        for action in set(legal) - game.numbers.keys():
            raise InvalidArgumentError(f"{show(action)} is legal, but every_action lacks it.")
        return sorted(game.numbers[action] for action in legal)

    def _apply_action(self, number: int) -> None:
        self._node = self.get_game().child(self._node, number)

    def _action_to_string(self, player: int, number: int) -> str:
        is_a_roll = player == pyspiel.PlayerId.CHANCE
        return f"face {number + 1}" if is_a_roll else str(self.get_game().actions[number])


def _replayed(game: SpielGame, history: Sequence[int]) -> object:
    return reduce(SpielState.child, history, game.new_initial_state())


class _Observer(NamedTuple):
    """OpenSpiel's source of observations and, with ``recalls``, of information states."""

    recalls: bool
    dict: object
    tensor: None = None

    def set_from(self, state: SpielState, player: int) -> None:
        """Do nothing, since there is no tensor to fill."""

    def string_from(self, state: SpielState, player: int) -> str:
        record, texts = state._node.record, state._node.texts
        if record is None:
            return f"seat {player}"
        if not self.recalls:
            return f"seat {player} {digest(record.game.view(record.state, player))}"
        if player not in texts:
            seen = record if isinstance(record, RecordView) else record.view(player)
            parts = [digest((seen.start, *seen.moves)), *(each.action for each in seen.moves)]
            texts[player] = f"seat {player} {' '.join(map(str, parts))}"
        return texts[player]


@attrs.frozen(repr=False)
class PolicyBot:
    """The function of the bot that `open_spiel_bot` makes."""

    game: SpielGame
    policy: pyspiel.Policy

    def __repr__(self) -> str:
        return f"<OpenSpiel's {type(self.policy).__name__}>"

    def __call__(
        self, state: S, actions: object, rng: Random, history: RecordView[S, A, object]
    ) -> A:
        game = self.game
        if (history.game.name, state.rules) != (game.game.name, game.rules):
            raise InvalidArgumentError(
                f"This policy is for {show(game.game.name)} with {show(game.rules)}, and not for "
                f"{show(history.game.name)} with {show(state.rules)}."
            )
        if state.ply >= game.max_plies:
            raise LimitError(f"This policy covers only max_plies={game.max_plies} moves.")
        try:
            chances = self.policy.action_probabilities(SpielState(game, _Node(history)))
        except KeyError:  # A table in Python raises this, and one in C++ gives no chances.
            chances = {}
        if not chances:
            raise InvalidArgumentError(
                "This policy does not cover what the seat has seen. The record must start with "
                "new(rules, rng), without other arguments, and have no resignation."
            )
        numbers = sorted(chances)
        [number] = rng.choices(numbers, [chances[each] for each in numbers])
        action: A = game.actions[number]
        return action
