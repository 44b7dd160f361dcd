"""Helpers that drive the page, which SIMSTATS_PAGE names, and the program, which SIMSTATS names."""

import os
import subprocess
import time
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


def wait_until(page, condition):
    """Polls a Python function. The page's security policy forbids `wait_for_function`."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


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
    return stored(page).get("taps", "").split()


def stored(page):
    """The saved setup of the table in sight."""
    view = page.get_attribute(".table", "id")
    return page.evaluate(f"JSON.parse(localStorage.getItem('simstats-1')).setups.{view}")


def play(page, seed, most_taps=10**6):
    return page.evaluate(PLAY_AT_RANDOM, [seed, most_taps])


def set_rules(page, **fields):
    """Changes some drop-down lists of the table's rules. A field's name has _ for -."""
    page.click("#rules")
    page.click("dialog summary")
    for name, value in fields.items():
        page.select_option(f"dialog [name={name.replace('_', '-')}]", value)
    page.click("dialog .close")
    page.wait_for_selector("dialog", state="detached")
    settle(page)


def quick_taps(page, selector, times, pause):
    """Taps the place where a button is, whatever is there by then."""
    box = page.locator(selector).bounding_box()
    for _ in range(times):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


def is_in_view(page, selector):
    expect(page.locator(selector)).to_be_in_viewport()
    return True
