"""The table of built-in games, and how any game is found, named and drawn."""

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import TypeAlias, cast

import attrs

from dicegames import Bot, Game, GameState, Move, Record, Seeded, crawl, duel, render, tower
from dicegames._cli.console import CommandError, printable
from dicegames._cli.importing import imported

AnyGame: TypeAlias = Game[GameState, object, object]
AnyRecord: TypeAlias = Record[GameState, object, object]
AnyBot: TypeAlias = Bot[GameState, object]


@attrs.frozen
class Traits:
    """What the commands know of a built-in game and its variants. Of any other, they know nothing.

    Attributes:
        module: The built-in game.
        presets: Its rules for ``--preset``, beside the default ones.
        slot_verb: The text of the action that a bare number stands for.
        open_deal: Whether the odds depend on a deal that can be seen.
        race: Whether it has a board, standings, and a choice of the number of players.
    """

    module: ModuleType | None = None
    presets: Mapping[str, object] = attrs.Factory(dict)
    slot_verb: str | None = None
    open_deal: bool = False
    race: bool = False


BUILT_IN = {
    "tower": Traits(tower, {"classic": tower.CLASSIC}, race=True),
    "duel": Traits(duel, slot_verb="pick", open_deal=True),
    "crawl": Traits(crawl, {"even": crawl.EVEN}, slot_verb="flip"),
}
_BY_STATE = {known.module.State: known for known in BUILT_IN.values() if known.module}


def find_game(text: str) -> AnyGame:
    """Return the game that was typed for GAME."""
    found = BUILT_IN[text].module if text in BUILT_IN else imported(text)
    if isinstance(found, type) or not isinstance(found, Game):
        raise CommandError(f"{text!r} is not a game. {_how_to_name_a_game(text, found)}")
    return found


def _how_to_name_a_game(text: str, found: object) -> str:
    for name, known in BUILT_IN.items():
        if known.module and isinstance(found, type) and issubclass(found, known.module.Referee):
            made = f'game = variant({name}, {found.__name__}, name="mine")'
            return f"It is a house rule. Add {made}, and pass {text.partition(':')[0]}:game."
    return "Name a variant, or a module or object with name, new, legal_actions, step and view."


def is_built_in(game: object) -> bool:
    return any(game is known.module for known in BUILT_IN.values())


def default_start(game: AnyGame) -> GameState:
    return game.new(None, Seeded(0))


def traits_of(state: GameState) -> Traits:
    return _BY_STATE.get(type(state), Traits())


def heuristic_of(game: AnyGame) -> AnyBot | None:
    """Return the game's own plain bot, or else that of the built-in game beneath it."""
    inherited = getattr(traits_of(default_start(game)).module, "heuristic", None)
    return cast("AnyBot | None", getattr(game, "heuristic", inherited))


def seat_names(game: AnyGame, state: GameState, lang: str = "en") -> Sequence[str]:
    if traits_of(state).module:
        return render.names(game, lang)[: state.seats]
    # render.names counts the seats under the default rules, and these may have more.
    template = str(render.catalogue(lang)["seat.other"])
    return [template.format(number=seat + 1) for seat in range(state.seats)]


def told(move: Move[GameState, object, object], names: Sequence[str], lang: str) -> list[str]:
    """Return a sentence for each event. A move that has none is told by its action."""
    events = [render.narrate(each, lang, names=names, state=move.state) for each in move.events]
    return events or [f"{names[move.seat]}: {render.label(move.action, lang)}."]


def picture(game: AnyGame, state: GameState, seat: int | None, lang: str = "en") -> str:
    """Draw what a seat may know. A user's own game shows its ``str``, or else its own fields."""
    if traits_of(state).module:
        return render.text(state, lang, game=game, seat=seat)
    view = game.view(state, seat)
    kind: type = type(view)
    if str(view) != repr(view) or not attrs.has(kind):
        return "\n".join(map(printable, str(view).split("\n")))
    fields = {field.name: getattr(view, field.name) for field in attrs.fields(kind) if field.repr}
    own = [f"{name}: {value}" for name, value in fields.items() if not hasattr(GameState, name)]
    return "\n".join(map(printable, own))
