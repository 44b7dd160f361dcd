// The types that the functions return.

import type { Document, Fact, Headlines, Table } from "./documents.js";

/** A command's result. Reading a format that the result lacks throws. */
export interface Result<Row> {
  /** The text that the program prints. */
  readonly text: string;
  /** The program's CSV, byte for byte. */
  readonly csv: string;
  /** The CSV's rows, as objects. */
  readonly rows: Row[];
  /** The documents: one for each run of a report, and one for any other result. */
  readonly documents: Document[];
  readonly notes: string[];
  /** Frees the result's memory in the engine now. That memory stays bounded without this call. */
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
  /** The row's group, as a value for each fact in `by`. */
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

/** The chances of what follows an option. Each is null where it does not apply. */
interface Consequences {
  /** The game of domino ends blocked. */
  blocked: number | null;
  /** The next seat has no tile that fits. */
  nextPasses: number | null;
  /** The other side refuses this raise. */
  refused: number | null;
}

export interface Option extends Consequences {
  /** The move, spelled as `moves` and `play` take it. */
  option: string;
  label: string;
  /** The chance by which options are ranked, rounded to its significant digits. */
  chance: string;
  win: number;
  matchWin: number | null;
  /** The share of the time that perfect play or `sharp` takes this option. */
  frequency: number | null;
  certain: boolean;
  recommended: boolean;
}

export interface AdviceSummary {
  /** The legal options, including raises, from the best down. */
  readonly options: Option[];
  /** The recommendation, in sentences. */
  readonly verdict: string[];
  /** Up to two sentences on why the best option beats the next. */
  readonly reasons: string[];
  readonly table: Table;
  readonly method: string;
  readonly remarks: string[];
  /** For each unseen piece, the chance that each seat has it, or the "dorme" or "deck". */
  readonly holders: Record<string, Record<string, number>>;
}

export interface AdviceRow extends Consequences {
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

export interface Advice extends Result<AdviceRow>, AdviceSummary {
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
  kind: "rules" | "shuffle" | "figures";
  test: string;
  subject: string;
  observed: number | string | null;
  expected: number | string | null;
  pAdjusted: number | null;
  finding: string;
}

export interface Findings extends Result<Finding> {
  /** Sets of house rules, by flag, that would explain the findings. A switch has the value null. */
  readonly hints: Record<string, string | null>[];
  /** Each row of a sheet of figures, with the strategies that it fits. */
  readonly simulators: { name: string; games: number; fits: string[] }[];
}
