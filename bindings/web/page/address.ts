// The address keeps the setup of the view that is shown, after its "#", which a browser sends nowhere.

export type Setup = Readonly<Record<string, string>>;

/** WebKit throws at over 100 changes in 10 seconds. */
const PAUSE_MILLISECONDS = 150;

let waiting: { setup: Setup; isNewPlace: boolean } | undefined;
let isPaused = false;

export function readAddress(): Setup {
  waiting = undefined;
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Back returns from a new place. */
export function writeAddress(setup: Setup, isNewPlace: boolean): void {
  if (isNewPlace && waiting && !waiting.isNewPlace) flush();
  waiting = { setup, isNewPlace: isNewPlace || !!waiting?.isNewPlace };
  if (!isPaused) flushAndPause();
}

function flushAndPause(): void {
  isPaused = waiting !== undefined;
  if (isPaused) setTimeout(flushAndPause, PAUSE_MILLISECONDS * (waiting?.isNewPlace ? 2 : 1));
  flush();
}

function flush(): void {
  if (!waiting) return;
  const address = `#${new URLSearchParams(waiting.setup)}`.replaceAll("%3A", ":");
  if (waiting.isNewPlace) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  waiting = undefined;
}
