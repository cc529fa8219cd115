"""What whoever runs the host may choose, the limits that they may not, and the refusals."""

import logging
from collections.abc import Mapping

import attrs

from bedlam_rules import ErrorCode, Theme
from bedlam_rules.playing import BOT_NAMES, BotMaker

log = logging.getLogger("bedlam.host")

MOST_OPEN_ROOMS = 400  # with a page connected
MOST_SAVED_ROOMS = 5000
MOST_WATCHERS = 32  # of one room
LARGEST_MESSAGE = 2**14  # bytes
MESSAGES_A_SECOND = 20  # from one page; a faster one waits
LONGEST_NAME = 24

SECONDS_UNTIL_VACANT = 60  # that a person is away before a newcomer may have their seat
SECONDS_TO_READ_RESULT = 30  # that the next game waits for those who are looking at the last
SECONDS_UNTIL_STALE = 2  # that a tap may spend on its way to the host
SECONDS_UNTIL_FORGETTABLE = 3600  # that a room is unused before it may make space for another

USUAL_BOT = "collector"  # which also stands in for one that has failed, or is no longer offered


@attrs.frozen(kw_only=True)
class Options:
    """How games are run. The waits are in seconds, and the first three are ``Session``'s."""

    bots: Mapping[str, BotMaker] = {}  # the host's own, by the names that a lobby shows
    bot: str = USUAL_BOT  # that a new room starts with
    pause: float = 10
    patience: float = 15
    courtesy: float = 3
    grace: float = 5  # that a person is away before a bot stands in
    countdown: float = 3  # before the first turn's timer

    def offers(self, bot: str) -> bool:
        return bot in BOT_NAMES or bot in self.bots


# The causes that are no rule of the game, and the phrase for each.
PHRASES = {
    "full": "room_full",
    "unknown_room": "room_unknown",
    "unknown_token": "seat_lost",
    "removed": "seat_removed",
    "seat_in_use": "seat_in_use",
    "claim_refused": "claim_refused",
    "replaced": "seat_elsewhere",
    "not_saved": "host_busy",
    "too_many_rooms": "too_many_rooms",
    "too_many_watchers": "too_many_watchers",
    "wrong_origin": "wrong_origin",
    "not_logged_in": "not_logged_in",
    "stale": "tap_stale",
    "watching": "refused_not_allowed",
}
# ``closed`` has one value for all the ways of finding no room. ``cause`` tells them apart.
NO_ROOM = {"full", "unknown_room", "bad_settings"}


class RefusedError(Exception):
    """A page's request is refused. The ``cause`` is an ``ErrorCode``, or a code of the host's.

    The ``detail`` is for the programmer of a client.
    """

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.cause, self.detail = cause, detail

    def in_words(self, theme: Theme) -> dict[str, object]:
        detail = {"detail": self.detail} if self.detail else {}
        return {"why": why(theme, self.cause), **detail}


def why(theme: Theme, cause: str) -> str:
    """Put a cause into the theme's words."""
    if cause in list(ErrorCode) and cause != ErrorCode.BAD_SETUP:
        return theme.phrase(f"refused_{cause}")
    return theme.phrase(PHRASES.get(cause, "refused_wrong_phase"))


def closing(theme: Theme, refusal: RefusedError) -> dict[str, object]:
    """The last message on a socket."""
    closed = "no_room" if refusal.cause in NO_ROOM else refusal.cause
    return {"closed": closed, "cause": refusal.cause} | refusal.in_words(theme)
