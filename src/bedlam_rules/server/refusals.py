"""Why a page is turned away, or a request of its is refused, and how to tell it so."""

from bedlam_rules import ErrorCode, Theme

# The causes that are no rule of the game, and the phrase for each.
PHRASES = {
    "full": "room_full",
    "unknown_room": "room_unknown",
    "unknown_token": "seat_lost",
    "seat_in_use": "seat_in_use",
    "replaced": "seat_elsewhere",
    "not_saved": "host_busy",
    "too_many_rooms": "too_many_rooms",
    "too_many_watchers": "too_many_watchers",
    "wrong_origin": "wrong_origin",
    "stale": "tap_stale",
    "watching": "refused_not_allowed",
}
# ``closed`` has one value for all of these, as it had in 1.1.0. ``cause`` tells them apart.
NO_ROOM = {"full", "unknown_room", "bad_settings"}


class RefusedError(Exception):
    """A page's request is refused. The ``cause`` is an ``ErrorCode``, or a code of the host's."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def why(theme: Theme, cause: str) -> str:
    """Put a cause into the theme's words."""
    if cause in list(ErrorCode) and cause != ErrorCode.BAD_SETUP:
        return theme.phrase(f"refused_{cause}")
    return theme.phrase(PHRASES.get(cause, "refused_wrong_phase"))


def closing(theme: Theme, cause: str, protocol: int) -> dict[str, object]:
    """The last message on a socket."""
    message: dict[str, object] = {"closed": "no_room" if cause in NO_ROOM else cause}
    if protocol > 1:
        message |= {"cause": cause, "why": why(theme, cause)}
    return message
