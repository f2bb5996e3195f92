"""What the solvers must equal: a plain recursion over ``step``, with nothing merged or guarded."""

from collections import defaultdict

import attrs


class _NoFaceError(BaseException):
    pass


class _Faces(tuple):
    __slots__ = ()

    def roll(self, sides, ply, index):
        if index >= len(self):
            raise _NoFaceError(sides)
        return self[index]


def results(game, state, action, faces=(), chance=1.0):
    """Yield the chance of each sequence of faces, and the state after it."""
    try:
        after = game.step(state, action, _Faces(faces))[0]
    except _NoFaceError as missing:
        (sides,) = missing.args
        for face in range(1, sides + 1):
            yield from results(game, state, action, (*faces, face), chance / sides)
    else:
        yield chance, after


def graph_of(game, start):
    """List each state that can follow, with the chances of the states after each action."""
    states, numbers, graph = [start], {start: 0}, []
    for state in states:
        graph.append([])
        for action in game.legal_actions(state):
            graph[-1].append(reached := defaultdict(float))
            for chance, after in results(game, state, action):
                if (after := attrs.evolve(after, ply=0)) not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                reached[numbers[after]] += chance
    return states, graph


def value(states, graph, at_the_end, choose, per_move=0):
    """Deepen the recursion one move at a time, until the values stay the same."""
    values = [at_the_end(state) if state.over else 0.0 for state in states]
    change = 1
    while change > 1e-12:
        change = 0
        for number in reversed(range(len(states))):
            if options := [sum(values[n] * p for n, p in each.items()) for each in graph[number]]:
                new = per_move + choose(states[number], options)
                change, values[number] = max(change, abs(new - values[number])), new
    return values[0]


def lead(state):
    return {0: 1, 1: -1, None: 0}[state.winner]


def best(state, options):
    return min(options) if state.to_move else max(options)


def at_random(state, options):
    return sum(options) / len(options)
