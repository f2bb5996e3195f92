"""A game server. The client plays seat 0, bots play the rest, and SQLite stores the records."""

import os
import secrets
import sqlite3
from contextlib import closing
from hashlib import sha256
from typing import Annotated, Any, Literal

from fastapi import Body, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

import dicegames
from dicegames import Keyed, Record, bots, crawl, duel, dumps, loads, render, to_data, tower

Game = dicegames.Game[Any, Any, Any]  # The games differ in their states, actions and events.
AnyRecord = Record[Any, Any, Any]
GAMES: dict[str, Game] = {"tower": tower, "duel": duel, "crawl": crawl}


def public(game_id: str, key: bytes, record: AnyRecord) -> dict[str, object]:
    """Return what the client may know.

    The key and the record show every secret, so they are added only when the game is over.
    """
    answer = {"id": game_id, "key_hash": sha256(key).hexdigest(), "seen": to_data(record.view(0))}
    proof = {"key": key.hex(), "record": to_data(record)} if record.state.over else {}
    return {**answer, **proof}


def create_app() -> FastAPI:
    app, path = FastAPI(), os.environ.get("DICE_DB", "games.db")

    def sql(query: str, *values: object) -> tuple[tuple[Any, ...] | None, int]:
        with closing(sqlite3.connect(path, timeout=30)) as db, db:
            cursor = db.execute(query, values)
            return cursor.fetchone(), cursor.rowcount

    def load(game_id: str) -> tuple[bytes, AnyRecord]:
        row, _ = sql("SELECT key, save FROM records WHERE id = ?", game_id)
        if row is None:
            raise HTTPException(404, "There is no game with this id.")
        return row[0], loads(row[1], Record)

    def save(game_id: str, key: bytes, old: AnyRecord, new: AnyRecord) -> object:
        # Several requests may have loaded the same ply. Only the first of them updates the row.
        update = "UPDATE records SET ply = ?, save = ? WHERE id = ? AND ply = ?"
        if not sql(update, new.state.ply, dumps(new), game_id, old.state.ply)[1]:
            raise dicegames.IllegalActionError("Another request came first.", reason="stale")
        return public(game_id, key, new)

    sql("CREATE TABLE IF NOT EXISTS records (id TEXT PRIMARY KEY, key BLOB, ply INT, save TEXT)")

    @app.exception_handler(dicegames.IllegalActionError)
    @app.exception_handler(dicegames.InvalidActionError)
    def refuse(request: Request, error: dicegames.DiceGamesError) -> JSONResponse:
        is_illegal = isinstance(error, dicegames.IllegalActionError)
        reason = getattr(error, "reason", error.code)
        message = render.explain(reason, request.query_params.get("lang", "en"))
        answer = {"code": error.code, "reason": reason, "detail": str(error), "message": message}
        return JSONResponse(answer, 409 if is_illegal else 422)

    @app.exception_handler(RequestValidationError)
    def refuse_shape(request: Request, error: RequestValidationError) -> JSONResponse:
        # FastAPI's own handler repeats the input, and so fails on a value such as NaN.
        faults = [{key: each[key] for key in ("type", "loc", "msg")} for each in error.errors()]
        return JSONResponse({"detail": faults}, 422)

    @app.post("/new/{name}", status_code=201)
    def begin(name: Literal["tower", "duel", "crawl"]) -> object:
        game, game_id, key = GAMES[name], secrets.token_urlsafe(16), secrets.token_bytes(32)
        record = Record(game, game.new(None, Keyed(key)))
        sql("INSERT INTO records VALUES (?, ?, ?, ?)", game_id, key, 0, dumps(record))
        return public(game_id, key, record)

    @app.get("/games/{game_id}")
    def look(game_id: str) -> object:
        return public(game_id, *load(game_id))

    @app.post("/games/{game_id}")
    def move(
        game_id: str,
        action: Annotated[str, Body()],
        ply: Annotated[int, Body(strict=True)],
        lang: Literal["en", "ru"] = "en",  # `refuse` reads it, for the message of an error.
    ) -> object:
        key, old = load(game_id)
        record = old.submit(action, Keyed(key), seat=0, ply=ply)
        record = record.play([None] + [bots.random] * (record.state.seats - 1), Keyed(key))
        return save(game_id, key, old, record)

    @app.post("/games/{game_id}/resign")
    def resign(game_id: str, lang: Literal["en", "ru"] = "en") -> object:
        key, old = load(game_id)
        return save(game_id, key, old, old.resign(0))

    return app
