// Components that draw tiles and cards in SVG from their words, such as 6x5, Kc or down. A bare
// rank, such as 3, is a card whose suit is not known.

import { useMemo } from "preact/hooks";
import { say } from "../texts";
import type { ButtonProps } from "./controls";

/** Each value's pips, as cells of a 3 by 3 grid that are numbered row by row. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** Each suit's SVG path, in a square from -10 to 10. */
const SUITS = {
  o: "M0-10Q3.5-4 8 0Q3.5 4 0 10Q-3.5 4-8 0Q-3.5-4 0-10Z",
  e: "M0-10C3-5 9-2 9 2.5A4.3 4.3 0 0 1 1 4.5Q1.3 8 3.5 10H-3.5Q-1.3 8-1 4.5A4.3 4.3 0 0 1-9 2.5C-9-2-3-5 0-10Z",
  c: "M0 9.5C-3 4.5-9.5 1-9.5-4A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4C9.5 1 3 4.5 0 9.5Z",
  p: "M-2.7-1.7A4.5 4.5 0 1 1 2.7-1.7A4.5 4.5 0 1 1 1 4Q1.3 8 3.5 10H-3.5Q-1.3 8-1 4A4.5 4.5 0 1 1-2.7-1.7Z",
};

type Suit = keyof typeof SUITS;

export function halvesOf(word: string): [number, number] | undefined {
  return word[1] === "x" ? [Number(word[0]), Number(word[2])] : undefined;
}

export function pieceName(word: string): string {
  if (word.startsWith("down")) return say("covered");
  const halves = halvesOf(word);
  if (halves) return halves.join("/");
  if (word.length === 1) return word;
  return say("cardName", { rank: word[0], suit: say(`suit_${word[1] as Suit}`) });
}

/** A tile that lies flat, 40 by 20 from the origin. An `open` half is an end of the line. */
export function TileShape(props: { halves: [number, number]; open?: boolean[] }) {
  const pip = (half: number, place: number): string =>
    `M${20 * half + 5 + 5 * (place % 3)} ${5 + 5 * Math.floor(place / 3)}h0`;
  // The grid is transposed, so that the rows of a six run along the tile.
  const turned = (place: number): number => 3 * (place % 3) + Math.floor(place / 3);
  const pips = props.halves.flatMap((value, half) =>
    [...PIPS[value]].map((place) => pip(half, turned(Number(place)))),
  );
  return (
    <>
      <rect class="bone" x="0.4" y="0.4" width="39.2" height="19.2" rx="3" />
      {props.open?.map(
        (isOpen, half) =>
          isOpen && (
            <rect class="open-end" x={20 * half + 1} y="1" width="18" height="18" rx="2.5" />
          ),
      )}
      <path class="bar" d="M20 3V17" />
      <path class="pips" d={pips.join("")} />
    </>
  );
}

/** A card, 30 by 42 from the origin. */
function CardShape({ word, isManilha }: { word: string; isManilha?: boolean }) {
  const face = isManilha ? "face manilha" : "face";
  const card = <rect class={face} x="0.5" y="0.5" width="29" height="41" rx="3" />;
  if (word.startsWith("down")) {
    return (
      <>
        {card}
        <rect class="back" x="3" y="3" width="24" height="36" rx="1.5" />
      </>
    );
  }
  const suit = word[1] as Suit;
  return (
    <g class={suit === "o" || suit === "c" ? "red" : "black"}>
      {card}
      <text x={suit ? 3.5 : 9.5} y={suit ? 17 : 27}>
        {word[0]}
      </text>
      <path d={SUITS[suit]} transform="translate(18 30) scale(0.85)" />
    </g>
  );
}

interface Props {
  word: string;
  isUpright?: boolean;
  isManilha?: boolean;
}

/** A tile or card. Its drawing is memoised, since one tap redraws up to forty pieces. */
export function Piece(props: Props) {
  const name = pieceName(props.word);
  return useMemo(() => drawing(props, name), [props.word, props.isUpright, props.isManilha, name]);
}

function drawing({ word, isUpright, isManilha }: Props, name: string) {
  const halves = halvesOf(word);
  if (!halves) {
    return (
      <svg class="card" viewBox="0 0 30 42" role="img" aria-label={name}>
        <CardShape word={word} isManilha={isManilha} />
      </svg>
    );
  }
  return (
    <svg
      class={isUpright ? "tile upright" : "tile"}
      viewBox={isUpright ? "0 0 20 40" : "0 0 40 20"}
      role="img"
      aria-label={name}
    >
      <g transform={isUpright ? "translate(20) rotate(90)" : undefined}>
        <TileShape halves={halves} />
      </g>
    </svg>
  );
}

interface GridProps {
  pieces: string[];
  manilhas?: string[];
  /** The attributes of each piece's button. */
  button(piece: string): ButtonProps;
}

/** The whole set as buttons. Each piece has a fixed place, and cards have a row for each suit. */
export function PieceGrid({ pieces, manilhas, button }: GridProps) {
  return (
    <div class={halvesOf(pieces[0]) ? "grid tiles" : "grid cards"}>
      {pieces.map((piece) => (
        <button type="button" key={piece} class="piece" data-piece={piece} {...button(piece)}>
          <Piece word={piece} isManilha={manilhas?.includes(piece)} />
        </button>
      ))}
    </div>
  );
}
