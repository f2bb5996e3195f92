"""Two games that differ only in what a seat may not know give that seat the same bytes."""

import io
import json
import pickle
from contextlib import redirect_stdout
from random import Random
from unittest import mock

import attrs
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty
from IPython.core.formatters import DisplayFormatter
from rich.pretty import pretty_repr

from dicegames import (
    DiceGamesError,
    Memory,
    PerSeat,
    Record,
    Referee,
    Seeded,
    crawl,
    duel,
    dumps,
    loads,
    make_game,
    question,
    render,
    to_data,
    tower,
    variant,
)
from dicegames._cli.session import Session, Settings
from dicegames.envs._encoding import Encoding


class Endless(Referee):
    def every_action(self):
        return ["roll", "wait"]

    def act(self, action):
        self.throw()
        self.pass_turn()


BASES = [
    (make_game(Endless, name="endless", seats=3), None),
    (tower, tower.Rules(players=3, board=tower.Board({3: 5}, size=8))),
    (duel, duel.Rules(skulls=1, potions=0, meat=0)),
    (crawl, crawl.Rules(levels=1, monsters=1, traps=0, meat=1, hearts=0, empty=0)),
]
SEEN_DIE, UNSEEN_DIE = 101, 102  # The sides of the dice for the viewer's secrets, and for others.
NOTEBOOK = DisplayFormatter()


@attrs.frozen
class Plan:
    """What a random rule does. No secret has any effect in the open."""

    viewer: int | None
    values: list  # What the secrets can be. The first is the default.
    seen_by: list
    asked: int
    passes_on: bool
    hides: bool


def rule_for(base, plan):
    class Rule(getattr(base, "Referee", Endless)):
        hands = PerSeat(plan.values[0], label="Hand", secret=True)
        note = Memory(plan.values[0], label="Note", seen_by=plan.seen_by)
        turns = Memory(0, label="Turns")

        def secret(self, *seen_by):
            return self.roll(SEEN_DIE if plan.viewer in seen_by else UNSEEN_DIE) % 3

        def set_up(self):
            self.hands = [plan.values[self.secret(seat)] for seat in range(self.seats)]
            self.note = plan.values[self.secret(*plan.seen_by)]

        def act(self, action):
            self.turns += 1
            super().act(action)
            for seat in {plan.asked, self.seat} - {*self.resigned}:
                offer = {0, 1, 2} - {self.secret(seat)}
                self.ask(self.pick, self.hands[seat], among=offer, seat=seat)

        @question(0, 1, 2, secret=True)
        def pick(self, index, hand):
            """What do you want for {hand}?"""
            self.hands[self.seat] = plan.values[index]
            if plan.passes_on:
                self.ask(self.guess, index, seat=int(not self.seat))
                self.then(self.forget, hand)

        @question("again", "stop")
        def guess(self, answer, index):
            """Is it {index}?"""
            if answer == "again":
                self.ask(self.guess, index)

        def forget(self, hand):
            pass

        if plan.hides:

            def hide(self, seat):
                self.turns = 0

    Rule.__qualname__, globals()["Rule"] = "Rule", Rule  # So that pickle finds it.
    return Rule


@attrs.frozen
class World:
    """Dice that are the same in every world, but for the secrets that the viewer may not see."""

    seed: int
    number: int

    def roll(self, sides, ply, index):
        if sides == UNSEEN_DIE:
            return 1 + (Seeded(self.seed).roll(3, ply, index) + self.number) % 3
        return Seeded(self.seed).roll(sides, ply, index)


def game_in(world, game, viewer, moves):
    record, chooser = Record(game, game.new(None, world)), Random(world.seed)
    while len(record.moves) < moves and not (state := record.state).over:
        actions = game.legal_actions(state)
        is_unseen = state.question and state.question.secret and state.to_move != viewer
        choice = chooser.randrange(12) + (world.number if is_unseen else 0)
        record = record.step(actions[choice % len(actions)], world)
    return record


def error_of(function, *args, **kwargs):
    try:
        function(*args, **kwargs)
    except DiceGamesError as error:
        return repr(error)
    return None


def terminal(record):
    """Return what the person in seat 0 reads, who asks for a hint, makes a mistake and quits."""
    with mock.patch("sys.stdin", io.StringIO("h\n77\nq\n")), redirect_stdout(io.StringIO()) as out:
        Session(record, Settings(1, 1, "en"), None).run()
    return out.getvalue()


def shown(record, seat, encoding):
    """Return all that reaches a seat, by name."""
    game, state, seen, last = record.game, record.state, record.view(seat), record.moves[-1:]
    view, events = game.view(state, seat), last[0].events if last else ()
    printed = [state, view, state.question, record, seen, *last, *seen.moves[-1:]]
    texts = "roll", "pick:0", "pick:2", "guess:?", "flip:1"
    return {
        "view": (view, dumps(view), pickle.dumps(view)),
        "view of a save": pickle.dumps(game.view(loads(dumps(state)), seat)),
        "history": (seen, json.dumps(to_data(seen)), pickle.dumps(seen)),
        "text": render.text(state, events=events, game=game, seat=seat),
        "svg": render.svg(state, events=events, game=game, seat=seat),
        "narration": [render.narrate(each, state=state) for each in record.events],
        "prompt": view.question and view.question.prompt,
        "errors": [
            error_of(record.submit, it, Seeded(0), seat=seat, ply=state.ply) for it in texts
        ],
        "errors of a view": [error_of(game.step, view, it, Seeded(0)) for it in seen.actions],
        "observation": seat is not None and encoding.observe(view, seat).tobytes(),
        "terminal": seat == 0 and terminal(record),
        "repr": [*map(repr, printed), *map(str, printed)],
        "Hypothesis": pretty(printed),
        "Rich": pretty_repr(printed),
        "IPython": [NOTEBOOK.format(each) for each in printed],
    }


def plans(seats):
    items = st.none() | st.booleans() | st.integers(0, 3) | st.sampled_from(["", "key", "note"])
    numbers = st.permutations([0, 1, 2])  # Only numbers go into an observation.
    others = st.lists(items | st.tuples(items, items), min_size=3, max_size=3, unique=True)
    return st.builds(
        Plan,
        viewer=st.sampled_from([*range(seats), None]),
        values=numbers | others.filter(lambda values: not isinstance(values[0], int)),
        seen_by=st.lists(st.integers(0, seats - 1), unique=True),
        asked=st.integers(0, seats - 1),
        passes_on=st.booleans(),
        hides=st.booleans(),
    )


@given(st.sampled_from(BASES), st.integers(0, 99), st.integers(0, 12), st.data())
def test_a_seat_gets_the_same_bytes_whatever_it_may_not_know(known, seed, moves, data):
    base, rules = known
    plan = data.draw(plans(base.new(rules, Seeded(0)).seats))
    game = variant(base, rule_for(base, plan), name="random", rules=rules)
    one, other = (game_in(World(seed, number), game, plan.viewer, moves) for number in (0, 1))
    assert one.start != other.start
    encoding = Encoding(game, None, game.view(one.start, 0))
    ours, theirs = (shown(record, plan.viewer, encoding) for record in (one, other))
    assert [name for name in ours if ours[name] != theirs[name]] == []
