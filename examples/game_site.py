"""A FastAPI site with a login and a table of wins, on SQLite. The game is mounted at /game.

    make site                                 in a clone, this installs FastAPI and starts it
    python examples/game_site.py zoo.toml     another edition; PORT=8080 chooses the port

The first login under a name makes that account.
"""

import hashlib
import os
import secrets
import sqlite3
import sys
from contextlib import closing
from html import escape
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import FastAPI, Form, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import HTTPConnection

from bedlam_rules.server import GameResult, Player, create_app

DATABASE = Path("site.sqlite")
TABLES = (
    "secret (key TEXT)",
    "users (id INTEGER PRIMARY KEY, name TEXT UNIQUE, salt BLOB, password BLOB)",
    "results (room TEXT, game INT, user INT, won INT, PRIMARY KEY (room, game, user))",
)
PAGE = """<!DOCTYPE html><html lang="en"><title>Games night</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body {{ max-width: 24em; margin: 2em auto; padding: 0 1em; font: 18px/1.5 system-ui }}
table {{ width: 100%; text-align: start }} th {{ text-align: inherit }}
label, input {{ display: block; margin-block: .4em }} input, button {{ font: inherit }}</style>
<h1>Games night</h1>{top}<h2>Wins</h2>
<table id="wins"><tr><th>Player<th>Wins<th>Games</tr>{rows}</table>"""
LOGIN = """<form method="post" action="/login"><p>{note}</p>
<label>Name <input name="name" maxlength="24" required></label>
<label>Password <input name="password" type="password" required></label>
<button>Log in</button></form>"""
WELCOME = '<p>Hello, {name}. <a id="play" href="/game/">Play</a></p>'


def query(sql: str, *values: object) -> list[Any]:
    with closing(sqlite3.connect(DATABASE)) as database, database:
        return database.execute(sql, values).fetchall()


def identify(connection: HTTPConnection) -> Player | None:
    """The game asks this on every request."""
    user = connection.session.get("user")
    return Player(user["id"], user["name"]) if user else None


def keep_score(result: GameResult) -> None:
    """This may be called twice for a game, so a second row for it is ignored."""
    winners = result.record.end.winners
    for seat, user in enumerate(result.players):
        if user is not None:
            row = (result.room, result.game, user, seat in winners)
            query("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", *row)


def front_page(request: Request, note: str = "A new name makes a new account.") -> HTMLResponse:
    user = identify(request)
    top = WELCOME.format(name=escape(user.name)) if user else LOGIN.format(note=note)
    table = query(
        "SELECT name, sum(won), count(*) FROM results JOIN users ON user = id"
        " GROUP BY id ORDER BY sum(won) DESC, name"
    )
    rows = "".join(f"<tr><td>{escape(name)}<td>{won}<td>{games}" for name, won, games in table)
    return HTMLResponse(PAGE.format(top=top, rows=rows))


def log_in(
    request: Request, name: Annotated[str, Form(max_length=24)], password: Annotated[str, Form()]
) -> Response:
    def scrambled(salt: bytes) -> bytes:
        return hashlib.scrypt(password.encode(), salt=salt, n=2**14, r=8, p=1)

    salt = secrets.token_bytes(16)
    query("INSERT OR IGNORE INTO users VALUES (NULL, ?, ?, ?)", name, salt, scrambled(salt))
    [(user, salt, stored)] = query("SELECT id, salt, password FROM users WHERE name = ?", name)
    if not secrets.compare_digest(scrambled(salt), stored):
        return front_page(request, "That name has another password.")
    request.session["user"] = {"id": user, "name": name}
    return RedirectResponse("/", status_code=303)


def make_site(theme: str = "bedlam") -> FastAPI:
    DATABASE.touch(mode=0o600)
    for table in TABLES:
        query(f"CREATE TABLE IF NOT EXISTS {table}")
    if not query("SELECT key FROM secret"):
        query("INSERT INTO secret VALUES (?)", secrets.token_hex())

    site = FastAPI(openapi_url=None)
    site.add_middleware(SessionMiddleware, secret_key=query("SELECT key FROM secret")[0][0])
    site.add_route("/", front_page)
    site.add_api_route("/login", log_in, methods=["POST"])
    game = create_app(
        theme,
        database="site-games.sqlite",
        identify=identify,
        on_game_over=keep_score,
    )
    site.mount("/game", game)
    return site


if __name__ == "__main__":
    uvicorn.run(make_site(*sys.argv[1:2]), port=int(os.environ.get("PORT", "8000")))
