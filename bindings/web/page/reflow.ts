// Lays the program's 80-column text out again, so that it fits a phone.

import { html } from "./dom";

const WIDTH = 80;
/** A short cell that ends in a number, such as an interval, stays on one line. */
const SHORT = /^.{0,12}\d$/;
const CELL = /\S+( \S+)*/g;

/** Joins the lines that were broken only to fit. */
function unwrapped(block: string): string[] {
  const lines: string[] = [];
  let length = 0;
  for (const line of block.split("\n")) {
    const [word] = line.trim().split(" ");
    const isRest = length + 1 + word.length > WIDTH && !/^(-|\d+\.)$/.test(word);
    if (isRest && lines.length > 0) lines[lines.length - 1] += ` ${line.trim()}`;
    else lines.push(line);
    length = line.length;
  }
  return lines;
}

function table(lines: string[]): HTMLElement {
  const rows = lines.map((line) => [...line.matchAll(CELL)]);
  const end = (cell: RegExpExecArray): number => cell.index + cell[0].length;
  const widest = rows.reduce((a, b) => (b.length > a.length ? b : a));
  const drawn = rows.map((cells) => {
    const texts: string[] = cells[0]?.index > 4 ? [""] : [];
    for (const cell of cells) {
      // A figure belongs to the column whose right edge it shares.
      const column = cell.index > 4 ? widest.findIndex((other) => end(other) === end(cell)) : 0;
      texts[Math.max(column, texts.length)] = cell[0];
    }
    const colspan = texts.length === 1 ? widest.length : 1;
    const drawn = (text = ""): HTMLElement =>
      html("td", { colspan, class: SHORT.test(text) ? "short" : "" }, text);
    return html("tr", {}, ...Array.from(texts, (text) => drawn(text)));
  });
  return html("table", {}, ...drawn);
}

export function reflowed(text: string): HTMLElement[] {
  return text
    .trimEnd()
    .split("\n\n")
    .map(unwrapped)
    .map((lines) => {
      if (lines.some((line) => /\S {2,}\S/.test(line))) return table(lines);
      const hasHeading = /^\S/.test(lines[0]) && /^ /.test(lines[1] ?? "");
      const drawn = lines.map((line, index) =>
        html(hasHeading && index === 0 ? "h3" : "p", {}, line.trim()),
      );
      return html("div", {}, ...drawn);
    });
}
