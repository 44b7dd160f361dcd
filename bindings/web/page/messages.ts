// What the page and its workers say to each other, and the engine's JSON.

/** A command in the program's own words, and the forms of its result that are wanted. */
export interface Call {
  words: string[];
  /** `steps` asks what can come next in a position. */
  forms: string[];
  inputs?: (string | Blob)[];
  range?: [number, number];
}

export type Reply = { texts: string[] } | { error: string };

export interface Figure {
  title: string;
  estimate: number;
  low: number;
  high: number;
  sign: string;
  text: string;
  interval: string;
}

export interface Headlines {
  heading: string[];
  command: string | null;
  games: number;
  planned: number;
  precision: string;
  figures: Figure[];
}

export type Pick = "vira" | "hand" | "move";

export interface Steps {
  pick: Pick;
  choices: { word: string; deed: string }[];
  to_play: number;
  hand: string[];
  table: { word: string; seat?: number }[];
}
