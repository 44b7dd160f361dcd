"""Fixtures that open the built page from disk in headless Chromium, which CHROMIUM may name."""

import base64
import functools
import os
import shutil

import pytest
from driving import PACKAGE, PAGE
from playwright.sync_api import sync_playwright

COMPILE_ENGINE = """(text) => {
  window.engine = new WebAssembly.Module(Uint8Array.from(atob(text), (it) => it.charCodeAt(0)));
}"""


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        # Tabs share a renderer process, and no spare one is started for each new tab.
        flags = ["--process-per-site", "--renderer-process-limit=1"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def anchor_tab(browser):
    """A function that returns a tab which stays open for the session, one for each locale.

    The tab holds the compiled engine. Every test's tab shares its process, so V8 reuses that
    machine code in their workers, and does not compile and optimise the engine for each test.
    """
    engine = base64.b64encode((PACKAGE / "generated/simstats_web_bg.wasm").read_bytes()).decode()

    @functools.cache
    def of_locale(locale):
        tab = browser.new_context(locale=locale).new_page()
        tab.goto(f"{PAGE.as_uri()}#view=check")
        tab.evaluate(COMPILE_ENGINE, engine)
        return tab

    return of_locale


@pytest.fixture
def visit(anchor_tab):
    """A function that opens the page with empty storage, or with `keep` as another tab.

    The test fails if a page logs an error, makes a request, or ends wider than its screen.
    """
    visits, faults = [], []

    def on_console(message):
        if message.type == "error":
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(("file:", "blob:", "data:")):
            faults.append(request.url)

    def open_page(
        address="", workers=2, width=360, height=640, script="", locale="en-US", keep=False
    ):
        anchor = anchor_tab(locale)
        if not keep:
            anchor.evaluate("localStorage.clear()")
        page = anchor.context.new_page()
        visits.append((page, width))
        page.set_viewport_size({"width": width, "height": height})
        cores = f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {workers}}})"
        page.add_init_script(f"{cores}; {script}")
        page.on("console", on_console)
        page.on("pageerror", faults.append)
        page.on("request", on_request)
        page.goto(f"{PAGE.as_uri()}#{address}")
        return page

    yield open_page
    for page, width in visits:
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append(f"{page.url} is wider than its screen")
        page.close()
    assert faults == []
