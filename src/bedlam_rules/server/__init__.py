"""The host behind ``bedlam-rules serve``. It needs the extra ``serve``.

It imports only the library's public names, so it is also the host to copy from. Nothing here is
public itself. docs/server.md describes the messages, the limits and the database.

    running, addresses, web, sockets  the process, its routes and sockets, and the clock
    rooms, requests                   which room a page belongs to, and what its messages ask for
    arrivals, lobby, moves            doing what is asked: at the door, between games and in them
    room, pages                       one room: its game in time, and who is connected
    seating, names, notes             who sits where, as whom, and what is remembered of swaps
    updates, table, look, refusals    what a page is sent
    store, saved                      SQLite, and what is kept in it
    options                           what can be chosen, and the limits
"""

from bedlam_rules.server.addresses import Addresses
from bedlam_rules.server.options import Options
from bedlam_rules.server.running import CannotServeError, serve

__all__ = ["Addresses", "CannotServeError", "Options", "serve"]
