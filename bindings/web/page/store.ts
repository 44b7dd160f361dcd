// The page's state, which is kept in local storage and in the URL's fragment. A browser sends the
// fragment to no server. Each view has its own setup, so that a run never disturbs a match.

import { useEffect, useState } from "preact/hooks";

export type Setup = Readonly<Record<string, string>>;

/** WebKit throws at over 100 changes in 10 seconds. */
const PAUSE_MILLISECONDS = 150;

let waiting: { setup: Setup; isNewPlace: boolean } | undefined;
let isPaused = false;

function readAddress(): Setup {
  waiting = undefined;
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Back returns from a new place. */
function writeAddress(setup: Setup, isNewPlace: boolean): void {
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

export const VIEWS = ["advise", "practice", "simulate", "check"] as const;
export type View = (typeof VIEWS)[number];
export type Language = "en" | "pt-BR";

interface Store {
  view: View;
  language: Language;
  setups: Record<View, Setup>;
  /** The tables that were left behind, for Undo. */
  past: Record<View, Setup[]>;
}

const STORAGE_KEY = "simstats-1";
const MOST_PAST = 30;

const listeners = new Set<() => void>();
let store = linked(remembered(), readAddress());
addEventListener("hashchange", () => publish(linked(store, readAddress())));

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

/** What a view starts with. A link that lacks a field gets the program's default instead. */
export function usualSetup(view: View, game: string): Setup {
  const pairs: Setup = game === "truco" ? { players: "4", match: "yes" } : { teams: "yes" };
  const own: Record<View, Setup> = {
    advise: pairs,
    practice: { ...pairs, seed: freshSeed() },
    simulate: { strategy: "sharp", games: "100k" },
    check: {},
  };
  return { game, ...own[view] };
}

function eachView<T>(make: (view: View) => T): Record<View, T> {
  return Object.fromEntries(VIEWS.map((view) => [view, make(view)])) as Record<View, T>;
}

function languageOf(tag: string): Language {
  return tag.toLowerCase().startsWith("pt") ? "pt-BR" : "en";
}

function remembered(): Store {
  const fresh: Store = {
    view: "advise",
    language: languageOf(navigator.language),
    setups: eachView((view) => usualSetup(view, "domino")),
    past: eachView(() => []),
  };
  try {
    return { ...fresh, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    // A browser may forbid storage. The address still keeps the view.
    return fresh;
  }
}

/** A link with no view is one of a run. */
function linked(before: Store, { view: named, lang, ...setup }: Setup): Store {
  const language = lang ? languageOf(lang) : before.language;
  if (!named && Object.keys(setup).length === 0) return { ...before, language };
  const view = VIEWS.find((known) => known === named) ?? "simulate";
  const own = before.setups[view];
  const next = { ...before, language, view };
  const seeded = view === "practice" ? { seed: freshSeed(), ...setup } : setup;
  return replaced(next, view, seeded, own.taps !== setup.taps);
}

function replaced(before: Store, view: View, setup: Setup, isLeftBehind: boolean): Store {
  const given = Object.fromEntries(Object.entries(setup).filter(([, value]) => value !== ""));
  const left = isLeftBehind && before.setups[view].taps ? [before.setups[view]] : [];
  return {
    ...before,
    setups: { ...before.setups, [view]: given },
    past: { ...before.past, [view]: [...before.past[view], ...left].slice(-MOST_PAST) },
  };
}

function publish(next: Store, isNewPlace = false): void {
  store = next;
  const { view, setups } = store;
  writeAddress({ view, ...setups[view] }, isNewPlace);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(store));
  } catch {
    // As above.
  }
  for (const listener of listeners) listener();
}

export function current(): Store {
  return store;
}

export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

export function useStore(): Store {
  const redraw = useRedraw();
  useEffect(() => {
    listeners.add(redraw);
    publish(store);
    return () => listeners.delete(redraw);
  }, []);
  return store;
}

export function goTo(view: View): void {
  if (view !== store.view) publish({ ...store, view }, true);
}

export function setLanguage(language: Language): void {
  publish({ ...store, language });
}

/** An empty value takes a field away. */
export function change(view: View, fields: Setup): void {
  publish(replaced(store, view, { ...store.setups[view], ...fields }, false));
}

/** Undo can bring the table that was there back. */
export function startOver(view: View, setup: Setup): void {
  publish(replaced(store, view, setup, true));
}

export function bringBack(view: View): void {
  const past = [...store.past[view]];
  const setup = past.pop();
  if (setup)
    publish(replaced({ ...store, past: { ...store.past, [view]: past } }, view, setup, false));
}
