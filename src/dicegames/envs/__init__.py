"""The games as environments for reinforcement learning, with PettingZoo or Gymnasium.

`aec` needs only PettingZoo, and `gym` needs only Gymnasium.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, SupportsIndex

from dicegames import Bot, Game, bots
from dicegames.envs._games import BASES, METADATA, A, S

if TYPE_CHECKING:
    from dicegames.envs._aec import AecEnv
    from dicegames.envs._gym import GymEnv

__all__ = ["aec", "gym"]


def aec(
    game: Game[S, A, object] | str,
    rules: object = None,
    *,
    max_plies: SupportsIndex = 10_000,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
    max_cycles: SupportsIndex | None = None,
) -> "AecEnv":
    """Make a PettingZoo environment in which each seat is an agent.

    Args:
        game: A built-in game, its name, or a variant of one.
        rules: The game's ``Rules``, or ``None`` for the default rules. For a built-in game, it may
            also be the dict that `~dicegames.to_data` makes of them.
        max_plies: An episode is truncated after this many moves.
        render_mode: With ``"ansi"``, ``render()`` returns the state as text. With ``"human"``, that
            text is printed after every reset and step. With ``"rgb_array"``, it returns a picture.
        max_cycles: PettingZoo's own limit. An episode is also truncated after this many moves
            times the number of seats.

    Returns:
        An ``AECEnv`` with the agents ``player_0``, ``player_1`` and so on. An observation is a dict
        with ``observation`` and ``action_mask``. At the end the reward is 1 for the winner and -1
        for the others, or 0 for all if nobody won. The environment also has ``actions``, the action
        that each number stands for; ``fields``, the slice of an observation for each name; and
        ``record``, the `~dicegames.Record` of the episode.

    Raises:
        ModuleNotFoundError: PettingZoo is not installed.
        InvalidArgumentError: The game is not based on a built-in one or cannot be encoded, or
            another argument is not valid.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from dicegames import duel, envs
        >>> env = envs.aec(duel)
        >>> env.reset(seed=7)
        >>> env.step(env.actions.index(duel.Roll()))
        >>> env.agent_selection
        'player_1'
    """
    _require("pettingzoo", "aec")
    from dicegames.envs._aec import AecEnv
    from dicegames.envs._table import Table

    return AecEnv(Table(game, rules, max_plies), render_mode, max_cycles)


def gym(
    game: Game[S, A, object] | str,
    rules: object = None,
    seat: SupportsIndex = 0,
    opponent: Bot[S, A] = bots.random,
    *,
    max_plies: SupportsIndex = 10_000,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
) -> "GymEnv":
    """Make a Gymnasium environment in which the agent has one seat, and a bot has the others.

    Args:
        game: A built-in game, its name, or a variant of one.
        rules: The game's ``Rules``, or ``None`` for the default rules. For a built-in game, it may
            also be the dict that `~dicegames.to_data` makes of them.
        seat: The agent's seat.
        opponent: The bot that plays every other seat.
        max_plies: After this many moves, an episode is truncated when the agent is next to move.
        render_mode: With ``"ansi"``, ``render()`` returns the state as text. With ``"human"``, that
            text is printed after every reset and step. With ``"rgb_array"``, it returns a picture.

    Returns:
        A ``gymnasium.Env``. Its ``step`` makes the agent's move and then the opponent's moves. At
        the end the reward is 1 for a win, -1 for a loss, and 0 if nobody won. An action that is not
        legal makes no move, and has the reward -1. ``info["action_mask"]`` and ``action_masks()``
        give 1 for each legal action. It also has ``actions``, ``fields`` and ``record``, as in
        `aec`.

    Raises:
        ModuleNotFoundError: Gymnasium is not installed.
        InvalidArgumentError: The game is not based on a built-in one or cannot be encoded, or
            another argument is not valid.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from dicegames import crawl, envs
        >>> env = envs.gym(crawl, crawl.EVEN)
        >>> observation, info = env.reset(seed=7)
        >>> observation[env.fields["life"]].tolist()
        [6.0]
        >>> observation, reward, terminated, truncated, info = env.step(0)
        >>> env.record.moves[0].action
        Flip(slot=0)
    """
    _require("gymnasium", "gym")
    from dicegames.envs._gym import GymEnv
    from dicegames.envs._table import Table

    return GymEnv(Table(game, rules, max_plies), seat, render_mode, opponent)


def _require(package: str, function: str) -> None:
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"envs.{function} needs {package}. Install it with: pip install 'dicegames[{package}]'",
            name=package,
        )


def _register() -> None:
    """Give each library that is installed the built-in games, under the ids that are still free."""
    ids = {f"dicegames/{base.label}": {"game": base.game.name} for base in BASES.values()}
    if find_spec("gymnasium"):
        import gymnasium

        # gymnasium.make reads the modes from the entry point, to offer "ansi_list" too.
        gym.__dict__["metadata"] = METADATA
        for name in [name for name in ids if name not in gymnasium.registry]:
            gymnasium.register(name, f"{__name__}:gym", kwargs=ids[name])
    if find_spec("pettingzoo"):
        import pettingzoo

        taken = getattr(pettingzoo, "aec_registry", ids)  # Older versions have no registry.
        for name in [name for name in ids if name not in taken]:
            pettingzoo.register("aec", name, f"{__name__}:aec", kwargs=ids[name])


_register()
