"""The "Check" view."""

import os

import pytest
from driving import PACKAGE, is_in_view, program, wait_until
from playwright.sync_api import expect

RIGGED = "hand_1\n" + "6x6 6x1 5x4 4x4 3x0 2x1 0x0\n" * 20


def log(path, *flags):
    program("domino", "--games", "500", "--seed", "1", "--log", path, *flags)
    return path


def test_the_verdict_comes_into_view_and_follows_the_file(visit, tmp_path):
    page = visit("view=check")
    page.set_input_files("#log-file", log(tmp_path / "fair.csv"))
    expect(page.locator(".banner")).to_have_text("Nothing was foundIn fair.csv")
    assert is_in_view(page, ".banner")
    (tmp_path / "<b>rigged.csv").write_text(RIGGED)
    page.set_input_files("#log-file", tmp_path / "<b>rigged.csv")
    expect(page.locator(".banner")).to_have_text("Something was foundIn <b>rigged.csv")
    page.click("#language")
    expect(page.locator("#verdict")).to_contain_text("O embaralhamento")


def test_a_file_that_was_mended_is_asked_for_again(visit, tmp_path):
    page = visit("view=check")
    path = tmp_path / "log.csv"
    path.write_text("hand_1\n9x9")
    page.set_input_files("#log-file", path)
    expect(page.locator("#log .error")).to_contain_text("line 2")
    os.utime(log(path), (1e9, 1e9))
    page.click("#log .main")
    expect(page.locator("#log .error")).to_contain_text("has changed or moved")
    page.set_input_files("#log-file", path)
    expect(page.locator("#verdict")).to_contain_text("No rule is broken in 500 games")


def test_only_the_input_in_sight_is_checked(visit, tmp_path):
    page = visit("view=check")
    page.set_input_files("#log-file", log(tmp_path / "fair.csv"))
    page.wait_for_selector(".banner.notFound")
    page.check("[name=source][value=text]")
    expect(page.locator("#verdict")).to_have_count(0)
    page.fill("#log-text", RIGGED)
    page.click("#log .main")
    expect(page.locator(".banner")).to_have_text("Something was foundIn what you typed")


def test_a_second_tap_does_not_hide_that_a_check_is_under_way(visit):
    never = "Worker.prototype.postMessage = () => { window.posts = (window.posts ?? 0) + 1 }"
    page = visit("view=check", script=never)
    page.check("[name=source][value=text]")
    page.fill("#log-text", RIGGED)
    for _ in range(2):
        page.click("#log .main")
        wait_until(page, lambda: page.evaluate("window.posts"))
        page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
        expect(page.locator(".banner h2")).to_have_text("Working…")
    # The worker got two messages: the engine's bytes, and one task.
    assert page.evaluate("posts") == 2


@pytest.mark.parametrize(
    ("game", "form", "flags"),
    [
        ("domino", "", "--teams"),
        ("domino", "", "--opening any"),
        ("domino", "teams=yes", "--teams --blocked team"),
        ("domino", "teams=yes", "--teams --tie blocker"),
        ("domino", "", "--players 2 --draw"),
        ("domino", "", "--players 2 --draw=one"),
        ("domino", "players=2&draw=yes", "--players 2 --draw --reserve 2"),
        ("domino", "", "--redeal 4"),
        ("domino", "", "--match pernambuco"),
        ("domino", "", "--match latin"),
        ("truco", "", "--variant mineiro"),
        ("truco", "", "--deck clean"),
        ("truco", "", "--all-tied leader --games 30k"),
        ("truco", "", "--match --iron sighted --strategy thrifty"),
        ("truco", "", "--match --face-down"),
        ("truco", "after-tie=highest", "--after-tie free"),
    ],
)
def test_a_suggested_rule_is_applied_with_one_tap(visit, tmp_path, game, form, flags):
    games = [] if "--games" in flags else ["--games", "2000"]
    program(game, *games, "--seed", "1", "--log", tmp_path / "log.csv", *flags.split())
    page = visit(f"view=check&game={game}&{form}")
    page.set_input_files("#log-file", tmp_path / "log.csv")
    page.click(".apply")
    expect(page.locator(".banner h2")).to_have_text("Nothing was found")


def test_a_suggested_rule_belongs_to_its_file(visit, tmp_path):
    page = visit("view=check")
    page.set_input_files("#log-file", log(tmp_path / "pairs.csv", "--teams"))
    page.click(".apply")
    expect(page.locator("#applied")).to_contain_text("In pairs")
    page.set_input_files("#log-file", log(tmp_path / "alone.csv"))
    expect(page.locator(".banner")).to_have_text("Nothing was foundIn alone.csv")
    assert page.input_value("#log [name=teams]") == "no"


def test_a_log_of_the_other_game_switches_the_game(visit, tmp_path):
    program("truco", "--games", "500", "--seed", "1", "--log", tmp_path / "truco.csv")
    page = visit("view=check")
    page.set_input_files("#log-file", tmp_path / "truco.csv")
    expect(page.locator(".banner h2")).to_have_text("Nothing was found")
    expect(page.locator("#log [value=truco]")).to_be_checked()


def test_typed_hands_survive_a_reload_and_stay_out_of_the_address(visit):
    page = visit("view=check")
    page.check("[name=source][value=text]")
    page.fill("#log-text", RIGGED)
    page.reload()
    expect(page.locator("#log-text")).to_have_value(RIGGED)
    assert "6x6" not in page.url


def test_a_classs_figures_are_checked(visit):
    page = visit("view=check")
    page.check("[name=source][value=figures]")
    page.fill("#log-text", (PACKAGE / "../../docs/class.csv").read_text(encoding="utf-8"))
    page.click("#log .main")
    expect(page.locator(".banner h2")).to_have_text("Something was found")
    expect(page.locator("#verdict")).to_contain_text("student 5")
