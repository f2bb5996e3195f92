"""What the tools need to know of any game: a module, a variant, or a user's own object."""

from types import ModuleType
from typing import Any, cast

from dicegames._core.errors import DiceGamesError
from dicegames._core.protocols import PlayState
from dicegames._core.seeded import Seeded
from dicegames._engine.arguments import AnyGame, check_is_game
from dicegames._engine.games.base import Variant
from dicegames._engine.games.kit import Legal
from dicegames._engine.games.option import Option, field_options
from dicegames._engine.games.refereed import Refereed
from dicegames._engine.games.refusals import plain_refusal

AnyRefereed = Refereed[Any, Any, Any]


def refereed_of(game: AnyGame) -> AnyRefereed | None:
    """Return what runs a game's referee, or that of its nearest base. A user's game has none."""
    return getattr(game, "_refereed", None) if isinstance(game, Variant | ModuleType) else None


def built_in(game: AnyGame) -> AnyRefereed | None:
    """Return what runs the referee of tower, duel or crawl itself, or ``None`` for other games."""
    return refereed_of(game) if isinstance(game, ModuleType) else None


def is_wrapper(game: AnyGame) -> bool:
    """Return whether a game is a variant that adds no house rule to those of its base."""
    return isinstance(game, Variant) and not isinstance(game, Refereed)


def root_of(game: AnyGame) -> AnyGame:
    """Return the game that a variant is based on, through any number of variants."""
    return root_of(game.base) if isinstance(game, Variant) and game.base else game


def own_referee(game: AnyGame) -> type | None:
    """Return the class that `make_game` was given, for its game or a variant of that."""
    refereed = refereed_of(game)
    return refereed._kit.referee if refereed and refereed._kit.seats else None


def ask_referee(game: AnyGame, view: PlayState, method: str) -> Any:
    """Call a method that only looks, on a view that the game has made. Without one, return None."""
    if (refereed := refereed_of(game)) is None:
        return None
    return refereed._run(view, getattr(refereed._runner.open(cast("Any", view)), method))


def classes_of(game: AnyGame) -> tuple[type, Any]:
    """Return the class of a game's states, and the rules that ``None`` stands for.

    It calls ``new`` only if it must, because a house rule may raise for the default rules.
    """
    if known := game if isinstance(game, Variant) else built_in(game):
        return known._classes()
    state = game.new(None, Seeded(0))
    return type(state), getattr(state, "rules", None)


def state_class(game: AnyGame) -> type:
    """Return the class of a game's states."""
    return classes_of(game)[0]


def default_rules(game: AnyGame) -> Any:
    """Return the rules that ``None`` stands for, whether or not a house rule accepts them."""
    return classes_of(game)[1]


def refusal(game: AnyGame, state: PlayState, action: object, legal: Legal) -> DiceGamesError:
    """Return the error that ``step``, `why_not` and `parse_action` use for an illegal action."""
    if known := game if isinstance(game, Variant) else built_in(game):
        return known._refusal(state, action, legal)
    return plain_refusal(game.name, state, action, legal, "not_allowed")


def options(game: AnyGame) -> dict[str, Option[Any]]:
    """Describe the options of a game, for example to build a form for them.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.

    Returns:
        A dict from each option's name to its `Option`. Those of the base game come before those of
        the house rules. An option of the base that is not a bool, an int or a choice of strs, such
        as tower's ``board``, is left out.

    Raises:
        InvalidArgumentError: ``game`` is not a game.

    Example:
        >>> from dicegames import options, tower
        >>> players = options(tower)["players"]
        >>> players.default, players.low, players.high
        (2, 2, 8)
    """
    check_is_game(game)
    own = game._own_options() if isinstance(game, Variant) else {}
    defaults, refereed = default_rules(game), refereed_of(game)
    own = {name: option._defaulting_to(option.of(defaults)) for name, option in own.items()}
    fields = field_options(defaults)
    if refereed and (seats := refereed._kit.seats) and "players" in fields:
        fields["players"].low, fields["players"].high = seats[0], seats[-1]
        if len(seats) == 1:
            del fields["players"]
    return {**fields, **own}
