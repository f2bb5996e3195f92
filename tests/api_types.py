"""The public API as a user calls it, with no casts. mypy and pyright check this file.

A ``type: ignore`` marks a call that must be refused: strict mypy fails if it is not needed.
"""

from fractions import Fraction
from random import Random
from typing import Any, assert_type

import attrs

from dicegames import (
    Comparison,
    Dice,
    Estimate,
    FromRandom,
    Game,
    GameState,
    GameWithOdds,
    Keyed,
    Memory,
    Option,
    PerSeat,
    Question,
    Record,
    Referee,
    Rng,
    Roll,
    Script,
    Seeded,
    Variant,
    advice,
    bots,
    compare,
    crawl,
    duel,
    dumps,
    expected,
    from_data,
    grade,
    loads,
    make_game,
    options,
    outcomes,
    parse_action,
    play,
    question,
    render,
    review,
    simulate,
    solve,
    testing,
    to_data,
    tower,
    variant,
    why_not,
)

rng = Seeded(42)
sources: list[Rng] = [
    rng.fork("a"),
    Keyed(bytes(16), "a"),
    Dice(3, 2),
    Script(4, (3, 2), ()),
    FromRandom(Random()),
]

race: GameWithOdds[tower.State, tower.Action, tower.Event] = tower
cards: GameWithOdds[duel.State, duel.Action, duel.Event] = duel
coins: GameWithOdds[crawl.State, crawl.Action, crawl.Event] = crawl

state = tower.new(tower.Rules(players=3, board=tower.Board({4: 23}, size=30)), rng)
assert_type(tower.step(state, tower.Roll(), rng), tuple[tower.State, tuple[tower.Event, ...]])
assert_type(attrs.evolve(state, cells=(1, 2, 3)), tower.State)
assert_type(tower.Board([(4, 23)]).ladders, tuple[tuple[int, int], ...])
assert_type(tower.expected_turns(tower.CLASSIC), float)
assert_type(tower.expected_turns(tower.CLASSIC, exact=True), Fraction)


def my_bot(state: duel.State, actions: tuple[duel.Action, ...], rng: Random) -> duel.Action:
    return rng.choice(actions)


record = play(duel, [my_bot, bots.random], rng)
assert_type(record.state, duel.State)
assert_type(record.moves[-1].action, duel.Action)
assert_type(record.events, tuple[duel.Event, ...])
assert_type(record.undo().play([None, duel.heuristic], rng).state, duel.State)
assert_type(play(crawl, bots.random, rng).state, crawl.State)
assert_type(Record(tower, state).step(Roll(), rng, seat=0, ply=0).state, tower.State)

table = duel.new(cards=["key", duel.Card.DOOR], first=0)
assert_type(parse_action(duel, table, "roll"), duel.Action)
assert_type(advice(duel, table), dict[duel.Action, tuple[float, ...]])
assert_type(outcomes(tower, state, Roll())[0].state, tower.State)
assert_type(solve(duel, table, players=duel.heuristic), tuple[float, ...])
assert_type(simulate(crawl, bots.optimal(crawl), 10, "seed").rate(0), Estimate)
assert_type(compare(duel, my_bot, bots.monte_carlo(duel), 10, 1), Comparison)
assert_type(loads(dumps(table), duel.State), duel.State)
assert_type(loads(dumps(Roll()), duel.Action), duel.Action)
assert_type(from_data(to_data(Roll()), crawl.Event), crawl.Event)
assert_type(why_not(duel, table, Roll()), str | None)
assert_type(record.submit("roll", rng, seat=0, ply=0).state, duel.State)
assert_type(record.play(my_bot, rng, until=lambda move: move.state.over).state, duel.State)
assert_type(review(record)[0].best, duel.Action)
assert_type(grade(duel, my_bot, 10, 1).rate, Estimate)
assert_type(expected(duel, table, lambda step: step.after.over), float)
testing.prove(duel, table, lambda step: step.after.players[0].life < 3)
assert_type(from_data(to_data(rng), Seeded), Seeded)
assert_type(render.narrate(record.events[0], names=render.names(duel)), str)


@attrs.frozen
class Bumped:
    seat: int


def step(
    state: tower.State, action: Roll, rng: Rng
) -> tuple[tower.State, tuple[tower.Event | Bumped, ...]]:
    return tower.step(state, action, rng)


bump = variant(tower, name="bump", step=step)
assert_type(bump, Variant[tower.State, Roll, tower.Event | Bumped])
assert_type(bump.resign(bump.new(), 0)[0], tower.State)
as_a_game: Game[tower.State, Roll, tower.Event | Bumped] = bump
assert_type(variant(tower, name="same").new(), tower.State)
assert_type(testing.states(bump).example(), tower.State)
assert_type(testing.steps(crawl).example().after, crawl.State)


def picture(state: GameState) -> str:
    return render.svg(state, "ru-RU", names=["Ann", "Bob"])


class Tough(crawl.Referee):
    blows = Option(2, low=1, high=4)
    wounds: Memory[int] = Memory(0)

    def slay(self) -> None:
        assert_type(self.blows, int)
        assert_type(self.bag, crawl.Bag)
        self.wounds += self.rules.levels
        self.wounds = "many"  # type: ignore[assignment]
        self.blows = 1  # type: ignore[assignment]
        self.lifes -= 1  # type: ignore[attr-defined]
        self.heal(self.life)  # type: ignore[arg-type]


tough = variant(crawl, Tough, name="tough")
assert_type(tough, Variant[crawl.State, Any, Any])
assert_type(Tough.wounds.of(tough.new(tough.Rules(blows=3), rng)), int)
assert_type(loads("", tough.State), crawl.State)
assert_type(options(tough)["blows"].help, str)
assert_type(play(tough, bots.random, rng).state, crawl.State)


class Asking(tower.Referee):
    def move(self, faces: tuple[int, ...]) -> None:
        self.ask(self.again, faces, among=["keep"], seat=1)
        self.then(self.walk, 3)
        self.ask(self.again)  # type: ignore[arg-type]
        self.ask(self.again, "six")  # type: ignore[arg-type]
        self.then(self.walk, "three")  # type: ignore[arg-type]
        self.again("keep", 6)  # type: ignore[arg-type]

    @question("keep", "reroll")
    def again(self, answer: str, faces: tuple[int, ...]) -> None:
        """Will you keep this throw?"""


assert_type(tough.Rules(blows=3), crawl.Rules)
assert_type(variant(tower, Asking, name="asking", rules=tower.CLASSIC).Rules(), tower.Rules)
if state.question:
    assert_type(state.question.answers, tuple[str | int | bool, ...])

assert_type(loads("", Record), Record[Any, Any, Any])
assert_type(record.resign(1).state, duel.State)
assert_type(duel.resign(table, 0)[0], duel.State)
assert_type(review(record)[0].before, duel.State)
grade(duel, my_bot, 10, 1, by=lambda verdict: verdict.before.phase)
simulate(duel, my_bot, 10, 1, measure=lambda step: step.after.players[0].life)
testing.check_bot(duel, my_bot)


class Cards(Referee):
    hands: PerSeat[str] = PerSeat("")
    points = PerSeat(0)

    def every_action(self) -> list[str]:
        return ["draw"]

    def act(self, action: str) -> None:
        assert_type(self.hands, list[str])
        assert_type(self.points[self.seat], int)
        assert_type(self.draw(self.hands), str)
        assert_type(self.draw(range(6)), int)
        assert_type(self.throw(2, sort=True), tuple[int, ...])
        self.hands = ["ace"] * self.seats
        self.hands[0] = self.draw(self.points)  # type: ignore[call-overload]
        self.end(self.hands)  # type: ignore[arg-type]


dealt = make_game(Cards, name="cards", seats=range(2, 5), payoff="score")
hand = play(dealt, bots.random, rng, dealt.Rules(players=3)).state
assert_type(Cards.hands.of(hand), tuple[str, ...])
assert_type(hand.winners, tuple[int, ...])
assert_type(hand.scores, tuple[int, ...] | None)
make_game(Cards, name="cards", payoff="points")  # type: ignore[arg-type]


def connection(seat: int | None) -> None:
    record.submit("roll", rng, seat=seat, ply=0)  # type: ignore[arg-type]


tower.step(state, duel.Pick(1), rng)  # type: ignore[arg-type]
tower.step(state, Roll(), 42)  # type: ignore[arg-type]
tower.Rules(overshoot="wrap")  # type: ignore[arg-type]
Record(tower, state).play([my_bot, None], rng)  # type: ignore[list-item]


def gives_up(game: Game[duel.State, duel.Action, duel.Event], state: GameState) -> None:
    assert_type(game.resign(duel.new(None, rng), 0)[0], duel.State)
    assert_type(state.question, Question | None)


gives_up(duel, duel.new(None, rng))
