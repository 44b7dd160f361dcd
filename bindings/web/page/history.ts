// The browser's history. An entry stands only for a view, or for a sheet that is open over it, so
// Back never changes a game. The address has the view's setup, for links.

import { useLayoutEffect, useRef } from "preact/hooks";

/** The state of an entry that the page made. An entry without one is a link that was followed. */
interface Entry {
  view: string;
  isSheet?: boolean;
}

/** The pause between changes of the address. WebKit throws at over 100 changes in 10 seconds. */
const PAUSE_MILLISECONDS = 200;

let entry: Entry | null = history.state;
let address = location.hash;
let isPaused = false;
/** The function that closes each open sheet, the topmost last. */
const sheets: { current(): void }[] = [];

/** The view of the entry that the page made, or else nothing. */
export function ownView(): string | undefined {
  return entry?.view;
}

export function linkFields(): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Calls `onMove` after Back, Forward or a new link, unless that only closed a sheet. */
export function watchHistory(onMove: () => void): void {
  addEventListener("popstate", ({ state }) => {
    const left = entry;
    entry = state;
    const top = sheets.pop();
    top?.current();
    // The entry of a sheet that was closed by hand is stepped over.
    if (!top && left?.isSheet && entry?.view === left.view && !entry.isSheet) history.back();
    else onMove();
    if (sheets.length > 0) openSheet();
  });
}

/** Puts a view and its setup in the address. Another view gets an entry of its own. */
export function showInAddress(view: string, setup: Record<string, string>): void {
  address = `#${new URLSearchParams({ view, ...setup })}`.replaceAll("%3A", ":");
  const left = entry;
  if (left?.view !== view) {
    entry = { view };
    if (left && !left.isSheet) history.pushState(entry, "", address);
    else history.replaceState(entry, "", address);
  }
  if (isPaused) return;
  isPaused = true;
  setTimeout(() => {
    isPaused = false;
    if (history.state) history.replaceState(history.state, "", address);
  }, PAUSE_MILLISECONDS);
}

function openSheet(): void {
  if (!entry || entry.isSheet) return;
  entry = { ...entry, isSheet: true };
  history.pushState(entry, "", address);
}

/** Makes Back call `close`, for as long as the calling component is shown. */
export function useSheet(close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    sheets.push(latest);
    openSheet();
    return () => {
      if (sheets.includes(latest)) sheets.splice(sheets.indexOf(latest), 1);
    };
  }, []);
}
