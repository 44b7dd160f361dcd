// The conversion of a run's setup to a question for the engine, and the preset questions.

import type { Game } from "simstats/core";
import { type Field, gameOf, given, givenScore, isMatch, rulesOf } from "../rules";
import type { Setup } from "../store";
import type { TextKey } from "../texts";
import type { Question } from "../worker";

export const STRATEGIES: Record<Game, string[]> = {
  domino: [
    "random",
    "random-tile",
    "first",
    "heaviest",
    "doubles",
    "variety",
    "casual",
    "sharp",
    "search",
    "expert",
  ],
  truco: [
    "dealt",
    "random",
    "strongest",
    "thrifty",
    "reckless",
    "casual",
    "sharp",
    "search",
    "expert",
  ],
};

export const GAMES: Field = { name: "games", example: "1M" };
export const SEED: Field = { name: "seed", isNumber: true };

const PAIRS = { game: "domino", teams: "yes", strategy: "sharp", games: "100k" };
const TRUCO = { game: "truco", players: "4", strategy: "sharp", games: "100k" };

export interface Preset {
  name: TextKey;
  setup: Setup;
  /** The sentence that answers the question, with a gap for each of the figures. */
  answer: TextKey;
  /** The indices of the figures that answer it: among the headlines, or else in the first chart. */
  figures: number[];
}

const COMPARISON = { ...PAIRS, mode: "compare", strategies: "random,doubles,sharp", games: "20k" };
const COMEBACK = { ...TRUCO, match: "yes", signals: "yes", score: "0x9", games: "20k" };

export const PRESETS: Preset[] = [
  {
    name: "askDoubles",
    setup: { ...PAIRS, by: "doubles_1" },
    answer: "sayDoubles",
    figures: [0, 3],
  },
  { name: "askBlocked", setup: PAIRS, answer: "sayBlocked", figures: [2] },
  { name: "askOpening", setup: PAIRS, answer: "sayOpening", figures: [1] },
  { name: "askSkill", setup: COMPARISON, answer: "saySkill", figures: [0, 2] },
  {
    name: "askManilhas",
    setup: { ...TRUCO, by: "manilhas_1" },
    answer: "sayManilhas",
    figures: [0, 1],
  },
  { name: "askComeback", setup: COMEBACK, answer: "sayComeback", figures: [0] },
];

export function comparedOf(setup: Setup): string[] {
  return (setup.strategies ?? "random,sharp").split(",").filter((name) => name !== "none");
}

export function tableOf(setup: Setup): Question {
  return { game: gameOf(setup), options: given(setup, rulesOf(setup)) };
}

/** The strategies on offer, with the default first, which is `sharp` for a given hand or match. */
export function strategiesOf(setup: Setup): string[] {
  const all = STRATEGIES[gameOf(setup)];
  const isPlain = !setup.hand?.trim() && !("match" in tableOf(setup).options);
  return isPlain ? all : [...new Set(["sharp", ...all])];
}

export function questionOf(setup: Setup): Question {
  const { game, options } = tableOf(setup);
  const run = {
    ...options,
    ...(isMatch(setup) && givenScore(setup)),
    ...given(setup, [GAMES, SEED]),
  };
  if (setup.mode === "compare") return { game, options: run, strategies: comparedOf(setup) };
  const own = setup.strategy ?? strategiesOf(setup)[0];
  const strategy = !setup.rival || setup.rival === "same" ? [own] : [own, setup.rival];
  const asked = given(
    setup,
    ["hand", "vira", "where", "by"].map((name) => ({ name })),
  );
  const suits = game === "truco" && { suits: "portuguese" };
  return { game, options: { ...run, ...asked, ...suits, strategy } };
}
