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
import { type LiveTable, type Locale, openTable, type Scene } from "simstats/table";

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
function tableOf({ game, options }: Question): LiveTable {
  const { lang, labels, ...rules } = options as Locale;
  const key = JSON.stringify([game, rules]);
  if (cached?.key !== key) {
    const table = openTable(game, options);
    cached?.table.free();
    cached = { key, table };
  }
  cached.table.setLocale({ lang, labels });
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

/** Every scene of one game of a run, as seat 1 saw it. */
function scenesOf({ game, options }: Question, gameNumber: string): Scene[] {
  const { strategy, seed, games, where, by, ...rules } = options as Record<string, unknown>;
  const strategies = strategy as string[];
  const table = tableOf({ game, options: { ...rules, practice: seed, gameNumber, seed } });
  const taps: string[] = [];
  const scenes = [table.follow(taps)];
  for (let scene = scenes[0]; scene.pick; scenes.push(scene)) {
    const player = strategies[((scene.seat ?? 1) - 1) % strategies.length];
    taps.push(table.suggest(player) ?? scene.choices[0].tap);
    scene = table.follow(taps);
  }
  return scenes;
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
  suggest: (question: Question, taps: string[], strategy: string) =>
    tableAfter(question, taps).suggest(strategy),
  solve(question: Question, taps: string[], locales: Locale[]) {
    const inLocale = (locale: Locale) => ({
      ...question,
      options: { ...question.options, ...locale },
    });
    return Object.fromEntries(
      locales.map((it) => [it.lang, tableAfter(inLocale(it), taps).advice()]),
    );
  },
  review: (question: Question, taps: string[]) => tableAfter(question, taps).review(),
  part: (question: Question, range: [number, number]) =>
    pick(play(question, { range }), "csv", "notes"),
  sample: (question: Question, range: [number, number]) =>
    pick(play(question, { range }), "headlines").headlines,
  replay: (question: Question, replay: string) => ({
    document: pick(play(question, { replay }), "documents").documents[0],
    scenes: /^\d+$/.test(replay) ? scenesOf(question, replay) : [],
  }),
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
