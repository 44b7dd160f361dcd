// The view "What should I play?". The engine says what can be tapped next.

import { keep, kept } from "./address";
import { byId, html } from "./dom";
import { Engine } from "./engine";
import { drawFields, type Field, flags, game, reported, tableFields } from "./fields";
import type { Pick, Steps } from "./messages";
import { piece } from "./pieces";
import { reflowed } from "./reflow";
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

function tapped(pick: Pick): string {
  const own = taps().filter((tap) => tap.startsWith(`${pick}:`));
  return own.map((tap) => tap.slice(pick.length + 1)).join(" ");
}

function setTaps(all: string[]): void {
  keep("taps", all.join(" "));
  updateAdvice();
}

function words(): string[] {
  const position = [`--hand=${tapped("hand") || "any"}`, `--moves=${tapped("move")}`];
  if (tapped("vira")) position.push(`--vira=${tapped("vira")}`);
  return ["advise", game(), ...flags(tableFields()), ...flags(OWN), ...position, "--threads=1"];
}

function drawRow(id: string, words: string[]): void {
  byId(id).replaceChildren(...words.map((word) => piece(word) ?? word));
  byId(`${id}-row`).hidden = words.length === 0;
}

function choice(pick: Pick, word: string, deed: string): HTMLElement {
  const drawn = piece(word);
  const button = html("button", { type: "button", "data-word": word }, drawn ?? deed);
  if (pick === "move") button.setAttribute("aria-label", deed);
  const end = word.split("@")[1];
  if (end) button.append(html("small", {}, `${say("onEnd")} ${end}`));
  if (drawn) button.className = "piece";
  button.onclick = (): void => {
    // A second tap must wait for the new choices.
    byId("choices").replaceChildren();
    byId("prompt").focus();
    setTaps([...taps(), `${pick}:${word}`]);
  };
  return button;
}

function question(steps: Steps, isOwnTurn: boolean): string {
  if (steps.pick !== "move") return say(steps.pick === "vira" ? "pickVira" : "pickHand");
  if (steps.choices.length === 0) return say("nothingNext");
  return isOwnTurn ? say("pickOwn") : say("pickOther").replace("{seat}", `${steps.to_play}`);
}

async function update(): Promise<void> {
  adviser.cancel();
  byId("advice").replaceChildren();
  byId("choices").replaceChildren();
  byId<HTMLButtonElement>("undo").disabled = taps().length === 0;
  const steps: Steps = JSON.parse((await guide.call({ words: words(), forms: ["steps"] }))[0]);
  const isOwnTurn = steps.pick === "move" && `${steps.to_play}` === (kept("seat") || "1");
  drawRow("vira", tapped("vira") ? [tapped("vira")] : []);
  drawRow(
    "laid",
    steps.table.map(({ word }) => word),
  );
  drawRow("held", steps.hand);
  byId("prompt").textContent = question(steps, isOwnTurn);
  byId("choices").replaceChildren(
    ...steps.choices.map(({ word, deed }) => choice(steps.pick, word, deed)),
  );
  if (!isOwnTurn) return;
  byId("advice").replaceChildren(html("p", { class: "hint" }, say("working")));
  const call = { words: [...words(), "--seed=1"], forms: ["table", "json"] };
  const [text, json] = await adviser.call(call);
  byId("advice").replaceChildren(...reflowed(text));
  const rows: { option: string; recommended: boolean }[] = JSON.parse(json).rows;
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
