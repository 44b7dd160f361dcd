// What the functions return.

import type { Document, Fact, Headlines, Table } from "./documents.js";

/** A form that a result lacks throws. */
export interface Result<Row> {
  /** What the program prints. */
  readonly text: string;
  /** The program's CSV, byte for byte. */
  readonly csv: string;
  /** The rows of that. */
  readonly rows: Row[];
  /** One for each run of a report, and else just one. */
  readonly documents: Document[];
  readonly notes: string[];
  /** Gives the engine's memory back now. That stays bounded without it. */
  free(): void;
}

export interface ReportRow {
  game: string;
  players: number;
  handSize: number;
  strategies: string;
  rules: string;
  metric: string;
  level: string;
  count: number;
  trials: number;
  estimate: number | null;
  ciLow: number | null;
  ciHigh: number | null;
  confidence: number | null;
  seed: string | null;
  firstGame: number | null;
  games: number | null;
  plannedGames: number | null;
  formatVersion: number;
  /** With `by`, the row's group. */
  facts: Record<string, number | string | null>;
}

/** A strategy in a ranking, with its average score. */
export interface Standing {
  strategy: string;
  place: number;
  score: number;
  ciLow: number;
  ciHigh: number;
  players: number;
  handSize: number;
}

export interface Report extends Result<ReportRow> {
  /** A page of charts. */
  readonly html: string;
  readonly headlines: Headlines;
  /** The strategies of a comparison, the best first, table by table. */
  readonly ranking: Standing[];
  /** The answer to `where: "help"`. */
  readonly facts: Fact[];
  /** The one row of a metric and level. A sweep or a split has several, so use `rows` there. */
  row(metric: string, level?: string | number): ReportRow;
}

export interface Option {
  /** As `moves` and `play` take it. */
  option: string;
  label: string;
  /** What ranks it, as text with the digits that it bears. */
  chance: string;
  win: number;
  matchWin: number | null;
  /** How often perfect play or sharp takes it. */
  frequency: number | null;
  certain: boolean;
  recommended: boolean;
}

export interface Counsel {
  /** The best first, with raises among them. */
  readonly options: Option[];
  /** The recommendation, in sentences. */
  readonly verdict: string[];
  readonly table: Table;
  readonly method: string;
  readonly remarks: string[];
  /** For each unseen piece, the chance that each seat has it, or the "dorme" or "deck". */
  readonly holders: Record<string, Record<string, number>>;
}

export interface AdviceRow {
  option: string;
  wins: number;
  games: number;
  win: number;
  ciLow: number;
  ciHigh: number;
  matchWin: number | null;
  certain: boolean;
  recommended: boolean;
  seed: string;
  frequency: number | null;
}

export interface Advice extends Result<AdviceRow>, Counsel {
  readonly best: Option;
}

export type Verdict = "best" | "fine" | "mistake" | "blunder";

export interface ReviewRow {
  gameNumber: number | string;
  handNumber: number | null;
  moveNumber: number;
  seat: number;
  played: string;
  best: string;
  playedValue: number;
  bestValue: number;
  loss: number;
  verdict: Verdict;
  strategy: string | null;
}

export interface SolutionRow {
  score: string | null;
  seat: number;
  vira: string | null;
  hand: string | null;
  metric: string;
  level: string;
  value: number;
  low: number | null;
  high: number | null;
  frequency: number | null;
}

export interface Finding {
  kind: "rules" | "shuffle";
  test: string;
  subject: string;
  observed: number | string | null;
  expected: number | string | null;
  pAdjusted: number | null;
  finding: string;
}

export interface Findings extends Result<Finding> {
  /** Sets of house rules that would explain findings, by their flags. A switch has null. */
  readonly hints: Record<string, string | null>[];
}
