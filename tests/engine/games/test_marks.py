"""A state knows its variant, and keeps its values when the defaults change."""

import copy
import dataclasses
import pickle

import attrs
import pytest

from dicegames import (
    Dice,
    InvalidArgumentError,
    InvalidRulesError,
    Memory,
    Option,
    PerSeat,
    Record,
    Roll,
    RulesChangedError,
    Seeded,
    advice,
    bots,
    crawl,
    duel,
    dumps,
    from_data,
    loads,
    outcomes,
    play,
    question,
    render,
    solve,
    to_data,
    tower,
    variant,
)
from tests.examples.worked import OptionalLadder, optional_ladder, played, tough

COPIES = [
    copy.copy,
    copy.deepcopy,
    attrs.evolve,
    lambda state: pickle.loads(pickle.dumps(state)),
    lambda state: loads(dumps(state)),
]


def purse(gold=3, bonus=1, tolls=0, version=1, wrapped=False):
    class Purse(tower.Referee):
        coins = Memory(gold)
        paid = PerSeat(tolls)
        extra_cells = Option(bonus, low=0, high=9)

        def walk(self, steps):
            if steps == 6:
                self.coins += 1
                self.paid[self.seat] += 1
            return super().walk(steps + self.extra_cells)

    game = variant(tower, Purse, name="inner" if wrapped else "purse", version=version)
    return Purse, variant(game, name="purse", version=version, step=game.step) if wrapped else game


@pytest.mark.parametrize("copied", COPIES)
@pytest.mark.parametrize("game", [tough, variant(crawl, name="tough", rules=crawl.EVEN)])
def test_the_mark_survives_views_and_copies_and_takes_no_part_in_comparing(game, copied):
    state = copied(game.view(game.step(game.new(None, Seeded(1)), crawl.Flip(0), Seeded(1))[0]))
    assert (state.variant.name, state.variant.version) == ("tough", 1)
    bare = attrs.evolve(state, variant=None)
    assert (bare, hash(bare)) == (state, hash(state))
    assert crawl.new(None, Seeded(1)).variant is None


CALLS = [
    lambda game, state: game.legal_actions(state),
    lambda game, state: game.step(state, Roll(), Seeded(1)),
    lambda game, state: game.view(state, 0),
    lambda game, state: game.resign(state, 0),
    lambda game, state: outcomes(game, state, Roll()),
    lambda game, state: render.text(state, game=game),
    advice,
    solve,
    Record,
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("game", [tower, optional_ladder, variant(tower, name="plain")])
@pytest.mark.parametrize("owner", [purse()[1], variant(tower, name="purse")])
def test_a_state_of_another_variant_is_refused(call, game, owner):
    state = owner.step(owner.new(), Roll(), Dice(1))[0]
    with pytest.raises(InvalidRulesError, match=r"belongs to 'purse'.*variant=None"):
        call(game, state)


@pytest.mark.parametrize("base", [tower, duel, crawl], ids=lambda base: base.name)
def test_the_base_gives_no_odds_and_no_picture_for_a_variant(base):
    state = variant(base, name="mine").new(None, Seeded(1))
    with pytest.raises(InvalidRulesError, match="solve for its odds"):
        base.odds(state)
    for draw in render.text, render.svg:
        with pytest.raises(InvalidArgumentError, match="game="):
            draw(state)
    assert state._repr_svg_() == base.new(None, Seeded(1))._repr_svg_()


def test_a_variant_takes_a_state_without_a_mark_and_marks_the_next():
    state = tower.new()
    assert optional_ladder.step(state, Roll(), Dice(1))[0].variant.name == "optional_ladder"
    assert tower.step(state, Roll(), Dice(1))[0].variant is None
    assert tower.standings(optional_ladder.new()) == ((0, 1),)


@pytest.mark.parametrize("wrapped", [False, True])
@pytest.mark.parametrize("defaults", [(5, 4, 2), (4, 1, 1), (3, 0, 0)])
def test_a_save_plays_on_with_the_values_that_it_had(defaults, wrapped):
    (old_rule, old), (rule, new) = purse(wrapped=wrapped), purse(*defaults, wrapped=wrapped)
    whole = play(old, bots.random, Seeded(3))
    assert 0 < sum(old_rule.paid.of(whole.state)) < len(whole.moves)

    def values(rule, state):
        return state.cells, rule.coins.of(state), rule.paid.of(state), rule.extra_cells.of(state)

    for record in whole, whole.undo(len(whole.moves) - 1):
        state, loaded = loads(dumps(record.state)), loads(dumps(record), variants=[new])
        assert values(rule, state) == values(old_rule, record.state)
        for resumed in loaded, Record(new, state), loads(dumps(loaded), variants=[old]):
            ended = resumed.play(bots.random, Seeded(3)).state
            assert values(rule, ended) == values(old_rule, whole.state)


@dataclasses.dataclass(frozen=True)
class Odds:
    ratio: float


@pytest.mark.parametrize(
    "default",
    [
        float,
        Odds,
        attrs.make_class("Odds", ["ratio"], frozen=True),
        range,
        bytes,
        lambda n: (1, n / 4),
        lambda n: frozenset([n, object()]),
    ],
)
def test_a_default_that_cannot_be_saved_is_noticed_when_it_changes(default):
    def game(number):
        members = {"ratio": Memory(default(number)), "land": lambda self: None}
        return variant(tower, type("Rule", (tower.Referee,), members), name="ratio")

    text = dumps(game(1).new())
    assert game(1).legal_actions(loads(text)) == (Roll(),)
    with pytest.raises(RulesChangedError, match="default of the memory ratio has changed"):
        game(2).legal_actions(loads(text))
    same, changed = (game(number).house_rules[0].ratio for number in (1, 2))
    assert same.of(loads(text)) is same.default
    with pytest.raises(RulesChangedError, match="default of the memory ratio has changed"):
        changed.of(loads(text))


@pytest.mark.parametrize("rules", [(), (OptionalLadder,)])
def test_a_new_version_of_a_base_is_noticed(rules):
    def game(version):
        return variant(variant(purse(version=version)[1], name="middle"), *rules, name="outer")

    state = loads(dumps(game(1).new()))
    assert game(1).legal_actions(state) == (Roll(),)
    with pytest.raises(RulesChangedError, match="version 1 of 'purse'"):
        game(2).legal_actions(state)


def test_loads_picks_a_variant_by_name_and_version():
    first, second = purse()[1], purse(version=2)[1]
    for game, other in (first, second), (second, first):
        record = play(game, bots.random, Seeded(1))
        assert loads(dumps(record), variants=[first, second]).game is game
        for call in (
            lambda: loads(dumps(record), variants=[other]),  # noqa: B023
            lambda: loads(dumps(record.start), variants=[other]),  # noqa: B023
            lambda: other.legal_actions(record.start),  # noqa: B023
        ):
            with pytest.raises(RulesChangedError, match=f"version {game.version} of 'purse'") as it:
                call()
            assert it.value.code == "rules_changed"


def test_a_record_that_replays_otherwise_raises_rules_changed():
    text = dumps(played(optional_ladder, optional_ladder.new(), "roll 3", "ladder:climb"))
    with pytest.raises(RulesChangedError, match=r"moves\[0\] gives another state"):
        loads(text, variants=[variant(tower, name="optional_ladder")])


@pytest.mark.parametrize(("damage", "cause"), [("x", TypeError), (9, IndexError)])
def test_a_rule_that_fails_on_a_damaged_memory_raises_our_error(damage, cause):
    class Wind(tower.Referee):
        gust = Memory(0)

        def land(self):
            if self.seat:
                self.walk((0, 1)[self.gust])

    game = variant(tower, Wind, name="wind")
    state = from_data(to_data(game.new()) | {"extra": [["gust", damage]]})
    state, _ = game.step(state, Roll(), Dice(1))
    with pytest.raises(InvalidRulesError, match="may be damaged") as caught:
        game.step(state, Roll(), Dice(1))
    assert type(caught.value.__cause__) is cause


def test_a_damaged_memory_in_a_generator_of_actions_raises_our_error():
    class Fuel(tower.Referee):
        fuel = Memory(1)

        def actions(self):
            if self.fuel > 0:
                yield Roll()

    game = variant(tower, Fuel, name="fuel")
    with pytest.raises(InvalidRulesError, match="may be damaged"):
        game.legal_actions(attrs.evolve(game.new(), extra=(("fuel", "x"),)))


def test_a_prompt_names_its_arguments_and_leaves_other_braces():
    class Keep(tower.Referee):
        def move(self, faces):
            self.ask(self.keep, faces)

        @question(True)
        def keep(self, answer, faces):
            """Keep the {faces} {or} {not?"""

    game = variant(tower, Keep, name="keep", rules=tower.Rules(dice=2))
    assert played(game, game.new(), "roll 3 4").state.question.prompt == "Keep the 3, 4 {or} {not?"
