"""The "Table" and "Practice" views."""

import json
import re

import pytest
from driving import HAND, PLAY_AT_RANDOM, program, settle, tap, taps
from playwright.sync_api import expect

TABLES = [
    "teams=yes",
    "players=3&opening=any",
    "players=2&draw=yes&reserve=2",
    "players=4&hand-size=5&draw=one&redeal=4",
    "players=2&hand-size=14",
    "match=pernambuco&target=3",
    "match=latin&target=60&blocked=team",
    "match=latin&players=2&draw=yes&target=40",
    "game=truco",
    "game=truco&match=yes&face-down=yes",
    "game=truco&match=yes&players=4&face-down=yes&after-tie=highest",
    "game=truco&players=4&score=11x9",
    "game=truco&players=4&score=11x11",
    "game=truco&variant=mineiro&score=8x6&iron=sighted&all-tied=leader",
    "game=truco&deck=clean&score=9x9",
]
RESULTS = {"en": "win|lose", "pt-BR": "venceu|perdeu|dividida"}
TRUCO = "view=advise&game=truco&v=3"


@pytest.mark.parametrize("view", ["advise", "practice"])
@pytest.mark.parametrize("table", TABLES)
def test_random_taps_always_reach_the_result(visit, view, table):
    # Each table is played in both languages, one in each view.
    number = TABLES.index(table) + (view == "practice")
    language = list(RESULTS)[number % 2]
    page = visit(f"view={view}&{table}&seed={number}&lang={language}")
    end = page.evaluate(PLAY_AT_RANDOM, 1000 + number)
    assert re.search(RESULTS[language], end["result"])
    assert end["advised"] > 0 or table.endswith("11x11") or "11x9" in table


def test_the_longer_portuguese_buttons_fit_a_narrow_screen(visit):
    # These taps come to a tile that fits both ends.
    page = visit("view=advise&teams=yes&lang=pt-BR", width=320)
    assert re.search(RESULTS["pt-BR"], page.evaluate(PLAY_AT_RANDOM, 327)["result"])


def test_the_advice_is_the_programs_and_survives_a_reload(visit):
    page = visit("view=advise&teams=yes")
    tap(page, "6x5 6x1 5x5 4x2 3x0 2x2 1x0")
    expect(page.locator(".actions button")).to_have_text(["Left", "Partner", "Right"])
    tap(page, "opener:4 6x6")
    page.wait_for_url("**move:6x6**")
    page.reload()
    question = ["advise", "domino", "--teams", "--hand", HAND.replace("hand:", ""), "--moves=6x6"]
    rows = json.loads(program(*question, "--games=2500", "--seed=1", "--format=json"))["rows"]
    for row in rows:
        chance = page.locator(f".hand [data-piece='{row['option']}'] .chance")
        expect(chance).to_have_text(f"{row['win']:.0%}")
    page.click("#why")
    expect(page.locator("dialog .holders tr")).to_have_count(1 + 20)
    assert not re.search("sharp|[Ss]eat|--", page.inner_text("dialog"))


def test_a_link_opens_where_it_was_left(visit):
    page = visit(f"view=advise&v=3&teams=yes&seat=2&taps={HAND} move:6x6")
    expect(page.locator(".verdict")).to_contain_text("Best: lay 6/")
    hand = "vira:Ko hand:Qe hand:Jc hand:6p"
    page = visit(f"view=advise&game=truco&seat=1&match=yes&taps={hand} move:raise move:raise")
    expect(page.locator("[data-tap='move:refuse'] .best")).to_be_visible()
    page = visit(f"view=advise&game=truco&seat=1&score=11x3&taps={hand} move:Qe")
    expect(page.locator("#status")).to_contain_text("opponent’s turn")


def test_an_impossible_tap_in_a_link_is_told(visit):
    page = visit(f"view=advise&v=3&taps={HAND} opener:2 move:<b>5x5")
    expect(page.locator("#status")).to_contain_text("cannot have been made")
    assert taps(page)[-1] == "opener:2"


def test_the_last_tile_of_either_seat_ends_in_a_result_and_a_review(visit):
    table = "view=advise&v=3&players=2&hand-size=2"
    page = visit(f"{table}&taps=hand:6x6 hand:5x4 move:6x6 move:6x5")
    tap(page, "5x4")
    expect(page.locator("#status")).to_have_text("You win!")
    expect(page.locator(".review")).to_contain_text("Chance at the deal")
    page = visit(f"{table}&taps=hand:6x5 hand:1x0 opener:2 move:6x6 move:6x5")
    tap(page, "5x2")
    expect(page.locator("#status")).to_have_text("You lose.")


def test_a_tile_that_fits_both_ends_asks_which(visit):
    page = visit(f"view=advise&v=3&teams=yes&taps={HAND} opener:3 move:6x6 move:6x4 move:6x1")
    tap(page, "2x1 2x0 4x1")
    tap(page, "1x0")
    expect(page.locator("#status")).to_have_text("On which end?")
    tap(page, "move:0x1")
    assert taps(page)[-1] == "move:0x1"


def test_a_hand_that_cannot_have_opened_is_not_taken_for_the_opener(visit):
    page = visit(f"view=advise&seat=1&taps={HAND}")
    expect(page.locator("#status")).to_have_text("Who laid the first tile?")
    expect(page.locator("[data-tap='opener:1']")).to_have_count(0)


def test_refusing_has_a_button_and_the_match_goes_on(visit):
    page = visit(f"{TRUCO}&match=yes&taps=opener:2 vira:Ko hand:Qe hand:Jc hand:6p move:raise")
    expect(page.locator("[data-tap='move:refuse'] .best")).to_be_visible()
    tap(page, "move:refuse next:2 4o 3e 2c 7o")
    expect(page.locator("#score")).to_contain_text("0 × 1")
    expect(page.locator("#status")).to_have_text("Your turn.")


def test_the_brink_in_pairs_takes_the_partners_cards_and_offers_only_the_decision(visit):
    page = visit(f"{TRUCO}&players=4&score=11 a 8")
    tap(page, "opener:1 Ko 4e 5c 6p")
    expect(page.locator("#status")).to_contain_text("partner’s cards")
    tap(page, "4o 5o 6o")
    expect(page.locator("[data-tap='move:concede'] .best")).to_be_visible()
    expect(page.locator("button.piece:enabled")).to_have_count(0)
    expect(page.locator(".player.partner svg")).to_have_count(3)


def test_a_table_of_two_offers_two_seats(visit):
    page = visit(TRUCO)
    expect(page.locator(".actions button")).to_have_text(["Opponent", "Me"])


def test_a_raise_after_accepting_stays_ones_own(visit):
    page = visit(f"{TRUCO}&match=yes&taps=opener:1 vira:Ko hand:Ap hand:Ac hand:3e")
    tap(page, "move:raise move:accept")
    expect(page.locator("[data-tap='move:raise']")).to_have_count(0)
    page.click("#undo")
    tap(page, "move:raise move:accept move:raise")
    expect(page.locator(".own-call")).to_have_text("9!")
    expect(page.locator("#status")).to_contain_text("opponent’s turn")


def test_a_certain_option_keeps_its_own_row_in_portuguese(visit):
    link = "score=3x3&taps=opener:2 vira:Ko hand:Ap hand:Ac hand:4e move:raise"
    page = visit(f"{TRUCO}&{link}", locale="pt-BR")
    page.click("#why")
    expect(page.locator("dialog tr:has-text('garantido')")).to_have_count(2)
    expect(page.locator("dialog tr:has-text('correr')")).not_to_contain_text("garantido")


def test_perfect_play_comes_on_request(visit):
    page = visit(f"{TRUCO}&score=11x10&taps=opener:1 vira:Ko hand:2e hand:3c hand:7o")
    page.click("#solve")
    expect(page.locator(".advice .note")).to_contain_text("Perfect play.")
    question = ["advise", "truco", "--score=11x10", "--vira=Ko", "--hand=2e 3c 7o", "--format=json"]
    best = json.loads(program(*question))["rows"][0]
    expect(page.locator(".chance.best")).to_have_text(f"{best['match_win']:.1%}")


def test_a_device_that_cannot_solve_loses_nothing_else(visit):
    crash = """const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      const solves = order.task === "advice" && !order.inputs[0].options.strategy;
      if (!solves) return post.call(this, order);
      setTimeout(() => this.onmessage({data: {crash: "out of memory"}}));
    }"""
    link = "match=yes&taps=opener:1 vira:Ko hand:2e hand:3c hand:7o"
    page = visit(f"{TRUCO}&{link}", script=crash)
    page.click("#solve")
    expect(page.locator(".advice .note")).to_contain_text("short of memory")
    expect(page.locator(".chance.best")).to_be_visible()
    tap(page, "2e")
    assert taps(page)[-1] == "move:2e"


def test_a_double_tap_is_one_tap(visit):
    page = visit(f"{TRUCO}&taps=opener:1 vira:Ko hand:2e hand:3c")
    page.click(".grid [data-piece='7o']")
    page.wait_for_selector(".hand.to-play")
    page.dblclick(".hand [data-piece='3c']", delay=60)
    assert taps(page)[-2:] == ["hand:7o", "move:3c"]
    page = visit(f"view=advise&v=3&taps={HAND} opener:2 move:6x6")
    page.dblclick("[data-tap='move:pass']", delay=60)
    assert taps(page).count("move:pass") == 1


def test_a_tap_right_after_typing_the_score_counts(visit):
    page = visit(f"{TRUCO}&match=yes")
    page.click("#rules")
    page.fill("dialog [name=us]", "13")
    expect(page.locator("dialog [data-field=score] .error")).to_be_visible()
    page.fill("dialog [name=us]", "11")
    page.type("dialog [name=them]", "8")
    page.click("dialog .close")
    page.click("[data-tap='opener:1']")
    assert taps(page) == ["opener:1"]
    expect(page.locator("#score")).to_contain_text("11 × 8")


def test_undo_reaches_back_through_a_new_start_and_new_rules(visit):
    page = visit(f"view=advise&v=3&taps={HAND}")
    page.click("#restart")
    tap(page, "6x6")
    page.click("#rules")
    page.check("dialog [value=truco]")
    page.click("dialog .close")
    for wanted in ["hand:6x6", "", HAND]:
        page.click("#undo")
        assert taps(page) == wanted.split()


def test_practice_goes_on_by_itself_and_hides_its_hints_on_request(visit):
    page = visit("view=practice&teams=yes&seed=3")
    expect(page.locator(".chance.best")).to_be_visible()
    before = taps(page)
    page.click("#hints")
    expect(page.locator(".chance.best")).to_have_count(0)
    page.click(".hand button:enabled, .actions [data-tap]")
    page.wait_for_url(re.compile(r"move:[^+]*\+go"))
    page.click("#undo")
    settle(page)
    assert taps(page) == before
