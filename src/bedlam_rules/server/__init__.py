"""The host behind ``bedlam-rules serve``. It needs the extra ``serve``.

It imports only the library's public names, so it is also the host to copy from. Nothing here is
public itself. docs/server.md describes the messages, the limits and the database.

    running, web          the process, the routes and the sockets: all waiting, and the clock
    rooms, requests       which room a page belongs to, and what its messages ask for
    room, seating, notes  one room: its game, who sits where, and what it remembers of the swaps
    updates, table, look  what a page is sent
    store, saved          SQLite, and what is kept in it
"""

from bedlam_rules.server.addresses import Addresses
from bedlam_rules.server.options import Options
from bedlam_rules.server.running import CannotServeError, serve

__all__ = ["Addresses", "CannotServeError", "Options", "serve"]
