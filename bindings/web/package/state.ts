// `start`, which deals a game or match to be played move by move, and the views of its seats.

import { State } from "../generated/simstats_web.js";
import { LruCache, parseJson, requestJson, seedOr, withEngine } from "./engine.js";
import type { Count, Extras, Game, Starting, Tables } from "./options.js";

/** The states that are held in the engine, at about 5 kB each. Older ones are replayed. */
const STATES = new LruCache<State>(2000);

/** The fields that make a view a complete request of the bots' protocol. */
interface BotRequest {
  protocol: number;
  game: Game;
  /** The kind of decision that is due, or null if the seat need not act. */
  ask: "move" | "answer" | "concede" | null;
  options: string[];
  seed: number;
  gameNumber: number;
}

export interface DominoView extends BotRequest {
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

export interface TrucoView extends BotRequest {
  seat: number;
  leader: number;
  hand: string[];
  partnerCards: string[];
  signals: number[];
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
  /** The seat that must act, numbered from 1, or null at the end. */
  readonly seat: number | null;
  readonly options: string[];
  /** The view of the seat that must act. */
  readonly view: View | null;
  /** The points of each side, with seat 1's side first. */
  readonly score: [number, number];
  readonly winners: number[];
  viewOf(seat: number): View;
  /** Plays one of `options`. In a match, the next hand is dealt automatically. */
  play(option: string): void;
  /** The option that a built-in strategy would take. */
  suggest(strategy?: string): string;
}

/** Deals a game or a match, as a run of the same seed does, and plays any `moves`. */
export function start<G extends Game>(
  game: G,
  given: Tables[G] & Starting & Extras[G]["start"] = {},
): GameState<{ domino: DominoView; truco: TrucoView }[G]> {
  const seed = seedOr(given.seed);
  const request = requestJson(game, { ...given, seed } as Starting);
  const moves: string[] = [];
  const replayed = (): State => {
    const state = new State(request);
    for (const move of moves) state.play(move);
    return state;
  };
  const ask = <T>(work: (state: State) => T): T => withEngine(() => work(STATES.get(replayed)));
  // Build the state now, so that an invalid option throws here and not at the first move.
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
    viewOf: (seat) => parseJson(ask((state) => state.view(seat))),
    play(option) {
      ask((state) => state.play(String(option)));
      moves.push(String(option));
    },
    suggest: (strategy = "sharp") => ask((state) => state.suggest(String(strategy))),
  };
}
