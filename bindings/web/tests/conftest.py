"""Opens the built page from disk, in headless Chromium. CHROMIUM may name the browser."""

import os
import shutil

import pytest
from driving import PAGE
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """No visit may log an error, make a request, or end wider than its screen."""
    visits, faults = [], []

    def heard(message):
        if message.type == "error":
            faults.append(message.text)

    def asked(request):
        if not request.url.startswith(("file:", "blob:", "data:")):
            faults.append(request.url)

    def opened(address="", workers=2, width=360, script="", **options):
        viewport = {"width": width, "height": 640}
        page = browser.new_context(
            **{"locale": "en-US", "viewport": viewport, **options}
        ).new_page()
        visits.append((page, width))
        cores = f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {workers}}})"
        page.add_init_script(f"{cores}; {script}")
        page.on("console", heard)
        page.on("pageerror", faults.append)
        page.on("request", asked)
        page.goto(f"{PAGE.as_uri()}#{address}")
        return page

    yield opened
    for page, width in visits:
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.context.close()
    assert faults == []
