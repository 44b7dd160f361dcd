// The conversion of a run's setup to a question for the engine, and the preset questions.

import type { Game } from "simstats/core";
import { type Field, gameOf, given, givenScore, rulesOf } from "../rules";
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
export const SEED: Field = { name: "seed" };

const PAIRS = { game: "domino", teams: "yes", strategy: "sharp", games: "100k" };
const TRUCO = { game: "truco", players: "4", strategy: "sharp", games: "100k" };

export interface Preset {
  name: TextKey;
  setup: Setup;
  /** The index of the headline figure that answers the question. */
  figure?: number;
}

export const PRESETS: Preset[] = [
  { name: "askDoubles", setup: { ...PAIRS, by: "doubles_1" } },
  { name: "askBlocked", setup: PAIRS, figure: 2 },
  { name: "askOpening", setup: PAIRS, figure: 1 },
  {
    name: "askSkill",
    setup: { ...PAIRS, mode: "compare", strategies: "random,doubles,sharp", games: "20k" },
  },
  { name: "askManilhas", setup: { ...TRUCO, by: "manilhas_1" } },
  { name: "askComeback", setup: { ...TRUCO, match: "yes", score: "0x9", games: "20k" } },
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
  const run = { ...options, ...givenScore(setup), ...given(setup, [GAMES, SEED]) };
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
