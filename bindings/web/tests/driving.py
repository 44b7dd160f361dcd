"""What the tests share. SIMSTATS_PAGE names the page, and SIMSTATS the program."""

import os
import subprocess
from pathlib import Path

from playwright.sync_api import expect

PAGE = Path(os.environ["SIMSTATS_PAGE"])
PACKAGE = Path(__file__).resolve().parents[1]
PLAY_AT_RANDOM = (PACKAGE / "tests" / "play_at_random.js").read_text()
HAND = "hand:6x5 hand:6x1 hand:5x5 hand:4x2 hand:3x0 hand:2x2 hand:1x0"

expect.set_options(timeout=60_000)


def program(*words):
    return subprocess.run([os.environ["SIMSTATS"], *words], capture_output=True, check=True).stdout


def saved(page, button="#save"):
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path()).read_bytes()


def settle(page):
    page.wait_for_selector(".table[aria-busy=false]")


def tap(page, words):
    """Presses the button of each piece or tap, with a key, which is never a double tap."""
    for word in words.split():
        settle(page)
        page.press(f"button:is([data-piece='{word}'], [data-tap='{word}']):enabled", "Enter")
    settle(page)


def taps(page):
    settle(page)
    stored = "JSON.parse(localStorage.getItem('simstats-1'))"
    return page.evaluate(f"{stored}.setups[{stored}.view].taps ?? ''").split()


def is_in_view(page, selector):
    expect(page.locator(selector)).to_be_in_viewport()
    return True
