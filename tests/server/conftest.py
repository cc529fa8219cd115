from contextlib import closing

import pytest

from tests.server.evening import Evening
from tests.server.stage import Stage


@pytest.fixture
def evening_of(stack):
    return lambda *arguments, **options: stack.enter_context(
        closing(Evening(*arguments, **options))
    )


@pytest.fixture
def evening(evening_of):
    return evening_of()


@pytest.fixture
def stage_of(stack):
    return lambda *arguments, **options: stack.enter_context(closing(Stage(*arguments, **options)))
