// The panels of analysis: advice on the player's turn, and the review at the end of a hand.

import { useState } from "preact/hooks";
import type { AdviceSummary } from "simstats/core";
import type { HandReview, Scene } from "simstats/table";
import type { AsyncResult } from "../engine";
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
  if (!advice) return <p class="note">{table.advice.error?.message ?? say("working")}</p>;
  const [verdict, ...asides] = advice.verdict;
  let note = say(scene.score ? "chanceOfMatch" : "chanceOfGame");
  if (exact.isWorking) note = say("solving");
  else if (exact.error) note = capitalised(exact.error.message);
  else if (exact.value) note = advice.remarks[0] ?? `${say("solve")}. ${note}`;
  return (
    <div class="advice" data-best={advice.options[0].option}>
      <div class="words" aria-live="polite">
        <p class="verdict">{verdict}</p>
        <p>{asides.join(" ")}</p>
        <p class="note">{note}</p>
      </div>
      <div class="row">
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

type Move = HandReview["moves"][number];

function isError({ judgement }: Move): boolean {
  return judgement?.verdict === "mistake" || judgement?.verdict === "blunder";
}

function ReviewedMove({ move, who }: { move: Move; who?: string }) {
  const { label, judgement } = move;
  return (
    <li class={judgement ? "judged" : undefined}>
      <span>
        {who ? `${who}: ${label}` : capitalised(label)}
        {judgement && isError(move) && <small>{say("better", { best: judgement.best })}</small>}
      </span>
      {judgement && (
        <b class={`badge ${judgement.verdict}`}>
          {say(`verdict_${judgement.verdict}`)}{" "}
          {isError(move) ? `−${judgement.loss}` : judgement.chance}
        </b>
      )}
    </li>
  );
}

interface ReviewProps {
  review: AsyncResult<HandReview | null>;
  places: Place[];
}

export function ReviewPanel({ review, places }: ReviewProps) {
  const [showsAll, setShowsAll] = useState(false);
  if (review.isWorking) return <p class="note">{say("working")}</p>;
  if (!review.value) return <p class="note">{review.error?.message ?? say("noChoices")}</p>;
  const { atTheDeal, loss, moves } = review.value;
  const errors = moves.filter(isError);
  const hadChoices = moves.some((move) => move.judgement);
  return (
    <div class="review">
      <div class="luck">
        <p>
          <strong>{atTheDeal ?? "–"}</strong> {say("atTheDeal")}
        </p>
        <p>
          <strong>{loss}</strong> {say("givenAway")}
        </p>
        <Button id="whole-review" text="wholeReview" onClick={() => setShowsAll(true)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <ul class="moves" tabIndex={0}>
        {errors.map((move) => (
          <ReviewedMove move={move} />
        ))}
        {errors.length === 0 && <li>{say(hadChoices ? "noErrors" : "noChoices")}</li>}
      </ul>
      {showsAll && (
        <Dialog title={say("review")} onClose={() => setShowsAll(false)}>
          <ol class="moves">
            {moves.map((move) => (
              <ReviewedMove move={move} who={say(places[move.seat - 1])} />
            ))}
          </ol>
        </Dialog>
      )}
    </div>
  );
}
