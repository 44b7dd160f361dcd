// The playing surface: the other players, and domino's line of tiles or truco's tricks.

import type { DominoBoard, Scene, TrucoBoard } from "simstats/table";
import { CardShape, Piece, pieceName, TileShape } from "../parts/pieces";
import { say } from "../texts";
import { leftToRight, type Place } from "./places";

/** The length of a row of the line. Lengths in the layout are in halves of a tile. */
const ROW = 15;
/** The size of half a tile in SVG units. */
const HALF = 20;

/** A tile's centre, and its rotation from lying left to right. */
interface Spot {
  x: number;
  y: number;
  degrees: number;
}

/** Lays the line out in rows that snake. A double lies across the line, except beside a bend. */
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

function Line({ board }: { board: DominoBoard }) {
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

/** The offset of each place's card within a trick's drawing. */
const SPOTS: Record<Place, string> = {
  me: "28 45",
  left: "0 23",
  right: "56 23",
  partner: "28 1",
  across: "28 1",
  opponent: "28 1",
};

function Tricks({ board, places }: { board: TrucoBoard; places: Place[] }) {
  const { vira, manilhas, tricks, stake } = board;
  return (
    <div class="tricks">
      <div class="vira">
        {vira ? <Piece word={vira} /> : <span />}
        {vira && <span>{say("vira")}</span>}
        {stake !== null && <b class="stake">{say("stake", { stake })}</b>}
      </div>
      {[0, 1, 2].map((index) => {
        const { cards = [], taker = null } = tricks[index] ?? {};
        const title = say("trick", { number: index + 1 });
        const descriptions = cards.map(
          ({ seat, card }) => `${say(places[seat - 1])}: ${pieceName(card)}`,
        );
        return (
          <div key={index} class={`trick ${taker ?? ""}`}>
            <svg viewBox="0 0 86 88" role="img" aria-label={[title, ...descriptions].join(". ")}>
              {cards.map(({ seat, card }) => (
                <g key={seat} transform={`translate(${SPOTS[places[seat - 1]]})`}>
                  <CardShape word={card} isManilha={manilhas.includes(card)} />
                </g>
              ))}
            </svg>
            <span>{taker ? say(`trick_${taker}`) : title}</span>
          </div>
        );
      })}
    </div>
  );
}

const MAX_BACKS = 7;

/** The text of a seat's last call. The first raise is "Truco!", and later ones name the stake. */
function call(scene: Scene, seat: number): string | undefined {
  const said = scene.said[seat - 1];
  const { board } = scene;
  if (said === "raise" && board.game === "truco" && (board.stake ?? 0) > 2) {
    const isOpen = board.offered !== null && seat !== scene.seat;
    return say("raiseTo", { stake: (isOpen ? board.offered : board.stake) ?? "" });
  }
  return said ? say(`said_${said}`) : undefined;
}

function Player({ scene, seat, place }: { scene: Scene; seat: number; place: Place }) {
  const count = scene.held[seat - 1];
  const open = scene.open[seat - 1];
  const backs = open.length > 0 ? 0 : Math.min(count, MAX_BACKS);
  const said = call(scene, seat);
  return (
    <div class={`player ${place}`} aria-current={scene.seat === seat}>
      <b>{say(place)}</b>
      <span class="held">
        {open.map((word) => (
          <Piece key={word} word={word} isUpright />
        ))}
        {Array.from({ length: backs }, () => (
          <i />
        ))}
        <span role="img" aria-label={say("held", { count })}>
          {count}
        </span>
      </span>
      {said && <q>{said}</q>}
    </div>
  );
}

export function Felt({ scene, places, hint }: { scene: Scene; places: Place[]; hint?: string }) {
  const { board } = scene;
  const ownCall = call(scene, 1);
  return (
    <div class={`felt ${board.game}`}>
      <div class="players">
        {leftToRight(places)
          .filter((seat) => seat > 1)
          .map((seat) => (
            <Player key={seat} scene={scene} seat={seat} place={places[seat - 1]} />
          ))}
      </div>
      <div class="board">
        {hint && <p>{hint}</p>}
        {!hint && board.game === "domino" && <Line board={board} />}
        {!hint && board.game === "truco" && <Tricks board={board} places={places} />}
      </div>
      {board.game === "domino" && board.dorme !== null && (
        <span class="dorme">{say("dorme", { count: board.dorme })}</span>
      )}
      {ownCall && <q class="own-call">{ownCall}</q>}
    </div>
  );
}
