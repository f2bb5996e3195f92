"""The values that the files in format-1/ hold, line by line, and ways to damage a save.

The files are what users have in their databases, so they are never rewritten. A new kind of
value gets a new file.
"""

import copy
from pathlib import Path

import attrs

from dicegames import (
    Answer,
    Answered,
    Dice,
    Ended,
    Memory,
    Option,
    PerSeat,
    Record,
    Referee,
    Resign,
    Resigned,
    Roll,
    Rolled,
    Script,
    Seeded,
    Won,
    crawl,
    duel,
    make_game,
    question,
    tower,
    variant,
)

FOLDER = Path(__file__).parent / "format-1"


def played(game, start, actions, *plies):
    record = Record(game, start)
    for action in actions:
        record = record.step(action, Script(*plies, then=Seeded(1)))
    return record


def count_rolls(state, action, rng):
    after, events = tower.step(state, action, rng)
    return attrs.evolve(after, extra=(state.extra or 0) + rng.roll(4, state.ply, 2)), events


COUNTING = variant(tower, name="counting", step=count_rolls)

BOARD = tower.Board({3: 11, 17: 6}, size=20, width=5)
TOWER = tower.Rules(
    players=3, board=BOARD, start=0, overshoot="bounce", sides=4, dice=2, play_on=True
)
DUEL = duel.Rules(skulls=1, potions=1, meat=1, hearts=1, books=1, life=3, late_showdown=True)
CARDS = "skull", "key", "book", "potion", "door", "meat", "heart"
CRAWL = crawl.Rules(
    levels=2, life=2, monsters=1, traps=1, meat=1, hearts=1, empty=1, columns=3, ties="dungeon"
)
COINS = "key", "meat", "door", "monster", "trap", "heart", "empty"
FIGHT = crawl.State(
    rules=CRAWL,
    ply=4,
    to_move=1,
    phase="fight",
    pending=5,
    life=2,
    meat=1,
    has_key=True,
    face_down=(2, 4, 5, 6),
    bag=crawl.Bag(door=1, trap=1, heart=1, empty=1),
    coins=COINS,
)


def asking(base, method):
    """Return a variant that asks a question whenever one method is called."""

    def ask_first(self, *args):
        self.ask(self.sure, args)

    @question("yes", 1, False)
    def sure(self, answer, args):
        """Are you sure?"""
        getattr(base.Referee, method)(self, *args)

    return variant(
        base, type("Asks", (base.Referee,), {method: ask_first, "sure": sure}), name="asks"
    )


# A paused state names the methods that end a move, so those names must last.
ASKING = [
    asking(tower, "land"),
    asking(tower, "finish"),
    asking(duel, "apply"),
    asking(crawl, "apply"),
]
FIRST_STEPS = [
    (tower.new(TOWER), Roll()),
    (tower.new(TOWER, cells=[18, 1, 1]), Roll()),
    (duel.new(None, Seeded(1), first=0), Roll()),
    (crawl.new(CRAWL, Seeded(1)), crawl.Flip(0)),
]
PAUSED = [game.step(*step, Dice(1, 1))[0] for game, step in zip(ASKING, FIRST_STEPS, strict=True)]


class Duet(Referee):
    goal = Option(1, low=1, high=3)
    notes = PerSeat(0, secret=True)
    tempo = Memory(1.5)

    def every_action(self):
        return ["bow"]

    def act(self, action):
        self.notes[self.seat] += 1
        self.win(0, 1)
        self.end([3, 2])


DUET = make_game(Duet, name="duet", seats=range(2, 4), version=2)

VALUES = {
    "shared.jsonl": [Roll(), Rolled(1, (3, 2)), Won(1), Ended(None), Seeded(2**64 - 1)],
    "tower.jsonl": [
        BOARD,
        TOWER,
        tower.State(rules=TOWER, ply=9, to_move=2, winner=1, cells=(0, 20, 11), finished=(1,)),
        tower.Moved(0, 18, 19, (19, 20, 19)),
        tower.Stayed(1, 98),
        tower.Climbed(2, 3, 11),
        tower.Fell(0, 17, 6),
        tower.Finished(1, 2),
        played(tower, tower.new(TOWER), [Roll()] * 2, (1, 2), (4, 4)),
    ],
    "duel.jsonl": [
        DUEL,
        duel.State(
            rules=DUEL,
            ply=5,
            phase="book",
            cards=("skull", None, None, "potion", "door", "meat", None),
            players=(
                duel.Player(life=3, has_key=True, taken=("key", "book")),
                duel.Player(life=2, shields=1, taken=("heart",)),
            ),
        ),
        duel.Pick(4),
        duel.Tied(),
        duel.WonLot(1),
        duel.Took(0, 2, "book"),
        duel.Hurt(0, 1),
        duel.Healed(1, 2),
        duel.Shielded(1),
        duel.Wasted(0, "meat"),
        duel.Died(0),
        duel.Inherited(1, "key"),
        duel.ShowdownBegan(),
        played(duel, duel.new(DUEL, cards=CARDS), [Roll()] * 3 + [duel.Pick(1)], 6, 1, (1, 2)),
    ],
    "crawl.jsonl": [
        CRAWL,
        FIGHT,
        crawl.view(FIGHT),
        crawl.Flip(17),
        crawl.Eat(),
        crawl.Flipped(3, "monster"),
        crawl.Ate(True),
        crawl.TrapFired(),
        crawl.TrapMissed(),
        crawl.Tied(),
        crawl.Slew(),
        crawl.Hurt(0),
        crawl.Healed(2),
        crawl.Wasted("heart"),
        crawl.Died(),
        crawl.LevelBegan(2, 29),
        played(
            crawl,
            crawl.new(CRAWL, coins=COINS),
            [crawl.Flip(1), crawl.Eat(), crawl.Flip(0), crawl.Flip(2)],
            (),
            4,
        ),
    ],
    "variants.jsonl": [
        attrs.evolve(tower.new(TOWER), extra=(None, True, -1, 2**53, "ключ 🗝", ((),))),
        played(COUNTING, tower.new(TOWER), [Roll()], (1, 2, 3)),
    ],
    "questions.jsonl": [
        Answer("sure", "yes"),
        Answer("sure", False),
        Answered(1, "sure", 1),
        Answered(0, "bid", None),
        *PAUSED,
    ],
    "own_games.jsonl": [
        DUET.Rules(players=3, goal=2),
        DUET.step(DUET.new(), "bow", Dice())[0],
        DUET.view(DUET.new(), 1),
    ],
    "resigning.jsonl": [
        Resign(),
        Resigned(1),
        tower.resign(tower.new(TOWER), 1)[0],
        duel.resign(duel.new(None, Seeded(1)), 0)[0],
        played(tower, tower.new(TOWER), [Roll()], (1, 2)).resign(2),
    ],
}
ALL = [value for values in VALUES.values() for value in values]

JUNK = [None, True, False, -1, 0, 1, 7, 1.0, 0.5, 2**53, "", "1", "key", "over", [], [[]], [1], {}]


def places(data):
    """Yield each container in parsed JSON with each of its keys."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


def damaged(data, rng):
    """Return a copy with one value replaced, removed, added or taken from elsewhere."""
    data = copy.deepcopy(data)
    (parent, key), (other, other_key) = rng.choices(list(places(data)), k=2)
    junk = copy.deepcopy(rng.choice([*JUNK, *[other[other_key]] * 6]))
    match rng.choice(["replace", "replace", "replace", "remove", "add"]), parent:
        case "replace", _:
            parent[key] = junk
        case "remove", _:
            del parent[key]
        case "add", dict():
            parent["surplus"] = junk
        case "add", list():
            parent.insert(key, junk)
    return data
