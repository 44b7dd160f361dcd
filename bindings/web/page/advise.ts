// The view "What should I play?". The engine says what can be tapped next.

import { keep, kept } from "./address";
import { drawn } from "./document";
import { byId, html } from "./dom";
import { Engine } from "./engine";
import { drawFields, type Field, game, reported, tableFields, values } from "./fields";
import type { Picked, Question, Steps } from "./messages";
import { piece } from "./pieces";
import { say } from "./texts";

const OWN: Field[] = [
  { name: "seat", options: ["1", "2", "3", "4"] },
  { name: "score", example: "5x3" },
];

const [guide, adviser] = [new Engine(), new Engine()];

/** Each is a pick and a word, as in hand:6x5. */
function taps(): string[] {
  return kept("taps").split(" ").filter(Boolean);
}

function tapped(pick: Picked): string {
  const own = taps().filter((tap) => tap.startsWith(`${pick}:`));
  return own.map((tap) => tap.slice(pick.length + 1)).join(" ");
}

function setTaps(all: string[]): void {
  keep("taps", all.join(" "));
  updateAdvice();
}

function question(): Question {
  const fields = values([...tableFields(), ...OWN]);
  if (tapped("vira")) fields.vira = tapped("vira");
  const position = { hand: tapped("hand") || "any", moves: tapped("move") };
  return { command: `advise ${game()}`, fields: { ...fields, ...position, seed: 1, threads: 1 } };
}

function drawRow(id: string, words: string[]): void {
  byId(id).replaceChildren(...words.map((word) => piece(word) ?? word));
  byId(`${id}-row`).hidden = words.length === 0;
}

function choice(pick: Picked, word: string, label: string): HTMLElement {
  const picture = piece(word);
  const button = html("button", { type: "button", "data-word": word }, picture ?? label);
  if (pick === "move") button.setAttribute("aria-label", label);
  const end = word.split("@")[1];
  if (end) button.append(html("small", {}, `${say("onEnd")} ${end}`));
  if (picture) button.className = "piece";
  button.onclick = (): void => {
    // A second tap must wait for the new choices.
    byId("choices").replaceChildren();
    byId("prompt").focus();
    setTaps([...taps(), `${pick}:${word}`]);
  };
  return button;
}

function prompt(steps: Steps, isOwnTurn: boolean): string {
  if (steps.pick !== "move") return say(steps.pick === "vira" ? "pickVira" : "pickHand");
  if (steps.choices.length === 0) return say("nothingNext");
  return isOwnTurn ? say("pickOwn") : say("pickOther").replace("{seat}", `${steps.to_play}`);
}

async function update(): Promise<void> {
  adviser.cancel();
  byId("advice").replaceChildren();
  byId("choices").replaceChildren();
  byId<HTMLButtonElement>("undo").disabled = taps().length === 0;
  const { steps } = await guide.call({ ...question(), forms: ["steps"] });
  const isOwnTurn = steps.pick === "move" && `${steps.to_play}` === (kept("seat") || "1");
  drawRow("vira", tapped("vira") ? [tapped("vira")] : []);
  drawRow(
    "laid",
    steps.table.map(({ word }) => word),
  );
  drawRow("held", steps.hand);
  byId("prompt").textContent = prompt(steps, isOwnTurn);
  byId("choices").replaceChildren(
    ...steps.choices.map(({ word, label }) => choice(steps.pick, word, label)),
  );
  if (!isOwnTurn) return;
  byId("advice").replaceChildren(html("p", { class: "hint" }, say("working")));
  const advice = await adviser.call({ ...question(), forms: ["document", "records"] });
  byId("advice").replaceChildren(...drawn(advice.document));
  const { rows } = advice.records;
  for (const button of byId("choices").querySelectorAll("button")) {
    const isBest = rows.some((row) => row.recommended && row.option === button.dataset.word);
    if (isBest) button.append(html("small", { class: "best" }, say("best")));
  }
}

export function updateAdvice(): void {
  reported("position", update);
}

export function drawAdvise(): void {
  drawFields("own-fields", OWN, updateAdvice);
  byId("undo").onclick = (): void => setTaps(taps().slice(0, -1));
  byId("clear").onclick = (): void => setTaps([]);
}
