// The table itself: the other players, and what lies between them.

import type { JSX } from "preact";
import type { Scene } from "simstats/table";
import { Piece } from "../parts/pieces";
import { say } from "../texts";
import { Line } from "./line";
import { leftToRight, type Place } from "./places";
import { Tricks } from "./tricks";

const MOST_BACKS = 7;

/** Only a first raise is called truco. */
function call(scene: Scene, seat: number): string | undefined {
  const said = scene.said[seat - 1];
  const { board } = scene;
  if (said === "raise" && board.game === "truco" && (board.stake ?? 0) > 2) {
    const isOpen = board.offered !== null && seat !== scene.seat;
    return say("raiseTo", { stake: (isOpen ? board.offered : board.stake) ?? "" });
  }
  return said ? say(`said_${said}`) : undefined;
}

function Player({ scene, seat, place }: { scene: Scene; seat: number; place: Place }): JSX.Element {
  const count = scene.held[seat - 1];
  const open = scene.open[seat - 1];
  const backs = open.length > 0 ? 0 : Math.min(count, MOST_BACKS);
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

export function Felt(props: { scene: Scene; places: Place[]; hint?: string }): JSX.Element {
  const { scene, places, hint } = props;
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
