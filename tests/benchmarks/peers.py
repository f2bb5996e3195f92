"""The other side of each benchmark."""

import random
from functools import cache

import icepool
import pyspiel
from open_spiel.python.algorithms.value_iteration import value_iteration
from pettingzoo.classic import tictactoe_v3

from dicegames import tower

PIG = pyspiel.load_game("pig")
TICTACTOE = tictactoe_v3.env()
JUMPS = dict(tower.CLASSIC.board.jumps)


def openspiel_pig():
    """Play OpenSpiel's C++ pig in place, and return the number of player decisions."""
    decisions = 0
    for _ in range(50):
        state = PIG.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                faces, chances = zip(*state.chance_outcomes())  # noqa: B905 (a keyword slows zip)
                state.apply_action(random.choices(faces, chances)[0])
            else:
                state.apply_action(random.choice(state.legal_actions()))
                decisions += 1
    return decisions


def openspiel_pig_odds(goal):
    """Return the first player's chance. It stops once a sweep changes no value by 1e-12."""
    game = pyspiel.load_game(f"pig(winscore={goal})")
    values = value_iteration(game, depth_limit=-1, threshold=1e-12, cyclic_game=True)
    return (values[str(game.new_initial_state())] + 1) / 2


def tictactoe():
    decisions = 0
    for _ in range(30):
        TICTACTOE.reset()
        for _ in TICTACTOE.agent_iter():
            observation, _, ended, cut, _ = TICTACTOE.last()
            if ended or cut:
                break
            TICTACTOE.step(random.choice(observation["action_mask"].nonzero()[0]))
            decisions += 1
    return decisions


def icepool_turns():
    def move(cell, face):
        if cell == 100 or cell + face > 100:
            return cell
        return JUMPS.get(cell + face, cell + face)

    return icepool.Die([0]).mean_time_to_absorb(move, icepool.d6)


def plain_crawl_odds():
    """Solve crawl's default rules by memoised recursion, with empty coins left out."""

    @cache
    def explore(level, life, held, wanted, monsters, traps, meat, hearts):
        if not life:
            return 0.0
        if not wanted:
            if level == 3:
                return 1.0
            return explore(level + 1, life, held, 2, 6, 5, 6 - held, 6 - life)
        flip = wanted * explore(level, life, held, wanted - 1, monsters, traps, meat, hearts)
        if monsters:
            flip += monsters * fight(level, life, held, wanted, monsters - 1, traps, meat, hearts)
        if traps:
            flip += traps * trap(level, life, held, wanted, monsters, traps - 1, meat, hearts)
        if meat:
            flip += meat * explore(level, life, held + 1, wanted, monsters, traps, meat - 1, hearts)
        if hearts:
            healed = min(life + 1, 6)
            flip += hearts * explore(level, healed, held, wanted, monsters, traps, meat, hearts - 1)
        flip /= wanted + monsters + traps + meat + hearts
        return max(flip, eat(explore, level, life, held, wanted, monsters, traps, meat, hearts))

    @cache
    def fight(level, life, *rest):
        return (explore(level, life, *rest) + fight(level, life - 1, *rest)) / 2 if life else 0.0

    @cache
    def trap(level, life, *rest):
        if not life:
            return 0.0
        roll = (explore(level, life - 1, *rest) + 2 * explore(level, life, *rest)) / 3
        return max(roll, eat(trap, level, life, *rest))

    def eat(then, level, life, held, *bag):
        if not held:
            return 0.0
        return (
            then(level, life - 1, held - 1, *bag) + then(level, min(life + 1, 6), held - 1, *bag)
        ) / 2

    try:
        return explore(1, 1, 0, 2, 6, 5, 6, 5)
    finally:
        for function in explore, fight, trap:
            function.cache_clear()
