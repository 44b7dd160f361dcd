// The review at the end of a hand: its summary, its list of moves, and the look back at a position.

import { useState } from "preact/hooks";
import type { HandReview } from "simstats/table";
import { useSheet } from "../history";
import { Button, Dialog } from "../parts/controls";
import { capitalised, say } from "../texts";
import type { Place } from "./places";
import type { TableState } from "./state";

type Move = HandReview["moves"][number];

function isError({ judgement }: Move): boolean {
  return judgement?.verdict === "mistake" || judgement?.verdict === "blunder";
}

/** The player's errors, the worst first. */
function errorsOf({ moves }: HandReview): Move[] {
  const loss = ({ judgement }: Move): number => Number(judgement?.loss.replace(",", "."));
  return moves.filter(isError).sort((a, b) => loss(b) - loss(a));
}

/** The move that was made in the position that is looked back at, in words. */
export function peekedMove({ review, peekAt }: TableState, places: Place[]): string {
  const move = review.value?.moves.findLast(({ taps }) => taps === peekAt);
  if (!move) return "";
  const verdict = move.judgement ? ` (${say(`verdict_${move.judgement.verdict}`)})` : "";
  return `${say(places[move.seat - 1])}: ${move.label}${verdict}`;
}

export function ReviewSummary({ table: { review } }: { table: TableState }) {
  if (review.isWorking) return <p class="note">{say("working")}</p>;
  const hadChoices = review.value?.moves.some((move) => move.judgement);
  const [worst] = review.value ? errorsOf(review.value) : [];
  let text = review.error?.message ?? say(hadChoices ? "noErrors" : "noChoices");
  if (worst) text = say("worst", { played: worst.label, best: worst.judgement?.best ?? "" });
  return <p class="review note">{text}</p>;
}

function Moves({ moves, places, show }: { moves: Move[]; places: Place[]; show(it: Move): void }) {
  return (
    <div class="moves">
      {moves.map((move) => {
        const { label, judgement, seat } = move;
        return (
          <button type="button" class={judgement ? "judged" : "quiet"} onClick={() => show(move)}>
            <span>
              {seat === 1 ? capitalised(label) : `${say(places[seat - 1])}: ${label}`}
              {judgement && isError(move) && <small>{say("better", judgement)}</small>}
            </span>
            {judgement && (
              <b class={`badge ${judgement.verdict}`}>
                {say(`verdict_${judgement.verdict}`)}{" "}
                {isError(move) ? `−${judgement.loss}` : judgement.chance}
              </b>
            )}
          </button>
        );
      })}
    </div>
  );
}

export function ReviewButton({ table, places }: { table: TableState; places: Place[] }) {
  const [isOpen, setOpen] = useState(false);
  const review = table.review.value;
  const errors = review ? errorsOf(review) : [];
  const show = ({ taps }: Move): void => table.peek(taps);
  const chance = table.scene?.score ? "matchAtTheDeal" : "atTheDeal";
  return (
    <>
      <Button id="review" text="review" disabled={!review} onClick={() => setOpen(true)} />
      {isOpen && review && (
        <Dialog title={say("review")} onClose={() => setOpen(false)}>
          <div class="luck">
            <p>
              <strong>{review.atTheDeal ?? "–"}</strong> {say(chance)}
            </p>
            <p>
              <strong>{review.loss}</strong> {say("givenAway")}
            </p>
          </div>
          <p class="note">{say("reviewHint")}</p>
          {errors.length > 0 && <h3>{say("worstFirst")}</h3>}
          <Moves moves={errors} places={places} show={show} />
          <h3>{say("everyMove")}</h3>
          <Moves moves={review.moves} places={places} show={show} />
        </Dialog>
      )}
    </>
  );
}

/** The bar that steps through the positions of the hand that has ended. */
export function PeekBar({ table }: { table: TableState }) {
  const leave = (): void => table.peek(undefined);
  useSheet(leave);
  const stops = table.review.value?.moves.map(({ taps }) => taps) ?? [];
  const step = (text: "earlier" | "later", to?: number) => (
    <Button id={text} text={text} disabled={to === undefined} onClick={() => table.peek(to)} />
  );
  const now = table.peekAt ?? 0;
  return [
    step(
      "earlier",
      stops.findLast((taps) => taps < now),
    ),
    <Button id="leave" class="main" text="toResult" onClick={leave} />,
    step(
      "later",
      stops.find((taps) => taps > now),
    ),
  ];
}
