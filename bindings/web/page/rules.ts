// The form fields for each game's rules, and their conversion to the engine's options. Only the
// engine validates their values.

import type { Game } from "simstats/core";
import type { Setup } from "./store";

export interface Field {
  name: string;
  /** The values on offer, with the program's default first. A field without them is typed. */
  options?: string[];
  example?: string;
  isNumber?: boolean;
  /** Whether the field is folded away under "House rules". */
  isRare?: boolean;
  /** Whether the field has any effect, given the other fields. */
  applies?(setup: Setup): boolean;
}

const SWITCH = ["no", "yes"];

export const isMatch = (setup: Setup): boolean => !!setup.match && setup.match !== "no";
const isDrawing = (setup: Setup): boolean => !!setup.draw && setup.draw !== "no";
const hasFour = (setup: Setup): boolean => !["2", "3"].includes(setup.players);
// A comparison seats four players in pairs.
const mayBeAlone = (setup: Setup): boolean => !isMatch(setup) && setup.mode !== "compare";
const hasPairs = (setup: Setup): boolean =>
  hasFour(setup) && (setup.teams === "yes" || !mayBeAlone(setup));

const RULES: Record<Game, Field[]> = {
  domino: [
    { name: "players", options: ["4", "3", "2"] },
    { name: "teams", options: SWITCH, applies: (setup) => hasFour(setup) && mayBeAlone(setup) },
    { name: "match", options: ["no", "pernambuco", "latin"] },
    { name: "draw", options: ["no", "yes", "one"] },
    { name: "hand-size", example: "7", isNumber: true, isRare: true },
    { name: "reserve", example: "0", isNumber: true, isRare: true, applies: isDrawing },
    {
      name: "blocked",
      options: ["usual", "hand", "team"],
      isRare: true,
      applies: (setup) => hasPairs(setup) && !isMatch(setup),
    },
    {
      name: "tie",
      options: ["usual", "blocker"],
      isRare: true,
      applies: (setup) => hasPairs(setup) || setup.players === "2",
    },
    { name: "opening", options: ["usual", "highest-double", "any"], isRare: true },
    { name: "redeal", options: ["no", "4", "5", "6", "7"], isRare: true },
    { name: "target", isNumber: true, isRare: true, applies: isMatch },
  ],
  truco: [
    { name: "players", options: ["2", "4"] },
    { name: "variant", options: ["paulista", "mineiro"] },
    { name: "match", options: SWITCH },
    { name: "signals", options: SWITCH, applies: (setup) => setup.players === "4" },
    { name: "deck", options: ["full", "clean"], applies: (setup) => setup.variant !== "mineiro" },
    { name: "after-tie", options: ["usual", "free", "highest"], isRare: true },
    { name: "all-tied", options: ["draw", "leader"], isRare: true },
    {
      name: "iron",
      options: ["blind", "sighted"],
      isRare: true,
      applies: (setup) => isMatch(setup) || !!setup.score,
    },
    { name: "face-down", options: SWITCH, isRare: true },
  ],
};

export function gameOf(setup: Setup): Game {
  return setup.game === "truco" ? "truco" : "domino";
}

export function rulesOf(setup: Setup): Field[] {
  return RULES[gameOf(setup)].filter((field) => field.applies?.(setup) ?? true);
}

/** The values of `fields` that differ from the program's defaults, as options for the engine. */
export function given(setup: Setup, fields: Field[]): Record<string, string | boolean> {
  const values: Record<string, string | boolean> = {};
  for (const { name, options } of fields) {
    const value = setup[name]?.trim();
    if (value && value !== "usual" && value !== options?.[0])
      values[name] = value === "yes" || value;
  }
  return values;
}

/** Each side's points as they were typed. A link may have "11x8" or "11 a 8". */
export function scoreOf(setup: Setup): [string, string] {
  const [own = "", other = ""] = (setup.score ?? "").trim().split(/\s*(?:x|a|to|-|×)\s*/i);
  return [own, other];
}

export function givenScore(setup: Setup): { score?: string[] } {
  const score = scoreOf(setup);
  return score.some(Boolean) ? { score: score.map((points) => points || "0") } : {};
}
