"""Odds and advice for any game."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cmp_to_key
from typing import SupportsIndex

from dicegames._core.best import Odds, Payoff, best, ending_of, payoff_of, summed
from dicegames._core.errors import DiceGamesError, InvalidArgumentError
from dicegames._core.messages import printable, show
from dicegames._core.protocols import A, Bot, E, Game, GameState, S
from dicegames._core.seeded import Seeded
from dicegames._engine.arguments import check_is_game, check_is_state
from dicegames._engine.games.base import Variant
from dicegames._engine.games.lookup import built_in
from dicegames._engine.odometer import every_way
from dicegames._engine.playing.asking import needs, seated
from dicegames._engine.solving.effort import MAX_STATES, Effort
from dicegames._engine.solving.factored import solver as factored
from dicegames._engine.solving.factored.guards import READS_A_SLOT, READS_TAKEN, NotFactoredError
from dicegames._engine.solving.graph import START, Graph
from dicegames._engine.solving.outcomes import movers_view
from dicegames._engine.solving.positions import MERGING, alike, distinct, position
from dicegames._engine.solving.remembered import Answer, Answers, recall, remember
from dicegames._engine.solving.valuation import Valuation
from dicegames._engine.solving.walk import Walk

STATES_TO_FIND_A_WIN = 20_000  # How far to look from the start, if a walk has met no winner.


def solve(
    game: Game[S, A, object],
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
        merge: Your promise that no rule or bot reads duel's ``taken``, or treats one slot of crawl
            differently from another. States that differ only in these then count as one, which
            leaves far fewer. ``merge=True`` in `variant` has the same effect.
        max_states: The most states that may be listed. A higher number also allows more work.
        progress: Called as ``progress(done, total)``. The total grows as states are found.

    Returns:
        A chance for each seat, in which a shared win counts for each winner. If the game's
        ``payoff`` is ``"score"``, the mean score of each seat.

    Raises:
        LimitError: The game is too large, or lasts too long.
        InvalidArgumentError: An argument is not valid, or the solver finds that there is no exact
            answer. That is so if a rule or a bot reads ``ply``, is not pure or breaks the promise
            of ``merge``, if one seat knows what another does not, or if a view has other chances
            than the full state. Also if the game gives scores and nobody can win it, unless its
            ``payoff`` is ``"score"``.

    Example:
        >>> from dicegames import Seeded, bots, crawl, solve
        >>> rules = crawl.Rules(levels=1, monsters=1, traps=1, meat=1, hearts=0, empty=0)
        >>> state = crawl.new(rules, Seeded(7))
        >>> round(solve(crawl, state)[0], 3)
        0.528
        >>> round(solve(crawl, state, players=bots.random)[0], 3)
        0.462
    """
    walk = plan_walk(game, state, players, merge, Effort(max_states, progress, passes=2))
    if state.over:
        odds = _final(game, state)
    elif players is None:
        odds = _solve(walk, afresh=True)[position(walk.start, walk.merge)].odds
    else:
        odds = valued(walk, walk.run()).odds(START)
    return odds[: state.seats]


def payoff_in(game: object, state: GameState) -> Payoff:
    return Payoff(state.seats, payoff_of(game))


def _final(game: object, state: GameState) -> Odds:
    return payoff_in(game, state).at(ending_of(state))


def valued(walk: Walk[S, A, E], graph: Graph) -> Valuation:
    """Value the graph of a walk, unless the game's payoff gives the seats nothing to play for."""
    game, state = walk.game, walk.given
    if graph.payoff.kind == "win" and _only_scores(graph):
        # Late in a game, or with these bots, a win may be out of reach though the game has one.
        is_futile = state.ply == 0 and walk.bots is None
        with suppress(DiceGamesError):
            start = game.new(state.rules, Seeded(0))
            is_futile = _only_scores(Walk(game, start, Effort(STATES_TO_FIND_A_WIN)).run())
        if is_futile:
            raise InvalidArgumentError(
                f"{printable(game.name)} gives scores, but nobody can win it. To play for the "
                'score, pass payoff="score" to make_game or variant.'
            )
    return Valuation(graph, walk.effort)


def _only_scores(graph: Graph) -> bool:
    ends = graph.ends.values()
    return any(scores for _, scores in ends) and not any(winners for winners, _ in ends)


def plan_walk(
    game: Game[S, A, E], state: S, players: object, merge: bool, effort: Effort
) -> Walk[S, A, E]:
    """Check the arguments that `solve` and `expected` share, and return their walk, not yet run."""
    check_is_game(game)
    view = movers_view(game, state)
    bots = None if players is None else seated(game, players, view.seats, people=True)
    if any(map(needs, bots or ())):
        raise InvalidArgumentError(
            "A bot from with_events or with_history has no exact answer, since its choice depends "
            "on the whole game so far. Use grade or simulate."
        )
    if not isinstance(merge, bool):
        raise InvalidArgumentError(f"merge must be True or False, not {show(merge)}.")
    merge = (merge or (isinstance(game, Variant) and game.merge)) and type(view) in MERGING
    return Walk(game, state, effort, bots, merge)


def merges(game: Game[S, A, object], state: S) -> bool:
    """Return whether a game keeps the promise of ``merge``, as the built-in games do."""
    promised = game.merge if isinstance(game, Variant) else built_in(game) is not None
    return promised and type(state) in MERGING


def _solve(walk: Walk[S, A, E], *, afresh: bool = False) -> Answers:
    """Return answers that include the start of a walk. It uses the factored solver if it can."""
    if walk.merge:
        try:
            answer = factored.answer(walk.game, walk.given, walk.effort if afresh else None)
        except NotFactoredError as cause:
            walk.remedy = f"Its table cannot be factored out, since {cause}. {walk.remedy}"
            walk.doubts_merge = str(cause) in (READS_A_SLOT, READS_TAKEN)
        else:
            return {position(walk.start, merge=True): answer}
    graph = walk.run()
    valuation = valued(walk, graph)
    graph.choices.clear()  # The answers then take no more memory than the walk did.
    answers = {
        key: Answer(valuation.odds(node), valuation.chosen[node])
        for node, key in enumerate(graph.positions)
        if node not in graph.ends
    }
    remember(walk.game, walk.merge, answers)
    return answers


def _solved(game: Game[S, A, object], start: S) -> Callable[[S], Answer]:
    """Return a function that gives the answer for ``start``, or for any state that can follow it.

    The game is solved only if the answers are not cached.
    """
    view = movers_view(game, start)
    merge = merges(game, view)
    known = recall(game, merge, position(view, merge))
    answers = known or _solve(Walk(game, start, Effort(), merge=merge))

    def answer(state: S) -> Answer:
        if state.over:
            return Answer(_final(game, state), 0)
        view = game.view(state, state.to_move)
        return answers.get(position(view, merge)) or _solved(game, state)(state)

    return answer


def odds_of(game: Game[S, A, object], state: S) -> Odds:
    """Return each seat's odds under best play: the game's own ``odds``, or else by `solve`."""
    return full_odds(game, state)[: state.seats]


def full_odds(game: Game[S, A, object], state: S) -> Odds:
    """Return what `odds_of` does, but with the chances of shared wins."""
    own: Callable[[S], Odds] | None = getattr(game, "odds", None)
    if own:
        return own(state)
    if state.over:
        return _final(game, state)
    return _solved(game, state)(state).odds


def solved_action(game: Game[S, A, object], state: S) -> A:
    """Return the action that `advice` puts first in a game without ``odds``, but more quickly."""
    view = movers_view(game, state)
    actions = distinct(view, game.legal_actions(view), merges(game, view))
    return actions[_solved(game, state)(state).chosen]


def advice(game: Game[S, A, object], state: S) -> dict[A, tuple[float, ...]]:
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


def ranked(game: Game[S, A, object], state: S) -> dict[A, Odds]:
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
        answer, actions = _solved(game, state), game.legal_actions(view)
        options = _options(game, view, actions, lambda after: answer(after).odds)
        # Put the solver's own choice first. Another action may have the same odds and yet make no
        # progress, so that a player who always took it would never win.
        first = distinct(view, actions, merges(game, view))[answer(state).chosen]

    def order(one: A, other: A) -> int:  # The sort is stable, so equals stay in their order.
        return -1 if best(seat, [options[other], options[one]], lead) else 0

    return {action: options[action] for action in [first, *sorted(options, key=cmp_to_key(order))]}


def _options(
    game: Game[S, A, object], view: S, actions: Sequence[A], odds: Callable[[S], Odds]
) -> dict[A, Odds]:
    """Return the mean odds after each action. Those that are alike are worked out once."""
    needed, same = distinct(view, actions, merges(game, view)), alike(view, actions)
    means = {each: _mean(game, view, each, odds) for each in needed}
    return {each: means[each if each in means else same[0]] for each in actions}


def _mean(game: Game[S, A, object], view: S, action: A, odds: Callable[[S], Odds]) -> Odds:
    reached: defaultdict[S, float] = defaultdict(float)
    for dice in every_way(action):
        after, _ = game.step(view, action, dice)
        reached[after] += dice.chance()
    weighted = [[chance * each for each in odds(after)] for after, chance in reached.items()]
    return payoff_in(game, view).tidied(summed(weighted))
