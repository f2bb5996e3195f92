import json
import math
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Barrier

import attrs
import pytest
import server
from client import check_fair, play_and_resign
from fastapi.testclient import TestClient

from dicegames import (
    Keyed,
    Record,
    bots,
    crawl,
    dumps,
    from_data,
    loads,
    play,
    render,
    to_data,
)

KEY = bytes(range(32))


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("DICE_DB", str(tmp_path / "games.db"))
    numbers = count()  # Fixed keys give fixed games.
    monkeypatch.setattr(server.secrets, "token_urlsafe", lambda size: f"id{next(numbers)}")
    keys = (KEY + bytes([number]) for number in count())
    monkeypatch.setattr(server.secrets, "token_bytes", lambda size: next(keys))
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as db:
        yield db


@pytest.fixture
def client(database):
    with TestClient(server.create_app()) as client:
        yield client


def move(client, game, action=None):
    body = {"action": action or game["seen"]["actions"][0], "ply": game["seen"]["state"]["ply"]}
    return client.post(f"/games/{game['id']}", json=body)


def stored(database, game):
    (save,) = database.execute("SELECT save FROM records WHERE id = ?", [game["id"]]).fetchone()
    return loads(save).state


def store(database, game, save):
    database.execute("UPDATE records SET save = ? WHERE id = ?", [save, game["id"]])


@pytest.mark.parametrize("name", server.GAMES)
def test_a_restart_before_every_move_loses_nothing(name, database, client):
    game = client.post(f"/new/{name}").json()
    while game["seen"]["actions"]:
        with TestClient(server.create_app()) as restarted:
            assert restarted.get(f"/games/{game['id']}").json() == game
            game = move(restarted, game).json()

    players = [lambda state, actions, rng: actions[0], bots.random]
    unbroken = play(server.GAMES[name], players, Keyed(KEY + b"\0"))
    assert game["seen"] == to_data(unbroken.view(0))
    assert stored(database, game) == unbroken.state


def test_no_response_depends_on_a_hidden_coin(database, client):
    def responses(game, state):
        """Ask all that a client can, of a game with these coins."""
        store(database, game, dumps(Record(crawl, state)))
        database.execute("UPDATE records SET ply = ? WHERE id = ?", [state.ply, game["id"]])
        stale = game | {"seen": game["seen"] | {"state": {"ply": state.ply + 1}}}
        return [
            client.get(f"/games/{game['id']}"),
            move(client, game, "flip:99"),
            move(client, game, "peek"),
            move(client, stale),
            move(client, game),
        ]

    differed = 0
    for _ in range(4):
        game = client.post("/new/crawl").json()
        assert game["seen"]["state"]["coins"] is None
        while game["seen"]["actions"]:
            state = stored(database, game)
            hidden = [
                slot for slot in state.face_down if f"flip:{slot}" != game["seen"]["actions"][0]
            ]
            swaps = dict(zip(hidden, reversed(hidden), strict=True))
            coins = [state.coins[swaps.get(slot, slot)] for slot in range(len(state.coins))]
            other = attrs.evolve(state, coins=coins)
            differed += other != state

            theirs, ours = responses(game, other), responses(game, state)
            assert [each.status_code for each in ours] == [200, 409, 422, 409, 200]
            game = ours[-1].json()
            if not game["seen"]["actions"]:  # The last answer reveals all.
                del theirs[-1], ours[-1]
            assert [each.text for each in theirs] == [each.text for each in ours]
            assert not any(KEY.hex() in each.text for each in ours)
    assert differed > 10


def test_each_game_has_dice_of_its_own(database, client):
    first, second = (stored(database, client.post("/new/crawl").json()) for _ in range(2))
    assert first == crawl.new(None, Keyed(KEY + b"\0"))
    assert first.coins != second.coins


def test_a_repeated_request_plays_once(database, client):
    game = client.post("/new/tower").json()
    first, again = move(client, game), move(client, game)
    assert (first.status_code, again.status_code) == (200, 409)
    assert (again.json()["code"], again.json()["reason"]) == ("illegal_action", "stale")
    assert stored(database, game) == from_data(first.json()["seen"]["state"])


def test_a_double_click_on_a_coin_is_stale_though_the_coin_is_gone(client):
    game = client.post("/new/crawl").json()
    move(client, game)
    assert move(client, game).json()["reason"] == "stale"


@pytest.mark.parametrize(("query", "lang"), [("", "en"), ("?lang=ru", "ru")])
def test_a_refusal_has_a_reason_and_a_sentence_for_the_player(query, lang, client):
    url = f"/games/{client.post('/new/crawl').json()['id']}{query}"
    answer = client.post(url, json={"action": "flip:14", "ply": 0})
    assert (answer.status_code, answer.json()["reason"]) == (409, "enclosed")
    assert answer.json()["message"] == render.explain("enclosed", lang)


def test_a_language_that_the_server_lacks_is_refused(client):
    url = f"/games/{client.post('/new/crawl').json()['id']}?lang=tlh"
    answer = client.post(url, json={"action": "flip:14", "ply": 0})
    assert (answer.status_code, answer.json()["detail"][0]["loc"]) == (422, ["query", "lang"])


def test_requests_that_all_load_before_any_saves_play_once(database, client, monkeypatch):
    game, all_loaded = client.post("/new/crawl").json(), Barrier(4, timeout=60)

    def load_and_wait(*arguments):
        all_loaded.wait()
        return loads(*arguments)

    monkeypatch.setattr(server, "loads", load_and_wait)
    with ThreadPoolExecutor(4) as pool:
        answers = list(
            pool.map(lambda action: move(client, game, action), game["seen"]["actions"][:4])
        )

    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    (played,) = (answer.json() for answer in answers if answer.is_success)
    assert crawl.view(stored(database, game)) == from_data(played["seen"]["state"])
    assert {answer.json()["reason"] for answer in answers if answer.is_error} == {"stale"}
    assert not any("Flipped" in answer.text for answer in answers if answer.is_error)


@pytest.mark.parametrize(
    "body",
    [
        {"action": "roll"},
        {"action": "roll", "ply": "0"},
        {"action": "roll", "ply": False},
        {"action": 7, "ply": 0},
        {"action": "fly", "ply": 0},
        {"action": "\ud800", "ply": 0},
        {"action": "roll", "ply": 10**30},
        {"action": "roll", "ply": "\ud800"},
        {"action": "roll", "ply": math.nan},
        {"action": "roll", "ply": -math.inf},
        {"action": [math.inf], "ply": 0},
        {"\ud800": math.nan},
        math.nan,
        [],
    ],
    ids=ascii,
)
def test_a_bad_request_changes_nothing(body, client):
    game = client.post("/new/tower").json()
    url, headers = f"/games/{game['id']}", {"content-type": "application/json"}
    assert client.post(url, content=json.dumps(body), headers=headers).status_code in (409, 422)
    assert client.get(url).json() == game


@pytest.mark.parametrize("kind", ["application/json", "text/plain"])
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe\xfd",
        b'{"action": "roll", "ply": 1e999}',
        b"9" * 5000,
        b"[" * 900 + b"]" * 900,
    ],
    ids=["empty", "cut", "no text", "overflow", "long", "deep"],
)
def test_a_body_that_cannot_be_read_or_quoted_is_the_clients_fault(body, kind, client):
    url = f"/games/{client.post('/new/tower').json()['id']}"
    assert client.post(url, content=body, headers={"content-type": kind}).is_client_error


def test_only_a_422_about_the_action_has_a_code(client):
    url = f"/games/{client.post('/new/tower').json()['id']}"
    ours = client.post(url, json={"action": "fly", "ply": 0})
    theirs = client.post(url, json={"action": "roll"})
    assert (ours.status_code, ours.json()["code"]) == (422, "invalid_action")
    assert ours.json()["message"] == "That is not a move in this game."
    assert (theirs.status_code, list(theirs.json())) == (422, ["detail"])


def test_an_unknown_game_or_id_is_refused(client):
    assert client.post("/new/chess").status_code == 422
    assert client.get("/games/nothing").status_code == 404
    assert client.post("/games/nothing", json={"action": "roll", "ply": 0}).status_code == 404


def test_a_damaged_row_is_not_quoted_to_the_client(database):
    client = TestClient(server.create_app(), raise_server_exceptions=False)
    game = client.post("/new/crawl").json()
    store(
        database, game, dumps(Record(crawl, stored(database, game))).replace('"format"', '"formal"')
    )
    answer = client.get(f"/games/{game['id']}")
    assert (answer.status_code, answer.text) == (500, "Internal Server Error")


@pytest.mark.parametrize("name", server.GAMES)
def test_a_client_resigns_and_then_verifies_the_dice(name, client):
    answers = play_and_resign(client, name)
    assert ["key" in answer for answer in answers] == [False, False, True]
    assert answers[-1]["seen"]["moves"][-1]["events"][0] == {
        "type": "Resigned",
        "format": 1,
        "seat": 0,
    }
    check_fair(answers)
    assert client.post(f"/games/{answers[0]['id']}/resign").json()["reason"] == "over"


def test_a_client_notices_a_server_that_cheats(client, monkeypatch):
    with pytest.raises(ValueError, match="not the key"):
        check_fair([play_and_resign(client, "duel")[0], *play_and_resign(client, "duel")[1:]])
    answers = play_and_resign(client, "duel")
    answers[1]["seen"]["moves"][0]["events"][0]["faces"][0] += 1
    with pytest.raises(ValueError, match="not the game that was played"):
        check_fair(answers)
    monkeypatch.setattr(server, "Keyed", lambda key: Keyed(key, "loaded"))
    with pytest.raises(ValueError, match="do not give the record's deal"):
        check_fair(play_and_resign(client, "duel"))
