// The advice on the player's turn, with its reasons.

import { useState } from "preact/hooks";
import type { AdviceSummary } from "simstats/core";
import type { Scene } from "simstats/table";
import { Button, Dialog } from "../parts/controls";
import { DataTable, shaded } from "../parts/document";
import { Piece } from "../parts/pieces";
import { current } from "../store";
import { capitalised, say } from "../texts";
import { leftToRight, type Place } from "./places";
import type { TableState } from "./state";

interface Props {
  scene: Scene;
  places: Place[];
}

/** A table of the chance that each other seat holds each unseen piece. */
function Holders({ scene, places, advice }: Props & { advice: AdviceSummary }) {
  const { holders } = advice;
  const pieces = scene.unseen.filter((piece) => holders[piece]);
  if (pieces.length === 0) return null;
  const pack = scene.board.game === "domino" ? "dorme" : "deck";
  const others = leftToRight(places).filter((seat) => seat > 1);
  const columns = others.map((seat) => ({ key: String(seat), title: say(places[seat - 1]) }));
  if (pieces.some((piece) => holders[piece][pack] > 0)) {
    columns.push({ key: pack, title: say("notDealt") });
  }
  const percent = (chance: number): string =>
    chance > 0 ? chance.toLocaleString(current().language, { style: "percent" }) : "–";
  return (
    <>
      <h3>{say("unseen")}</h3>
      <table class="holders">
        <tr>
          <th>{say("piece")}</th>
          {columns.map(({ key, title }) => (
            <th key={key}>{title}</th>
          ))}
        </tr>
        {pieces.map((piece) => (
          <tr key={piece}>
            <td>
              <Piece word={piece} />
            </td>
            {columns.map(({ key }) => (
              <td key={key} style={shaded(holders[piece][key])}>
                {percent(holders[piece][key])}
              </td>
            ))}
          </tr>
        ))}
      </table>
    </>
  );
}

export function AdvicePanel({ scene, places, table }: Props & { table: TableState }) {
  const [showsReasons, setShowsReasons] = useState(false);
  const { exact } = table;
  const advice = exact.value ?? table.advice.value;
  if (!advice) return <p class="quiet-panel">{table.advice.error?.message ?? say("working")}</p>;
  const [verdict, ...asides] = advice.verdict;
  let note = say(scene.score ? "chanceOfMatch" : "chanceOfGame");
  if (exact.isWorking) note = say("solving");
  else if (exact.error) note = capitalised(exact.error.message);
  else if (exact.value) note = advice.remarks[0] ?? `${say("solve")}. ${note}`;
  return (
    <div class="card-panel advice" data-best={advice.options[0].option}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div class="words" aria-live="polite" tabIndex={0}>
        <p class="verdict">{verdict}</p>
        <p class="note">{note}</p>
        <p>{[...advice.reasons, ...asides].join(" ")}</p>
      </div>
      <div>
        <Button id="why" text="why" onClick={() => setShowsReasons(true)} />
        {scene.canSolve && advice.options.length > 1 && !exact.value && !exact.error && (
          <Button id="solve" disabled={exact.isWorking} text="solve" onClick={table.solve} />
        )}
      </div>
      {showsReasons && (
        <Dialog title={say("reasons")} onClose={() => setShowsReasons(false)}>
          <p class="verdict">{advice.verdict.join(" ")}</p>
          {advice.reasons.length > 0 && <p>{advice.reasons.join(" ")}</p>}
          <DataTable table={advice.table} />
          <p class="note">{[`${advice.method}.`, ...advice.remarks].join(" ")}</p>
          <Holders scene={scene} places={places} advice={advice} />
        </Dialog>
      )}
    </div>
  );
}
