// Domino's line of tiles. It grows both ways from its first tile, so a tile that is laid never moves
// among the others. The whole line only pans and zooms, to fill the felt.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DominoBoard } from "simstats/table";
import { TileShape } from "../parts/pieces";
import { say } from "../texts";
import { useArrival } from "./motion";

/** The size of half a tile in pixels, at the largest zoom. Lengths in the layout are in halves. */
const HALF = 44;

type Halves = [number, number];

/** A tile's centre, and its rotation from lying left to right. */
interface Spot {
  x: number;
  y: number;
  degrees: number;
}

/**
 * Lays one arm of the line out from `x`, in rows that snake down and stay within `reach` of the
 * middle. A double lies across the line, except beside a bend.
 */
function arm(tiles: Halves[], x: number, reach: number): Spot[] {
  let y = 0;
  let direction = 1;
  let hasBent = false;
  return tiles.map(([first, second]) => {
    const room = reach - direction * x;
    const isAcross = first === second && room >= 3 && !hasBent;
    hasBent = room < 2;
    if (hasBent) {
      y += 3;
      direction = -direction;
      return { x: x + direction / 2, y: y - 1.5, degrees: 90 };
    }
    const step = direction * (isAcross ? 1 : 2);
    x += step;
    return { x: x - step / 2, y, degrees: isAcross ? 90 : 90 - 90 * direction };
  });
}

function wordOf(halves: Halves): string {
  return `${Math.max(...halves)}x${Math.min(...halves)}`;
}

function laidOut({ line, first }: DominoBoard, reach: number): Spot[] {
  const middle = line.findIndex((halves) => wordOf(halves) === first);
  if (middle < 0) return [];
  const isAcross = line[middle][0] === line[middle][1];
  const start = isAcross ? 0.5 : 1;
  // The left arm is the right one turned half round, which also turns each tile to face the line.
  const left = arm(line.slice(0, middle).reverse(), start, reach);
  return [
    ...left.map(({ x, y, degrees }) => ({ x: -x, y: -y, degrees })).reverse(),
    { x: 0, y: 0, degrees: isAcross ? 90 : 0 },
    ...arm(line.slice(middle + 1), start, reach),
  ];
}

/** The middle and the length of the line along one axis, with a margin. */
function extent(spots: Spot[], axis: "x" | "y"): [number, number] {
  const reach = ({ degrees }: Spot): number => ((degrees === 90) === (axis === "y") ? 1 : 0.5);
  const low = Math.min(0, ...spots.map((spot) => spot[axis] - reach(spot)));
  const high = Math.max(0, ...spots.map((spot) => spot[axis] + reach(spot)));
  return [(low + high) / 2, high - low + 0.4];
}

interface TileProps {
  halves: Halves;
  spot: Spot;
  open: boolean[];
  /** The seat that has just laid the tile, if it is the last one. */
  seat?: number;
}

function LaidTile({ halves, spot, open, seat }: TileProps) {
  const [left, top] = [`${HALF * (spot.x - 1)}px`, `${HALF * (spot.y - 0.5)}px`];
  const style = { left, top, width: `${2 * HALF}px`, rotate: `${spot.degrees}deg` };
  return (
    <div ref={useArrival(seat)} class={seat ? "laid last" : "laid"} style={style}>
      <svg viewBox="0 0 40 20" aria-hidden="true">
        <TileShape halves={halves} open={open} />
      </svg>
    </div>
  );
}

export function Line({ board }: { board: DominoBoard }) {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<{ width: number; height: number; reach: number }>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      // The rows fit a whole set to the felt's shape. They change only with its width.
      const fitting = Math.min(Math.max(Math.round(6 * Math.sqrt(width / height)), 6), 12);
      setRoom((old) => ({ width, height, reach: old?.width === width ? old.reach : fitting }));
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const { line, last } = board;
  const spots = room ? laidOut(board, room.reach) : [];
  const [[x, width], [y, height]] = [extent(spots, "x"), extent(spots, "y")];
  const zoom = room && Math.min(1, room.width / HALF / width, room.height / HALF / height);
  const ends = { first: line[0]?.[0], second: line.at(-1)?.[1] ?? "" };
  return (
    <div ref={frame} class="line" role="img" aria-label={say(line[0] ? "line" : "noLine", ends)}>
      {room && (
        <div style={{ transform: `scale(${zoom}) translate(${-HALF * x}px, ${-HALF * y}px)` }}>
          {spots.map((spot, index) => {
            const halves = line[index];
            const isEnd = [index === 0, index === line.length - 1];
            const open = halves[0] === halves[1] && isEnd.includes(true) ? [true, true] : isEnd;
            const seat = wordOf(halves) === last?.tile ? last.seat : undefined;
            return <LaidTile key={wordOf(halves)} {...{ halves, spot, open, seat }} />;
          })}
        </div>
      )}
    </div>
  );
}
