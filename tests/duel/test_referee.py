import attrs
import pytest

from dicegames import (
    Dice,
    IllegalActionError,
    InvalidActionError,
    InvalidArgumentError,
    InvalidRollError,
    InvalidRulesError,
    Script,
    Seeded,
    crawl,
    duel,
)
from dicegames.duel import (
    Died,
    Ended,
    Healed,
    Hurt,
    Inherited,
    Pick,
    Player,
    Roll,
    Rolled,
    Rules,
    Shielded,
    ShowdownBegan,
    Tied,
    Took,
    Wasted,
    Won,
    WonLot,
)

RED, BLUE = 0, 1
EXAMPLE = (
    *("skull", "key", "book", "potion"),
    *("skull", "door", "meat", "meat"),
    *("heart", "potion", "skull", "skull"),
)
either_seat = pytest.mark.parametrize(("me", "rival"), [(RED, BLUE), (BLUE, RED)])
either_prize = pytest.mark.parametrize(("one", "other"), [("key", "door"), ("door", "key")])


def table(cards, first=RED, **options):
    """Lay out these cards, under rules with just that deck."""
    cards = cards.split()
    kinds = {"skulls": "skull", "potions": "potion", "meat": "meat", "hearts": "heart"}
    counts = {name: cards.count(card) for name, card in (kinds | {"books": "book"}).items()}
    return duel.new(Rules(**counts, **options), cards=cards, first=first)


def roll(state, *faces):
    return duel.step(state, Roll(), Dice(*faces))


def take(state, *cards):
    """Let the seats take these cards in turn. Return the state, and what the last card did."""
    for card in cards:
        if state.phase == "book":
            state, (took, *events) = duel.step(state, Pick(state.cards.index(card)), Dice())
        else:
            total = next(n for n in range(2, 13) if state.cards[duel.target(state, n)] == card)
            state, (_, took, *events) = roll(state, total // 2, total - total // 2)
        assert took.card == card
    return state, events


def test_the_authors_example():
    state, story = duel.new(cards=EXAMPLE, first=RED), []
    dice = Script((3, 2), (1, 2), (4, 2), (3, 2), (2, 3), (1, 5))
    while not state.over:
        state, events = duel.step(state, Roll(), dice)
        story.append(events)
    assert story == [
        (Rolled(RED, (3, 2)), Took(RED, 4, "skull"), Hurt(RED, 1)),
        (Rolled(BLUE, (1, 2)), Took(BLUE, 9, "potion"), Hurt(BLUE, 1)),
        (Rolled(RED, (4, 2)), Took(RED, 6, "meat"), Healed(RED, 2)),
        (Rolled(BLUE, (3, 2)), Took(BLUE, 5, "door")),
        (Rolled(RED, (2, 3)), Took(RED, 7, "meat"), Wasted(RED, "meat")),
        (Rolled(BLUE, (1, 5)), Took(BLUE, 1, "key"), Won(BLUE), Ended(BLUE)),
    ]
    assert state.players == (
        Player(life=2, taken=("skull", "meat", "meat")),
        Player(life=1, has_key=True, has_door=True, taken=("potion", "door", "key")),
    )
    assert [slot for slot, card in enumerate(state.cards) if card is None] == [1, 4, 5, 6, 7, 9]
    assert (state.ply, state.winner, state.ending) == (6, BLUE, "escape")


def test_a_duel_begins_with_twelve_cards_a_heart_each_and_the_lot():
    state = duel.new(None, Seeded(1))
    assert sorted(state.cards) == sorted(EXAMPLE)
    assert state.players == (Player(life=2), Player(life=2))
    assert (state.phase, state.pending, state.to_move, state.ply) == ("lot", None, RED, 0)
    assert (state.seats, state.winner, state.over, state.ending) == (2, None, False, None)
    assert duel.legal_actions(state) == (Roll(),)


def test_a_shuffle_needs_dice_and_hand_set_cards_use_none():
    with pytest.raises(InvalidArgumentError, match="Seeded"):
        duel.new()
    assert duel.new(None, Dice(), cards=EXAMPLE).cards == EXAMPLE


@pytest.mark.parametrize("first", [RED, BLUE])
def test_naming_the_first_seat_skips_the_lot(first):
    state = duel.new(None, Seeded(1), first=first)
    assert (state.phase, state.to_move, state.ply) == ("turn", first, 0)
    assert state.cards == duel.new(None, Seeded(1)).cards


@pytest.mark.parametrize("first", [-1, 2, True, "red"])
def test_the_first_seat_is_red_or_blue(first):
    with pytest.raises(InvalidRulesError, match="first"):
        duel.new(cards=EXAMPLE, first=first)


def test_in_the_lot_red_rolls_one_die_and_then_blue_is_due():
    state, events = roll(duel.new(cards=EXAMPLE), 4)
    assert (state.phase, state.pending, state.to_move, state.ply) == ("lot", 4, BLUE, 1)
    assert events == (Rolled(RED, (4,)),)


@pytest.mark.parametrize(("red", "blue", "first"), [(4, 3, RED), (4, 5, BLUE), (6, 1, RED)])
def test_the_higher_die_of_the_lot_moves_first(red, blue, first):
    state, events = roll(roll(duel.new(cards=EXAMPLE), red)[0], blue)
    assert state == attrs.evolve(duel.new(cards=EXAMPLE, first=first), ply=2)
    assert events == (Rolled(BLUE, (blue,)), WonLot(first))


def test_a_tied_lot_is_rolled_again():
    state, events = roll(roll(duel.new(cards=EXAMPLE), 3)[0], 3)
    assert state == attrs.evolve(duel.new(cards=EXAMPLE), ply=2)
    assert events == (Rolled(BLUE, (3,)), Tied())


@pytest.mark.parametrize(
    ("seat", "faces", "slot"),
    [(RED, (1, 1), 1), (RED, (6, 6), 11), (BLUE, (1, 1), 10), (BLUE, (6, 6), 0)],
)
def test_red_counts_up_from_slot_0_and_blue_down_from_the_last(seat, faces, slot):
    state, events = roll(duel.new(cards=EXAMPLE, first=seat), *faces)
    assert events[:2] == (Rolled(seat, faces), Took(seat, slot, EXAMPLE[slot]))
    assert state.cards == (*EXAMPLE[:slot], None, *EXAMPLE[slot + 1 :])
    assert (state.phase, state.to_move, state.ply) == ("turn", 1 - seat, 1)


def test_each_count_starts_afresh_skips_empty_slots_and_wraps_round():
    state, slots = table("key meat meat meat meat meat door"), []
    for faces in (1, 1), (2, 2), (1, 1), (5, 5), (6, 5):
        state, events = roll(state, *faces)
        slots.append(events[1].slot)
    assert slots == [1, 3, 2, 5, 4]


@pytest.mark.parametrize(("first", "faces"), [(None, (7,)), (RED, (7, 1)), (RED, (1, 7))])
def test_the_dice_have_six_sides(first, faces):
    with pytest.raises(InvalidRollError, match="1 to 6"):
        roll(duel.new(cards=EXAMPLE, first=first), *faces)


def test_target_gives_the_slot_that_a_count_reaches():
    state, _ = roll(table("key meat door skull"), 1, 1)
    assert [duel.target(state, total, RED) for total in range(1, 6)] == [0, 2, 3, 0, 2]
    assert [duel.target(state, total, BLUE) for total in range(1, 6)] == [3, 2, 0, 3, 2]
    assert duel.target(state, 3) == 0


@pytest.mark.parametrize(("total", "seat"), [(0, None), (2.0, None), (None, None), (2, 2), (2, -1)])
def test_target_needs_a_count_and_a_seat(total, seat):
    with pytest.raises(InvalidArgumentError):
        duel.target(duel.new(cards=EXAMPLE), total, seat)


def test_a_count_reaches_nothing_on_an_empty_table():
    with pytest.raises(InvalidArgumentError, match="empty"):
        duel.target(take(table("key door"), "key", "door")[0], 2)


@either_seat
@pytest.mark.parametrize("harm", ["skull", "potion"])
def test_a_skull_or_potion_costs_half_a_heart(me, rival, harm):
    state, events = take(table("key door skull potion", me), harm)
    assert (state.players[me], state.players[rival]) == (
        Player(life=1, taken=[harm]),
        Player(life=2),
    )
    assert events == [Hurt(me, 1)]


def test_meat_gives_back_half_a_heart_up_to_the_starting_life():
    state = table("key door skull skull meat meat meat heart heart", BLUE, life=5)
    state, _ = take(state, "skull", "heart", "skull", "heart")
    state, events = take(state, "meat")
    assert (state.players[BLUE].life, events) == (4, [Healed(BLUE, 4)])
    state, events = take(state, "meat")
    assert (state.players[RED].life, events) == (5, [Wasted(RED, "meat")])
    state, events = take(state, "meat")
    assert (state.players[BLUE].life, events) == (5, [Healed(BLUE, 5)])


def test_a_heart_is_a_shield_and_gives_no_life():
    state, events = take(table("key door skull meat heart"), "skull", "meat", "heart")
    assert (state.players[RED], events) == (Player(life=1, shields=1, taken=["skull", "heart"]), [])


@either_seat
@pytest.mark.parametrize("harm", ["skull", "potion"])
def test_a_shield_absorbs_the_next_skull_or_potion_and_is_spent(me, rival, harm):
    state, events = take(table("key door heart meat skull potion", me), "heart", "meat", harm)
    assert state.players[me] == Player(life=2, shields=0, taken=["heart", harm])
    assert (events, state.to_move) == ([Shielded(me)], rival)


def test_a_shield_protects_only_its_owner():
    state, _ = take(table("key door heart skull"), "heart", "skull")
    assert [(player.life, player.shields) for player in state.players] == [(2, 1), (1, 0)]


def test_shields_add_up():
    state = table("key door heart heart skull skull skull meat meat meat meat")
    state, _ = take(state, "heart", "meat", "heart", "meat", "skull")
    assert (state.players[RED].life, state.players[RED].shields) == (2, 1)
    assert take(state, "meat", "skull")[1] == [Shielded(RED)]
    assert take(state, "meat", "skull", "meat", "skull")[1] == [Hurt(RED, 1)]


@either_seat
def test_a_book_makes_the_same_seat_pick_any_card_at_once(me, rival):
    state, events = take(table("key book door skull", me), "book")
    assert (state.phase, state.to_move, events) == ("book", me, [])
    assert duel.legal_actions(state) == (Pick(0), Pick(2), Pick(3))
    state, events = duel.step(state, Pick(3), Dice())
    assert events == (Took(me, 3, "skull"), Hurt(me, 1))
    assert (state.phase, state.to_move, state.ply) == ("turn", rival, 2)
    assert state.players[me].taken == ("book", "skull")


def test_the_books_pick_is_not_optional():
    with pytest.raises(IllegalActionError, match=r"Pick.*0, 2"):
        roll(take(table("key book door"), "book")[0])


@pytest.mark.parametrize("slot", [1, 3, -1, 99])
def test_only_a_card_on_the_table_can_be_picked(slot):
    with pytest.raises(IllegalActionError, match=rf"slot={slot}.*0, 2"):
        duel.step(take(table("key book door"), "book")[0], Pick(slot), Dice())


@pytest.mark.parametrize("first", [None, RED])
def test_there_is_no_pick_without_a_book(first):
    with pytest.raises(IllegalActionError, match=r"book.*Roll\(\)"):
        duel.step(duel.new(cards=EXAMPLE, first=first), Pick(0), Dice())


def test_a_book_that_picks_a_book_picks_again():
    state, _ = take(table("key door book book"), "book", "book")
    assert (state.phase, state.to_move) == ("book", RED)
    assert duel.legal_actions(state) == (Pick(0), Pick(1))


@pytest.mark.parametrize("books", ["book", "book book"])
def test_a_book_on_an_empty_table_does_nothing(books):
    state = table(f"key door {books}", late_showdown=True)
    state, events = take(state, "key", "door", *books.split())
    assert (state.phase, events) == ("showdown", [Wasted(RED, "book"), ShowdownBegan()])


@either_seat
@either_prize
def test_whoever_holds_the_key_and_the_door_escapes(me, rival, one, other):
    state, events = take(table("key door meat skull", me), one)
    assert (state.players[me].has_key, state.players[me].has_door) == (one == "key", one == "door")
    assert (events, state.over) == ([], False)
    state, events = take(state, "meat", other)
    assert events == [Won(me), Ended(me)]
    assert (state.over, state.phase, state.ending) == (True, "over", "escape")
    assert (state.winner, state.to_move) == (me, me)


def test_a_book_can_win_the_game():
    assert take(table("key door meat book"), "key", "meat", "book", "door")[0].winner == RED


@either_seat
def test_a_player_dies_at_no_life_and_the_survivor_plays_on_alone(me, rival):
    state, events = take(table("key door skull meat", me, life=1), "skull")
    assert (events, state.over, state.to_move) == ([Hurt(me, 0), Died(me)], False, rival)
    state, events = take(state, "key")
    assert (events, state.over, state.to_move) == ([], False, rival)
    state, _ = take(state, "door")
    assert (state.winner, state.ending) == (rival, "escape")


@either_seat
@either_prize
def test_a_player_who_dies_hands_over_the_key_or_door(me, rival, one, other):
    state, events = take(table("key door skull heart", me, life=1), one, "heart", "skull")
    assert events == [Hurt(me, 0), Died(me), Inherited(rival, one)]
    assert state.players[me] == Player(life=0, taken=[one, "skull"])
    assert state.players[rival] == Player(
        life=1, shields=1, has_key=one == "key", has_door=one == "door", taken=["heart"]
    )
    assert take(state, other)[0].winner == rival


@either_prize
def test_the_survivor_keeps_its_own_key_or_door(one, other):
    state, events = take(table("key door skull", life=1), one, "skull")
    assert events == [Hurt(BLUE, 0), Died(BLUE)]
    assert take(state, other)[0].winner == RED


@either_seat
@either_prize
@pytest.mark.parametrize("survivor_wins", [False, True])
def test_a_handover_that_completes_the_pair_is_an_escape(me, rival, one, other, survivor_wins):
    options = {"life": 1, "late_showdown": True, "survivor_wins": survivor_wins}
    state, events = take(table("key door skull", me, **options), one, other, "skull")
    assert events == [Hurt(me, 0), Died(me), Inherited(rival, one), Won(rival), Ended(rival)]
    assert (state.winner, state.ending, state.to_move) == (rival, "escape", me)


@pytest.mark.parametrize("held", ["key", "door"])
def test_if_both_die_nobody_wins_and_nobody_inherits(held):
    state, events = take(table("key door skull potion", life=1), "skull", held, "potion")
    assert events == [Hurt(BLUE, 0), Died(BLUE), Ended(None)]
    assert (state.over, state.winner, state.ending) == (True, None, "both_dead")
    assert not any(player.has_key or player.has_door for player in state.players)


@either_seat
def test_under_survivor_wins_a_death_ends_the_game(me, rival):
    state, _ = take(table("key door skull potion meat", me, survivor_wins=True), "skull", "meat")
    state, events = take(state, "potion")
    assert events == [Hurt(me, 0), Died(me), Won(rival), Ended(rival)]
    assert (state.winner, state.ending, state.to_move) == (rival, "survivor", me)


@either_seat
@either_prize
def test_a_split_key_and_door_start_a_showdown_at_once_with_red_to_roll(me, rival, one, other):
    state, events = take(table("key door meat", me), one, other)
    assert (state.phase, state.to_move, state.over) == ("showdown", RED, False)
    assert (events, duel.legal_actions(state)) == ([ShowdownBegan()], (Roll(),))
    state, events = roll(state, 5)
    assert (state.phase, state.pending, state.to_move) == ("showdown", 5, BLUE)
    assert events == (Rolled(RED, (5,)),)


@pytest.mark.parametrize(
    ("blue", "winner", "ending", "closing"),
    [
        (3, RED, "showdown", (Won(RED), Ended(RED))),
        (5, BLUE, "showdown", (Won(BLUE), Ended(BLUE))),
        (4, None, "draw", (Tied(), Ended(None))),
    ],
)
def test_the_higher_die_wins_the_showdown_and_a_tie_is_a_draw(blue, winner, ending, closing):
    state, _ = take(table("key door"), "key", "door")
    state, events = roll(roll(state, 4)[0], blue)
    assert events == (Rolled(BLUE, (blue,)), *closing)
    assert (state.over, state.phase, state.winner, state.ending) == (True, "over", winner, ending)
    assert (state.pending, state.to_move) == (None, BLUE)


def test_a_late_showdown_waits_until_the_table_is_empty():
    state, events = take(table("key door meat heart", late_showdown=True), "key", "door", "heart")
    assert (state.phase, events) == ("turn", [])
    state, events = take(state, "meat")
    assert (state.phase, state.to_move) == ("showdown", RED)
    assert events == [Wasted(BLUE, "meat"), ShowdownBegan()]


def test_a_late_showdown_waits_for_a_books_pick():
    state, _ = take(table("key door book heart", late_showdown=True), "key", "door", "book")
    assert duel.legal_actions(state) == (Pick(3),)
    assert take(state, "heart")[1] == [ShowdownBegan()]


@pytest.mark.parametrize("action", [Roll(), Pick(3)])
def test_no_action_is_legal_once_the_game_is_over(action):
    state, _ = take(table("key door meat skull"), "key", "meat", "door")
    assert duel.legal_actions(state) == ()
    with pytest.raises(IllegalActionError, match="over"):
        duel.step(state, action, Dice())


@pytest.mark.parametrize("action", [crawl.Flip(0), crawl.Eat()])
def test_another_games_action_is_no_action_here(action):
    state = table("key door book")
    for each in state, take(state, "book")[0]:
        with pytest.raises(InvalidActionError, match=r"Roll\(\), duel.Pick\(slot\)"):
            duel.step(each, action, Dice())


def test_duel_hides_nothing():
    state = duel.new(cards=EXAMPLE)
    assert [duel.view(state, seat) for seat in (None, RED, BLUE)] == [state] * 3


@either_seat
def test_a_rival_as_weak_as_the_dead_player_inherits_too(me, rival):
    state = attrs.evolve(table("skull key door", first=me, life=1), phase="book")
    players = [attrs.evolve(each, has_key=seat == me) for seat, each in enumerate(state.players)]
    state = attrs.evolve(state, players=players, cards=["skull", None, "door"])
    state, _ = duel.step(state, Pick(0), Dice())
    assert (state.players[me].has_key, state.players[rival].has_key) == (False, True)
