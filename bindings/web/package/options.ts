// The options of each function. They are the program's flags, in camel case.

/** A number, or its text as the program takes it, such as "10k". */
export type Count = number | bigint | string;
/** One size, or a sweep over a list or a range such as "2-4". */
export type Sizes = number | string | readonly number[];
/** Tiles or cards, such as "6/6 6/5" or ["4p", "7c"]. */
export type Pieces = string | readonly string[];
export type Score = string | readonly [number, number];

export interface DominoTable {
  players?: Sizes;
  handSize?: Sizes;
  teams?: boolean;
  blocked?: "hand" | "team";
  tie?: "usual" | "blocker";
  opening?: "highest-double" | "any";
  draw?: boolean | "until-fit" | "one";
  reserve?: number;
  redeal?: number;
  match?: "pernambuco" | "latin";
  target?: number;
}

export interface TrucoTable {
  players?: Sizes;
  variant?: "paulista" | "mineiro";
  deck?: "full" | "clean";
  afterTie?: "free" | "highest";
  allTied?: "draw" | "leader";
  vira?: string;
  suits?: "portuguese" | "english";
  match?: boolean;
  iron?: "blind" | "sighted";
  faceDown?: boolean;
  signals?: boolean;
}

export interface Tables {
  domino: DominoTable;
  truco: TrucoTable;
}

export type Game = keyof Tables;

/** The options of language and output that every function takes. */
export interface CommonOptions {
  lang?: "en" | "pt-BR";
  decimalComma?: boolean;
  /** Keeps a result's notes out of the console. */
  quiet?: boolean;
  /**
   * Names for error messages to use: a field's under its flag, as "--hand-size", and a value's
   * under the value.
   */
  labels?: Readonly<Record<string, string>>;
}

interface Run extends CommonOptions {
  games?: Count;
  precision?: number | string;
  confidence?: number | string;
  seed?: Count | null;
  score?: Score;
  shard?: string | readonly [number, number];
  /** Plays only the games from the first number to the second, for `merge` to join. */
  range?: readonly [number, number];
}

export interface Simulation extends Run {
  /** Each seat's strategy. A short list is repeated around the table. */
  strategy?: string | readonly string[];
  /** One hand for each seat, from seat 1. A list of single pieces is one hand. */
  hand?: string | readonly Pieces[];
  where?: string | readonly string[];
  by?: string | readonly string[];
  /** The game to show move by move: its number, or a row such as "ending=shared". */
  replay?: number | string;
}

export interface Comparison extends Run {
  untilDecided?: boolean;
}

export interface Merging extends CommonOptions {
  partial?: boolean;
  confidence?: number | string;
}

export interface SearchOptions extends CommonOptions {
  /**
   * The strategy of the play-outs. At truco for two, "sharp" avoids the solver's seconds and 300
   * MB.
   */
  strategy?: string | readonly string[];
  /** The number of deals that are sampled for each option. */
  games?: Count;
  seed?: Count | null;
}

export interface Position extends SearchOptions {
  hand?: Pieces;
  moves?: Pieces;
  /** The player's seat, where seat 1 opened or led. */
  seat?: number;
  /** The score, with the player's side first. */
  score?: Score;
}

/** A table of domino as it lies, in place of `moves`. The player is seat 1, and is to play. */
export interface Line {
  /** The tiles on the table, from one end to the other. */
  line?: Pieces;
  /** The number of tiles of each other seat, from seat 2 on. */
  held?: Sizes;
  /** The values that seats have passed on, as `{ 2: [3, 5] }` or "2=3,5". */
  lacks?: Readonly<Record<number, Sizes>> | string | readonly string[];
}

/** The options that only one of the games takes. */
export interface Extras {
  domino: { simulate: unknown; position: unknown; advise: Line; start: { dorme?: Pieces } };
  truco: {
    simulate: { exact?: boolean };
    position: { partner?: Pieces };
    advise: { partner?: Pieces };
    start: unknown;
  };
}

export interface Solving extends TrucoTable, CommonOptions {
  score?: Score;
  seat?: number;
  hand?: Pieces;
  gap?: number;
  afresh?: boolean;
}

export interface Checking extends CommonOptions {
  /** For a sheet of figures. By default, each strategy that a student would write is tried. */
  strategy?: string | readonly string[];
  confidence?: number | string;
}

export interface Starting extends CommonOptions {
  seed?: Count | null;
  /** The game's number in the run of that seed, from 1. */
  gameNumber?: Count;
  score?: Score;
  /** One hand for each seat, from seat 1, in the first deal. */
  hand?: string | readonly Pieces[];
  /** The moves that have been made in that deal. */
  moves?: Pieces;
}

/** A file's content, optionally with a name for messages to use. */
export type Input = string | Uint8Array | { name: string; content: string | Uint8Array };
