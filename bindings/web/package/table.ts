// A table as one player follows it, tap by tap. That player is seat 1, and seat 2 plays next.
// It serves the page, and unlike the rest of the package it may change between releases.

import { Sitting } from "../generated/simstats_web.js";
import { call, guarded, parsed } from "./engine.js";
import type { Count, Effort, Game, Score, Tables } from "./options.js";
import type { Counsel, Verdict } from "./results.js";

export interface Seating extends Effort {
  score?: Score;
  /** The seed of the deals, if sharp plays the other seats. */
  practice?: Count;
  /** The player's place in the first hand, where 1 opens. Without it, the opener is asked for. */
  seat?: number;
}

export interface Choice {
  /** What `follow` takes. */
  tap: string;
  word: string;
  /** A move, in words. */
  label: string | null;
  piece: string | null;
}

export interface DominoBoard {
  game: "domino";
  /** With matching halves side by side. */
  line: [number, number][];
  last: string | null;
  dorme: number | null;
}

export interface TrucoBoard {
  game: "truco";
  vira: string | null;
  /** The strongest first. */
  manilhas: string[];
  tricks: { cards: { seat: number; card: string }[]; taker: "own" | "other" | "tie" | null }[];
  stake: number | null;
  offered: number | null;
}

export interface Scene {
  /** How many of the taps were possible. */
  taken: number;
  /** What is asked for. At practice, the tap "go" lets another seat move. */
  pick: "opener" | "vira" | "hand" | "partner" | "move" | "shown" | "next" | "go" | null;
  choices: Choice[];
  players: number;
  teams: boolean;
  score: [number, number] | null;
  target: number | null;
  handNumber: number;
  /** Who must act, or show tiles. */
  seat: number | null;
  isOwnTurn: boolean;
  hand: string[];
  /** By seat: how many pieces it holds, those that it has shown, and its last call. */
  held: number[];
  open: string[][];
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
  /** Goes to the end of `taps`, or to the first that is not on offer. */
  follow(taps: string[]): Scene;
  /** On the player's turn. */
  advice(): Counsel | null;
  /** At the end of a hand. */
  review(): HandReview | null;
  free(): void;
}

export function sit<G extends Game>(game: G, asked: Tables[G] & Seating): LiveTable {
  const sitting = guarded(() => new Sitting(call(game, asked)));
  return {
    follow: (taps) => parsed(sitting.follow(taps)),
    advice: () => parsed(guarded(() => sitting.advice())),
    review: () => parsed(guarded(() => sitting.review())),
    free: () => sitting.free(),
  };
}
