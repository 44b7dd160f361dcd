"""The views that follow a real game, and that play against the page."""

import itertools
import json
import re

import pytest
from driving import (
    HAND,
    play,
    program,
    quick_taps,
    set_rules,
    settle,
    stored,
    tap,
    taps,
    wait_until,
)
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
    "match=pernambuco&target=2&opening=any",
    "match=latin&target=30&opening=any&level=casual",
    "game=truco",
    "game=truco&players=4&signals=yes&score=7x7",
    "game=truco&players=4&signals=yes&score=11x6&deck=clean",
    "game=truco&match=yes&face-down=yes",
    "game=truco&match=yes&players=4&face-down=yes&after-tie=highest",
    "game=truco&players=4&score=11x9",
    "game=truco&players=4&score=11x11",
    "game=truco&variant=mineiro&score=8x6&iron=sighted&all-tied=leader",
    "game=truco&deck=clean&score=9x9",
]
SCREENS = [(360, 640), (320, 568), (375, 553), (568, 320), (1280, 720)]
RESULTS = {"en": "win|lose", "pt-BR": "venceu|perdeu|dividida"}
TRUCO = "view=advise&game=truco&v=3"


@pytest.mark.parametrize("view", ["advise", "practice"])
@pytest.mark.parametrize("table", TABLES)
def test_random_taps_always_reach_the_result(visit, view, table):
    # Each table is played in both languages, one in each view.
    number = TABLES.index(table) + (view == "practice")
    language = list(RESULTS)[number % 2]
    width, height = SCREENS[number % len(SCREENS)]
    page = visit(f"view={view}&{table}&seed={number}&lang={language}", width=width, height=height)
    end = play(page, 1000 + number)
    assert re.search(RESULTS[language], end["result"])
    assert end["advised"] > 0 or table.endswith("11x11") or "11x9" in table


def test_the_longer_portuguese_buttons_fit_a_narrow_screen(visit):
    # These taps come to a tile that fits both ends.
    page = visit("view=advise&teams=yes&lang=pt-BR", width=320)
    assert re.search(RESULTS["pt-BR"], play(page, 327)["result"])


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
    page.click("#review")
    expect(page.locator(".luck")).to_contain_text("Your chance of this game, as dealt")
    page = visit(f"{table}&taps=hand:6x5 hand:1x0 opener:2 move:6x6 move:6x5")
    tap(page, "5x2")
    expect(page.locator("#status")).to_have_text("You lose.")


def test_a_tile_that_fits_both_ends_asks_which(visit):
    page = visit(f"view=advise&v=3&teams=yes&taps={HAND} opener:3 move:6x6 move:6x4 move:6x1")
    tap(page, "2x1 2x0 4x1")
    tap(page, "1x0")
    expect(page.locator("#status")).to_have_text("On which end?")
    expect(page.locator(".hand .picked")).to_have_attribute("data-piece", "1x0")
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
    expect(page.locator(".felt > q")).to_have_text("9!")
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
    # The solver's worker ends, and its answer is there in the other language too.
    wait_until(page, lambda: len(page.workers) == 2)
    page.click("#rules")
    page.click("dialog #language")
    expect(page.locator(".advice .note")).to_contain_text("Jogo perfeito.", timeout=500)
    assert len(page.workers) == 2


def crashing(task, message):
    """A script that makes the workers crash on this task."""
    return """const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      if (order.task !== "TASK") return post.call(this, order);
      setTimeout(() => this.onmessage({data: {crash: "MESSAGE"}}));
    }""".replace("TASK", task).replace("MESSAGE", message)


def test_a_device_that_cannot_solve_loses_nothing_else(visit):
    crash = crashing("solve", "out of memory")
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
    page = visit(f"{TRUCO}&match=yes&taps=opener:2 vira:Ko hand:2e hand:3c hand:7o")
    page.dblclick("[data-tap='move:raise']", delay=60)
    assert taps(page).count("move:raise") == 1


def test_quick_draws_and_passes_all_count_and_so_do_undo_and_redo(visit):
    page = visit(f"view=advise&players=3&draw=yes&reserve=3&taps={HAND} opener:2 move:6x6")
    before = taps(page)
    quick_taps(page, "[data-tap='move:draw']", 4, 300)
    quick_taps(page, "[data-tap='move:pass']", 1, 100)
    after = [*before, *["move:draw"] * 4, "move:pass"]
    assert taps(page) == after
    quick_taps(page, "#undo", 2, 60)
    assert taps(page) == after[:-2]
    page.reload()
    settle(page)
    quick_taps(page, "#redo", 3, 60)
    assert taps(page) == after
    page = visit(f"view=advise&taps={HAND} opener:2 move:6x6")
    settle(page)
    quick_taps(page, "[data-tap='move:pass']", 2, 100)
    assert taps(page).count("move:pass") == 2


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
    page.click("#rules")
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


def test_hints_and_the_level_stay_when_the_game_changes(visit):
    page = visit("view=practice&teams=yes&seed=3&hints=no")
    page.click("#rules")
    page.check("dialog [value=expert]")
    page.check("dialog [value=truco]")
    page.click("dialog .close")
    expect(page.locator("#hints")).to_have_attribute("aria-pressed", "false")
    assert {"game": "truco", "level": "expert", "signals": "yes"}.items() <= stored(page).items()


def test_the_others_play_at_the_level_that_was_chosen(visit):
    games = set()
    for level in ["casual", "sharp", "search", "expert"]:
        page = visit(f"view=practice&teams=yes&seed=2&level={level}")
        play(page, 1, 4)
        games.add(tuple(taps(page)))
    assert len(games) > 2


def test_nothing_can_be_tapped_while_the_others_move_or_just_as_a_button_appears(visit):
    page = visit("view=practice&game=truco&match=yes&seed=1")
    page.click(".hand button")
    page.wait_for_selector("[data-pick=go]")
    expect(page.locator(".actions button")).to_have_count(0)
    # The browser says what a finger would hit at the moment that the first button is drawn.
    hit = page.evaluate("""new Promise((go) => new MutationObserver(() => {
      const box = document.querySelector(".actions button")?.getBoundingClientRect();
      if (box) go(document.elementFromPoint(box.x + 9, box.y + 9).tagName);
    }).observe(document.body, {childList: true, subtree: true}))""")
    assert hit != "BUTTON"


def test_a_cover_and_giving_up_are_there_under_the_default_rules(visit):
    hand = "opener:2 vira:Ko hand:Qe hand:Jc hand:6p move:3e move:6p"
    page = visit(f"{TRUCO}&score=4x5&taps={hand}")
    tap(page, "move:down")
    page.click("#cover")
    tap(page, "Qe")
    assert taps(page)[-2:] == ["move:down", "move:down:Qe"]
    page.click("#undo")
    expect(page.locator("[data-tap='move:refuse']")).to_have_text("Give up")
    tap(page, "move:refuse")
    expect(page.locator("#status")).to_have_text("This hand is theirs: +1")
    expect(page.locator(".result")).to_contain_text("We ran.")


def test_a_new_rule_keeps_the_game_or_else_the_score(visit):
    hand = "vira:Ko hand:Qe hand:Jc hand:6p"
    link = f"score=4x4&taps=opener:2 {hand} move:refuse next:2 {hand} move:Qe"
    page = visit(f"{TRUCO}&match=yes&{link}")
    before = taps(page)
    set_rules(page, after_tie="highest")
    assert taps(page) == before
    set_rules(page, deck="clean")
    assert taps(page) == []
    expect(page.locator("#score")).to_contain_text("5 × 4")
    page.click("#undo")
    assert taps(page) == before


def test_rules_that_cannot_be_played_cannot_be_applied(visit):
    page = visit(f"view=advise&teams=yes&taps={HAND}")
    page.click("#rules")
    page.select_option("dialog [name=draw]", "yes")
    expect(page.locator("dialog .error")).to_be_visible()
    expect(page.locator("dialog .close")).to_be_disabled()
    page.click("dialog summary")
    page.fill("dialog [name=hand-size]", "abc")
    whole = "Type a whole number from 1 up, in digits."
    expect(page.locator("dialog [data-field=hand-size] .error")).to_have_text(whole)
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    assert taps(page) == HAND.split()


def test_a_match_that_was_joined_ends_at_its_target_and_starts_again_from_nothing(visit):
    hand = "opener:2 vira:Ko hand:Qe hand:Jc hand:6p move:play move:refuse"
    page = visit(f"{TRUCO}&match=yes&score=11x8&taps={hand}")
    expect(page.locator("#status")).to_have_text("You win the match, 12 to 8!")
    expect(page.locator(".finale")).to_contain_text("Victory!")
    page.click("#again")
    expect(page.locator("#score")).to_contain_text("0 × 0")


def test_a_crash_is_not_blamed_on_the_device(visit):
    crash = crashing("advice", "RuntimeError: unreachable")
    page = visit(f"view=advise&taps={HAND} opener:4 move:6x6", script=crash)
    expect(page.locator(".panel")).to_contain_text("its own fault")


def test_the_player_answers_for_the_pair_and_enters_the_partners_signal(visit):
    page = visit(f"{TRUCO}&players=4&match=yes&signals=yes")
    tap(page, "opener:2 Ko 4o 5e 6c Ap Ac")
    tap(page, "signal:14.13 move:raise")
    expect(page.locator(".player.partner svg")).to_have_count(2)
    expect(page.locator("#status")).to_have_text("They raise to 3. Your answer?")
    expect(page.locator(".chance.best")).to_be_visible()
    expect(page.locator("[data-tap='move:refuse'] :is(.best, .good)")).to_have_count(0)
    tap(page, "defer: move:raise")
    expect(page.locator(".player.partner q")).to_have_text("6!")


def test_the_partner_never_answers_in_practice(visit):
    answers = 0
    for seed in range(3):
        page = visit(f"view=practice&game=truco&players=4&match=yes&signals=yes&seed={seed}")
        play(page, seed + 1, 25)
        words = taps(page)
        for call, answer in zip(words, words[1:], strict=False):
            answers += call == "go:raise" and answer.startswith("move:")
    assert answers > 2


def test_a_game_is_joined_as_it_lies_and_gets_the_programs_advice(visit):
    hand, line = "5x5 5x3 5x2 4x0 2x1 1x0", "4x2 2x2 6x2 6x6 6x3 3x3"
    page = visit("view=advise&teams=yes")
    page.click("#as-it-lies")
    for part, tiles in [("hand", hand), ("line", line)]:
        page.check(f"dialog [value={part}]")
        for tile in tiles.split():
            page.click(f"dialog [data-piece='{tile}']")
    for seat, held in [(2, "6"), (3, "5"), (4, "4")]:
        page.select_option(f"[name=held-{seat}]", held)
    expect(page.locator("dialog .error")).to_be_visible()
    page.select_option("[name=held-4]", "5")
    page.click(".other >> nth=0 >> text='2' >> visible=true")
    page.click("dialog .close")
    flags = ["--teams", "--hand", hand, "--line", line, "--held=6,5,5", "--lacks=2=2"]
    answer = program("advise", "domino", *flags, "--games=2500", "--seed=1", "--format=json")
    best = json.loads(answer)["rows"][0]
    expect(page.locator(".chance.best")).to_have_text(f"{best['win']:.0%}")
    expect(page.locator(".laid")).to_have_count(6)
    assert re.search(RESULTS["en"], play(page, 1)["result"])


def test_a_result_says_how_it_came_about(visit):
    table = "view=advise&players=2&hand-size=2&match=pernambuco"
    page = visit(f"{table}&taps=hand:6x6 hand:5x5 move:6x6 move:6x5 move:5x5")
    expect(page.locator("#status")).to_have_text("This hand is ours: +2")
    expect(page.locator(".result")).to_contain_text("Carroça")
    expect(page.locator("#rules")).to_contain_text("Pernambuco, to 6")
    blocked = "hand:6x6 hand:2x1 move:6x6 move:pass move:pass shown:1x1 shown:1x0"
    page = visit(f"{table}&taps={blocked}")
    expect(page.locator(".result")).to_contain_text("Blocked. Pips: Me 3, Opponent 3.")
    expect(page.locator(".result")).to_contain_text("The next game pays ×2.")
    for score, occasion in [("11x3", "Our mão de onze"), ("11x11", "Mão de ferro")]:
        expect(visit(f"{TRUCO}&score={score}").locator(".occasion")).to_contain_text(occasion)


def test_a_review_starts_with_the_worst_move_and_shows_its_position(visit):
    page = visit("view=practice&players=2&hand-size=12&seed=9")
    play(page, 2)
    expect(page.locator(".held i")).to_have_count(0)
    end, laid = taps(page), page.locator(".laid").count()
    page.click("#review")
    errors = page.locator(".moves").first.locator(".badge").all_text_contents()
    losses = [float(error.split("−")[1]) for error in errors]
    assert len(losses) > 1 and losses == sorted(losses, reverse=True)
    played = page.locator(".moves button").first.inner_text().splitlines()[0]
    page.click(".moves button")
    expect(page.locator("#status")).to_contain_text(played, ignore_case=True)
    expect(page.locator(".chance.best")).to_be_visible()
    assert page.locator(".laid").count() < laid
    page.click(".hand button:enabled")
    page.go_back()
    expect(page.locator("#again")).to_be_visible()
    assert taps(page) == end


def test_a_tile_that_is_laid_never_moves_in_the_line_and_no_two_overlap(visit):
    spots = """Object.fromEntries([...document.querySelectorAll(".laid")].map((tile) =>
      [tile.querySelector(".pips").getAttribute("d"), tile.style.cssText]))"""
    boxes = """[...document.querySelectorAll(".laid")].map((it) => it.getBoundingClientRect())"""
    for seed in range(1, 4):
        page = visit(f"view=practice&players=2&hand-size=14&hints=yes&seed={seed}")
        page.emulate_media(reduced_motion="reduce")
        before = {}
        while not page.locator("#again").count():
            play(page, seed, 4)
            now = page.evaluate(spots)
            assert before.items() <= now.items()
            before = now
        assert page.evaluate("document.querySelector('.laid').getAnimations().length") == 0
        for a, b in itertools.combinations(page.evaluate(boxes), 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 0.5
