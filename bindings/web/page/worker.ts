// The Web Worker, which runs tasks with the npm package. Its first message is the WebAssembly
// module's bytes, and each later one is a task.

import {
  check,
  compare,
  type Game,
  type Input,
  load,
  merge,
  type Report,
  SimstatsError,
  simulate,
} from "simstats/core";
import { type LiveTable, openTable } from "simstats/table";

/** Only the engine judges what was typed, so the options are not typed here. */
export interface Question {
  game: Game;
  options: object;
  /** Those of a comparison. */
  strategies?: string[];
}

let kept: { key: string; table: LiveTable } | undefined;

/** The table remembers its taps and what it has solved, so it is kept while its rules stay. */
function tableOf(question: Question): LiveTable {
  const key = JSON.stringify(question);
  if (kept?.key !== key) {
    const table = openTable(question.game, question.options);
    kept?.table.free();
    kept = { key, table };
  }
  return kept.table;
}

function tableAfter(question: Question, taps: string[]): LiveTable {
  const table = tableOf(question);
  table.follow(taps);
  return table;
}

function played({ game, options, strategies }: Question, more: object): Report {
  const all = { ...options, ...more };
  return strategies ? compare(game, strategies, all) : simulate(game, all);
}

/** Reads these forms of a result, and frees it. */
function forms<R extends { free(): void }, K extends keyof R>(
  result: R,
  ...names: K[]
): Pick<R, K> {
  try {
    return Object.fromEntries(names.map((name) => [name, result[name]])) as Pick<R, K>;
  } finally {
    result.free();
  }
}

export const TASKS = {
  scene: (question: Question, taps: string[]) => tableOf(question).follow(taps),
  advice: (question: Question, taps: string[]) => tableAfter(question, taps).advice(),
  review: (question: Question, taps: string[]) => tableAfter(question, taps).review(),
  part: (question: Question, range: [number, number]) =>
    forms(played(question, { range }), "csv", "notes"),
  sample: (question: Question, range: [number, number]) =>
    forms(played(question, { range }), "headlines").headlines,
  replay: (question: Question, replay: string) =>
    forms(played(question, { replay }), "documents").documents[0],
  facts: (question: Question) => forms(played(question, { where: "help" }), "facts").facts,
  merge: (parts: string[], options: object) =>
    forms(merge(parts, { ...options, partial: true }), "csv", "headlines"),
  report: (csv: string, options: object) =>
    forms(merge([csv], { ...options, partial: true }), "documents", "headlines"),
  check: ({ game, options }: Question, log: Input) =>
    forms(check(game, log, options), "documents", "rows", "hints", "csv"),
};

export type Tasks = typeof TASKS;
export type Order = { task: keyof Tasks; inputs: unknown[] };
export type Reply = { answer: unknown } | { refusal: string; field?: string } | { crash: string };

let loading: Promise<void> | undefined;

async function reply({ task, inputs }: Order): Promise<Reply> {
  try {
    await loading;
    return { answer: (TASKS[task] as (...inputs: unknown[]) => unknown)(...inputs) };
  } catch (error) {
    if (error instanceof SimstatsError) return { refusal: error.message, field: error.field };
    return { crash: String(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<ArrayBuffer | Order>): Promise<void> => {
  if (data instanceof ArrayBuffer) loading = load(data);
  else self.postMessage(await reply(data));
};
