// The forms. Only the engine judges the value of a field.

import { keep, kept } from "./address";
import { byId, html } from "./dom";
import { Cancelled, Refused } from "./engine";
import type { Fields } from "./messages";
import { label, say } from "./texts";

export interface Field {
  name: string;
  /** The first is the program's default. With none, the value is typed. */
  options?: string[];
  example?: string;
}

const SWITCH = ["no", "yes"];
const TABLES: Record<string, Field[]> = {
  domino: [
    { name: "players", options: ["usual", "2", "3", "4"] },
    { name: "hand-size", example: "7" },
    { name: "teams", options: SWITCH },
    { name: "draw", options: ["no", "yes", "one"] },
    { name: "reserve", example: "0" },
    { name: "blocked", options: ["usual", "hand", "team"] },
    { name: "opening", options: ["usual", "highest-double", "any"] },
    { name: "redeal", options: ["no", "4", "5", "6", "7"] },
    { name: "match", options: ["no", "pernambuco", "latin"] },
    { name: "target" },
  ],
  truco: [
    { name: "players", options: ["usual", "2", "4"] },
    { name: "variant", options: ["paulista", "mineiro"] },
    { name: "deck", options: ["full", "clean"] },
    { name: "after-tie", options: ["usual", "free", "highest"] },
    { name: "all-tied", options: ["draw", "leader"] },
    { name: "match", options: SWITCH },
    { name: "iron", options: ["blind", "sighted"] },
    { name: "face-down", options: SWITCH },
  ],
};

export const GAME: Field = { name: "game", options: Object.keys(TABLES) };

export function game(): string {
  return kept("game") === "truco" ? "truco" : "domino";
}

export function tableFields(): Field[] {
  return TABLES[game()];
}

export function values(fields: Field[]): Fields {
  const given: Fields = {};
  for (const { name, options } of fields) {
    const value = kept(name).trim();
    if (value && value !== options?.[0]) given[name] = value === "yes" || value;
  }
  return given;
}

function control({ name, options, example }: Field): HTMLInputElement | HTMLSelectElement {
  const value = kept(name);
  if (!options) return html("input", { value, placeholder: example ?? "", autocomplete: "off" });
  // A link's unknown value stays in sight, and gets the engine's message.
  const offered = !value || options.includes(value) ? options : [...options, value];
  const select = html(
    "select",
    {},
    ...offered.map((value) => html("option", { value }, label(value))),
  );
  select.value = value || options[0];
  return select;
}

export function drawFields(id: string, fields: Field[], onChange: () => void = () => {}): void {
  const drawn = fields.map((field) => {
    const input = control(field);
    input.name = field.name;
    input.addEventListener("input", () => keep(field.name, input.value));
    input.addEventListener("change", onChange);
    return html("label", {}, html("span", {}, label(`--${field.name}`)), input);
  });
  byId(id).replaceChildren(...drawn);
}

/** Shows a failure beside its field if that is in sight, or else at the end of `place`. */
export async function reported(place: string, work: () => Promise<void>): Promise<void> {
  for (const old of document.querySelectorAll(".error")) old.remove();
  try {
    await work();
  } catch (error) {
    if (error instanceof Cancelled) return;
    const sentence = error instanceof Error ? error.message : say("oldBrowser");
    const name = error instanceof Refused ? error.field : undefined;
    const fields = name ? [...document.getElementsByName(name)] : [];
    const field = fields.find((field) => !field.closest("[hidden]"));
    field?.closest("details")?.setAttribute("open", "");
    const message = html("p", { class: "error", role: "alert" }, sentence);
    (field?.parentElement ?? byId(place)).append(message);
  }
}
