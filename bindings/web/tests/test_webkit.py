"""The main path of each view, from disk, in Safari's engine. It needs WebKitGTK and Xvfb."""

import os
import shutil
import subprocess
import sys

import pytest
from driving import PAGE, PLAY_AT_RANDOM
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK runs on Linux"),
    pytest.mark.xdist_group("webkit"),
]


@pytest.fixture(scope="module")
def webkit():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"), env=os.environ | display
        )
        try:
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_script_timeout(120)
                driver.set_window_size(400, 800)
                yield driver
        finally:
            screen.terminate()


def opened(driver, address):
    driver.get("about:blank")
    driver.get(f"{PAGE.as_uri()}#{address}&lang=en")


def shown(driver, selector):
    wait = WebDriverWait(driver, 60, poll_frequency=0.1)
    return wait.until(lambda _: driver.find_element("css selector", selector))


def click(driver, selector):
    driver.execute_script("arguments[0].click()", shown(driver, selector))


@pytest.mark.parametrize(
    "table", ["view=advise&teams=yes", "view=practice&game=truco&players=4&signals=yes&score=9x9"]
)
def test_a_table_is_played_to_its_end(webkit, table):
    opened(webkit, f"{table}&seed=1")
    script = f"const play = (\n{PLAY_AT_RANDOM}); play([5]).catch(String).then(arguments[0])"
    end = webkit.execute_async_script(script)
    assert end["result"].count("You ") == 1


def test_a_run_ends_in_its_report_after_many_quick_changes(webkit):
    opened(webkit, "seed=1")
    typing = """const input = arguments[0];
    for (let games = 1; games <= 300; games++) {
      input.value = games;
      input.dispatchEvent(new Event("input"));
    }"""
    webkit.execute_script(typing, shown(webkit, "[name=games]"))
    click(webkit, "#play")
    shown(webkit, "#save")
    assert "Seed 1, 300 games" in shown(webkit, "#heading").text
    WebDriverWait(webkit, 10).until(lambda _: "games=300" in webkit.current_url)


def test_a_file_is_checked(webkit, tmp_path):
    (tmp_path / "log.csv").write_text("hand_1\n" + "6x6 6x1 5x4 4x4 3x0 2x1 0x0\n" * 20)
    opened(webkit, "view=check")
    shown(webkit, "#log-file").send_keys(str(tmp_path / "log.csv"))
    assert "log.csv" in shown(webkit, ".banner.found").text


def test_the_first_screen_leads_to_a_game_and_back_closes_its_sheet(webkit):
    opened(webkit, "view=home")
    # WebKit's Back skips the entries that a page adds with no real click behind them.
    shown(webkit, "#practice-truco").click()
    shown(webkit, ".hand svg")
    shown(webkit, "#rules").click()
    shown(webkit, "dialog")
    webkit.back()
    WebDriverWait(webkit, 10).until(lambda _: not webkit.find_elements("css selector", "dialog"))
    assert "view=practice" in webkit.current_url
    assert shown(webkit, ".hand svg")
