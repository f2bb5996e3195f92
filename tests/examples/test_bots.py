import attrs
import pytest
from crawl_rules import Flee
from look_ahead import game, look_ahead

from dicegames import Roll, Seeded, crawl, grade


@pytest.mark.parametrize(("life", "choice"), [(3, Flee()), (1, Roll())])
def test_the_look_ahead_bot_flees_a_tough_monster_unless_that_would_kill_it(life, choice):
    state = game.view(attrs.evolve(game.new(crawl.EVEN, Seeded(1)), phase="fight", life=life))
    assert look_ahead(state, game.legal_actions(state), None) == choice


def test_the_look_ahead_bot_gives_little_away_where_the_variant_can_be_solved():
    rules = crawl.Rules(levels=1, life=3, monsters=2, traps=0, meat=0, hearts=0, empty=0)
    careful, plain = (grade(game, bot, 60, 1, rules).rate for bot in (look_ahead, crawl.heuristic))
    assert plain.high < careful.low
