"""The error for data that cannot be loaded."""

from collections.abc import Iterator
from contextlib import contextmanager

from bedlam_rules.base import BedlamError


class SaveError(BedlamError, ValueError):
    """A save or message is malformed or impossible.

    ``path`` leads to the bad field, as in ``steps[3].action.cards``; it is "" for the whole.
    """

    path: str

    def __init__(self, path: str, message: str) -> None:
        super().__init__(path, message)
        self.path = path
        self._message = message

    def __str__(self) -> str:
        return f"{self.path}: {self._message}" if self.path else self._message

    def _within(self, outer: str) -> "SaveError":
        """The same error, seen from the object or list that holds the bad value."""
        dot = "." if self.path and not self.path.startswith("[") else ""
        return SaveError(outer + dot + self.path, self._message)


@contextmanager
def within(path: str) -> Iterator[None]:
    """Put ``path`` in front of the path of any ``SaveError``."""
    try:
        yield
    except SaveError as error:
        raise error._within(path) from error.__cause__
