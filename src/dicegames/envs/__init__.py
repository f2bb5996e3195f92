"""The games as environments for PettingZoo, Gymnasium and OpenSpiel.

Each function needs only its own library.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, SupportsIndex

from dicegames import Bot, bots
from dicegames._frontend import Playable, check_int, check_is_game, must_be, require
from dicegames.envs._games import BASES, METADATA, NAMED, A, S

if TYPE_CHECKING:
    from dicegames.envs._aec import AecEnv
    from dicegames.envs._gym import GymEnv
    from dicegames.envs._spiel import SpielGame

__all__ = ["aec", "gym", "open_spiel", "open_spiel_bot"]


def aec(
    game: Playable[S, A, object] | str,
    rules: object = None,
    *,
    max_plies: SupportsIndex = 10_000,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
    max_cycles: SupportsIndex | None = None,
) -> "AecEnv":
    """Make a PettingZoo environment in which each seat is an agent.

    Args:
        game: A built-in game or its name, a game from `~dicegames.make_game`, or a variant.
        rules: The game's ``Rules``, or ``None`` for the default rules. For a built-in game, it may
            also be the dict that `~dicegames.to_data` makes of them.
        max_plies: An episode is truncated after this many moves.
        render_mode: With ``"ansi"``, ``render()`` returns the state as text. With ``"human"``, that
            text is printed after every reset and step. With ``"rgb_array"``, it returns a picture.
        max_cycles: PettingZoo's own limit. An episode is also truncated after this many moves
            times the number of seats.

    Returns:
        An ``AECEnv`` with the agents ``player_0``, ``player_1`` and so on. An observation is a dict
        with ``observation`` and ``action_mask``. At the end the reward is 1 for each winner and -1
        for the others, or 0 for all if nobody won. If the game's ``payoff`` is ``"score"``, it is
        the score. The environment also has ``actions``, the action that each number stands for;
        ``fields``, the slice of an observation for each name; and ``record``, the
        `~dicegames.Record` of the episode.

    Raises:
        ModuleNotFoundError: PettingZoo is not installed.
        InvalidArgumentError: The game has no referee or cannot be encoded, or another argument is
            not valid.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from dicegames import duel, envs
        >>> env = envs.aec(duel)
        >>> env.reset(seed=7)
        >>> env.step(env.actions.index(duel.Roll()))
        >>> env.agent_selection
        'player_1'
    """
    require("pettingzoo", "envs.aec")
    from dicegames.envs._aec import AecEnv
    from dicegames.envs._table import Table

    return AecEnv(Table(game, rules, max_plies), render_mode, max_cycles)


def gym(
    game: Playable[S, A, object] | str,
    rules: object = None,
    seat: SupportsIndex = 0,
    opponent: Bot[S, A] = bots.random,
    *,
    max_plies: SupportsIndex = 10_000,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
) -> "GymEnv":
    """Make a Gymnasium environment in which the agent has one seat, and a bot has the others.

    Args:
        game: A built-in game or its name, a game from `~dicegames.make_game`, or a variant.
        rules: The game's ``Rules``, or ``None`` for the default rules. For a built-in game, it may
            also be the dict that `~dicegames.to_data` makes of them.
        seat: The agent's seat.
        opponent: The bot that plays every other seat.
        max_plies: After this many moves, an episode is truncated when the agent is next to move.
        render_mode: With ``"ansi"``, ``render()`` returns the state as text. With ``"human"``, that
            text is printed after every reset and step. With ``"rgb_array"``, it returns a picture.

    Returns:
        A ``gymnasium.Env``. Its ``step`` makes the agent's move and then the opponent's moves. At
        the end the reward is 1 for a win, -1 for a loss, and 0 if nobody won, or else the score if
        that is the game's ``payoff``. An action that is not legal makes no move, and has the reward
        -1. ``info["action_mask"]`` and ``action_masks()`` give 1 for each legal action. It also has
        ``actions``, ``fields`` and ``record``, as in `aec`.

    Raises:
        ModuleNotFoundError: Gymnasium is not installed.
        InvalidArgumentError: The game has no referee or cannot be encoded, or another argument is
            not valid.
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
    require("gymnasium", "envs.gym")
    from dicegames.envs._gym import GymEnv
    from dicegames.envs._table import Table

    return GymEnv(Table(game, rules, max_plies), seat, render_mode, opponent)


def open_spiel(
    game: Playable[S, A, object],
    rules: object = None,
    *,
    zero_sum: bool = False,
    max_plies: SupportsIndex = 10_000,
) -> "SpielGame":
    """Make a game for OpenSpiel, whose algorithms can solve a game with secrets.

    Args:
        game: A built-in game, a variant, or any other game that has ``every_action``.
        rules: The game's ``Rules``, or ``None`` for the default rules.
        zero_sum: Whether to declare that the returns add up to 0, as OpenSpiel's
            ``exploitability`` needs. The returns of an ending that does not fit raise an error.
        max_plies: A game is cut off after this many moves, and then returns 0 for every seat.

    Returns:
        A ``pyspiel.Game``, in which each roll is a chance node. The returns are the scores, if they
        are the game's ``payoff``. Otherwise they are 1 for a winner and -1 for the others, or 0 for
        all if nobody won. It also has ``actions``, the action that each number stands for. Its
        states have ``record``, the `~dicegames.Record` so far, which is ``None`` during the deal.

    Raises:
        ModuleNotFoundError: OpenSpiel is not installed.
        InvalidArgumentError: The game has no ``every_action``, or another argument is not valid.
        InvalidRulesError: ``rules`` do not fit the game.

    Example:
        >>> from dicegames import envs, tower
        >>> state = envs.open_spiel(tower).new_initial_state().child(0)
        >>> state.is_chance_node(), state.child(4).record.state.cells
        (True, (6, 1))
    """
    require("pyspiel", "envs.open_spiel", extra="open-spiel")
    from dicegames.envs._spiel import SpielGame

    check_is_game(game)
    if not isinstance(zero_sum, bool):
        raise must_be("zero_sum", "True or False", zero_sum)
    return SpielGame(game, rules, zero_sum, check_int("max_plies", max_plies, 1, 10**9))


def open_spiel_bot(spiel_game: "SpielGame", policy: object) -> Bot[S, A]:
    """Make a bot that follows a policy of OpenSpiel. It plays any seat, from that seat's history.

    Args:
        spiel_game: What `open_spiel` returned. The bot plays only that game, with the same rules.
        policy: A policy for it, such as the average policy of CFR. Its ``action_probabilities``
            may read a state's information state and legal actions, but cannot make moves.

    Returns:
        The bot.

    Raises:
        InvalidArgumentError: An argument is not valid.

    Example:
        >>> from open_spiel.python.policy import UniformRandomPolicy
        >>> from dicegames import Seeded, duel, envs, play
        >>> spiel_game = envs.open_spiel(duel)
        >>> bot = envs.open_spiel_bot(spiel_game, UniformRandomPolicy(spiel_game))
        >>> play(duel, bot, Seeded(7)).state.over
        True
    """
    require("pyspiel", "envs.open_spiel_bot", extra="open-spiel")
    from dicegames.envs._spiel import PolicyBot, SpielGame

    if not isinstance(spiel_game, SpielGame):
        raise must_be("spiel_game", "a result of envs.open_spiel", spiel_game)
    if not hasattr(policy, "action_probabilities"):
        raise must_be("policy", "a policy of OpenSpiel, such as solver.average_policy()", policy)
    return bots.with_history(PolicyBot(spiel_game, policy))


def _register() -> None:
    """Give each library that is installed the built-in games, under the ids that are still free."""
    ids = {f"dicegames/{BASES[game.State].label}": {"game": name} for name, game in NAMED.items()}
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
