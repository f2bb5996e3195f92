"""The two kinds of picture, and how their arguments become a scene."""

from collections.abc import Sequence

from dicegames import Ended, GameState, Rolled, Won
from dicegames._frontend import must_be
from dicegames.render._checks import AnyGame, check_game, check_names, check_one
from dicegames.render._games import LOOKS
from dicegames.render._language import Language, isolated
from dicegames.render._narration import seat_of, sentence
from dicegames.render._phrases import Catalogue
from dicegames.render._scene import Scene, clipped

_LONGEST_NAME = 24
_MOST_EVENTS, _MOST_FACES = 40, 100


class Svg(str):
    """SVG markup, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    state: GameState,
    lang: str | Catalogue = "en",
    *,
    names: Sequence[str] | None = None,
    events: Sequence[object] = (),
    game: AnyGame | None = None,
    seat: int | None = None,
) -> str:
    """Draw a state as one self-contained SVG 1.1 element.

    The result is a ``str`` that also displays in Jupyter. Each cell carries ``data-cell``, each
    card and face-down coin ``data-slot``, and each token and player ``data-seat``.

    Args:
        state: A state or view of tower, duel, crawl or a variant of one.
        lang: A language or a `catalogue`.
        names: What to call each seat, in place of the game's own names. Long ones are cut.
        events: Those of the step that led to the state. The picture shows what they did.
        game: The game whose view and legal actions are drawn. A variant that hides or forbids
            anything needs it: the default is the built-in game.
        seat: Whose view is drawn. ``None`` is a spectator.
    """
    scene = _scene(state, lang, names, events, game, seat)
    return Svg(LOOKS[type(state)].svg(scene))


def text(
    state: GameState,
    lang: str | Catalogue = "en",
    *,
    names: Sequence[str] | None = None,
    events: Sequence[object] = (),
    game: AnyGame | None = None,
    seat: int | None = None,
) -> str:
    """Draw a state for a terminal or a chat's monospaced block. The arguments are as for `svg`."""
    scene = _scene(state, lang, names, events, game, seat)
    return "\n".join(line.rstrip() for line in LOOKS[type(state)].text(scene))


def _scene(
    state: GameState,
    lang: str | Catalogue,
    names: Sequence[str] | None,
    events: Sequence[object],
    game: AnyGame | None,
    seat: int | None,
) -> Scene[GameState]:
    language = Language(lang)
    if type(state) not in LOOKS:
        raise must_be("state", "a State of tower, duel or crawl, such as record.state", state)
    look = LOOKS[type(state)]
    game = look.game if game is None else game
    check_game(game)
    # The base's view also refuses a state or a seat that a variant's view lets through.
    view = look.game.view(game.view(state, seat), seat)

    seats = range(view.seats)
    names = [language.seat(look.game.name, each) for each in seats] if names is None else names
    check_names(names, seats[-1])
    names = [isolated(clipped(names[each], _LONGEST_NAME)) for each in seats]

    events = _drawable(events, seats)
    rolls = [each for each in events if isinstance(each, Rolled) and len(each.faces) <= _MOST_FACES]
    throws = [sentence(event, language, names, view) for event in rolls]
    # A win is left out of the news, since the picture's status announces it.
    results = [event for event in events if not isinstance(event, Rolled | Won | Ended)]
    news = sentence(results[-1], language, names, view) if results else ""
    subjects = [each for each in map(seat_of, rolls + results) if each is not None]
    subject = subjects[-1] if subjects else view.to_move
    return look.scene(view, game, language, names, events, throws, news, subject)


def _drawable(events: object, seats: range) -> list[object]:
    """Return the events that are about this table. Of a long chain, keep the start and the end."""
    if isinstance(events, str | bytes) or not isinstance(events, Sequence):
        raise must_be("events", "the sequence of one step's events", events)
    kept = list(events)
    del kept[_MOST_EVENTS // 2 : -_MOST_EVENTS // 2]
    for event in kept:
        check_one("event", event)
    return [event for event in kept if seat_of(event) in (None, *seats)]
