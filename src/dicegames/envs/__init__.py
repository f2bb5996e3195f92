"""The games as environments for PettingZoo and Gymnasium. Each function needs only its own."""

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
    render_mode: Literal["ansi", "human"] | None = None,
) -> "AecEnv":
    """Return a PettingZoo environment in which each seat is an agent.

    Args:
        game: A built-in game, its name, or a variant of one.
        rules: The game's options, or ``None`` for the default ones. For a built-in game, what
            `~dicegames.to_data` makes of them will do.
        max_plies: After how many plies an episode is truncated.
        render_mode: ``"ansi"`` makes ``render()`` return the table as text, and ``"human"``
            prints it after every reset and step.

    Raises:
        ModuleNotFoundError: PettingZoo is not installed.
    """
    _require("pettingzoo", "aec")
    from dicegames.envs._aec import AecEnv
    from dicegames.envs._table import Table

    return AecEnv(Table(game, rules, max_plies), render_mode)


def gym(
    game: Game[S, A, object] | str,
    rules: object = None,
    seat: SupportsIndex = 0,
    opponent: Bot[S, A] = bots.random,
    *,
    max_plies: SupportsIndex = 10_000,
    render_mode: Literal["ansi", "human"] | None = None,
) -> "GymEnv":
    """Return a Gymnasium environment in which the agent has one seat, and a bot the others.

    ``opponent`` plays every seat but ``seat``, and the other arguments are as for `aec`. An episode
    is truncated when the agent is next due after ``max_plies``.

    Raises:
        ModuleNotFoundError: Gymnasium is not installed.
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
