import shutil
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phones import Phone
from tests.server.conftest import stage_of  # noqa: F401
from tests.server.proxy import Proxy


@pytest.fixture(scope="session")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    assert path, "these tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--disable-gpu"]
        )


@pytest.fixture
def stage(stage_of):  # noqa: F811
    return stage_of()


@pytest.fixture
def proxy(stack, stage):
    return stack.enter_context(closing(Proxy(stage.port)))


@pytest.fixture
def new_phone(browser, stack):
    """Makes phones. The test fails if a script on any of them does."""

    def close(phone):
        phone.context.close()
        assert phone.errors == []

    def new_phone(*arguments, **options):
        phone = Phone(browser, *arguments, **options)
        stack.callback(close, phone)
        return phone

    return new_phone


@pytest.fixture
def phone(new_phone):
    return new_phone()
