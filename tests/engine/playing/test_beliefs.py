"""Beliefs against Bayes' rule worked by hand, and against the frequencies in real games."""

from collections import Counter, defaultdict
from fractions import Fraction

import attrs
import pytest
from crawl_rules import SecretTrap
from duel_rules import BACK, FaceDown, SecretBid

from dicegames import (
    Dice,
    InvalidArgumentError,
    LimitError,
    Memory,
    PerSeat,
    Record,
    Referee,
    RulesChangedError,
    Seeded,
    bots,
    crawl,
    duel,
    dumps,
    loads,
    make_game,
    play,
    question,
    study,
    tower,
    variant,
)
from dicegames._engine import odometer
from dicegames._engine.playing import beliefs
from dicegames._studies import planning
from tests.examples.worked import played, secret_bid, secret_trap
from tests.saves import stored_rules


def chances(memory, record, seat=0):
    found = Counter()
    for state, chance in record.view(seat).beliefs().items():
        found[memory.of(state)] += chance
    return {value: str(chance) for value, chance in found.items()}


class SecretDie(tower.Referee):
    """The die has 4 sides with a chance of 2/3, and else 6. Nobody knows which."""

    size = Memory(0, seen_by=[])

    def set_up(self):
        self.size = self.draw([4, 4, 6])

    def act(self, action):
        self.move(self.throw(1, self.size))


class SortedPair(SecretDie):
    def act(self, action):
        self.move(self.throw(self.size // 2, 2, sort=True)[-1:])


class Quiet(SecretDie):
    def act(self, action):
        self.move((min(self.roll(self.size), 4),))


@pytest.mark.parametrize(
    ("rule", "moves", "wanted"),
    [
        (SecretDie, [], {4: "2/3", 6: "1/3"}),
        (SecretDie, ["roll 2"], {4: "3/4", 6: "1/4"}),  # 2/3 * 1/4 against 1/3 * 1/6.
        (SecretDie, ["roll 2", "roll 1"], {4: "9/11", 6: "2/11"}),
        (SecretDie, ["roll 2", "roll 5"], {6: "1"}),
        (SortedPair, ["roll 2 1 1"], {6: "1"}),
        (Quiet, ["roll 6"], {4: "1/2", 6: "1/2"}),  # 2/3 * 1/4 against 1/3 * 3/6.
    ],
)
@pytest.mark.parametrize("wrapped", [False, True])
def test_what_the_dice_show_is_evidence(rule, moves, wanted, wrapped):
    game = base = variant(tower, rule, name="die")
    if wrapped:
        game = variant(base, name="wrapped", step=lambda *args: base.step(*args))
    start = game.new(None, Seeded(next(n for n in range(99) if Seeded(n).roll(3, -1, 0) == 3)))
    assert chances(SecretDie.size, played(game, start, *moves)) == wanted


class Cards(tower.Referee):
    """Seat 1 has a card from 1 to 3, and picks a number up to it. Then it may show a 3."""

    hand = PerSeat(0, secret=True)
    picked = Memory(0, seen_by=[1])

    def set_up(self):
        self.hand[1] = self.roll(3)
        self.ask(self.pick, among=range(1, self.hand[1] + 1), seat=1)

    @question(1, 2, 3, secret=True)
    def pick(self, number):
        self.picked = number
        self.ask(self.talk)

    @question("pass", "show")
    def talk(self, answer):
        if answer == "show":
            self.cells[1] = self.picked


cards = variant(tower, Cards, name="cards")


def with_card(card, *moves):
    start = next(s for n in range(99) if Cards.hand.of(s := cards.new(None, Seeded(n)))[1] == card)
    return played(cards, start, *moves)


def test_secret_answers_are_equally_likely_and_an_open_choice_is_no_evidence():
    for moves in ["pick:1"], ["pick:1", "talk:pass"]:
        assert chances(Cards.picked, with_card(3, *moves)) == {1: "11/18", 2: "5/18", 3: "1/9"}


def test_a_secret_answer_that_is_shown_is_evidence_of_what_was_on_offer():
    record = with_card(3, "pick:2", "talk:show")  # 1/3 * 1/2 against 1/3 * 1/3.
    assert chances(Cards.hand, record) == chances(Cards.hand, record, None)
    assert chances(Cards.hand, record) == {(0, 2): "3/5", (0, 3): "2/5"}
    assert record.view(1).beliefs() == {record.state: 1}


def test_a_resignation_is_no_evidence():
    assert chances(Cards.picked, with_card(1, "pick:1").resign(1))[1] == "11/18"


def test_each_coin_that_was_safe_makes_the_others_more_likely_to_hide_the_trap():
    rules = crawl.Rules(layout="chaotic", monsters=0, traps=0, meat=0, hearts=0, empty=3)
    start = secret_trap.new(rules, coins=["empty"] * 3 + ["key", "door"])
    record = played(secret_trap, start, "plant:4", "flip:0", "flip:1")
    assert chances(SecretTrap.snare, record) == {2: "1/3", 3: "1/3", 4: "1/3"}
    assert {state.coins for state in record.view(1).beliefs()} == {None}


@pytest.mark.parametrize(
    "game", [secret_trap, secret_bid, variant(duel, FaceDown, SecretBid, name="both"), crawl]
)
def test_at_real_size_the_truth_is_among_the_beliefs_and_each_can_be_stepped(game):
    for seed in range(4):
        record = play(game, bots.random, Seeded(seed)).undo(2 if seed % 2 else 1)
        truth = record.state
        truth = attrs.evolve(truth, coins=None) if isinstance(truth, crawl.State) else truth
        found = record.view(0).beliefs()
        assert found[truth] > 0
        assert sum(found.values()) == 1
        for state in found:
            assert game.view(state, 0) == game.view(truth, 0)
            assert game.step(state, game.legal_actions(state)[0], Seeded(0))[0].ply == truth.ply + 1


class Gusts(Cards):
    """A secret roll, a secret answer and a throw all go into one walk."""

    def move(self, faces):
        super().move((1 + (faces[0] + self.picked + self.roll(self.hand[1]) > 4),))


def test_beliefs_are_the_frequencies_in_many_games():
    game = variant(tower, Gusts, name="gusts", rules=tower.Rules(sides=2))
    truths, views = defaultdict(Counter), {}
    for seed in range(2500):
        dice = Seeded(seed)
        record = Record(game, game.new(None, dice))
        record = record.play(bots.random, dice, until=lambda move: move.state.ply == 3)
        key = record.events, record.state.cells
        truths[key][record.state] += 1
        views[key] = record
    assert len(truths) > 10
    for key, counts in truths.items():
        found, games = views[key].view(0).beliefs(), counts.total()
        assert counts.keys() <= found.keys()
        for state, chance in found.items():
            assert (counts[state] - games * chance) ** 2 <= 4**2 * games * chance * (1 - chance)


def test_the_first_seat_and_the_cells_may_be_given_by_hand_and_an_app_may_add_notes():
    start = cards.new(None, Seeded(1), cells=[7, 9], first=1)
    start = attrs.evolve(start, extra=(("app:room", 7), *start.extra))
    assert [*Record(cards, start).view(0).beliefs().values()] == [Fraction(1, 3)] * 3


class SecretDeal(duel.Referee):
    order = Memory((), seen_by=[1])

    def lay_out(self):
        self.order = tuple(super().lay_out())
        return [BACK] * len(self.order)


class SecondDeal(SecretDeal):
    def lay_out(self):
        table = duel.Referee.lay_out(self)
        super().lay_out()
        return table


@pytest.mark.parametrize("rule", [SecretDeal, SecondDeal])
def test_a_shuffle_that_is_not_on_the_table_has_every_order(rule):
    game = variant(duel, rule, name="deal")
    start = game.new(duel.Rules(skulls=1, potions=0, meat=0, hearts=0, books=0), Seeded(1))
    assert [*chances(rule.order, Record(game, start)).values()] == ["1/6"] * 6


def test_too_many_states_are_refused(monkeypatch):
    monkeypatch.setattr(beliefs, "MAX_BELIEFS", 50)
    game = variant(duel, SecretDeal, name="deal")
    with pytest.raises(LimitError, match=r"More than 50 states.*draw it when it is turned up"):
        Record(game, game.new(None, Seeded(1))).view(0).beliefs()


def test_a_record_that_starts_in_mid_game_is_refused_only_if_something_is_hidden():
    record = Record(cards, with_card(3, "pick:1").state)
    with pytest.raises(InvalidArgumentError, match="cannot tell how this game began"):
        record.view(0).beliefs()
    record = Record(crawl, play(crawl, bots.random, Seeded(1)).undo().state)
    assert record.view(0).beliefs() == {crawl.view(record.state): 1}


@pytest.mark.parametrize(
    "game", [stored_rules.secret_trap, variant(cards, name="own view", view=cards.view)]
)
def test_a_game_that_makes_its_own_views_is_refused(game):
    with pytest.raises(InvalidArgumentError, match="needs declared secrets"):
        Record(game, game.new(None, Seeded(1))).view(0).beliefs()


class KnowsTheKey(crawl.Referee):
    hint = Memory(None, seen_by=[1])

    def set_up(self):
        self.hint = self.coins.index("key")


class Scouts(crawl.Referee):
    hint = Memory(None, seen_by=[1])

    def flip(self, slot):
        super().flip(slot)
        self.hint = self.reveal(self.face_down[-1])


@pytest.mark.parametrize("rule", [KnowsTheKey, Scouts])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_rule_that_looks_under_a_coin_is_refused(rule, seat):
    game = variant(crawl, rule, name="peek")
    with pytest.raises(InvalidArgumentError, match="reads the coins"):
        played(game, game.new(None, Seeded(1)), "flip:0").view(seat).beliefs()


class Hands(Referee):
    hand = PerSeat((), secret=True)

    def set_up(self):
        self.hand = [tuple(sorted(self.roll(3) for _ in range(2))) for _ in range(2)]

    def every_action(self):
        return ["high", "low"]

    def act(self, action):
        self.win(int((self.hand[0] > self.hand[1]) != (action == "high")))
        self.end()


def test_the_deal_is_tried_once_for_all_games_and_each_gets_its_own_beliefs(monkeypatch):
    game, deals, set_up = make_game(Hands, name="hands"), [], beliefs._FirstGuesses
    monkeypatch.setattr(beliefs, "_FirstGuesses", lambda *args: deals.append(1) or set_up(*args))
    for seed in range(6):
        record = Record(game, game.new(None, Seeded(seed)))
        own, found = Hands.hand.of(record.state)[0], chances(Hands.hand, record)
        assert (len(found), found[own, (1, 1)], found[own, (1, 2)]) == (6, "1/9", "2/9")
    assert len(deals) == 1


def test_a_deal_with_too_many_results_is_named_and_a_study_takes_another_bot(monkeypatch):
    monkeypatch.setattr(odometer, "MAX_ROLLS", 100)
    monkeypatch.setattr(planning, "train", lambda series: bots.random)
    game = make_game(Hands, name="hands")
    with pytest.raises(LimitError, match="every way in which the game can start"):
        Record(game, game.new(None, Seeded(0))).view(0).beliefs()
    assert study(game, games=2).bot == "bots.random"


def passing(bonus=0):
    class Passing(Referee):
        card = Memory(bonus, seen_by=[])

        def set_up(self):
            self.card += (face := self.roll(3))
            if face == 3:
                self.pass_turn()

        def every_action(self):
            return ["stop"]

        def act(self, action):
            self.end()

    return make_game(Passing, name="passing")


@pytest.mark.parametrize("by_hand", [{}, {"first": 0}, {"first": 1}])
@pytest.mark.parametrize(("face", "truth"), [(1, {1: "1/2", 2: "1/2"}), (3, {3: "1"})])
def test_beliefs_know_the_first_seat_even_if_set_up_may_pass_the_turn(by_hand, face, truth):
    game = passing()
    record = loads(dumps(Record(game, game.new(None, Dice(face), **by_hand))), variants=[game])
    assert chances(game.memories["card"], record) == truth


def test_beliefs_refuse_a_record_that_began_under_another_default():
    old, new = passing(), passing(bonus=1)
    record = loads(dumps(Record(old, old.new(None, Dice(1)))), variants=[new])
    for each in record, loads(dumps(record), variants=[new]):
        with pytest.raises(RulesChangedError, match="the default of card has changed"):
            each.view(0).beliefs()
    back = loads(dumps(record), variants=[old])
    assert chances(old.memories["card"], back) == {1: "1/2", 2: "1/2"}
