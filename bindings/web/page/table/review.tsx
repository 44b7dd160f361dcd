// The review at the end of a hand: luck, skill, and each choice that cost something.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HandReview } from "simstats/table";
import type { Answer } from "../engine/answer";
import { Dialog } from "../parts/dialog";
import { capitalised, say } from "../texts";
import type { Place } from "./places";

type Move = HandReview["moves"][number];

function isError({ judgement }: Move): boolean {
  return judgement?.verdict === "mistake" || judgement?.verdict === "blunder";
}

function Judged({ move, who }: { move: Move; who?: string }): JSX.Element {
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

interface Props {
  review: Answer<HandReview | null>;
  places: Place[];
}

export function ReviewPanel({ review, places }: Props): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  if (review.isWorking) return <p class="note">{say("working")}</p>;
  if (!review.value) return <p class="note">{review.problem?.message ?? say("noChoices")}</p>;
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
        <button type="button" id="whole-review" onClick={() => setShowsAll(true)}>
          {say("wholeReview")}
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <ul class="moves" tabIndex={0}>
        {errors.map((move) => (
          <Judged move={move} />
        ))}
        {errors.length === 0 && <li>{say(hadChoices ? "noErrors" : "noChoices")}</li>}
      </ul>
      {showsAll && (
        <Dialog title={say("review")} onClose={() => setShowsAll(false)}>
          <ol class="moves">
            {moves.map((move) => (
              <Judged move={move} who={say(places[move.seat - 1])} />
            ))}
          </ol>
        </Dialog>
      )}
    </div>
  );
}
