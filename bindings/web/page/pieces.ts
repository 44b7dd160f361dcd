// Draws a tile or a card from its word, such as 6x5, 6x5@5 or Kc.

import { html, svg } from "./dom";

/** The places of each value's pips, on a square of nine. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const SUITS: Record<string, string> = { o: "♦", e: "♠", c: "♥", p: "♣" };

function half(value: number, left: number): SVGElement[] {
  return [...PIPS[value]]
    .map(Number)
    .map((place) =>
      svg("circle", { cx: left + 7 + 7 * Math.floor(place / 3), cy: 7 + 7 * (place % 3), r: 2.5 }),
    );
}

/** Nothing for a word that is no piece, such as pass. */
export function piece(word: string): Element | undefined {
  const tile = /^([0-6])x([0-6])/.exec(word);
  if (tile) {
    return svg(
      "svg",
      { class: "tile", viewBox: "0 0 56 28", role: "img", "aria-label": `${tile[1]}/${tile[2]}` },
      svg("path", { d: "M28 3V25" }),
      ...half(Number(tile[1]), 0),
      ...half(Number(tile[2]), 28),
    );
  }
  const card = /^(.)([oecp])$/.exec(word);
  if (!card) return undefined;
  const colour = "oc".includes(card[2]) ? "red" : "black";
  return html("span", { class: `card ${colour}` }, `${card[1]}${SUITS[card[2]]}\ufe0e`);
}
