from pathlib import Path

import attrs
import balance
import pytest
from crawl_rules import Flee
from look_ahead import game, look_ahead

from dicegames import Roll, Seeded, crawl, grade

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")


@pytest.mark.parametrize(("life", "choice"), [(3, Flee()), (1, Roll())])
def test_the_look_ahead_bot_flees_a_tough_monster_unless_that_would_kill_it(life, choice):
    state = game.view(attrs.evolve(game.new(crawl.EVEN, Seeded(1)), phase="fight", life=life))
    assert look_ahead(state, game.legal_actions(state), None) == choice


def test_the_look_ahead_bot_gives_little_away_where_the_variant_can_be_solved():
    rules = crawl.Rules(levels=1, life=3, monsters=2, traps=0, meat=0, hearts=0, empty=0)
    careful, plain = (grade(game, bot, 60, 1, rules).rate for bot in (look_ahead, crawl.heuristic))
    assert plain.high < careful.low


def test_balancing_finds_the_fair_rules_that_the_manual_shows(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    balance.main()
    printed = capsys.readouterr().out
    assert printed.startswith("50.0%")
    assert printed in PAGE
    assert (tmp_path / "balance.png").read_bytes().startswith(b"\x89PNG")
