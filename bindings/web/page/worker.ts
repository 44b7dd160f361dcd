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

/**
 * A game and its options. The engine validates what the user typed, so the options have no type.
 */
export interface Question {
  game: Game;
  options: object;
  /** The strategies to compare, if the question is a comparison. */
  strategies?: string[];
}

let cached: { key: string; table: LiveTable } | undefined;

/** The table for a question. It caches its taps and solutions, so it is reused while it can be. */
function tableOf(question: Question): LiveTable {
  const key = JSON.stringify(question);
  if (cached?.key !== key) {
    const table = openTable(question.game, question.options);
    cached?.table.free();
    cached = { key, table };
  }
  return cached.table;
}

function tableAfter(question: Question, taps: string[]): LiveTable {
  const table = tableOf(question);
  table.follow(taps);
  return table;
}

function play({ game, options, strategies }: Question, more: object): Report {
  const all = { ...options, ...more };
  return strategies ? compare(game, strategies, all) : simulate(game, all);
}

/** Copies the named properties of a result into a plain object, and frees the result. */
function pick<R extends { free(): void }, K extends keyof R>(result: R, ...names: K[]): Pick<R, K> {
  try {
    return Object.fromEntries(names.map((name) => [name, result[name]])) as Pick<R, K>;
  } finally {
    result.free();
  }
}

/** The tasks that a worker can run. Their arguments and results must survive structured cloning. */
const TASKS = {
  scene: (question: Question, taps: string[]) => tableOf(question).follow(taps),
  advice: (question: Question, taps: string[]) => tableAfter(question, taps).advice(),
  review: (question: Question, taps: string[]) => tableAfter(question, taps).review(),
  part: (question: Question, range: [number, number]) =>
    pick(play(question, { range }), "csv", "notes"),
  sample: (question: Question, range: [number, number]) =>
    pick(play(question, { range }), "headlines").headlines,
  replay: (question: Question, replay: string) =>
    pick(play(question, { replay }), "documents").documents[0],
  facts: (question: Question) => pick(play(question, { where: "help" }), "facts").facts,
  merge: (parts: string[], options: object) =>
    pick(merge(parts, { ...options, partial: true }), "csv", "headlines"),
  report: (csv: string, options: object) =>
    pick(merge([csv], { ...options, partial: true }), "documents", "headlines"),
  check: ({ game, options }: Question, log: Input) =>
    pick(check(game, log, options), "documents", "rows", "hints", "csv"),
};

export type Tasks = typeof TASKS;
export type TaskCall = { task: keyof Tasks; inputs: unknown[] };
export type Reply = { result: unknown } | { error: string; field?: string } | { crash: string };

let loading: Promise<void> | undefined;

async function reply({ task, inputs }: TaskCall): Promise<Reply> {
  try {
    await loading;
    return { result: (TASKS[task] as (...inputs: unknown[]) => unknown)(...inputs) };
  } catch (error) {
    if (error instanceof SimstatsError) return { error: error.message, field: error.field };
    return { crash: String(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<ArrayBuffer | TaskCall>): Promise<void> => {
  if (data instanceof ArrayBuffer) loading = load(data);
  else self.postMessage(await reply(data));
};
