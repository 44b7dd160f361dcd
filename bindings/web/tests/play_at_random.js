// A function that taps seeded random buttons of the table until its game or match is over, or until
// it has made so many taps. It throws at any fault, and returns the result and the number of turns on
// which it checked the advice.
async ([seed, mostTaps = Infinity]) => {
  const one = (selector) => document.querySelector(selector);
  const until = async (what, isDone) => {
    for (const start = Date.now(); !isDone(); await new Promise((go) => setTimeout(go, 1))) {
      if (Date.now() - start > 40000) throw new Error(`no ${what} at ${location.hash}`);
      one("[data-pick=go] .felt")?.dispatchEvent(new PointerEvent("pointerdown"));
    }
  };
  const demand = (holds, fault) => {
    if (!holds) throw new Error(`${fault} at ${location.hash}`);
  };
  const settled = async () => {
    await new Promise((go) => setTimeout(go));
    await until("scene", () => one(".error, .table[aria-busy=false]:not([data-pick=go])"));
    demand(!one(".error"), one(".error")?.textContent);
  };
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const buttons = () => {
    const all = ":is(.hand, .grid, .signals) button:enabled, .table [data-tap], #cover";
    const offered = [...document.querySelectorAll(all)];
    // Giving up is rare, or few hands would get far.
    const eager = offered.filter((button) => !button.matches(".refuse"));
    return eager.length > 0 && random(4) > 0 ? eager : offered;
  };
  const places = () => [".panel", ".actions"].map((part) => one(part).offsetTop).join();

  await settled();
  const firstPlaces = places();
  let advised = 0;
  const checkLayout = () => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    demand(scrollWidth <= clientWidth && scrollHeight <= clientHeight, "the page scrolls");
    demand(places() === firstPlaces, "the buttons have moved");
    for (const part of document.querySelectorAll(".felt, .hand, .actions button")) {
      const { top, bottom, height } = part.getBoundingClientRect();
      demand(top >= 0 && bottom <= clientHeight + 1 && height >= 43.9, `${part.className} at ${[top, bottom]} is out of reach`);
    }
    for (const chance of document.querySelectorAll(".hand .chance")) {
      demand(chance.scrollWidth <= chance.clientWidth + 3, "a chance is cut");
    }
  };
  for (let taps = 0; taps < mostTaps; taps++) {
    checkLayout();
    if (one("#review")) await until("review", () => one(".review"));
    if (one("#again")) break;
    if (one(".hand.to-play") && !one("#cancel, #cover[aria-pressed=true]")) {
      await until("advice", () => one(".advice"));
      const isCover = one(".advice").dataset.best.startsWith("down");
      demand(isCover || one("button:enabled .chance.best"), `no button for ${one(".advice").dataset.best}`);
      checkLayout();
      advised++;
    }
    const offered = buttons();
    demand(offered.length > 0, "no button");
    offered[random(offered.length)].click();
    await settled();
  }
  return { result: one("#status").textContent, advised };
}
