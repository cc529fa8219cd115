"""The browser game, as an ASGI app to mount in your own. It needs the extra ``serve``.

app, hooks                  ``create_app``, and what a parent app tells it and is told
running, addresses          the command ``serve``: that app under Uvicorn
web, sockets                the routes, the sockets and the clock
rooms, requests             which room a page belongs to, and doing what it asks
room, timed_game, seating   one room: its pages, its game in time, and who sits where
updates, look               what a page is sent
store, saved                SQLite, and what is kept in it
limits                      what can be chosen, what cannot, and the refusals
"""

from bedlam_rules.base import require_extra as _require_extra

_require_extra("serve", "serving needs", "idna", "ifaddr", "msgspec", "segno", "starlette")

from bedlam_rules.server.app import create_app
from bedlam_rules.server.hooks import GameResult, Player

__all__ = ["GameResult", "Player", "create_app"]
