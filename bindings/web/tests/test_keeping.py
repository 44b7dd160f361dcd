"""No sequence of Back, reloads, tabs, changes of rule and quick taps loses or miscounts a game."""

import random
import re
import subprocess

import pytest
from driving import HAND, PACKAGE, play, quick_taps, set_rules, settle, stored, tap, taps
from playwright.sync_api import expect

OPENED = f"view=advise&teams=yes&taps={HAND} opener:2 move:6x6"
# Each match has a rule that may change at any moment.
MATCHES = [
    ("view=practice&game=truco&players=4&match=yes&signals=yes", "after_tie", ["free", "highest"]),
    ("view=practice&match=pernambuco&target=4", "tie", ["usual", "blocker"]),
    ("view=advise&game=truco&match=yes", "deck", ["full", "clean"]),
    ("view=advise&match=latin&players=2&draw=yes&target=25", "draw", ["yes", "one"]),
]


def score(page):
    settle(page)
    return [int(points) for points in re.findall(r"\d+", page.inner_text("#score"))]


def visit_another_view(page):
    page.click("#home")
    page.click("#to-simulate")
    page.go_back()
    page.go_back()


def test_back_changes_the_view_and_never_the_game(visit):
    page = visit(OPENED)
    page.click("#home")
    page.click("#to-simulate")
    page.click("#home")
    page.click("#advise-domino")
    tap(page, "6x4 move:pass")
    played = taps(page)
    for shown in ["#start", "#simulate", "#start", "#advise"]:
        page.go_back()
        expect(page.locator(shown)).to_be_visible()
    assert taps(page) == played
    page.reload()
    assert taps(page) == played


def test_back_closes_a_sheet_and_steps_over_one_that_was_closed(visit):
    page = visit()
    page.click("#advise-truco")
    page.click("#rules")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    page.click("#rules")
    page.click("dialog .close")
    page.go_back()
    expect(page.locator("#start")).to_be_visible()


def test_an_older_tab_shows_the_newer_game_and_never_overwrites_it(visit):
    # This tab hears of no change, as one that the browser has put to sleep.
    deaf = """for (const event of ['storage', 'focus'])
        addEventListener(event, (it) => it.stopImmediatePropagation())"""
    asleep, awake = visit(OPENED, script=deaf), visit(keep=True)
    newer = visit(keep=True)
    tap(newer, "6x4 move:pass")
    played = taps(newer)
    expect(awake.locator(".laid")).to_have_count(2)
    tap(asleep, "6x3")
    assert taps(newer) == played
    expect(asleep.locator(".laid")).to_have_count(2)


def test_an_old_bookmark_leaves_the_game_where_it_is_and_another_link_keeps_it(visit):
    page = visit(OPENED)
    tap(page, "6x4")
    played = taps(page)
    assert taps(visit(OPENED, keep=True)) == played
    page = visit("view=advise&game=truco", keep=True)
    page.click("#rules")
    page.click("#previous")
    assert taps(page) == played


@pytest.mark.parametrize(("table", "rule", "values"), MATCHES)
def test_a_match_survives_any_mixture(visit, table, rule, values):
    dice = random.Random(table)
    page = visit(f"{table}&seed=7")
    tabs = [page]
    play(page, 1, 0)
    total, paid_at, disturbances = [0, 0], None, 0
    while not page.locator("#again").count():
        play(page, dice.randrange(1, 10**9), 1)
        # The score is the sum of what the hands were said to pay. A conceded one pays at its deal.
        paid = re.search(r"(ours|theirs): \+(\d+)", page.inner_text("#status"))
        if paid and paid_at != taps(page):
            total[paid[1] == "theirs"] += int(paid[2])
        paid_at = taps(page) if paid else None
        if page.locator("#again").count() or dice.random() < 0.7:
            continue
        before, disturbances = taps(page), disturbances + 1
        match disturbances % 6:
            case 0:
                visit_another_view(page)
            case 1:
                page.reload()
            case 2:
                page = dice.choice(tabs) if len(tabs) > 1 else visit(keep=True)
                tabs.append(page)
            case 3 if stored(page).get("taps"):
                quick_taps(page, "#undo", 1, 0)
                quick_taps(page, "#redo", 2, 0)
            case 4:
                page.click("#rules")
                page.go_back()
            case _:
                set_rules(page, **{rule: dice.choice(values)})
                if taps(page)[: len(before)] != before:
                    before, paid_at = [], None
        play(page, 1, 0)
        assert (taps(page)[: len(before)], score(page)) == (before, total)
    assert disturbances > 5
    assert all(now >= earlier for now, earlier in zip(score(page), total, strict=True))
    assert sum(now > earlier for now, earlier in zip(score(page), total, strict=True)) == 1


def test_every_mixture_of_rules_plays_to_its_end_or_is_refused(tmp_path):
    script = tmp_path / "every_table.mjs"
    bundle = ["npx", "esbuild", "tests/every_table.js", "--bundle", "--platform=node"]
    subprocess.run([*bundle, "--format=esm", f"--outfile={script}"], cwd=PACKAGE, check=True)
    engine = PACKAGE / "generated/simstats_web_bg.wasm"
    played = subprocess.run(["node", script, engine], capture_output=True, text=True, check=False)
    assert (played.returncode, played.stderr) == (0, "")
    assert int(played.stdout) > 1000
