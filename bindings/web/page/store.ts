// The page's state, which is kept in local storage and in the URL's fragment. A browser sends the
// fragment to no server. Each view has its own setup, so that a run never disturbs a match.

import { useEffect, useState } from "preact/hooks";

/** A view's form fields by name, as they were typed. A table also keeps its `taps` here. */
export type Setup = Readonly<Record<string, string>>;

export const VIEWS = ["advise", "practice", "simulate", "check"] as const;
export type View = (typeof VIEWS)[number];
export type Language = "en" | "pt-BR";

interface Store {
  view: View;
  language: Language;
  setups: Record<View, Setup>;
  /** The setups of abandoned tables, which Undo restores. */
  past: Record<View, Setup[]>;
}

const STORAGE_KEY = "simstats-1";
const MAX_UNDO = 30;

/** The pause between changes of the URL. WebKit throws at over 100 changes in 10 seconds. */
const PAUSE_MILLISECONDS = 150;

let pendingUrl: { setup: Setup; isNewEntry: boolean } | undefined;
let isPaused = false;

const listeners = new Set<() => void>();
let store = withLink(loadStore(), readUrl());
addEventListener("hashchange", () => publish(withLink(store, readUrl())));

export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

/** A view's first setup. A link that lacks a field gets the program's default instead. */
export function defaultSetup(view: View, game: string): Setup {
  const pairs: Setup = game === "truco" ? { players: "4", match: "yes" } : { teams: "yes" };
  const own: Record<View, Setup> = {
    advise: pairs,
    practice: { ...pairs, seed: randomSeed() },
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

function loadStore(): Store {
  const fresh: Store = {
    view: "advise",
    language: languageOf(navigator.language),
    setups: eachView((view) => defaultSetup(view, "domino")),
    past: eachView(() => []),
  };
  try {
    return { ...fresh, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    // A browser may forbid storage. The URL still keeps the setup of the current view.
    return fresh;
  }
}

/** Applies the fields of a link to the store. A link that names no view opens "Simulate". */
function withLink(before: Store, { view: named, lang, ...setup }: Setup): Store {
  const language = lang ? languageOf(lang) : before.language;
  if (!named && Object.keys(setup).length === 0) return { ...before, language };
  const view = VIEWS.find((known) => known === named) ?? "simulate";
  const own = before.setups[view];
  const next = { ...before, language, view };
  const seeded = view === "practice" ? { seed: randomSeed(), ...setup } : setup;
  return withSetup(next, view, seeded, own.taps !== setup.taps);
}

/** Replaces a view's setup. If `isUndoable`, an old setup that has taps is kept for Undo. */
function withSetup(before: Store, view: View, setup: Setup, isUndoable: boolean): Store {
  const given = Object.fromEntries(Object.entries(setup).filter(([, value]) => value !== ""));
  const left = isUndoable && before.setups[view].taps ? [before.setups[view]] : [];
  return {
    ...before,
    setups: { ...before.setups, [view]: given },
    past: { ...before.past, [view]: [...before.past[view], ...left].slice(-MAX_UNDO) },
  };
}

/** Makes `next` the state, saves it, and redraws the page. */
function publish(next: Store, isNewEntry = false): void {
  store = next;
  const { view, setups } = store;
  writeUrl({ view, ...setups[view] }, isNewEntry);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(store));
  } catch {
    // A browser may forbid storage.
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

/** Merges `fields` into a view's setup. An empty value removes its field. */
export function change(view: View, fields: Setup): void {
  publish(withSetup(store, view, { ...store.setups[view], ...fields }, false));
}

/** Replaces a view's setup, and keeps the old table for Undo. */
export function startOver(view: View, setup: Setup): void {
  publish(withSetup(store, view, setup, true));
}

export function restorePrevious(view: View): void {
  const past = [...store.past[view]];
  const setup = past.pop();
  const popped = { ...store, past: { ...store.past, [view]: past } };
  if (setup) publish(withSetup(popped, view, setup, false));
}

function readUrl(): Setup {
  pendingUrl = undefined;
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Writes a setup to the URL, throttled. `isNewEntry` adds an entry to the browser's history. */
function writeUrl(setup: Setup, isNewEntry: boolean): void {
  if (isNewEntry && pendingUrl && !pendingUrl.isNewEntry) flush();
  pendingUrl = { setup, isNewEntry: isNewEntry || !!pendingUrl?.isNewEntry };
  if (!isPaused) flushAndPause();
}

function flushAndPause(): void {
  isPaused = pendingUrl !== undefined;
  if (isPaused) setTimeout(flushAndPause, PAUSE_MILLISECONDS * (pendingUrl?.isNewEntry ? 2 : 1));
  flush();
}

function flush(): void {
  if (!pendingUrl) return;
  const address = `#${new URLSearchParams(pendingUrl.setup)}`.replaceAll("%3A", ":");
  if (pendingUrl.isNewEntry) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  pendingUrl = undefined;
}
