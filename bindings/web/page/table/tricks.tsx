// Truco's table: the vira, the stake, and each trick with its cards before their players.

import type { JSX } from "preact";
import type { TrucoBoard } from "simstats/table";
import { CardShape, Piece, pieceName } from "../parts/pieces";
import { say } from "../texts";
import type { Place } from "./places";

const SPOTS: Record<Place, string> = {
  me: "28 45",
  left: "0 23",
  right: "56 23",
  partner: "28 1",
  across: "28 1",
  opponent: "28 1",
};

export function Tricks({ board, places }: { board: TrucoBoard; places: Place[] }): JSX.Element {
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
        const told = cards.map(({ seat, card }) => `${say(places[seat - 1])}: ${pieceName(card)}`);
        return (
          <div key={index} class={`trick ${taker ?? ""}`}>
            <svg viewBox="0 0 86 88" role="img" aria-label={[title, ...told].join(". ")}>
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
