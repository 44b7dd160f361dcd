// A table that one player follows tap by tap. That player is seat 1, and seat 2 plays next. This
// module serves the page, and unlike the rest of the package it may change between releases.

import { LiveTable as EngineTable } from "../generated/simstats_web.js";
import { parseJson, requestJson, withEngine } from "./engine.js";
import type { CommonOptions, Count, Game, Score, SearchOptions, Tables } from "./options.js";
import type { AdviceSummary, Verdict } from "./results.js";

export type Locale = Pick<CommonOptions, "lang" | "labels">;

export interface LiveTableOptions extends SearchOptions {
  score?: Score;
  /** The seed of the deals. If it is given, the engine plays the other seats. */
  practice?: Count;
  /** The number of a game of that seed, in which the engine plays every seat. */
  gameNumber?: Count;
  /**
   * The player's position in the first hand, where 1 opens. If absent, the table asks who opened.
   */
  seat?: number;
}

export interface Choice {
  /** The word that selects this choice in `follow`. */
  tap: string;
  word: string;
  /** The description of a move, in the language of `lang`. */
  label: string | null;
  piece: string | null;
}

export interface DominoBoard {
  game: "domino";
  /** The tiles laid, from end to end, each turned to match its neighbours. */
  line: [number, number][];
  /** The tile that the line grew from. */
  first: string | null;
  last: { tile: string; seat: number } | null;
  /** The last tile laid was plain (0), a double (1), fitted both ends (2), or both (3). */
  lastKind: number | null;
  /** The pips that each seat has shown, once the game is counted. */
  pips: number[] | null;
  /** The factor on this game's points or, once it is over, on the next one's. */
  multiplier: number;
  dorme: number | null;
}

export interface TrucoBoard {
  game: "truco";
  vira: string | null;
  /** The manilhas, from the strongest down. */
  manilhas: string[];
  /** The strengths that the partner has signalled and still holds. */
  signal: number[] | null;
  /** Whether each side is one win from the match. */
  brink: [boolean, boolean] | null;
  tricks: { cards: { seat: number; card: string }[]; taker: "own" | "other" | "tie" | null }[];
  stake: number | null;
  offered: number | null;
}

/** Everything that the page draws of a table after some taps. */
export interface Scene {
  /** The number of taps that were legal, counted from the first. */
  taken: number;
  /** The kind of tap that is due. For "go", `suggest` gives the tap. */
  pick: "opener" | "vira" | "hand" | "signal" | "partner" | "move" | "shown" | "next" | "go" | null;
  choices: Choice[];
  players: number;
  teams: boolean;
  score: [number, number] | null;
  target: number | null;
  handNumber: number;
  /** The seat that must act, or show its tiles. */
  seat: number | null;
  isOwnTurn: boolean;
  hand: string[];
  /** The number of pieces that each seat holds. */
  held: number[];
  /** The pieces that each seat has shown. */
  open: string[][];
  /** Each seat's last call. */
  said: ("pass" | "draw" | "raise" | "accept" | "refuse" | "play" | "concede" | null)[];
  pieces: string[];
  unseen: string[];
  canSolve: boolean;
  finish: { winners: number[]; ending: string; points: number | null } | null;
  board: DominoBoard | TrucoBoard;
}

export interface HandReview {
  atTheDeal: string | null;
  loss: string;
  moves: {
    seat: number;
    label: string;
    /** The number of taps that lead to the position before the move. */
    taps: number;
    judgement: { verdict: Verdict; chance: string; loss: string; best: string } | null;
  }[];
}

export interface LiveTable {
  /** Plays `taps` from the start, up to the first that is illegal. */
  follow(taps: string[]): Scene;
  setLocale(locale: Locale): void;
  /** The tap for the move of `strategy`, if it is the engine's turn. */
  suggest(strategy: string): string | undefined;
  /** Advice, if it is the player's turn. */
  advice(): AdviceSummary | null;
  /** The review of the hand, if it is over. */
  review(): HandReview | null;
  free(): void;
}

export function openTable<G extends Game>(game: G, given: Tables[G] & LiveTableOptions): LiveTable {
  const table = withEngine(() => new EngineTable(requestJson(game, given)));
  return {
    follow: (taps) => parseJson(table.follow(taps)),
    setLocale: (locale) => withEngine(() => table.set_locale(requestJson(game, locale))),
    suggest: (strategy) => withEngine(() => table.suggest(strategy)),
    advice: () => parseJson(withEngine(() => table.advice())),
    review: () => parseJson(withEngine(() => table.review())),
    free: () => table.free(),
  };
}
