"""The "Simulate" view."""

import re

import pytest
from driving import is_in_view, program, saved, wait_until
from playwright.sync_api import expect


def played(page, button="#play"):
    page.click(button)
    page.wait_for_selector("#save")
    return page


@pytest.mark.parametrize(
    ("workers", "address", "command"),
    [
        (1, "games=300k", "domino --games 300k"),
        (3, "games=50001&players=2&draw=yes", "domino --games 50001 --players 2 --draw"),
        (
            3,
            "games=9k&where=blocked%3D1&by=opener,last",
            "domino --games 9k --where blocked=1 --by opener,last",
        ),
        (1, "games=9k&game=truco&by=best_1", "truco --games 9k --by best_1"),
        (3, "games=5k&match=latin", "domino --games 5k --match latin"),
        (3, "games=300k&game=truco&lang=pt-BR", "truco --games 300k"),
        (
            2,
            "games=20k&game=truco&match=yes&strategy=reckless&rival=thrifty",
            "truco --games 20k --match --strategy reckless,thrifty",
        ),
        (
            2,
            "games=3k&mode=compare&strategies=random,doubles,sharp",
            "compare domino random doubles sharp --games 3k",
        ),
    ],
)
def test_the_csv_and_its_command_are_the_programs(visit, workers, address, command):
    page = played(visit(f"seed=7&{address}", workers))
    csv = saved(page)
    assert csv == program(*command.split(), "--seed", "7", "--format", "csv")
    assert csv == program(*page.text_content("#command").split()[1:], "--format", "csv")


def test_a_link_sets_every_field(visit):
    link = {
        "game": "domino", "players": "2", "hand-size": "6", "draw": "one", "reserve": "2",
        "redeal": "5", "match": "latin", "target": "50", "strategy": "doubles",
        "rival": "variety", "games": "300", "seed": "9", "score": "5x3",
    }  # fmt: skip
    page = played(visit("&".join(f"{name}={value}" for name, value in link.items())))
    flags = "--players 2 --hand-size 6 --draw=one --reserve 2 --redeal 5 --match latin --target 50"
    run = "--strategy doubles,variety --games 300 --seed 9 --score 5x3 --format csv"
    assert saved(page) == program("domino", *flags.split(), *run.split())
    commas = program("domino", *flags.split(), *run.split(), "--decimal-comma")
    assert saved(page, "#save-comma") == commas


def test_each_preset_question_is_answered_in_the_pages_own_words(visit):
    page = visit("view=simulate")
    for question in page.locator(".questions button").all():
        question.click()
        page.wait_for_selector("#result[aria-busy=false] figure")
        assert is_in_view(page, "#result h2")
        expect(page.locator("#answer")).to_contain_text(re.compile(r"\d%"))
        text = page.inner_text("#result")
        # The same run is then read in the other language, in which the next one is played.
        heading = page.inner_text("#heading")
        page.click("#language")
        expect(page.locator("#heading")).not_to_have_text(heading, use_inner_text=True)
        assert not re.search(r"--|sharp|random|\w_\w", text + page.inner_text("#result"))


def test_a_given_hand_and_a_condition_are_put_together_by_taps(visit):
    page = visit("games=2k&seed=1")
    page.click("#more summary")
    page.click("button[name=hand]")
    page.click("dialog [data-piece='6x6']")
    page.click("dialog [data-piece='6x5']")
    page.click("dialog .close")
    page.select_option("[name=fact]", label="Doubles dealt (seat 2)")
    page.select_option("[name=relation]", ">=")
    page.select_option("[name=value]", "2")
    page.click("#add-condition")
    flags = ["--hand=6x6 6x5", "--where=doubles_2>=2", "--games=2k", "--seed=1", "--format=csv"]
    assert saved(played(page)) == program("domino", *flags)


def test_a_drawn_seed_goes_into_the_link(visit):
    page = played(visit("games=1000"))
    page.wait_for_url("**seed=*")
    assert saved(played(visit(page.url.split("#")[1]))) == saved(page)


def test_playing_again_takes_a_fresh_seed_unless_one_was_typed(visit):
    page = visit("games=1000")
    assert saved(played(page)) != saved(played(page))
    page.click("#more summary")
    page.fill("[name=seed]", "5")
    assert saved(played(page)) == saved(played(page))


def test_a_preset_question_leaves_the_form_alone_until_it_is_edited(visit):
    page = played(visit("game=truco&games=123"), "#askBlocked")
    expect(page.locator("[name=games]")).to_have_value("123")
    page.click("#adopt")
    expect(page.locator("[name=games]")).to_have_value("100k")


def test_the_form_offers_no_field_that_the_run_would_not_follow(visit):
    page = played(visit("games=100&score=5x3&teams=no"))
    expect(page.locator("[data-field=score], .error")).to_have_count(0)
    page.check("[value=compare]")
    expect(page.locator("#run [name=teams]")).to_have_count(0)


@pytest.mark.parametrize(
    "table",
    [
        "teams=yes&strategy=doubles&rival=random&hand=6x5 5x5",
        "players=2&draw=yes&match=latin&target=30",
        "game=truco&players=4&match=yes&signals=yes&face-down=yes&score=7x7",
        "game=truco&vira=4p&strategy=random",
    ],
)
def test_a_replay_is_drawn_on_the_table_and_ends_as_it_is_told(visit, table):
    page = played(visit(f"seed=1&games=20&{table}"))
    for number in ["3", "21"]:
        page.fill("[name=replay]", number)
        page.press("[name=replay]", "Enter")
        expect(page.locator("#transcript")).to_contain_text(
            re.compile(rf"Seed 1, \w+ {number}(?!\d)")
        )
        expect(page.locator("#replay .warning")).to_have_count(int(number == "21"))
        page.press(".replay input", "End")
        has_won = "You win" in page.inner_text(".replay > .note")
        told = page.inner_text("#transcript").splitlines()[-1]
        assert has_won == bool(re.search(r"[Ss]eats? 1( and 3)? wins?", told)), told


def test_letters_for_a_number_get_the_pages_own_words(visit):
    whole = "Type a whole number from 1 up, in digits."
    page = played(visit("games=10&seed=1"))
    page.fill("[name=replay]", "abc")
    page.press("[name=replay]", "Enter")
    expect(page.locator("#replay .error")).to_have_text(whole)
    for field in ["seed", "hand-size"]:
        page = visit(f"{field}=abc")
        page.click("#play")
        expect(page.locator(f"[data-field={field}] .error")).to_have_text(whole)


def test_only_a_large_run_judges_small_samples(visit):
    expect(played(visit("seed=1&games=10")).locator("#show-samples, #samples")).to_have_count(0)
    page = played(visit("seed=1&games=20k"))
    page.click("#show-samples")
    expect(page.locator(".sample")).to_have_count(20)
    assert f"{page.locator('.miss').count()}/20" in page.inner_text("#samples figcaption")


def test_a_stop_ends_all_play(visit):
    page = visit("games=1M&strategy=expert")
    page.click("#play")
    expect(page.locator("#heading")).to_contain_text("PARTIAL")
    page.click("#stop")
    expect(page.locator("#result")).to_contain_text("was stopped")
    assert saved(page).startswith(b"game,players")
    # Chromium takes up to two seconds to end a worker that is in the middle of a game. The one
    # worker that stays has written the report.
    wait_until(page, lambda: len(page.workers) == 1)


def test_a_figure_can_be_chosen_during_a_run(visit):
    page = visit("games=1000B")
    page.click("#play")
    heading = page.locator("#heading")
    for index in [1, 0, 2, 1]:
        figure = page.locator(".figures button").nth(index)
        figure.hover()
        page.mouse.down()
        # The result is redrawn between the press and the release.
        expect(heading).not_to_have_text(heading.text_content())
        page.mouse.up()
        assert figure.get_attribute("aria-pressed") == "true"


@pytest.mark.parametrize("which", ["3", "ending=shared"])
def test_a_game_is_replayed_by_its_number_or_its_row(visit, which):
    page = played(visit("seed=1&games=10k"))
    page.fill("[name=replay]", which)
    page.press("[name=replay]", "Enter")
    transcript = program("domino", "--seed", "1", "--replay", which).decode()
    expect(page.locator("#transcript")).to_contain_text(transcript.splitlines()[-1])


def test_a_sweep_shows_every_table_and_no_figure_of_just_one(visit):
    page = played(visit("seed=1&games=1k&hand-size=5-7"))
    expect(page.locator("#result .figures > *")).to_have_count(0)
    expect(page.locator("#result table").last.locator("tbody tr")).to_have_count(3)


def test_the_axis_of_a_rare_figure_fits_it(visit):
    page = played(visit("seed=1&games=1M&game=truco"))
    figure = page.locator(".figures button").nth(1)
    assert re.search(r"0\.\d+%", figure.inner_text())
    figure.click()
    ticks = page.locator("#convergence .tick").all_text_contents()
    assert max(float(tick.rstrip("%")) for tick in ticks) <= 1


def test_a_result_follows_the_language_and_is_marked_once_its_setup_changes(visit):
    page = played(visit("seed=1&games=1k"))
    page.click("#language")
    expect(page.locator("#result h2")).to_contain_text("Dominó")
    expect(page.locator("#result .warning")).to_have_count(0)
    page.fill("[name=games]", "2k")
    expect(page.locator("#result .warning")).to_contain_text("mudou")


@pytest.mark.parametrize(
    ("address", "field", "words"),
    [
        ("games=<img src=x>", "games", "<img src=x>"),
        ("game=truco&match=yes&where=deficit%3D9", "where", "'deficit_1'"),
        ("redeal=9", "redeal", "“Redeal on doubles”"),
    ],
)
def test_a_bad_value_is_told_beside_its_field_and_stays_text(visit, address, field, words):
    page = visit(address)
    page.click("#play")
    expect(page.locator(f"#run [data-field={field}] .error")).to_contain_text(words)
    assert is_in_view(page, ".error")
    assert page.locator("img").count() == 0
