from contextlib import ExitStack, closing

import pytest

from tests.server.evening import Evening


@pytest.fixture
def stack():
    """Closes what is put on it, after the test."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def evening_of(stack):
    return lambda *arguments, **options: stack.enter_context(
        closing(Evening(*arguments, **options))
    )


@pytest.fixture
def evening(evening_of):
    return evening_of()
