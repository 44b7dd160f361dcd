// What the page and its workers say to each other, and the engine's JSON.

export type Fields = Record<string, string | number | boolean | string[]>;

/** A command in the program's words, such as "advise truco", and its fields. */
export interface Question {
  command: string;
  fields: Fields;
}

/** What an answer can be given as. `steps` asks what can come next in a position. */
export interface Forms {
  csv: string;
  html: string;
  document: Told;
  headlines: Headlines;
  records: { rows: { option: string; recommended: boolean }[] };
  steps: Steps;
}

export interface Call<Form extends keyof Forms = keyof Forms> extends Question {
  forms: Form[];
  /** The page's words for the fields and their values, which the engine's sentences then use. */
  labels?: Record<string, string>;
  inputs?: (string | Blob)[];
  range?: [number, number];
}

export type Reply = { answer: Partial<Forms> } | { error: string; field?: string };

export interface Table {
  kind: "table";
  header: string[];
  rows: string[][];
  numeric: boolean[];
}

export type Block =
  | Table
  | { kind: "gap" }
  | { kind: "title" | "heading" | "sentence" | "detail" | "item" | "note"; text: string };

export interface Told {
  blocks: Block[];
}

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

export type Picked = "vira" | "hand" | "move";

export interface Steps {
  pick: Picked;
  choices: { word: string; label: string }[];
  to_play: number;
  hand: string[];
  table: { word: string; seat?: number }[];
}
