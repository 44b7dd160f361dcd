// What people read, as data to draw. All its text is in the language that was asked for.

/** Its numbers are on the scale of its text, so a rate is in percent. */
export interface Value {
  estimate: number;
  low: number;
  high: number;
  sign: string;
  /** It stands on too few games to be trusted. */
  rough: boolean;
  text: string;
  interval: string;
}

export interface Table {
  kind: "table";
  header: string[];
  /** A row of one cell is a subtitle. */
  rows: string[][];
  numeric: boolean[];
}

export interface Chart {
  id: string;
  title: string;
  shape: "bars" | "histogram" | "lines" | "grid";
  /** The titles of the categories, and of the values or the series. */
  axes: [string, string];
  categories: string[];
  series: { name: string; values: (Value | null)[] }[];
}

export type Block =
  | Table
  | { kind: "gap" }
  | {
      kind: "title" | "heading" | "sentence" | "detail" | "item" | "note" | "command";
      text: string;
    }
  | { kind: "headlines" | "bars"; bars: { label: string; value: Value }[] }
  | { kind: "charts"; charts: Chart[] };

export interface Document {
  /** What stands beside each value: "95% interval". */
  precision: string;
  blocks: Block[];
}

/** A run's few main figures. */
export interface Headlines {
  heading: string[];
  /** The program's command that gives the same. */
  command: string | null;
  games: number | null;
  planned: number | null;
  precision: string;
  figures: (Value & { title: string })[];
}

/** Something that `where` and `by` can name. */
export interface Fact {
  name: string;
  title: string;
  ordered: boolean;
  values: { word: string; label: string }[];
}
