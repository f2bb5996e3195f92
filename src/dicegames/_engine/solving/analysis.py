"""Odds and advice for any game."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cmp_to_key
from typing import SupportsIndex

from dicegames._core.best import Odds, Payoff, best, ending_of, payoff_of, summed
from dicegames._core.errors import DiceGamesError, InvalidArgumentError
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, Bot, E, Playable, PlayState, S
from dicegames._core.seeded import Seeded
from dicegames._core.states import BaseState
from dicegames._engine.arguments import check_is_game, check_is_state
from dicegames._engine.games.lookup import built_in
from dicegames._engine.games.table import AnyTable
from dicegames._engine.odometer import every_way
from dicegames._engine.playing.asking import needs, seated
from dicegames._engine.solving.assumptions import check_no_secrets
from dicegames._engine.solving.effort import MAX_STATES, Effort
from dicegames._engine.solving.factored import solver as factored
from dicegames._engine.solving.graph import START, Graph
from dicegames._engine.solving.methods import is_promised, work_out
from dicegames._engine.solving.moves import Moves, Task
from dicegames._engine.solving.outcomes import movers_view
from dicegames._engine.solving.positions import alike, distinct, table_of
from dicegames._engine.solving.promised import PromisedWalk
from dicegames._engine.solving.remembered import Answer, recall, remember
from dicegames._engine.solving.valuation import Valuation
from dicegames._engine.solving.walk import Walk

STATES_TO_FIND_A_WIN = 20_000  # How far to look from the start, if a walk has met no winner.


def solve(
    game: Playable[S, A, object],
    state: S,
    *,
    players: Bot[S, A] | Sequence[Bot[S, A] | None] | None = None,
    merge: bool = False,
    max_states: SupportsIndex = MAX_STATES,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[float, ...]:
    """Calculate each seat's exact chance to win or mean score, in any game that is small enough.

    It starts from the mover's view, and tries every action and every roll. States may repeat, and
    play that never ends counts as a win for nobody. What it finds about best play is remembered for
    `advice`.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: The state or view to start from.
        players: Bots in place of best play: one for all seats, or a list with an entry for each. A
            seat whose entry is ``None`` plays best against the others. A bot may use
            ``rng.choice``, but no other random numbers.
        merge: Your promise that no wrapper or bot depends on duel's ``taken``, or treats one slot
            of crawl differently from another. States that differ only in these then count as one,
            which leaves far fewer. House rules need no promise.
        max_states: The most states that may be listed. A higher number also allows more work.
        progress: Called as ``progress(done, total)``. The total grows as states are found.

    Returns:
        A chance for each seat, in which a shared win counts for each winner. If the game's
        ``payoff`` is ``"score"``, the mean score of each seat.

    Raises:
        LimitError: The game is too large, or lasts too long.
        InvalidArgumentError: An argument is not valid, or there is no exact answer. That is so if
            the game has a secret, or if a rule or a bot reads ``ply`` or crawl's ``coins``, is not
            pure or breaks the promise of ``merge``. Also if the game gives scores and nobody can
            win it, unless its ``payoff`` is ``"score"``.

    Example:
        >>> from dicegames import Seeded, bots, crawl, solve
        >>> rules = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)
        >>> state = crawl.new(rules, Seeded(7))
        >>> round(solve(crawl, state)[0], 3)
        0.528
        >>> round(solve(crawl, state, players=bots.random)[0], 3)
        0.462
    """
    task = make_task(game, state, players, merge, Effort(max_states, progress, passes=2))
    odds = _final(game, state) if state.over else work_out(task, factored.answer, _walked).odds
    return odds[: state.seats]


def payoff_in(game: object, state: PlayState) -> Payoff:
    return Payoff(state.seats, payoff_of(game))


def _final(game: object, state: PlayState) -> Odds:
    return payoff_in(game, state).at(ending_of(state))


def valued(walk: Walk[S, A, E], graph: Graph) -> Valuation:
    """Value the graph of a walk, unless the game's payoff gives the seats nothing to play for."""
    game, state = walk.task.game, walk.task.start
    if graph.payoff.kind == "win" and _only_scores(graph):
        # Late in a game, or with these bots, a win may be out of reach though the game has one.
        is_futile = state.ply == 0 and walk.task.bots is None
        with suppress(DiceGamesError):
            start = game.new(state.rules, Seeded(0))
            is_futile = _only_scores(
                Walk(Moves(Task(game, start, Effort(STATES_TO_FIND_A_WIN)))).run()
            )
        if is_futile:
            raise InvalidArgumentError(
                f"{printable(game.name)} gives scores, but nobody can win it. To play for the "
                'score, pass payoff="score" to make_game or variant.'
            )
    valuation = Valuation(graph, walk.task.effort)
    if graph.payoff.kind == "score":
        _check_mean_scores(game.name, valuation)
    return valuation


def _check_mean_scores(name: str, valuation: Valuation) -> None:
    """Raise if the mean scores depend on rolls that were cut off, or on games that never end."""
    graph = valuation.graph
    scores = [score for _, each in graph.ends.values() for score in each or ()] or [0]
    valuation.effort.check_cut(max(map(abs, scores)))
    has_choices = any(len(choices) > 1 for choices in graph.choices)
    if has_choices and valuation.may_never_end and min(scores) < 0 and max(scores) <= 0:
        raise InvalidArgumentError(
            f"No score of {printable(name)} is above 0, so best play would never end a game, "
            "which counts as 0. Add a constant to the scores, to make them positive."
        )


def _only_scores(graph: Graph) -> bool:
    ends = graph.ends.values()
    return any(scores for _, scores in ends) and not any(winners for winners, _ in ends)


def make_task(
    game: Playable[S, A, E], state: S, players: object, merge: bool, effort: Effort
) -> Task[S, A, E]:
    """Check the arguments that `solve` and `expected` share."""
    check_is_game(game)
    check_no_secrets(game)
    view = movers_view(game, state)
    bots = None if players is None else seated(game, players, view.seats, people=True)
    if any(map(needs, bots or ())):
        raise InvalidArgumentError(
            "A bot from with_events or with_history has no exact answer, since its choice depends "
            "on the whole game so far. Use grade or simulate."
        )
    if not isinstance(merge, bool):
        raise InvalidArgumentError(f"merge must be True or False, not {show(merge)}.")
    return Task(game, view, effort, bots if any(bots or ()) else None, promise=merge)


def _walked(walk: Walk[S, A, E]) -> Answer:
    """Run a walk, remember what it finds about best play, and return the answer for its start."""
    graph, task, merging = walk.run(), walk.task, walk.moves.merging
    valuation = valued(walk, graph)
    graph.choices.clear()  # The answers then take no more memory than the walk did.

    def answer(node: int) -> Answer:
        return Answer(valuation.odds(node), valuation.chosen[node], merging)

    # A promise that was made for one call does not hold for later ones.
    if not task.bots and (is_promised(task.game) or not isinstance(walk, PromisedWalk)):
        positions = enumerate(graph.positions)
        remember(task.game, merging, {it: answer(n) for n, it in positions if n not in graph.ends})
    return answer(START)


def _answer(game: Playable[S, A, object], state: S) -> Answer:
    """Return the answer for a state. The game is solved only if that is not remembered."""
    check_no_secrets(game)
    if state.over:
        return Answer(_final(game, state), 0)
    view = movers_view(game, state)
    known = recall(game, view)
    if not known and isinstance(view, BaseState):
        known = factored.recall(game, view)
    return known or work_out(Task(game, view, Effort()), factored.answer, _walked)


def merging_in(game: Playable[S, A, object], state: S) -> AnyTable | None:
    """Return the table of a running game, if it is known that its states can be merged."""
    if hasattr(game, "odds"):
        return table_of(game, state) if built_in(game) else None
    return _answer(game, state).merging


def odds_of(game: Playable[S, A, object], state: S) -> Odds:
    """Return each seat's odds under best play: the game's own ``odds``, or else by `solve`."""
    return full_odds(game, state)[: state.seats]


def full_odds(game: Playable[S, A, object], state: S) -> Odds:
    """Return what `odds_of` does, but with the chances of shared wins."""
    own: Callable[[S], Odds] | None = getattr(game, "odds", None)
    if own:
        return own(state)
    return _answer(game, state).odds


def solved_action(game: Playable[S, A, object], state: S) -> A:
    """Return the action that `advice` puts first in a game without ``odds``, but more quickly."""
    answer = _answer(game, state)
    return distinct(game.legal_actions(movers_view(game, state)), answer.merging)[answer.chosen]


def advice(game: Playable[S, A, object], state: S) -> dict[A, tuple[float, ...]]:
    """Calculate the odds after each legal action, from the mover's view.

    It uses the game's own ``odds``. If the game has none, it uses `solve`, and remembers the result
    for the later states of that game.

    Args:
        game: The game, such as the module ``dicegames.duel`` or a variant.
        state: A state or a view of the game.

    Returns:
        A dict from each legal action to every seat's chance to win after it, under best play, or to
        its mean score if that is the game's ``payoff``. The mover's best action is first, and its
        worst is last. The dict is empty if the game is over.

    Raises:
        LimitError: The game is too large to solve.
        InvalidArgumentError: An argument is not valid, or the game has no exact odds. See `solve`.

    Example:
        >>> import attrs
        >>> from dicegames import Seeded, advice, crawl
        >>> start = crawl.new(crawl.Rules(levels=1), Seeded(7))
        >>> at_a_trap = attrs.evolve(start, phase="trap", meat=1)
        >>> for action, odds in advice(crawl, at_a_trap).items():
        ...     print(action, round(odds[0], 3))
        eat 0.166
        roll 0.151
    """
    check_is_game(game)
    check_is_state(game, state)
    return {action: odds[: state.seats] for action, odds in ranked(game, state).items()}


def ranked(game: Playable[S, A, object], state: S) -> dict[A, Odds]:
    """Return what `advice` does, but with the chances of shared wins."""
    actions = game.legal_actions(state)
    if not actions:
        return {}
    view, seat, lead = movers_view(game, state), state.to_move, payoff_in(game, state).lead
    own: Callable[[S], Odds] | None = getattr(game, "odds", None)
    if own:
        options = _options(game, view, actions, own)
        first = list(options)[best(seat, list(options.values()), lead)]
    else:
        options = _options(game, view, actions, lambda after: _answer(game, after).odds)
        # Put the solver's own choice first. Another action may have the same odds and yet make no
        # progress, so that a player who always took it would never win.
        first = solved_action(game, state)

    def order(one: A, other: A) -> int:  # The sort is stable, so equals stay in their order.
        return -1 if best(seat, [options[other], options[one]], lead) else 0

    return {action: options[action] for action in [first, *sorted(options, key=cmp_to_key(order))]}


def _options(
    game: Playable[S, A, object], view: S, actions: Sequence[A], odds: Callable[[S], Odds]
) -> dict[A, Odds]:
    """Return the mean odds after each action. Those that are alike are worked out once."""
    merging = merging_in(game, view)
    needed, same = distinct(actions, merging), alike(actions, merging)
    means = {each: _mean(game, view, each, odds) for each in needed}
    return {each: means[each if each in means else same[0]] for each in actions}


def _mean(game: Playable[S, A, object], view: S, action: A, odds: Callable[[S], Odds]) -> Odds:
    reached: defaultdict[S, float] = defaultdict(float)
    for dice in every_way(action):
        after, _ = game.step(view, action, dice)
        reached[after] += dice.chance()
    weighted = [[chance * each for each in odds(after)] for after, chance in reached.items()]
    return payoff_in(game, view).tidied(summed(weighted))
