"""Headless Chromium, as a desktop and as a phone."""

import pytest
from playwright.sync_api import sync_playwright
from programs import program


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])


def _page(browser, **device):
    context, errors = browser.new_context(**device), []
    context.on("weberror", lambda failure: errors.append(failure.error.message))
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture
def page(browser):
    yield from _page(browser)


@pytest.fixture
def phone(browser):
    yield from _page(
        browser, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
    )
