// A table that one player follows tap by tap. That player is seat 1, and seat 2 plays next. This
// module serves the page, and unlike the rest of the package it may change between releases.

import { LiveTable as EngineTable } from "../generated/simstats_web.js";
import { parseJson, requestJson, withEngine } from "./engine.js";
import type { Count, Game, Score, SearchOptions, Tables } from "./options.js";
import type { AdviceSummary, Verdict } from "./results.js";

export interface LiveTableOptions extends SearchOptions {
  score?: Score;
  /** The seed of the deals. If it is given, `sharp` plays the other seats. */
  practice?: Count;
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
  last: string | null;
  dorme: number | null;
}

export interface TrucoBoard {
  game: "truco";
  vira: string | null;
  /** The manilhas, from the strongest down. */
  manilhas: string[];
  tricks: { cards: { seat: number; card: string }[]; taker: "own" | "other" | "tie" | null }[];
  stake: number | null;
  offered: number | null;
}

/** Everything that the page draws of a table after some taps. */
export interface Scene {
  /** The number of taps that were legal, counted from the first. */
  taken: number;
  /** The kind of tap that is due. In practice, the tap "go" lets another seat move. */
  pick: "opener" | "vira" | "hand" | "partner" | "move" | "shown" | "next" | "go" | null;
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
    judgement: { verdict: Verdict; chance: string; loss: string; best: string } | null;
  }[];
}

export interface LiveTable {
  /** Plays `taps` from the start, up to the first that is illegal. */
  follow(taps: string[]): Scene;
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
    advice: () => parseJson(withEngine(() => table.advice())),
    review: () => parseJson(withEngine(() => table.review())),
    free: () => table.free(),
  };
}
