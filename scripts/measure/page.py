"""Measures how soon the page answers a tap and advises, and how evenly it draws."""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

TABLES = [
    "teams=yes",
    "players=2&draw=yes",
    "match=latin&target=50",
    "game=truco&match=yes&score=6x6",
    "game=truco&match=yes&players=4&score=6x6",
]
# Plays one game in the page, and times each tap until its scene is drawn, and until advice shows.
# `frame` is the time between two frames while a piece travels.
PLAY = """async (seed) => {
  const one = (selector) => document.querySelector(selector);
  const pause = (milliseconds) => new Promise((go) => setTimeout(go, milliseconds));
  const until = async (selector) => { do await pause(0); while (!one(selector)); };
  const times = { tap: [], advice: [], frame: [] };
  await until(".table[aria-busy=false]");
  while (!one("#again")) {
    await pause(60);
    const buttons = document.querySelectorAll(".table :is(.piece, [data-tap]):enabled");
    seed = (seed * 48271) % 2147483647;
    const start = performance.now();
    buttons[seed % buttons.length].click();
    await until(".table[aria-busy=false]");
    await new Promise(requestAnimationFrame);
    times.tap.push(performance.now() - start);
    const isAdvised = one(".hand.to-play") && until(".advice").then(() => performance.now());
    for (let last = performance.now(); last < start + 500; ) {
      await new Promise(requestAnimationFrame);
      times.frame.push(performance.now() - last);
      last = performance.now();
    }
    if (isAdvised) times.advice.push((await isAdvised) - start);
  }
  return times;
}"""


def main(path: Path, slowdown: float) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for table in TABLES:
            page = browser.new_page(viewport={"width": 360, "height": 640})
            session = page.context.new_cdp_session(page)
            # Chromium slows only the page's own thread, not its workers.
            session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            page.goto(f"{path.as_uri()}#view=advise&{table}")
            for name, times in page.evaluate(PLAY, 1).items():
                median = statistics.median(times)
                tail = statistics.quantiles(times, n=20, method="inclusive")[-1]
                print(f"{table}: {name} {median:.0f} ms, 95% {tail:.0f}, at most {max(times):.0f}")
            page.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), float(sys.argv[2]) if len(sys.argv) > 2 else 1)
