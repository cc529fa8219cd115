"""What whoever runs the host may choose, and the limits that they may not."""

import attrs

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


@attrs.frozen(kw_only=True)
class Options:
    """How games are run. The waits are in seconds, and all but ``grace`` are ``Session``'s."""

    bot: str = "collector"  # that a new room starts with
    pause: float = 10
    patience: float = 15
    courtesy: float = 3
    grace: float = 5  # that a person is away before a bot stands in
