// One game or match, move by move.

import { State } from "../generated/simstats_web.js";
import { call, guarded, parsed, seedOr } from "./engine.js";
import type { Count, Game, Starting, Tables } from "./options.js";
import { Pool } from "./pool.js";

/** Each takes about 5 kB. */
const STATES = new Pool<State>(2000);

/** With these, a view is a whole request of the bots' protocol. */
interface Asked {
  protocol: number;
  game: Game;
  /** Null for a seat that need not act. */
  ask: "move" | "answer" | "concede" | null;
  options: string[];
  seed: number;
  gameNumber: number;
}

export interface DominoView extends Asked {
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

export interface TrucoView extends Asked {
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
  const seed = seedOr(asked.seed);
  const question = call(game, { ...asked, seed } as Starting);
  const moves: string[] = [];
  const replayed = (): State => {
    const state = new State(question);
    for (const move of moves) state.play(move);
    return state;
  };
  const ask = <T>(work: (state: State) => T): T => guarded(() => work(STATES.get(replayed)));
  // A wrong option is refused now.
  ask(() => {});
  return {
    seed,
    get isOver() {
      return this.seat === null;
    },
    get seat() {
      return ask((state) => state.seat()) ?? null;
    },
    get options() {
      return ask((state) => state.options());
    },
    get view() {
      return this.seat === null ? null : this.viewOf(this.seat);
    },
    get score() {
      return [...ask((state) => state.score())] as [number, number];
    },
    get winners() {
      return [...ask((state) => state.winners())];
    },
    viewOf: (seat) => parsed(ask((state) => state.view(seat))),
    play(option) {
      ask((state) => state.play(String(option)));
      moves.push(String(option));
    },
    suggest: (strategy = "sharp") => ask((state) => state.suggest(String(strategy))),
  };
}
