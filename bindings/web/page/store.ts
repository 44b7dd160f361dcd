// The page's state. Local storage has the one true copy, which all tabs share. Each view has its own
// setup, so that a run never disturbs a match. The address has a copy of that after its `#`, which
// a browser sends to no server.

import { useLayoutEffect, useState } from "preact/hooks";
import { linkFields, ownView, showInAddress, watchHistory } from "./history";

/** A view's form fields by name, as they were typed. A table also keeps its `taps` here. */
export type Setup = Readonly<Record<string, string>>;

const VIEWS = ["home", "practice", "advise", "simulate", "check"] as const;
export type View = (typeof VIEWS)[number];
export type Language = "en" | "pt-BR";

interface Store {
  view: View;
  language: Language;
  setups: Record<View, Setup>;
  /** The setups of abandoned tables, the latest last. */
  past: Record<View, Setup[]>;
  /** A table's taps before the last Undo, for Redo. */
  undone: Partial<Record<View, string>>;
  /** The text that was typed into "Check", which no link carries. */
  typed: string;
}

const STORAGE_KEY = "simstats-1";
const MAX_PAST = 30;
/** The fields of a table that are the player's taste, and no part of a game. */
const PREFERENCES = ["hints", "level", "turn"];

const listeners = new Set<() => void>();
/** The text that this tab last read from storage, or wrote to it. */
let saved: string | null = null;
let store: Store = {
  view: "home",
  language: languageOf(navigator.language),
  setups: eachView((view) => defaultSetup(view, "domino")),
  past: eachView(() => []),
  undone: {},
  typed: "",
};
catchUp(true);
followAddress();
watchHistory(followAddress);
for (const event of ["storage", "pageshow", "focus"]) {
  addEventListener(event, () => {
    if (catchUp()) redraw();
  });
}

export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

/** A view's first setup. A link that lacks a field gets the program's default instead. */
export function defaultSetup(view: View, game: string): Setup {
  const isTruco = game === "truco";
  const pairs: Setup = isTruco ? { players: "4", match: "yes" } : { teams: "yes" };
  const own: Record<View, Setup> = {
    home: {},
    advise: { game, ...pairs },
    practice: { game, ...pairs, ...(isTruco && { signals: "yes" }), seed: randomSeed() },
    simulate: { game, strategy: "sharp", games: "100k" },
    check: { game },
  };
  return own[view];
}

function eachView<T>(make: (view: View) => T): Record<View, T> {
  return Object.fromEntries(VIEWS.map((view) => [view, make(view)])) as Record<View, T>;
}

function languageOf(tag: string): Language {
  return tag.toLowerCase().startsWith("pt") ? "pt-BR" : "en";
}

/** Takes in what another tab has saved, and tells whether there was any. A tab keeps its view. */
function catchUp(takesView = false): boolean {
  try {
    const text = localStorage.getItem(STORAGE_KEY);
    if (text === saved || !text) return false;
    const read: Store = JSON.parse(text);
    const [setups, past] = [
      { ...store.setups, ...read.setups },
      { ...store.past, ...read.past },
    ];
    store = { ...store, ...read, setups, past, view: takesView ? read.view : store.view };
    saved = text;
    return true;
  } catch {
    // A browser may forbid storage. The address still keeps the setup of the current view.
    return false;
  }
}

/** Shows what the address names. Only a link brings a setup: an entry's own may be out of date. */
function followAddress(): void {
  catchUp();
  const { view: named, lang, ...link } = linkFields();
  const language = lang ? languageOf(lang) : store.language;
  const isBare = !named && Object.keys(link).length === 0;
  const view = VIEWS.find((it) => it === (ownView() ?? named)) ?? "simulate";
  const next = { ...store, language, view: isBare && !ownView() ? store.view : view };
  const isKnown = ownView() ? saved !== null || listeners.size > 0 : isEarlier(link, view);
  if (isBare || isKnown) publish(next);
  else {
    const seeded = view === "practice" ? { seed: randomSeed(), ...link } : link;
    publish(withSetup(next, view, seeded, true));
  }
}

/** Whether a link is to an earlier moment of the game under way, as an old bookmark is. */
function isEarlier(link: Setup, view: View): boolean {
  const own = store.setups[view];
  const isAlike = (name: string): boolean =>
    name === "taps" || PREFERENCES.includes(name) || own[name] === link[name];
  const isBefore = !!own.taps && `${own.taps} `.startsWith(link.taps ? `${link.taps} ` : "");
  return isBefore && Object.keys({ ...own, ...link }).every(isAlike);
}

/** Replaces a view's setup. If `keepsOld`, an old setup that has taps joins the past ones. */
function withSetup(before: Store, view: View, setup: Setup, keepsOld: boolean): Store {
  const given = Object.fromEntries(Object.entries(setup).filter(([, value]) => value !== ""));
  const left = keepsOld && before.setups[view].taps ? [before.setups[view]] : [];
  return {
    ...before,
    setups: { ...before.setups, [view]: given },
    past: { ...before.past, [view]: [...before.past[view], ...left].slice(-MAX_PAST) },
    undone: keepsOld ? { ...before.undone, [view]: undefined } : before.undone,
  };
}

function redraw(): void {
  showInAddress(store.view, store.setups[store.view]);
  for (const listener of listeners) listener();
}

/** Makes `next` the state, saves it, and redraws the page. */
function publish(next: Store): void {
  store = next;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(store));
    saved = localStorage.getItem(STORAGE_KEY);
  } catch {
    // A browser may forbid storage.
  }
  redraw();
}

/** Changes a view's state, unless another tab has changed it since this one drew it. */
function edit(view: View, make: (before: Store) => Store): void {
  const seen = JSON.stringify(store.setups[view]);
  catchUp();
  if (seen === JSON.stringify(store.setups[view])) publish(make(store));
  else redraw();
}

export function current(): Store {
  return store;
}

export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

export function useStore(): Store {
  const listener = useRedraw();
  useLayoutEffect(() => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
  return store;
}

/** Sets the parts of the state that belong to no view's setup. */
export function set(parts: Partial<Pick<Store, "view" | "language" | "typed">>): void {
  catchUp();
  publish({ ...store, ...parts });
}

/** Merges `fields` into a view's setup. An empty value removes its field. */
export function change(view: View, fields: Setup, undone = store.undone[view]): void {
  edit(view, (before) => ({
    ...withSetup(before, view, { ...before.setups[view], ...fields }, false),
    undone: { ...before.undone, [view]: undone },
  }));
}

/** Replaces a view's setup, and keeps the old table among the past ones. */
export function startOver(view: View, setup: Setup): void {
  edit(view, (before) => withSetup(before, view, setup, true));
}

/** Brings back a table's past setup, or else starts `fresh`. The player's preferences stay. */
function bringBack(view: View, index: number, fresh: Setup): void {
  edit(view, (before) => {
    const past = before.past[view].filter((_, at) => at !== index);
    const tastes = PREFERENCES.map((name) => [name, before.setups[view][name] ?? ""]);
    const setup = { ...(before.past[view][index] ?? fresh), ...Object.fromEntries(tastes) };
    return withSetup({ ...before, past: { ...before.past, [view]: past } }, view, setup, true);
  });
}

export function restorePrevious(view: View): void {
  bringBack(view, store.past[view].length - 1, store.setups[view]);
}

/** Switches a view to domino or truco. A table goes on with its last game of that kind. */
export function chooseGame(view: View, game: string): void {
  const isWanted = (setup: Setup): boolean => (setup.game ?? "domino") === game;
  if (isWanted(store.setups[view])) return;
  bringBack(view, store.past[view].findLastIndex(isWanted), defaultSetup(view, game));
}
