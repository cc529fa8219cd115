"""The host behind ``bedlam-rules serve``. It needs the extra ``serve``.

Nothing here is public. docs/server.md describes the messages, the limits and the database.

    running, addresses, web, sockets  the process, its routes and sockets, and the clock
    rooms, requests                   which room a page belongs to, and doing what it asks
    room, seating                     one room: its game in time, its pages, and who sits where
    updates, look                     what a page is sent
    store, saved                      SQLite, and what is kept in it
    limits                            what can be chosen, what cannot, and the refusals
"""
