// Draws the engine's documents.

import { html } from "./dom";
import type { Block, Table, Told } from "./messages";

function table({ header, rows, numeric }: Table): HTMLElement {
  const row = (tag: "th" | "td", cells: string[]): HTMLElement => {
    const drawn = cells.map((text, column) =>
      html(tag, { class: numeric[column] ? "number" : "" }, text),
    );
    if (cells.length === 1) drawn[0].colSpan = numeric.length;
    return html("tr", {}, ...drawn);
  };
  return html("table", {}, row("th", header), ...rows.map((cells) => row("td", cells)));
}

function block(block: Block): HTMLElement[] {
  if (block.kind === "gap") return [];
  if (block.kind === "table") return [table(block)];
  const isHeading = block.kind === "title" || block.kind === "heading";
  return [html(isHeading ? "h3" : "p", { class: block.kind }, block.text)];
}

export function drawn(told: Told): HTMLElement[] {
  return told.blocks.flatMap(block);
}
