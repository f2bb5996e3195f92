"""The checks that a record was played with the dice that a server says it used."""

from collections.abc import Iterable, Mapping

from dicegames._core.errors import InvalidRollError
from dicegames._core.extras import without_notes
from dicegames._core.messages import show
from dicegames._core.protocols import A, E, Playable, Rng, S
from dicegames._core.states import BaseState
from dicegames._core.unchecked import evolve_unchecked
from dicegames._engine.games.wrapped import replaces_a_function
from dicegames._engine.playing.moves import Move, Recorder


def check_start(game: Playable[S, A, E], start: S, rng: Rng, by_hand: Mapping[str, object]) -> None:
    """Check that ``new`` gives a first state, apart from an app's notes in its ``extra``."""
    dealt = game.new(start.rules, rng, **by_hand)
    if isinstance(start, BaseState) and start != dealt:
        is_read = replaces_a_function(game) or getattr(game, "memories", None)
        start = evolve_unchecked(start, extra=without_notes(start.extra) if is_read else None)
    if start != dealt:
        raise InvalidRollError(
            "These dice do not give the record's deal and first state. If the game was "
            "set up by hand, pass the same arguments as to new, as in verify(rng, first=1). "
            "If the default of a memory has changed since, load it with the variant as it was."
        )


def check_rolls(game: Playable[S, A, E], moves: Iterable[Move[S, A, E]], rng: Rng) -> None:
    """Check that the dice give the rolls of each move."""
    for number, move in enumerate(moves):
        dice = Recorder(rng)
        dice.is_replay = True
        if move.rolls:
            game.step(move.before, move.action, dice)
        if (rolls := tuple(dice.faces.values())) != move.rolls:
            raise InvalidRollError(
                f"These dice do not give moves[{number}], at ply {move.before.ply}: it rolled "
                f"{show(move.rolls)}, and they give {show(rolls)}."
            )
