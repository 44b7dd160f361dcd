// The line of tiles, which winds over the table as a real one does.

import type { JSX } from "preact";
import type { DominoBoard } from "simstats/table";
import { TileShape } from "../parts/pieces";
import { say } from "../texts";

/** In halves of a tile, as all lengths here. */
const ROW = 15;
const HALF = 20;

/** A tile's middle, and how far it is turned from lying left to right. */
interface Spot {
  x: number;
  y: number;
  degrees: number;
}

/** A double lies across the line, except beside a bend. */
function laidOut(line: [number, number][]): Spot[] {
  const spots: Spot[] = [];
  let x = 0;
  let y = 0;
  let direction = 1;
  let hasBent = false;
  for (const [first, second] of line) {
    const room = direction > 0 ? ROW - x : x;
    const isAcross = first === second && room >= 3 && !hasBent;
    hasBent = room < 2;
    if (hasBent) {
      spots.push({ x: x - direction / 2, y: y + 1.5, degrees: 90 });
      x -= direction;
      y += 2;
      direction = -direction;
    } else {
      const length = isAcross ? 1 : 2;
      const along = direction > 0 ? 0 : 180;
      spots.push({ x: x + (direction * length) / 2, y, degrees: isAcross ? 90 : along });
      x += direction * length;
    }
  }
  return spots;
}

export function Line({ board }: { board: DominoBoard }): JSX.Element | null {
  const { line, last } = board;
  if (line.length === 0) return null;
  const spots = laidOut(line);
  const middle = (Math.max(...spots.map(({ x }) => x)) + spots[0].x) / 2;
  const left = spots.some(({ y }) => y > 0) ? -0.25 : middle - ROW / 2 - 0.25;
  const box = [left, -1.2, ROW + 0.5, spots[spots.length - 1].y + 2.4].map((size) => HALF * size);
  const ends = { first: line[0][0], second: line[line.length - 1][1] };
  return (
    <svg class="line" viewBox={box.join(" ")} role="img" aria-label={say("line", ends)}>
      {line.map(([first, second], index) => {
        const { x, y, degrees } = spots[index];
        const word = `${Math.max(first, second)}x${Math.min(first, second)}`;
        const isEnd = [index === 0, index === line.length - 1];
        return (
          <g
            key={word}
            class={word === last ? "last" : undefined}
            transform={`translate(${HALF * x} ${HALF * y}) rotate(${degrees}) translate(-20 -10)`}
          >
            <TileShape
              halves={[first, second]}
              open={first === second && isEnd.includes(true) ? [true, true] : isEnd}
            />
          </g>
        );
      })}
    </svg>
  );
}
