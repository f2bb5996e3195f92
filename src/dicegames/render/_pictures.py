"""The two kinds of picture, and how their arguments become a scene."""

from collections.abc import Sequence

from dicegames import Ended, InvalidArgumentError, Rolled, Won
from dicegames._frontend import Playable, PlayState, must_be, root_of, show
from dicegames.render._checks import A, S, check_names, check_one, checked_game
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
    state: PlayState,
    lang: str | Catalogue = "en",
    *,
    names: Sequence[str] | None = None,
    events: Sequence[object] = (),
    game: Playable[S, A, object] | None = None,
    seat: int | None = None,
) -> str:
    """Draw a state as an SVG picture. Only a view of the state is drawn, so it shows no secret.

    Args:
        state: A state or view of tower, duel, crawl or a variant of one.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.
        names: A name for each seat, or ``None`` for the game's own names. Long names are shortened.
        events: The events of the move that led to the state. The picture then shows that move.
        game: The game whose view and legal actions are drawn. A variant's state needs it.
        seat: The seat whose view is drawn, or ``None`` for a spectator. In tower, its token is
            marked.

    Returns:
        One self-contained SVG 1.1 element, as a ``str`` that Jupyter shows as a picture. Each cell
        has the attribute ``data-cell``, each card and face-down coin has ``data-slot``, and each
        token and player has ``data-seat``.

    Raises:
        InvalidArgumentError: The state is of a variant and ``game`` is missing, the language is
            unknown, a seat has no name, or there is no such seat.

    Example:
        >>> from dicegames import Dice, Roll, render, tower
        >>> state, events = tower.step(tower.new(), Roll(), Dice(3))
        >>> picture = render.svg(state, events=events, names=["Ann", "Bob"])
        >>> picture.startswith("<svg"), "Bob to move" in picture
        (True, True)
    """
    scene = _scene(state, lang, names, events, game, seat)
    return Svg(LOOKS[type(state)].svg(scene))


def text(
    state: PlayState,
    lang: str | Catalogue = "en",
    *,
    names: Sequence[str] | None = None,
    events: Sequence[object] = (),
    game: Playable[S, A, object] | None = None,
    seat: int | None = None,
) -> str:
    """Draw a state as text, for a terminal or a chat. Like `svg`, it draws only a view.

    Args:
        state: A state or view of tower, duel, crawl or a variant of one.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.
        names: A name for each seat, or ``None`` for the game's own names. Long names are shortened.
        events: The events of the move that led to the state. The picture then shows that move.
        game: The game whose view and legal actions are drawn, as in `svg`.
        seat: The seat whose view is drawn, or ``None`` for a spectator.

    Returns:
        Lines for a monospaced font, with emoji and without a final newline.

    Raises:
        InvalidArgumentError: The state is of a variant and ``game`` is missing, the language is
            unknown, a seat has no name, or there is no such seat.

    Example:
        >>> from dicegames import Seeded, crawl, render
        >>> state = crawl.new(crawl.Rules(columns=10), Seeded(7))
        >>> print(render.text(state))
        Level 1/3  💖 life 1/6  🍖 meat 0
        <BLANKLINE>
        [ 0] [ 1] [ 2] [ 3] [ 4] [ 5] [ 6] [ 7] [ 8] [ 9]
        [10]  ##   ##   ##   ##   ##   ##   ##   ##  [19]
        [20] [21] [22] [23] [24] [25] [26] [27] [28] [29]
    """
    scene = _scene(state, lang, names, events, game, seat)
    return "\n".join(line.rstrip() for line in LOOKS[type(state)].text(scene))


def _scene(
    state: PlayState,
    lang: str | Catalogue,
    names: Sequence[str] | None,
    events: Sequence[object],
    given: object,
    seat: int | None,
) -> Scene[PlayState]:
    language = Language(lang)
    if type(state) not in LOOKS:
        wanted = "a State of tower, duel, crawl or a game from make_game, such as record.state"
        raise must_be("state", wanted, state)
    look = LOOKS[type(state)]
    if given is None and (mark := getattr(state, "variant", None)):
        raise InvalidArgumentError(
            f"This state belongs to {show(mark.name)}, which alone knows what a picture may show. "
            "Pass that variant as game=."
        )
    game = checked_game(look.game if given is None else given)
    view = game.view(state, seat)

    seats, root_name = range(view.seats), (look.game or root_of(game)).name
    names = [language.seat(root_name, each) for each in seats] if names is None else names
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
    return look.scene(view, game, language, names, events, throws, news, subject, seat)


def _drawable(events: object, seats: range) -> list[object]:
    """Return the events that have no seat or one of ``seats``. Of too many, drop the middle."""
    if isinstance(events, str | bytes) or not isinstance(events, Sequence):
        raise must_be("events", "the sequence of one step's events", events)
    kept = list(events)
    del kept[_MOST_EVENTS // 2 : -_MOST_EVENTS // 2]
    for event in kept:
        check_one("event", event)
    return [event for event in kept if seat_of(event) in (None, *seats)]
