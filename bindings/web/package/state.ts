// One game or match, move by move.

import { State } from "../generated/simstats_web.js";
import { call, freshSeed, guarded, parsed } from "./engine.js";
import type { Count, Game, Starting, Tables } from "./options.js";

export interface DominoView {
  seat: number;
  partner: number | null;
  hand: string[];
  ends: [number, number] | null;
  turns: { seat: number; ends: [number, number] | null; drawn: number; move: string }[];
  unseen: string[];
  tilesHeld: number[];
  tilesDrawn: number[];
  leftToDraw: number;
  score: [number, number];
  rules: Record<string, string | number | null>;
}

export interface TrucoView {
  seat: number;
  leader: number;
  hand: string[];
  partnerCards: string[];
  vira: string | null;
  strength: Record<string, number>;
  turns: { seat: number; card: string }[];
  trick: { seat: number; card: string }[];
  unseen: string[];
  bets: { seat: number; call: string; stake: number; afterCards: number }[];
  stake: number;
  offered: number | null;
  score: [number, number];
  rules: Record<string, string | number | boolean>;
}

export interface GameState<View> {
  readonly seed: Count;
  readonly isOver: boolean;
  /** Who must act, from 1. */
  readonly seat: number | null;
  readonly options: string[];
  /** What that seat knows. */
  readonly view: View | null;
  /** Seat 1's side first. */
  readonly score: [number, number];
  readonly winners: number[];
  viewOf(seat: number): View;
  /** Takes one of the options. A match deals each next hand by itself. */
  play(option: string): void;
  /** The option that a built-in strategy would take. */
  suggest(strategy?: string): string;
}

/** Deals a game or a match, as a run of the same seed does. */
export function start<G extends Game>(
  game: G,
  asked: Tables[G] & Starting = {},
): GameState<{ domino: DominoView; truco: TrucoView }[G]> {
  const seeded = { ...asked, seed: asked.seed ?? freshSeed() };
  const state = guarded(() => new State(call(game, seeded)));
  return {
    seed: seeded.seed,
    get isOver() {
      return this.seat === null;
    },
    get seat() {
      return state.seat() ?? null;
    },
    get options() {
      return state.options();
    },
    get view() {
      return this.seat === null ? null : this.viewOf(this.seat);
    },
    get score() {
      return [...state.score()] as [number, number];
    },
    get winners() {
      return [...state.winners()];
    },
    viewOf: (seat) => parsed(guarded(() => state.view(seat))),
    play: (option) => guarded(() => state.play(String(option))),
    suggest: (strategy = "sharp") => guarded(() => state.suggest(strategy)),
  };
}
