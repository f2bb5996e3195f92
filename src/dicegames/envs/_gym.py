"""The Gymnasium environment."""

from copy import copy

from gymnasium import Env
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Discrete

from dicegames import Bot, Roll, bots, to_data
from dicegames._frontend import check_int, must_be
from dicegames.envs._encoding import Mask, Observation
from dicegames.envs._games import METADATA, NAMED, A, S
from dicegames.envs._table import AnyRecord, Frame, Table, checked_mode


class GymEnv(Env[Observation, object]):
    """An environment whose step is one move of the agent, and then the opponent's answers.

    Attributes:
        actions: The action that each number stands for.
        fields: The slice of an observation that each name stands for.
    """

    metadata = METADATA

    def __init__(
        self, table: Table, seat: object, render_mode: str | None, opponent: Bot[S, A] = bots.random
    ) -> None:
        if not callable(opponent):
            raise must_be("opponent", "a bot, such as bots.random", opponent)
        seats = range(table.record.state.seats)
        self._table, self._seat = copy(table), check_int("seat", seat, 0, seats[-1])
        self._players = [None if each == self._seat else opponent for each in seats]
        self._masked = 0
        self.render_mode = checked_mode(render_mode)
        self.actions, self.fields = table.encoding.actions, table.encoding.fields
        self.action_space = Discrete(len(self.actions))
        self.observation_space = table.encoding.space()
        self.spec = _spec(table, self._seat, opponent, render_mode)

    @property
    def record(self) -> AnyRecord:
        """The episode so far. It holds hidden coins, so keep it from the agent."""
        return self._table.record

    def action_masks(self) -> Mask:
        """Mark the actions that the agent may take now, as ``info["action_mask"]`` does.

        Returns:
            An array with an item for each of ``actions``, which is 1 if it is legal and 0 if not.

        Example:
            >>> from dicegames import envs
            >>> env = envs.gym("duel")
            >>> observation, info = env.reset(seed=7)
            >>> [action for action, legal in zip(env.actions, env.action_masks()) if legal]
            [Roll()]
        """
        table = self._table
        legal = table.legal(self._seat)
        if table.running and self.record.state.over:  # See reset: the agent gets one step.
            legal = (Roll() if Roll() in self.actions else self.actions[0],)
        return table.encoding.mask(legal)

    def reset(
        self, *, seed: int | None = None, options: object = None
    ) -> tuple[Observation, dict[str, Mask]]:
        table = self._table
        table.deal(seed, self.np_random)
        super().reset(seed=None if seed is None else table.dice.seed)
        self._masked = 0
        # The bots may end the game before the agent's first move. Dealing again would bias the
        # results, so the agent gets one step, which reports the end.
        table.record = table.record.play(self._players, table.dice)
        return self._show()

    def step(self, action: object) -> tuple[Observation, float, bool, bool, dict[str, Mask]]:
        table, seat = self._table, self._seat
        table.check_running()
        chosen, reward = table.action(action), 0.0
        if chosen in table.legal(seat):
            table.record = table.record.step(chosen, table.dice).play(self._players, table.dice)
        elif not self.record.state.over:
            # An illegal action costs as much as a loss. Otherwise an agent that is losing would
            # learn to repeat illegal actions until the episode is truncated.
            self._masked, reward = self._masked + 1, -1.0
        over = self.record.state.over
        truncated = not over and len(self.record.moves) + self._masked >= table.max_plies
        if over or truncated:
            table.running, reward = False, reward + table.result(seat)
        observation, info = self._show()
        return observation, reward, over, truncated, info

    def render(self) -> str | Frame | None:
        return self._table.render(self.render_mode, self._seat)

    def _show(self) -> tuple[Observation, dict[str, Mask]]:
        if self.render_mode == "human":
            self.render()
        return self._table.observe(self._seat), {"action_mask": self.action_masks()}


def _spec(table: Table, seat: int, opponent: object, render_mode: str | None) -> EnvSpec:
    """Return a spec that makes this environment again. It can be copied, and may be JSON."""
    game, name = table.record.game, f"dicegames/{table.encoding.label}"
    arguments: dict[str, object] = {"seat": seat, "render_mode": render_mode}
    if opponent is not bots.random:
        arguments["opponent"] = opponent
    if game not in NAMED.values():
        # A user's game may be a module, which cannot be deep-copied. A Table that holds it can be.
        return EnvSpec(name, f"{__name__}:GymEnv", kwargs={"table": table, **arguments})
    rules = None if table.rules is None else to_data(table.rules)
    arguments |= {"game": game.name, "rules": rules, "max_plies": table.max_plies}
    return EnvSpec(name, "dicegames.envs:gym", kwargs=arguments)
