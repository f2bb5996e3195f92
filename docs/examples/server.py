"""A game server: the client has seat 0, bots have the rest, and SQLite has the states."""

import os
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import Annotated, Any, Literal

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

import dicegames
from dicegames import (
    GameState,
    Keyed,
    Record,
    bots,
    crawl,
    duel,
    dumps,
    loads,
    render,
    to_data,
    tower,
)

Game = dicegames.Game[Any, Any, Any]  # The games differ in their states, actions and events.
GAMES: dict[str, Game] = {"tower": tower, "duel": duel, "crawl": crawl}


def public(game_id: str, game: Game, state: GameState, events: Iterable[object] = ()) -> object:
    """Return what a client may know: the view and the events, never the state."""
    return {
        "id": game_id,
        "view": to_data(game.view(state, 0)),
        "events": [to_data(event) for event in events],
        "actions": [str(action) for action in game.legal_actions(state)],
    }


def create_app() -> FastAPI:
    app = FastAPI()
    key, path = bytes.fromhex(os.environ["DICE_KEY"]), os.environ.get("DICE_DB", "games.db")
    Keyed(key)  # A key that is too short stops the server here.

    def sql(query: str, *values: object) -> tuple[tuple[str, ...] | None, int]:
        with closing(sqlite3.connect(path, timeout=30)) as db, db:
            cursor = db.execute(query, values)
            return cursor.fetchone(), cursor.rowcount

    def load(game_id: str) -> tuple[Game, GameState]:
        row, _ = sql("SELECT game, save FROM games WHERE id = ?", game_id)
        if row is None:
            raise HTTPException(404, "There is no game with this id.")
        return GAMES[row[0]], loads(row[1])

    sql("CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, game TEXT, ply INT, save TEXT)")

    @app.exception_handler(dicegames.IllegalActionError)
    @app.exception_handler(dicegames.InvalidActionError)
    def refuse(request: Request, error: dicegames.DiceGamesError) -> JSONResponse:
        answer = {"code": error.code, "detail": str(error)}
        if not isinstance(error, dicegames.IllegalActionError):
            return JSONResponse(answer, 422)
        message = render.explain(error.reason, request.query_params.get("lang", "en"))
        return JSONResponse(answer | {"reason": error.reason, "message": message}, 409)

    @app.exception_handler(RequestValidationError)
    def refuse_shape(request: Request, error: RequestValidationError) -> JSONResponse:
        # FastAPI's own answer quotes the input, and fails if JSON cannot hold that, as with NaN.
        faults = [{key: each[key] for key in ("type", "loc", "msg")} for each in error.errors()]
        return JSONResponse({"detail": faults}, 422)

    @app.post("/new/{name}", status_code=201)
    def begin(name: Literal["tower", "duel", "crawl"]) -> object:
        game, game_id = GAMES[name], secrets.token_urlsafe(16)
        state = game.new(None, Keyed(key, game_id))
        sql("INSERT INTO games VALUES (?, ?, ?, ?)", game_id, name, state.ply, dumps(state))
        return public(game_id, game, state)

    @app.get("/games/{game_id}")
    def look(game_id: str) -> object:
        return public(game_id, *load(game_id))

    @app.post("/games/{game_id}")
    def move(
        game_id: str,
        action: Annotated[str, Body()],
        ply: Annotated[int, Body(strict=True)],
        lang: Literal["en", "ru"] = "en",  # The language of a refusal.
    ) -> object:
        (game, state), dice = load(game_id), Keyed(key, game_id)
        record = Record(game, state).submit(action, dice, seat=0, ply=ply)
        record = record.play([None] + [bots.random] * (state.seats - 1), dice)
        # Of several requests that loaded the same ply, only the first finds the row unchanged.
        update = "UPDATE games SET ply = ?, save = ? WHERE id = ? AND ply = ?"
        _, changed = sql(update, record.state.ply, dumps(record.state), game_id, ply)
        if not changed:
            raise dicegames.IllegalActionError("Another request came first.", reason="stale")
        return public(game_id, game, record.state, record.events)

    return app
