"""Pictures and words for games from `make_game`, shared wins, scores and eight players."""

from xml.etree import ElementTree

import attrs
import pytest
from farkle import farkle
from pig import pig
from tower_rules import MovingLadders, Push, Teams

from dicegames import (
    Dice,
    Ended,
    InvalidArgumentError,
    InvalidRulesError,
    Memory,
    PerSeat,
    Referee,
    Roll,
    Rolled,
    make_game,
    render,
    tower,
    variant,
)


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_game_of_ones_own_is_a_table_of_its_labelled_memories():
    state, _ = pig.step(pig.new(pig.Rules(players=3)), "roll", Dice(5))
    state, _ = pig.resign(pig.step(state, "hold", Dice())[0], 2)
    state, events = pig.step(state, "roll", Dice(4))
    details = {"game": pig, "events": events, "names": ["Ann", "Bob", "Cy"]}
    assert render.text(state, **details).splitlines() == [
        "        Score",
        "   Ann  5",
        ">  Bob  0",
        "   Cy   0      resigned",
        "This turn 4",
        "",
        "🎲 Bob rolls 4.",
    ]
    assert words_in(render.svg(state, **details)) == [
        *("pig", "Score", "Ann", "5", "Bob", "0", "Cy", "0", "resigned"),
        *("Bob rolls 4.", "Bob to move", "This turn 4"),
    ]


def test_the_table_hides_secrets_and_keeps_a_users_text_as_text():
    class Marked(Referee):
        hands = PerSeat("<b>\x1b", label="<i>", secret=True)

        def every_action(self):
            return ["go"]

        def act(self, action):
            self.end()

    game = make_game(Marked, name="<script>")
    words = words_in(render.svg(game.new(), game=game, seat=1))
    assert words[:6] == ["<script>", "<i>", "Player 1", "?", "Player 2", r"<b>\x1b"]


def test_several_winners_are_named_and_marked():
    game = variant(tower, Teams, name="teams")
    state, _ = game.step(game.new(tower.Rules(players=6), cells=[98] * 6), Roll(), Dice(2))
    assert "Octopus, Turtle and Crab win" in words_in(render.svg(state, game=game))
    assert [line[0] for line in render.text(state, game=game).splitlines()[-6:]] == [*"* * * "]


def test_scores_are_drawn_and_told():
    state, _ = farkle.step(farkle.new(), "bank", Dice())
    state = attrs.evolve(state, scores=(350,))
    assert render.text(state, game=farkle).endswith("Scores: Player 1 (350)\n\nThe game is over")
    told = render.narrate(Ended(None), names=["Ann"], state=state)
    assert told == "The game is over. Scores: Ann (350)."


@pytest.mark.parametrize(
    ("faces", "words"), [((6,), "6"), ((6, 4), "6 and 4"), ((6, 4, 3, 1), "6, 4, 3 and 1")]
)
def test_a_throw_is_told_as_a_list(faces, words):
    assert render.narrate(Rolled(0, faces)) == f"Player 1 rolls {words}."


def test_the_rules_have_the_docstring_of_each_class():
    game = variant(tower, Teams, Push, name="both")
    rules = game.Rules()
    assert render.rules(rules, game=game) == (*render.rules(rules), Teams.__doc__, Push.__doc__)
    assert render.rules(pig.Rules(), {"rules.Pig": "Würfle."}, game=pig) == ("Würfle.",)
    with pytest.raises(InvalidArgumentError, match="pass it as game="):
        render.rules(pig.Rules())
    with pytest.raises(InvalidArgumentError, match="the Rules of 'pig'"):
        render.rules(rules, game=pig)


def test_a_catalogue_translates_an_action_that_is_a_str():
    assert render.label("hold", {"action.hold": "Halten"}) == "Halten"


def test_each_of_eight_tokens_on_one_cell_has_its_own_place():
    root = ElementTree.fromstring(render.svg(tower.new(tower.Rules(players=8))))
    assert len({token.get("transform") for token in root.findall("*[@data-seat]")}) == 8
    assert len({*render.names(tower), *render.names(tower, "ru")}) == 16


def test_the_pictures_and_the_tokens_follow_the_jumps_in_force():
    game = variant(tower, MovingLadders, name="moving")
    state, _ = game.step(game.new(), Roll(), Dice(1))
    assert " 5^23" in render.text(state, game=game)
    picture = render.svg(state, game=game)
    assert "Ladder from 5 to 23" in picture
    assert "Ladder from 4 to 23" not in picture
    assert [game.step(state, Roll(), Dice(face))[0].cells[1] for face in (3, 4)] == [4, 23]


@pytest.mark.parametrize("offset", [None, 0])
def test_a_secret_jump_is_drawn_only_for_the_seat_that_knows_it(offset):
    class SecretPit(tower.Referee):
        pit = Memory(30, seen_by=[1])

        def jumps_in_force(self):
            return super().jumps_in_force() | {self.pit if offset is None else self.pit + offset: 2}

    game = variant(tower, SecretPit, name="secret pit")
    pictures = [render.text(game.new(), game=game, seat=seat) for seat in (0, 1)]
    assert [("30v2" in each, "4^23" in each) for each in pictures] == [(False, True), (True, True)]


def test_a_chain_of_jumps_in_a_circle_is_refused():
    class Circle(tower.Referee):
        def jumps_in_force(self):
            return {2: 5, 5: 2}

    game = variant(tower, Circle, name="circle")
    with pytest.raises(InvalidRulesError, match=r"Circle .* lead in a circle"):
        game.step(game.new(tower.Rules(chain=True)), Roll(), Dice(1))
