// The playing surface: the other players, domino's line of tiles or truco's tricks, and the end of a
// match.

import type { ComponentChildren } from "preact";
import type { Scene, TrucoBoard } from "simstats/table";
import { Piece } from "../parts/pieces";
import type { Setup } from "../store";
import { say } from "../texts";
import { Line } from "./line";
import { useArrival } from "./motion";
import { leftToRight, type Place } from "./places";
import { hasWon, matchName, occasion } from "./words";

const MAX_BACKS = 7;
const CONFETTI = 28;

/** The card that a signal's strength stands for. A 3 or a 2 has no suit. */
export function signalled({ manilhas }: TrucoBoard, strength: number): string {
  return [...manilhas, "3", "2"][14 - strength];
}

function Card({ word, board }: { word: string; board: TrucoBoard }) {
  return <Piece word={word} isManilha={board.manilhas.includes(word)} />;
}

function Played(props: { seat: number; place: Place; children: ComponentChildren }) {
  return (
    <div ref={useArrival(props.seat)} class={`played ${props.place}`} title={say(props.place)}>
      {props.children}
    </div>
  );
}

/** The vira, the trick under way or just taken, and the earlier ones in small. */
function Tricks({ board, places }: { board: TrucoBoard; places: Place[] }) {
  const { vira, tricks, stake } = board;
  return (
    <div class="tricks">
      <div class="vira">
        {vira && <Piece word={vira} />}
        {vira && say("vira")}
        {stake !== null && <b key={stake}>{say("stake", { stake })}</b>}
      </div>
      <div class="trick" key={tricks.length}>
        {tricks.at(-1)?.cards.map(({ seat, card }) => (
          <Played key={seat} seat={seat} place={places[seat - 1]}>
            <Card word={card} board={board} />
          </Played>
        ))}
      </div>
      <ol>
        {[0, 1, 2].map((index) => {
          const { cards = [], taker = null } = tricks[index] ?? {};
          return (
            <li key={index} class={taker ?? undefined}>
              {taker ? say(`trick_${taker}`) : say("trick", { number: index + 1 })}
              <span>
                {index < tricks.length - 1 &&
                  cards.map(({ seat, card }) => <Card key={seat} word={card} board={board} />)}
              </span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

/** A seat's last call in a bubble. The first raise is "Truco!", and later ones name the stake. */
function Bubble({ scene, seat }: { scene: Scene; seat: number }) {
  const { board } = scene;
  const said = scene.said[seat - 1];
  if (!said || (board.game === "domino" && scene.finish)) return null;
  let text = say(`said_${said}`);
  if (said === "raise" && board.game === "truco" && (board.stake ?? 0) > 2) {
    const isOpen = board.offered !== null && (seat + (scene.seat ?? 0)) % 2 === 1;
    text = say("raiseTo", { stake: (isOpen ? board.offered : board.stake) ?? "" });
  }
  return (
    <q key={text} class={said}>
      {text}
    </q>
  );
}

function Player({ scene, seat, place }: { scene: Scene; seat: number; place: Place }) {
  const { board, finish } = scene;
  const count = scene.held[seat - 1];
  let shown = scene.open[seat - 1];
  if (board.game === "truco" && place === "partner" && shown.length === 0 && count > 0) {
    shown = (board.signal ?? []).map((strength) => signalled(board, strength));
  }
  const backs = Math.max(0, Math.min(count - shown.length, MAX_BACKS));
  const pips = board.game === "domino" && finish && backs === 0 ? board.pips?.[seat - 1] : null;
  const hasLaid = board.game === "domino" && board.last?.seat === seat;
  const classes = ["player", place, hasLaid && "last", finish?.winners.includes(seat) && "winner"];
  return (
    <div class={classes.filter(Boolean).join(" ")} aria-current={scene.seat === seat}>
      <b>
        {say(place)}
        {hasLaid && !finish && <Piece word={board.last?.tile ?? ""} />}
        {!!pips && ` · ${pips}`}
      </b>
      <span class="held" data-seat={seat} title={say("held", { count })}>
        {shown.map((word) =>
          board.game === "truco" ? (
            <Card word={word} board={board} />
          ) : (
            <Piece word={word} isUpright />
          ),
        )}
        {Array.from({ length: backs }, () => (
          <i />
        ))}
        {board.game === "domino" && backs > 0 && count}
      </span>
      <Bubble scene={scene} seat={seat} />
    </div>
  );
}

function Finale({ scene, setup }: { scene: Scene; setup: Setup }) {
  return (
    <div class={hasWon(scene) ? "finale won" : "finale"} aria-hidden="true">
      {hasWon(scene) && Array.from({ length: CONFETTI }, (_, at) => <i style={{ "--at": at }} />)}
      <p>
        <strong>{say(hasWon(scene) ? "victory" : "defeat")}</strong>
        {scene.score && `${matchName(setup, scene)} · ${scene.score.join(" × ")}`}
      </p>
    </div>
  );
}

interface Props {
  scene: Scene;
  places: Place[];
  setup: Setup;
  onClick?(): void;
  /** A text to show in place of the pieces. */
  children?: ComponentChildren;
}

export function Felt({ scene, places, setup, onClick, children: hint }: Props) {
  const { board } = scene;
  const banner = occasion(scene, setup);
  return (
    <div class={`felt ${board.game}`} onPointerDown={onClick}>
      <div class="players">
        {leftToRight(places)
          .filter((seat) => seat > 1)
          .map((seat) => (
            <Player key={seat} scene={scene} seat={seat} place={places[seat - 1]} />
          ))}
      </div>
      {banner && <p class="occasion">{banner}</p>}
      <div class="board" key={scene.handNumber}>
        {hint && <p>{hint}</p>}
        {!hint && board.game === "domino" && <Line board={board} />}
        {!hint && board.game === "truco" && <Tricks board={board} places={places} />}
      </div>
      {board.game === "domino" && board.dorme !== null && (
        <span class="dorme">{say("dorme", { count: board.dorme })}</span>
      )}
      <Bubble scene={scene} seat={1} />
      {scene.finish && !scene.pick && scene.finish.winners.length > 0 && (
        <Finale scene={scene} setup={setup} />
      )}
    </div>
  );
}
