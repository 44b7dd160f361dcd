// The options of each function. They are the program's flags, in camel case.

/** A number, or its text as the program takes it, such as "10k". */
export type Count = number | bigint | string;
/** A list, or a range such as "2-4", makes a sweep. */
export type Sizes = number | string | readonly number[];
/** Such as "6/6 6/5" or ["4p", "7c"]. */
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
}

export interface Tables {
  domino: DominoTable;
  truco: TrucoTable;
}

export type Game = keyof Tables;

export interface Wording {
  lang?: "en" | "pt-BR";
  decimalComma?: boolean;
  /** Keeps a result's notes out of the console. */
  quiet?: boolean;
  /** Your form's words for messages: a field by its flag, as in "--hand-size", and each value. */
  labels?: Readonly<Record<string, string>>;
}

interface Run extends Wording {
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
  /** By seat, repeated around the table. */
  strategy?: string | readonly string[];
  /** One hand for each seat, from seat 1. A list of single pieces is one hand. */
  hand?: string | readonly Pieces[];
  where?: string | readonly string[];
  by?: string | readonly string[];
  /** Tells one game: its number, or a row such as "ending=shared". */
  replay?: number | string;
}

export interface Comparison extends Run {
  untilDecided?: boolean;
}

export interface Merging extends Wording {
  partial?: boolean;
  confidence?: number | string;
}

export interface Effort extends Wording {
  /** "sharp" spares truco for two the solver's seconds and 300 MB. */
  strategy?: string | readonly string[];
  /** Deals for each option. */
  games?: Count;
  seed?: Count | null;
}

export interface Position extends Effort {
  hand?: Pieces;
  moves?: Pieces;
  /** Where 1 opened or led. */
  seat?: number;
  /** Your side first. */
  score?: Score;
}

/** What only one game's questions take. */
export interface Extras {
  domino: { simulate: unknown; position: unknown };
  truco: { simulate: { exact?: boolean }; position: { partner?: Pieces } };
}

export interface Solving extends TrucoTable, Wording {
  score?: Score;
  seat?: number;
  hand?: Pieces;
  gap?: number;
  afresh?: boolean;
}

export interface Checking extends Wording {
  confidence?: number | string;
}

export interface Starting extends Wording {
  seed?: Count | null;
  /** Which game of the seed, from 1. */
  gameNumber?: Count;
  score?: Score;
}

/** A file's content, with the name that messages give it if it has one. */
export type Input = string | Uint8Array | { name: string; content: string | Uint8Array };
