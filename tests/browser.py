import os
import shutil
from importlib.util import find_spec

import pytest

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


#: `BROWSER_UNDER_TEST=firefox-esr pytest tests/reporting/page` drives a stock Firefox, by WebDriver BiDi.
#: Firefox ESR 153 needs Playwright 1.62, since 1.66 sends a command that it lacks.
BROWSER = os.environ.get("BROWSER_UNDER_TEST", "chromium")


@pytest.fixture(scope="session")
def browser():
    program = shutil.which(BROWSER)
    if not (program and find_spec("playwright")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs playwright, and {BROWSER} on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if "firefox" in BROWSER:
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def window(browser):
    """Shared, since a new window costs twice as much as a new tab. An empty tab keeps it open."""
    context = browser.new_context(offline=True)
    context.new_page()
    return context


@pytest.fixture
def visit(window, tmp_path):
    """Opens HTML as a file. The test fails on any console message, dialog or request for something else."""
    troubles, tabs = [], []
    file = tmp_path / "page.html"

    def open_page(html, width=1400, address="", ready="body[data-depth]"):
        file.write_text(html, encoding="utf-8")
        tabs.append(page := window.new_page())
        page.set_viewport_size({"width": width, "height": 800})
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(file.as_uri()) or troubles.append(sent.url))
        page.goto(file.as_uri() + address)
        page.wait_for_selector(ready, state="attached")
        return page

    yield open_page
    for tab in tabs:
        tab.close()
    assert troubles == []
