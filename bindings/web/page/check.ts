// The view "Check a shuffle".

import { drawn } from "./document";
import { byId, html } from "./dom";
import { Engine } from "./engine";
import { drawFields, type Field, game, reported, tableFields, values } from "./fields";
import { say } from "./texts";

/** A browser holds the whole file in memory, where the program streams it. */
const MOST_BYTES = 500 * 2 ** 20;
const EXAMPLES: Record<string, string> = {
  domino: "hand_1\n6x6 6x1 5x4 4x4 3x0 2x1 0x0\n6x5 5x5 5x2 4x1 3x3 2x0 1x1",
  truco: "vira,hand_1\nAe,6p Kp 3e\n7o,Qc 2e 4p",
};

const checker = new Engine();

function ownFields(): Field[] {
  return game() === "truco" ? [{ name: "suits", options: ["portuguese", "english"] }] : [];
}

async function check(): Promise<void> {
  const file = byId<HTMLInputElement>("log-file").files?.[0];
  if (file && file.size > MOST_BYTES) throw new Error(say("tooLarge"));
  const inputs = [file ?? byId<HTMLTextAreaElement>("log-text").value];
  const fields = {
    ...values([...tableFields(), ...ownFields()]),
    logs: [file?.name ?? say("log")],
  };
  byId("verdict").replaceChildren(html("p", { class: "hint" }, say("working")));
  const call = checker.call({ command: `check ${game()}`, fields, inputs, forms: ["document"] });
  const answer = await call.finally(() => byId("verdict").replaceChildren());
  byId("verdict").replaceChildren(...drawn(answer.document));
}

export function drawCheck(): void {
  drawFields("log-fields", ownFields());
  byId<HTMLTextAreaElement>("log-text").placeholder = EXAMPLES[game()];
  byId("log-text").oninput = (): void => {
    byId<HTMLInputElement>("log-file").value = "";
  };
  byId("log").onsubmit = (event): void => {
    event.preventDefault();
    reported("log", check);
  };
}
