"""Drives the built page, opened from disk, in headless Chromium.

SIMSTATS_PAGE names the page and SIMSTATS the program. CHROMIUM may name the browser.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PAGE = Path(os.environ["SIMSTATS_PAGE"])
expect.set_options(timeout=60_000)


def program(*words):
    return subprocess.run([os.environ["SIMSTATS"], *words], capture_output=True, check=True).stdout


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def heard(message):
        if message.type == "error":
            faults.append(message.text)

    def asked(request):
        if not request.url.startswith(("file:", "blob:", "data:")):
            faults.append(request.url)

    def opened(address="", workers=2, locale="en-US"):
        contexts.append(browser.new_context(locale=locale, viewport={"width": 360, "height": 740}))
        page = contexts[-1].new_page()
        page.add_init_script(
            f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {workers}}})"
        )
        page.on("console", heard)
        page.on("pageerror", faults.append)
        page.on("request", asked)
        page.goto(f"{PAGE.as_uri()}#{address}")
        return page

    yield opened
    for context in contexts:
        assert context.pages[0].evaluate("document.documentElement.scrollWidth") <= 360
        context.close()
    assert faults == []


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return Path(download.value.path()).read_bytes()


def tap(page, words):
    for word in words.split():
        page.click(f"#choices [data-word='{word}']")


def test_the_page_is_under_three_megabytes():
    assert PAGE.stat().st_size < 3_000_000


def test_the_licences_open_at_the_foot(visit):
    page = visit()
    expect(page.locator("#licences pre")).to_be_hidden()
    page.click("#licences summary")
    shown = page.inner_text("#licences pre")
    for name in ["LICENSE", "THIRD-PARTY-NOTICES.txt"]:
        assert (Path(__file__).resolve().parents[3] / name).read_text(encoding="utf-8") in shown


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize(
    ("address", "command"),
    [
        ("games=300k", "domino --games 300k"),
        ("games=50001&players=2&draw=yes", "domino --games 50001 --players 2 --draw"),
        (
            "games=9k&where=blocked%3D1&by=opener,last",
            "domino --games 9k --where blocked=1 --by opener,last",
        ),
        ("games=9k&game=truco&by=best_1", "truco --games 9k --by best_1"),
        ("games=5k&match=latin", "domino --games 5k --match latin"),
        ("games=300k&game=truco&lang=pt-BR", "truco --games 300k"),
        (
            "games=20k&game=truco&match=yes&strategy=reckless&rival=thrifty",
            "truco --games 20k --match --strategy reckless,thrifty",
        ),
    ],
)
def test_the_csv_and_its_command_are_the_programs(visit, workers, address, command):
    page = visit(f"seed=7&{address}", workers)
    page.click("#play")
    assert saved(page) == program(*command.split(), "--seed", "7", "--format", "csv")
    assert saved(page) == program(*page.inner_text("#command").split()[1:], "--format", "csv")


def test_a_run_ends_in_samples_and_a_replay(visit):
    page = visit("seed=1&games=10k")
    page.click("#play")
    expect(page.locator(".sample")).to_have_count(20)
    assert f"{page.locator('.miss').count()}/20" in page.inner_text("#samples h3")
    page.fill("[name=replay]", "3")
    page.press("[name=replay]", "Enter")
    story = program("domino", "--seed", "1", "--replay", "3").decode()
    expect(page.locator("#story")).to_contain_text(story.splitlines()[-1])


def test_the_facts_are_those_of_the_table_and_a_wrong_one_is_told(visit):
    page = visit("game=truco&match=yes&where=deficit%3D9")
    page.click("#facts summary")
    expect(page.locator("#fact-list")).to_contain_text("deficit_S")
    page.click("#play")
    expect(page.locator("label:has([name=where]) .error")).to_contain_text("'deficit_1'")


def test_a_link_of_the_second_release_sets_every_field(visit):
    link = {
        "game": "domino", "players": "2", "hand-size": "6", "draw": "one", "reserve": "2",
        "redeal": "5", "match": "latin", "target": "50", "strategy": "doubles",
        "rival": "variety", "games": "300", "seed": "9", "score": "5x3",
    }  # fmt: skip
    page = visit("&".join(f"{name}={value}" for name, value in link.items()))
    page.click("#play")
    flags = "--players 2 --hand-size 6 --draw=one --reserve 2 --redeal 5 --match latin --target 50"
    run = "--strategy doubles,variety --games 300 --seed 9 --score 5x3 --format csv"
    assert saved(page) == program("domino", *flags.split(), *run.split())


def test_a_long_run_can_be_stopped(visit):
    page = visit("games=1000B")
    page.click("#play")
    expect(page.locator("#heading")).to_contain_text("PARTIAL")
    page.click("#stop")
    expect(page.locator("#command")).to_contain_text("stopped")
    assert saved(page).startswith(b"game,players")


def test_a_bad_value_is_told_beside_its_field_and_stays_text(visit):
    page = visit("games=<img src=x>&seed=5")
    page.click("#play")
    expect(page.locator("label:has([name=games]) .error")).to_contain_text("<img src=x>")
    assert page.input_value("[name=seed]") == "5"
    assert page.locator("img").count() == 0


def test_domino_advice_offers_what_is_possible_and_survives_a_reload(visit):
    page = visit("view=advise&teams=yes&seat=2")
    tap(page, "6x5 6x1 5x5 4x2 3x0 2x2 1x0")
    expect(page.locator("#prompt")).to_contain_text("seat 1")
    assert page.locator("[data-word='5x5'], [data-word=pass]").count() == 0
    tap(page, "6x6")
    page.reload()
    expect(page.locator("#advice")).to_contain_text("Best: lay 6/")
    expect(page.locator("#choices button")).to_have_count(2)
    assert page.locator(".best").count() > 0
    page.click("#undo")
    expect(page.locator("#prompt")).to_contain_text("seat 1")


def test_truco_advice_has_the_solved_verdict_in_the_browsers_language(visit):
    page = visit("view=advise&game=truco&score=11x10", locale="pt-BR")
    tap(page, "Ko 2e 3c 7o")
    expect(page.locator("#advice")).to_contain_text("Jogue: assim você vence")
    page.click("#language")
    expect(page.locator("#advice")).to_contain_text("Play. That wins")


def test_a_log_is_checked_from_a_file_or_as_typed(visit, tmp_path):
    page = visit("view=check")
    program("domino", "--games", "500", "--seed", "1", "--log", tmp_path / "log.csv")
    page.set_input_files("#log-file", tmp_path / "log.csv")
    page.click("#log .main")
    expect(page.locator("#verdict")).to_contain_text("No rule is broken in 500 games")
    page.fill("#log-text", "hand_1\n" + "6x6 6x1 5x4 4x4 3x0 2x1 0x0\n" * 20)
    page.click("#log .main")
    expect(page.locator("#verdict")).to_contain_text("In all, the deals fail")
    page.fill("#log-text", "hand_1\n<b>9x9</b>")
    page.click("#log .main")
    expect(page.locator("#log .error")).to_contain_text("line 2")
