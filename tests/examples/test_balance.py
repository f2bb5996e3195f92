import runpy
from functools import partial

import dicegames
from dicegames import crawl, sweep


def test_the_example_draws_its_sweep(tmp_path, monkeypatch):
    small = partial(sweep, rules=crawl.Rules(levels=1, traps=0, meat=0, hearts=0), games=10)
    monkeypatch.setattr(dicegames, "sweep", small)
    monkeypatch.chdir(tmp_path)
    result = runpy.run_module("balance")["result"]
    assert result[6, 2].rates[0].value > result[2, 6].rates[0].value
    assert (tmp_path / "balance.png").read_bytes().startswith(b"\x89PNG")
