"""Headless Chromium, as a desktop and as a phone."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])


def _page(browser, **device):
    page, errors = browser.new_page(**device), []
    page.on("pageerror", lambda error: errors.append(error.message))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def page(browser):
    yield from _page(browser)


@pytest.fixture
def phone(browser):
    yield from _page(
        browser, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
    )
