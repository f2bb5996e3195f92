"""Questions: the order in which things wait, every tool with one open, and mistakes."""

import json
import pickle
from random import Random

import attrs
import pytest
from tower_rules import OptionalLadder, SecondChance

from dicegames import (
    Answer,
    Answered,
    Dice,
    DiceGamesError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRulesError,
    LimitError,
    Memory,
    Option,
    Record,
    Roll,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    envs,
    from_data,
    loads,
    play,
    question,
    render,
    review,
    solve,
    testing,
    to_data,
    tower,
    variant,
    why_not,
)
from tests.examples.worked import optional_ladder, played, secret_bid, shop, submitted

AT_THE_FOOT = played(optional_ladder, tower.new(), "roll 3").state


class Talkative(tower.Referee):
    said = Memory(())

    def land(self):
        self.ask(self.first, "why")
        self.then(self.note, "after first")
        self.ask(self.second, seat=1)

    def note(self, word):
        self.said += ((word, self.seat),)

    @question(True, False, 1)
    def first(self, answer, word):
        """First?"""
        self.then(self.note, word)
        if answer is True:
            self.ask(self.second, among=["b"], seat=1)
            self.then(self.note, "inside first")

    @question("a", "b")
    def second(self, answer):
        """Second?"""
        self.note(answer)


TALKATIVE = variant(tower, Talkative, name="talkative")


def test_what_an_answer_opens_comes_before_what_was_waiting():
    record = played(TALKATIVE, tower.new(), "roll 1", "first:True", "second:b", "second:a")
    assert [move.seat for move in record.moves] == [0, 0, 1, 1]
    assert record.moves[1].state.question.answers == ("b",)
    words = ("why", 0), ("b", 1), ("inside first", 0), ("after first", 0), ("a", 1)
    assert (Talkative.said.of(record.state), record.state.to_move) == (words, 1)


def test_true_and_one_are_different_answers():
    state = played(TALKATIVE, tower.new(), "roll 1").state
    assert Answer("first", 1) != Answer("first", True)
    after, events = TALKATIVE.step(state, Answer("first", 1), Dice())
    assert (events, after.question.answers) == ((Answered(0, "first", 1),), ("a", "b"))


def test_the_finish_waits_and_the_last_to_answer_has_the_last_move():
    state = played(TALKATIVE, tower.new(cells=[99, 1]), "roll 1", "first:False").state
    assert not state.over
    state = played(TALKATIVE, state, "second:a").state
    assert (state.winner, state.to_move, state.question) == (0, 1, None)


def test_the_end_of_the_game_drops_what_waits():
    class Abrupt(Talkative):
        def note(self, word):
            super().note(word)
            self.end()

    state = played(variant(tower, Abrupt, name="abrupt"), tower.new(), "roll 1", "first:True").state
    assert (state.over, state.question, Abrupt.said.of(state)) == (True, None, (("why", 0),))


class LastWords(duel.Referee):
    def die(self, seat):
        super().die(seat)
        self.ask(self.last_words, seat=seat)

    @question("farewell")
    def last_words(self, answer):
        """Any last words?"""


def test_a_dead_duellist_may_be_asked_and_the_death_still_counts():
    game = variant(duel, LastWords, name="last words")
    rules = duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=0, life=1, survivor_wins=True)
    start = game.new(rules, cards=["key", "skull", "door"], first=0)
    state = played(game, start, "roll 1 1", "last_words:farewell").state
    assert (state.winner, state.ending) == (1, "survivor")


def test_crawls_way_out_waits_for_the_answer():
    class Sure(crawl.Referee):
        def apply(self, coin):
            self.ask(self.keep, coin)

        @question("keep")
        def keep(self, answer, coin):
            super().apply(coin)

    game = variant(crawl, Sure, name="sure")
    rules = crawl.Rules(levels=1, monsters=0, traps=0, meat=0, hearts=0, empty=0)
    record = played(game, game.new(rules, coins=["key", "door"]), "flip:0", "keep:keep", "flip:1")
    assert loads(dumps(record.state)) == record.state
    assert played(game, record.state, "keep:keep").state.winner == 0


# Every tool


def test_a_paused_game_saves_pickles_and_undoes():
    game, record = optional_ladder, played(optional_ladder, tower.new(), "roll 3", "ladder:climb")
    for twin in (
        loads(dumps(AT_THE_FOOT)),
        pickle.loads(pickle.dumps(AT_THE_FOOT)),
        record.undo().state,
    ):
        assert (twin, hash(twin)) == (AT_THE_FOOT, hash(AT_THE_FOOT))
        assert game.step(twin, Answer("ladder", "climb"), Dice())[0] == record.state
    for value in record.moves[1].action, record.moves[1].events[0]:
        assert loads(dumps(value)) == value


@pytest.mark.parametrize(
    ("state", "action", "reason"),
    [
        (AT_THE_FOOT, Roll(), "answer_due"),
        (AT_THE_FOOT, Answer("ladder", "fly"), "answer_due"),
        (tower.new(), Answer("ladder", "climb"), "no_question"),
    ],
)
def test_a_refusal_has_a_reason_of_its_own(state, action, reason):
    assert why_not(optional_ladder, state, action) == reason


def test_another_game_refuses_the_question():
    unmarked = attrs.evolve(AT_THE_FOOT, variant=None)
    for game in tower, TALKATIVE:
        with pytest.raises(InvalidRulesError, match="'ladder' is open, and no house rule"):
            game.step(unmarked, Roll(), Dice(1))
    with pytest.raises(LimitError, match="Use solve with the variant"):
        tower.odds(unmarked)


def test_best_play_stays_below_a_ladder_that_misses_a_better_one():
    start = optional_ladder.new(tower.Rules(board=tower.Board({2: 4, 3: 12}, size=12), sides=2))
    record = played(optional_ladder, start, "roll 1", "ladder:climb")
    verdict = review(record)[1]
    assert (verdict.best, verdict.cost > 0) == (Answer("ladder", "stay"), True)
    testing.prove(optional_ladder, start, lambda step: min(step.after.cells) >= 1)


def test_a_secret_answer_makes_a_game_that_exact_tools_refuse():
    rules = duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=0)
    with pytest.raises(InvalidArgumentError, match="declares a secret"):
        solve(secret_bid, secret_bid.new(rules, Seeded(1)))


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_a_picture_shows_the_prompt_and_the_labelled_memories(draw):
    picture = draw(AT_THE_FOOT, game=optional_ladder)
    assert "Will you take the ladder?" in picture
    assert "climb / stay" in picture
    rich = attrs.evolve(shop.new(None, Seeded(1)), extra=(("gold", 3),))
    assert "Gold 3" in draw(rich, game=shop)
    assert "Золото 3" in draw(rich, {"memory.gold": "Золото"}, game=shop)


def test_the_prompt_comes_from_the_rule_and_not_from_a_save():
    data = to_data(AT_THE_FOOT)
    data["question"]["prompt"] = "<b>\x1b"
    picture = render.svg(from_data(data), game=optional_ladder)
    assert picture == render.svg(AT_THE_FOOT, game=optional_ladder)


def test_answers_are_worded_and_a_secret_one_is_not():
    assert render.label(Answer("second_chance", True)) == "Second chance: yes"
    assert render.narrate(Answered(0, "ladder", "climb"), names=["Ann"]) == "Ann chooses: climb."
    assert render.narrate(Answered(0, "bid", None), names=["Ann"]) == "Ann chooses in secret."


def test_an_environment_shows_the_question_and_its_numbers():
    env = envs.gym(variant(tower, SecondChance, name="again"))
    env.reset(seed=1)
    observation, *_, info = env.step(0)
    assert list(info["action_mask"]) == [0, 1, 1]
    assert list(observation[env.fields["question"]]) == [1]
    assert list(observation[env.fields["question_args"]]) == [*env.record.moves[-1].rolls, 0, 0, 0]


# Damaged saves

JUNK = [None, True, -1, 0, 1, 7, 10**9, "", "x", [], [[]], [1, 2], ["a"], {}]
NAMES = [
    "__class__",
    "_close",
    "_Referee__nothing",
    "roll",
    "throw",
    "cells",
    "said",
    "walk",
    "note",
]


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_a_damaged_question_is_refused_or_can_be_played_on():
    text = dumps(Record(TALKATIVE, played(TALKATIVE, tower.new(), "roll 1").state))
    rng, refused = Random(0), 0
    for _ in range(600):
        data = json.loads(text)
        holder, key = rng.choice(list(places(data["start"]["question"])))
        holder[key] = rng.choice([*NAMES, "first", "second"] if key == "name" else JUNK)
        try:
            record = from_data(data, variants=[TALKATIVE])
        except DiceGamesError:
            refused += 1
        else:
            assert record.play(bots.random, Seeded(1), until=lambda move: move.state.ply > 9).moves
    assert 300 < refused < 600


@pytest.mark.parametrize("name", NAMES[:7])
def test_a_save_can_name_only_a_public_method(name):
    data = to_data(AT_THE_FOOT)
    data["question"]["waiting"][0]["name"] = name
    with pytest.raises(InvalidRulesError, match="cannot have left there"):
        optional_ladder.legal_actions(from_data(data))


# Mistakes


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ((), "needs every answer"),
        ((print,), "needs every answer"),
        (("a", "A"), "text of its own"),
        ((1.5,), "a str, an int or a bool"),
    ],
)
def test_a_question_must_declare_its_answers(answers, message):
    with pytest.raises(InvalidArgumentError, match=message):
        question(*answers)


@pytest.mark.parametrize(
    ("method", "mistake", "message"),
    [
        ("land", lambda self: self.ask(self.ladder, among=[]), "among is empty"),
        ("land", lambda self: self.ask(self.ladder, among="climb"), "among must be a list"),
        ("land", lambda self: self.ask(self.ladder, among=["fly"]), "'fly', which the @question"),
        ("land", lambda self: self.ask(self.finish), "ask needs a method marked with @question"),
        ("land", lambda self: self.ask(self.ladder, []), "args must be hashable"),
        ("land", lambda self: self.ask(self.ladder, seat=2), "to_move must be a seat"),
        ("land", lambda self: self.then(lambda: None), "then takes a method of self"),
        ("land", lambda self: self.then(super(OptionalLadder, self).land), "method of super"),
        ("land", lambda self: self.then(self.ladder, "climb"), "no question, and not ladder"),
        ("actions", lambda self: self.ask(self.ladder), "ask cannot be called from actions"),
    ],
)
def test_a_mistake_in_asking_is_named(method, mistake, message):
    game = variant(tower, type("Faulty", (OptionalLadder,), {method: mistake}), name="faulty")
    with pytest.raises(InvalidRulesError, match=f"Faulty made a mistake: .*{message}"):
        game.step(tower.new(), Roll(), Dice(1))


def test_an_answer_is_a_str_an_int_or_a_bool():
    with pytest.raises(InvalidActionError, match="not None"):
        Answer("ladder", None)


def test_a_card_without_its_prefix_is_told_about_it():
    rule = type("Poison", (duel.Referee,), {"deck": lambda self: ["key", "door", "poison"]})
    with pytest.raises(InvalidRulesError, match=r"'x-poison', not 'poison'"):
        variant(duel, rule, name="poison").new(None, Seeded(1))


# Names that a rule may use for itself

FREE_NAMES = ["draw", "seats", "acting", "question", "variant", "winners", "scores", "end_turn"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("base", [tower, duel, crawl], ids=lambda base: base.name)
@pytest.mark.parametrize(
    "kind", [lambda: Memory(0), lambda: Option(True), lambda: lambda self: 1 / 0]
)
def test_a_rule_may_use_a_name_that_its_referee_never_calls(base, kind):
    def set_up(self):
        _ = self.question, self.variant, self.winners, self.scores, self.end_turn

    rule = type("Old", (base.Referee,), {name: kind() for name in FREE_NAMES} | {"set_up": set_up})
    game = variant(base, rule, name="old")
    assert play(game, bots.random, Seeded(1)).moves == play(base, bots.random, Seeded(1)).moves


@pytest.mark.parametrize("name", ["ask", "then", "resign"])
@pytest.mark.parametrize("member", [lambda: Memory(0), lambda: lambda self: None])
def test_ask_then_and_resign_can_only_be_overridden(name, member):
    rule = type("Rule", (duel.Referee,), {name: member(), "set_up": lambda self: None})
    with pytest.raises(InvalidArgumentError, match=f"(?i)rule Rule .* {name}.* rename it"):
        variant(duel, rule, name="clash")


# Default rules


def test_a_variant_may_have_default_rules_and_passes_them_on():
    class Calm(crawl.Referee):
        def set_up(self):
            pass

    for game in shop, variant(shop, name="outer"), variant(shop, Calm, name="calm"):
        assert game.new(None, Seeded(1)).rules == game.Rules() == crawl.EVEN
        assert game.Rules(levels=1) == attrs.evolve(crawl.EVEN, levels=1)
    assert pickle.loads(pickle.dumps(shop)).Rules() == crawl.EVEN
    with pytest.raises(InvalidRulesError, match=r"must be a crawl\.Rules"):
        variant(crawl, name="wrong", rules=tower.CLASSIC)


# Staying on a level


class MayStay(crawl.Referee):
    def leave_level(self):
        if self.face_down:
            self.ask(self.leave, seat=0)
        else:
            super().leave_level()

    @question("go on", "stay")
    def leave(self, answer):
        if answer == "go on":
            super().leave_level()


MAY_STAY = variant(crawl, MayStay, name="may stay")
FOUR_COINS = crawl.Rules(levels=1, monsters=0, traps=1, meat=0, hearts=0, empty=1)


def test_a_traveller_who_stays_is_asked_again_after_the_next_coin():
    record = Record(MAY_STAY, MAY_STAY.new(FOUR_COINS, coins=["key", "door", "trap", "empty"]))
    for text in "flip 0", "flip 1", "leave stay", "flip 2":
        record = submitted(record, text, Dice())
        assert (record.state.question is not None) == (text == "flip 1")
    with pytest.raises(LimitError, match="Only a house rule"):
        crawl.odds(attrs.evolve(record.moves[2].state, variant=None))
    record = submitted(record, "roll", Dice(6))
    assert submitted(record, "leave stay", Dice()).state.question is None
    assert submitted(record, "leave go on", Dice()).state.winner == 0


def test_a_rule_that_lets_the_traveller_stay_keeps_the_contract_and_is_solved():
    testing.check_game(MAY_STAY, FOUR_COINS)
    start = MAY_STAY.new(FOUR_COINS, Seeded(1))
    assert solve(MAY_STAY, start, merge=True) == pytest.approx(
        crawl.odds(attrs.evolve(start, variant=None))
    )


def test_a_traveller_cannot_stay_at_an_empty_table():
    rule = type("Never", (crawl.Referee,), {"leave_level": lambda self: None})
    with pytest.raises(InvalidRulesError, match="leave the level when no coin is left"):
        play(
            variant(crawl, rule, name="never"),
            bots.random,
            Seeded(1),
            attrs.evolve(FOUR_COINS, traps=0),
        )


def test_damage_behind_a_question_that_repeats_is_refused():
    class Again(tower.Referee):
        def land(self):
            self.ask(self.again, 5)

        @question("yes")
        def again(self, answer, left):
            if left:
                self.ask(self.again, left - 1)

    game = variant(tower, Again, name="again")
    data = to_data(game.step(game.new(), Roll(), Dice(1))[0])
    assert game.legal_actions(from_data(data))
    data["question"]["waiting"][0]["args"] = []
    with pytest.raises(InvalidRulesError, match="cannot go on from the open question"):
        game.legal_actions(from_data(data))
