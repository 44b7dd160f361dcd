// A function that taps seeded random buttons of the table until its game or match is over. It throws
// at any fault, and returns the result and the number of turns on which it checked the advice.
async (seed) => {
  const one = (selector) => document.querySelector(selector);
  const until = async (what, isDone) => {
    for (const start = Date.now(); !isDone(); await new Promise((go) => setTimeout(go, 1))) {
      if (Date.now() - start > 40000) throw new Error(`no ${what} at ${location.hash}`);
    }
  };
  const demand = (holds, fault) => {
    if (!holds) throw new Error(`${fault} at ${location.hash}`);
  };
  const settled = async () => {
    await new Promise((go) => setTimeout(go));
    await until("scene", () => one(".table[aria-busy=false]"));
    demand(!one(".error"), one(".error")?.textContent);
  };
  const buttons = () => [
    ...document.querySelectorAll(":is(.hand, .grid) button:enabled, .actions [data-tap]"),
  ];
  const places = () => [".hand", ".panel", ".actions"].map((part) => one(part).offsetTop).join();
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };

  await settled();
  const firstPlaces = places();
  let advised = 0;
  const checkLayout = () => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    demand(scrollWidth <= clientWidth && scrollHeight <= clientHeight, "the page scrolls");
    demand(places() === firstPlaces, "the buttons have moved");
    let taken = 0;
    for (const chance of document.querySelectorAll(".hand .chance")) {
      const { left, right } = chance.getBoundingClientRect();
      demand(left >= taken, "a chance is covered");
      taken = right;
    }
  };
  for (;;) {
    checkLayout();
    if (one("#again") || one("[data-tap^=next]")) {
      const isBlind = () => location.hash.includes("truco") && !one(".panel .note")?.textContent.endsWith("…");
      await until("review", () => one(".review") || isBlind());
    }
    if (one("#again")) return { result: one("#status").textContent, advised };
    if (one(".hand.to-play") && !one("#cancel")) {
      await until("advice", () => one(".advice"));
      demand(one("button:enabled .chance.best"), `no button for ${one(".advice").dataset.best}`);
      checkLayout();
      advised++;
    }
    const offered = buttons();
    demand(offered.length > 0, "no button");
    offered[random(offered.length)].click();
    await settled();
  }
}
