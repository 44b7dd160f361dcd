// The types of documents: results as data to draw, with their text already translated.

/**
 * An estimate with its confidence interval. The numbers have the unit of `text`, so a rate is in
 * percent.
 */
export interface Value {
  estimate: number;
  low: number;
  high: number;
  /** The unit that follows the number, such as "%". */
  sign: string;
  /** Whether the estimate rests on too few games to be trusted. */
  rough: boolean;
  text: string;
  interval: string;
}

export interface Table {
  kind: "table";
  header: string[];
  /** The cells, row by row. A row of one cell is a subtitle. */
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
  /** The name of the intervals, such as "95% interval". */
  precision: string;
  blocks: Block[];
}

/** A run's few main figures. */
export interface Headlines {
  heading: string[];
  /** The command line that reproduces the run. */
  command: string | null;
  games: number | null;
  planned: number | null;
  precision: string;
  figures: (Value & { title: string })[];
}

/** A property of a game that `where` and `by` can name. */
export interface Fact {
  name: string;
  title: string;
  ordered: boolean;
  values: { word: string; label: string }[];
}
